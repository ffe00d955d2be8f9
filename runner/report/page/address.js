// The address says all that the page shows, so links, Back and reloading work alike. It is
// "#VIEW" or "#CASE@DEVICE", and then perhaps "?" and the filters that are set.
"use strict";

const FILTERS = ["search", "show", "area", "device", "group"];

function decoded(text) {
    try {
        return decodeURIComponent(text);
    } catch {
        return text;
    }
}

function readAddress() {
    const [target, ...query] = location.hash.slice(1).split("?");
    const given = new URLSearchParams(query.join("?"));
    return {target: decoded(target),
            filters: Object.fromEntries(FILTERS.map(name => [name, given.get(name) ?? ""]))};
}

function addressOf(target, filters = {}) {
    const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
    const start = `#${encodeURIComponent(target).replaceAll("%40", "@")}`;
    return String(query) ? `${start}?${query}` : start;
}

const targetOf = cell => `${cell.row.name}@${cell.device}`;

// The cell that a target names, and its row; either may be absent. A case's name alone will do.
function findTarget(target) {
    const cell = allCells.find(each => targetOf(each) === target);
    if (cell)
        return {cell, row: cell.row};
    const row = rowsByName.get(target);
    return row ? {cell: mostTelling(row.cells), row} : {row: rowsByName.get(target.split("@")[0])};
}
