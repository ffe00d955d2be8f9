// The matrix of cases by devices. Only the rows in view exist, so its size does not matter.
"use strict";

const ROW_HEIGHT = 26;
const SPARE_ROWS = 10;
const CHARACTER_WIDTH = 7.4;
const WIDEST_NAME = 72;
const [UNEXPECTED, KNOWN, SKIPPED, PASSED] = WEIGHTS.keys();
const VERDICTS = [["passed", "as expected"], ["unexpected", "unexpected results"],
                  ["unexpected", "error"], ["known", "not all tested"]];

const isFailure = cell => cell.status !== "pass" && cell.status !== "skip";
const hasStatus = status => cells => cells.some(cell => cell.status === status);
const hasWeight = weight => cells => cells.some(cell => cell.weight === weight);

// Each is given a row's cells on the devices in view.
const STATUS_FILTERS = new Map([
    ["Any status", cells => cells.length > 0],
    ["Unexpected", hasWeight(UNEXPECTED)],
    ["Known failures", hasWeight(KNOWN)],
    ["Devices disagree", cells => cells.some(isFailure) && hasStatus("pass")(cells)],
    ...["fail", "crash", "timeout", "flake", "error", "skip", "pass"].map(
        status => [status, hasStatus(status)]),
]);

const overview = readData("overview-data");
const view = {rows: [], devices: [], chosen: null};

function readCell([name, device, status, weight, message, about, spec, milliseconds], index) {
    const {texts} = overview;
    const qualifier =
        weight === KNOWN ? "known " : weight === UNEXPECTED && texts[status] === "pass" ? "new " : "";
    return {index, weight, milliseconds, name: texts[name], device: texts[device],
            status: texts[status], label: qualifier + texts[status], message: texts[message],
            about: texts[about], spec: texts[spec]};
}

function gatherRows(cells) {
    const byName = new Map();
    for (const cell of cells) {
        if (!byName.has(cell.name))
            byName.set(cell.name, {name: cell.name, area: cell.name.split(".")[0], cells: []});
        byName.get(cell.name).cells.push(cell);
    }
    return [...byName.values()];
}

const allCells = overview.cells.map(readCell);
const allRows = gatherRows(allCells);

function matches(row, cells, words) {
    if (!words.length)
        return true;
    const text = [row.name, cells[0].about, ...cells.map(cell => cell.message)].join("\n");
    const lower = text.toLowerCase();
    return words.every(word => lower.includes(word));
}

function drawHeadings() {
    const longest = view.rows.reduce((most, row) => Math.max(most, row.name.length), 0);
    byId("matrix").style.setProperty(
        "--names", `${Math.min(longest, WIDEST_NAME) * CHARACTER_WIDTH}px`);
    byId("matrix").style.setProperty("--devices", Math.max(view.devices.length, 1));
    byId("headings").replaceChildren(element("span", "Case"), ...view.devices.map(device => {
        const [api, driver, ...rest] = printable(device.id).split("-");
        return titled(button("", () => showDevice(device), element("span", api),
            element("b", driver), element("span", rest.join("-"))), device.id);
    }));
}

function applyFilters() {
    const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const accepts = STATUS_FILTERS.get(byId("show").value);
    const [area, device] = ["area", "device"].map(id => byId(id).selectedIndex && byId(id).value);
    view.devices = overview.devices.filter(({id}) => device === 0 || id === device);
    view.rows = allRows.flatMap(row => {
        const cells = row.cells.filter(cell => device === 0 || cell.device === device);
        if ((area !== 0 && row.area !== area) || !accepts(cells) || !matches(row, cells, words))
            return [];
        return {name: row.name, cells, rank: Math.min(SKIPPED, ...cells.map(cell => cell.weight))};
    });
    view.rows.sort((a, b) => a.rank - b.rank);
    byId("count").value = counted(view.rows.length, "case");
    byId("rows").style.height = `${view.rows.length * ROW_HEIGHT}px`;
    byId("matrix").scrollTop = 0;
    drawHeadings();
    drawRows();
}

