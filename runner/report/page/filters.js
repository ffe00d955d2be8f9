// The filters' controls, and the rows and columns that they leave.
"use strict";

const CONTROLS = FILTERS.filter(name => name !== "group");

const hasPassed = cell => cell.status === "pass";
const hasFailed = cell => !hasPassed(cell) && cell.status !== "skip";

function disagrees({status, row: {cells}}) {
    return status !== "skip" &&
        (cells.some(cell => cell.differs) || (cells.some(hasFailed) && cells.some(hasPassed)));
}

// From a value of "show" to its label and its test of a cell.
const STATUS_FILTERS = new Map([
    ["", ["Any status", () => true]],
    ["unexpected", ["Unexpected", cell => cell.weight === UNEXPECTED]],
    ["known", ["Known failures", cell => cell.weight === KNOWN]],
    ["skipped", ["Skipped", cell => cell.weight === SKIPPED]],
    ["passed", ["Passed", cell => cell.weight === PASSED]],
    ["disagree", ["Devices disagree", disagrees]],
    ...["fail", "crash", "timeout", "flake", "error"].map(
        status => [status, [status, cell => cell.status === status]]),
]);

// A disagreement cannot be seen in one column, so it keeps them all.
function filterColumns(filters, search) {
    if (filters.show === "disagree")
        return report.devices;
    const found = search.namesDevice &&
        new Set(allCells.filter(search.fits).map(cell => cell.device));
    return report.devices.filter(
        ({id}) => (!filters.device || id === filters.device) && (!found || found.has(id)));
}

// Each row comes with its `lead`, the most telling of the cells that the filters accept.
function applyFilters(filters) {
    const search = readSearch(filters.search);
    const fitsStatus = STATUS_FILTERS.get(filters.show)?.[1] ?? (() => false);
    const accepts = cell => (!filters.device || cell.device === filters.device) &&
        (!filters.area || cell.row.area === filters.area) &&
        (!filters.group || cell.group?.id === filters.group) &&
        fitsStatus(cell) && search.fits(cell);
    const rows = allRows.flatMap(row => {
        const accepted = row.cells.filter(accepts);
        return accepted.length ? {...row, lead: mostTelling(accepted)} : [];
    });
    const rank = row => Math.min(row.lead.weight, SKIPPED);
    rows.sort((one, other) => rank(one) - rank(other));
    return {rows, devices: filterColumns(filters, search)};
}

function showFilters(filters, count) {
    for (const name of CONTROLS) {
        if (byId(name).value !== filters[name])
            byId(name).value = filters[name];
    }
    const group = report.groups.find(({id}) => id === filters.group);
    fill(byId("group"), group && ["Group on ", group.device, ": ", element("b", group.title)]);
    byId("clear").disabled = !Object.values(filters).some(Boolean);
    byId("count").value = counted(count, "case");
    byId("nothing").hidden = count > 0 || byId("clear").disabled;
}

// `change` is given the filters whenever the user sets one.
function setUpFilters(change) {
    const add = (name, value, label = value) => byId(name).add(new Option(printable(label), value));
    STATUS_FILTERS.forEach(([label], value) => add("show", value, label));
    new Set(allRows.map(row => row.area)).forEach(area => add("area", area));
    report.devices.forEach(device => add("device", device.id));
    for (const name of CONTROLS) {
        byId(name).addEventListener(name === "search" ? "input" : "change",
            () => change({...readAddress().filters, [name]: byId(name).value}));
    }
    byId("clear").addEventListener("click", () => {
        change({});
        byId("search").focus();
    });
}
