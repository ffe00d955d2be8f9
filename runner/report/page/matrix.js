// The matrix of cases by devices. Only the rows in view exist, so its size does not matter. It
// never scrolls sideways, since a failure might then be out of sight.
"use strict";

// In pixels, as cases.css has them.
const CELL_WIDTH = 75;
const MARGINS = 32;
const CHARACTER_WIDTH = 7.4;

const ROW_HEIGHTS = {plain: 26, wrapped: 34, stacked: 54};
const NAME_LINES = 2;
const LONGEST_NAME = 72;
const LEAST_NAMES_WIDTH = 240;
const LEAST_REMARK_WIDTH = 200;
const SPARE_ROWS = 10;

const matrix = {rows: [], devices: [], filters: null, chosen: null,
                rowHeight: ROW_HEIGHTS.plain, drawn: new Map()}; // `drawn` has elements by place

function deviceHeading(id) {
    const [api, driver, ...rest] = id.split("-");
    return titled(element("span.device", element("span", api), element("b", driver),
        element("span", rest.join("-"))), id);
}

function drawCell(cell, row) {
    if (!cell)
        return titled(element("span.cell.faint", "–"), "no result");
    const made = link(`a.cell.${WEIGHTS[cell.weight]}`, addressOf(targetOf(cell), matrix.filters),
        cell.weight === KNOWN ? "known" : cell.label);
    made.dataset.index = cell.index;
    made.tabIndex = cell === row.lead ? 0 : -1;
    made.ariaLabel = printable(`${row.name} on ${cell.device}: ${cell.label}`);
    return titled(made, cell.message || cell.label);
}

function drawRow(place) {
    const row = matrix.rows[place];
    const name = link("a.name", addressOf(targetOf(row.lead), matrix.filters), row.name);
    name.tabIndex = -1;
    const made = element("div.row", titled(name, row.name),
        matrix.devices.map(({id}) => drawCell(row.cells.find(cell => cell.device === id), row)),
        element("span.remark", row.lead.message));
    made.dataset.place = place;
    made.style.setProperty("--place", place);
    return made;
}

const placeOf = inner => Number(inner?.closest("#rows .row")?.dataset.place);

// The rows in view, and those that Tab would reach from the one with the focus.
function placesToDraw() {
    const {scrollTop, clientHeight} = byId("matrix");
    const first = Math.floor(scrollTop / matrix.rowHeight) - SPARE_ROWS;
    const count = Math.ceil(clientHeight / matrix.rowHeight) + 2 * SPARE_ROWS;
    const focus = placeOf(document.activeElement);
    const places = [...range(count).map(n => first + n), focus - 1, focus, focus + 1];
    return new Set(places.filter(place => matrix.rows[place]).sort((one, other) => one - other));
}

// Rows that stay are not touched, or they would lose the focus.
function drawRows() {
    const places = placesToDraw();
    for (const [place, row] of matrix.drawn) {
        if (!places.has(place)) {
            row.remove();
            matrix.drawn.delete(place);
        }
    }
    let next = byId("rows").firstChild;
    for (const place of places) {
        if (matrix.drawn.has(place))
            next = matrix.drawn.get(place).nextSibling;
        else
            matrix.drawn.set(place, byId("rows").insertBefore(drawRow(place), next));
    }
    for (const cell of byId("rows").querySelectorAll("a.cell"))
        cell.classList.toggle("chosen", Number(cell.dataset.index) === matrix.chosen?.index);
}

// Where names and cells do not fit side by side, a row's cells go under its name.
function layOutMatrix() {
    const {classList, style, clientWidth, scrollTop} = byId("matrix");
    const longest = matrix.rows.reduce((most, row) => Math.max(most, row.name.length), 0);
    const names = Math.min(longest, LONGEST_NAME) * CHARACTER_WIDTH;
    const spare = clientWidth - MARGINS - matrix.devices.length * CELL_WIDTH;
    const isStacked = spare < names / NAME_LINES + CHARACTER_WIDTH;
    const firstInView = scrollTop / matrix.rowHeight;
    const isWrapped = spare < names || longest > LONGEST_NAME;
    matrix.rowHeight = ROW_HEIGHTS[isStacked ? "stacked" : isWrapped ? "wrapped" : "plain"];
    classList.toggle("stacked", isStacked);
    classList.toggle("crowded", spare < 0);
    classList.toggle("roomy", spare > Math.max(names, LEAST_NAMES_WIDTH) + LEAST_REMARK_WIDTH);
    style.setProperty("--names", `${Math.max(names + CHARACTER_WIDTH, LEAST_NAMES_WIDTH)}px`);
    style.setProperty("--devices", Math.max(matrix.devices.length, 1));
    style.setProperty("--rows", matrix.rows.length);
    style.setProperty("--row-height", `${matrix.rowHeight}px`);
    byId("matrix").scrollTop = firstInView * matrix.rowHeight;
    drawRows();
}

// Scrolls no further than it must, and returns the row's element.
function revealRow(place) {
    const {scrollTop, clientHeight} = byId("matrix");
    const top = place * matrix.rowHeight;
    const least = top + matrix.rowHeight + byId("headings").offsetHeight - clientHeight;
    byId("matrix").scrollTop = Math.min(Math.max(scrollTop, least), top);
    drawRows();
    return matrix.drawn.get(place);
}

// Returns its element, unless the filters hide it. After a jump it has rows on both sides.
function revealCell(cell) {
    const place = matrix.rows.findIndex(row => row.cells.includes(cell));
    if (place < 0)
        return null;
    const {scrollTop, clientHeight} = byId("matrix");
    const top = place * matrix.rowHeight;
    if (top < scrollTop - matrix.rowHeight || top > scrollTop + clientHeight)
        byId("matrix").scrollTop = top - clientHeight / 3;
    return revealRow(place).querySelector(`[data-index="${cell.index}"]`);
}

function filterMatrix(filters) {
    Object.assign(matrix, applyFilters(filters), {filters, drawn: new Map()});
    fill(byId("rows"));
    fill(byId("headings"), byId("count"),
        matrix.devices.map(({id}) => link("a", addressOf("devices"), deviceHeading(id))));
    byId("matrix").scrollTop = 0;
}

function showMatrix(filters, chosen) {
    if (JSON.stringify(filters) !== JSON.stringify(matrix.filters))
        filterMatrix(filters);
    matrix.chosen = chosen;
    showFilters(filters, matrix.rows.length);
    layOutMatrix();
    revealCell(chosen);
}

function setUpMatrix() {
    byId("matrix").addEventListener("scroll", drawRows);
    addEventListener("resize", () => byId("view-cases").hidden || layOutMatrix());
}