function drawCell(cell) {
    if (!cell)
        return titled(element("span.cell.faint", "–"), "no result");
    const form = `cell.${WEIGHTS[cell.weight]}${cell === view.chosen ? ".chosen" : ""}`;
    const text = cell.weight === KNOWN ? "known" : cell.label;
    return titled(button(form, () => choose(cell), text), printable(cell.message));
}

function drawRow(row, place) {
    const name = printable(row.name);
    const made = element(row.cells.includes(view.chosen) ? "div.row.chosen" : "div.row",
        titled(element("span.name", name), name),
        view.devices.map(({id}) => drawCell(row.cells.find(cell => cell.device === id))));
    made.role = "row";
    made.style.top = `${place * ROW_HEIGHT}px`;
    return made;
}

function drawRows() {
    const {scrollTop, clientHeight} = byId("matrix");
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    const hadFocus = byId("rows").contains(document.activeElement);
    byId("rows").replaceChildren(
        ...view.rows.slice(first, end).map((row, place) => drawRow(row, first + place)));
    if (hadFocus)
        document.querySelector(".cell.chosen")?.focus({preventScroll: true});
}

const anchorOf = cell => `#${encodeURIComponent(cell.name)}@${encodeURIComponent(cell.device)}`;

function choose(cell) {
    view.chosen = cell;
    history.replaceState(null, "", anchorOf(cell));
    drawRows();
    showResult(cell);
}

// The result that the address names; else what made the run red.
function showFirst() {
    const named = location.hash && allCells.find(cell => anchorOf(cell) === location.hash);
    view.chosen = named || view.rows[0]?.cells.find(cell => cell.weight === UNEXPECTED);
    const isGrave = overview.problems.some(problem => problem.severity !== "warning");
    if (!named && (isGrave || !view.chosen)) {
        view.chosen = null;
        return isGrave ? showRun(overview) : showDevices(overview.devices);
    }
    const place = view.rows.findIndex(row => row.cells.includes(view.chosen));
    byId("matrix").scrollTop = (place - SPARE_ROWS) * ROW_HEIGHT;
    drawRows();
    showResult(view.chosen);
}

function fillHeader() {
    const [weight, verdict] = VERDICTS[overview.verdict];
    byId("verdict").className = weight;
    byId("verdict").textContent = verdict;
    const counts = WEIGHTS.map(() => 0);
    allCells.forEach(cell => counts[cell.weight]++);
    const totals = [PASSED, SKIPPED, KNOWN, UNEXPECTED].filter(kind => counts[kind]).map(
        kind => `${counts[kind].toLocaleString("en")} ${WEIGHTS[kind]}`);
    byId("totals").textContent = [`${counted(allRows.length, "case")} on ` +
        counted(overview.devices.length, "device"), ...totals].join(" · ");
    const problems = overview.problems.length;
    byId("views").append(
        overview.devices.length > 1
            ? button("", () => showComparison(overview.comparison), "Comparison") : "",
        button("", () => showDevices(overview.devices), "Devices"),
        button("", () => showRun(overview), problems ? `Run, ${counted(problems, "problem")}` : "Run"));
}

function fillFilters() {
    const fill = (id, values) => values.forEach(
        value => byId(id).add(new Option(printable(value), value)));
    fill("show", [...STATUS_FILTERS.keys()]);
    fill("area", ["Any area", ...new Set(allRows.map(row => row.area))]);
    fill("device", ["Any device", ...overview.devices.map(device => device.id)]);
    byId("search").addEventListener("input", applyFilters);
    for (const id of ["show", "area", "device"])
        byId(id).addEventListener("change", applyFilters);
    byId("filters").addEventListener("submit", event => event.preventDefault());
}

fillHeader();
fillFilters();
applyFilters();
showFirst();
byId("matrix").addEventListener("scroll", drawRows);
addEventListener("resize", drawRows);
addEventListener("hashchange", showFirst);
