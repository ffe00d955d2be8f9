// The results, from the JSON that data.c writes. A cell is a result, and a row is a case.
"use strict";

const WEIGHTS = ["unexpected", "known", "skipped", "passed"];
const [UNEXPECTED, KNOWN, SKIPPED, PASSED] = WEIGHTS.keys();

const readData = id => JSON.parse(byId(id).textContent);
const report = readData("report-data");
const rowsByName = new Map();

function readCell(fields, index) {
    const [name, device, status, message, about, spec] =
        fields.slice(0, 6).map(place => report.texts[place]);
    const [weight, milliseconds, differs] = fields.slice(6);
    const isNews = weight === UNEXPECTED && (status === "pass" || status === "skip");
    const label = weight === KNOWN ? `known ${status}` : isNews ? `new ${status}` : status;
    if (!rowsByName.has(name))
        rowsByName.set(name, {name, area: name.split(".")[0], cells: []});
    const row = rowsByName.get(name);
    const cell = {index, row, device, status, label, message, about, spec, weight, milliseconds,
                  differs, group: null};
    row.cells.push(cell);
    return cell;
}

const allCells = report.cells.map(readCell);
const allRows = [...rowsByName.values()];

report.groups.forEach((group, place) => {
    group.id = String(place + 1);
    for (const index of group.cells)
        allCells[index].group = group;
});

// A failure if there is one, and a skip only if there is nothing else.
function mostTelling(cells) {
    const rank = cell => cell.weight === SKIPPED ? WEIGHTS.length : cell.weight;
    return cells.reduce((best, cell) => rank(cell) < rank(best) ? cell : best);
}

let evidence = null;

// The rest of a result's fields. One that found no room in the page is null.
function evidenceOf(cell) {
    evidence ??= readData("evidence-data");
    return Object.fromEntries(Object.entries(evidence.cells[cell.index]).map(
        ([key, place]) => [key, place === null ? null : evidence.texts[place]]));
}
