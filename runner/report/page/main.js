// Shows what the address names, now and whenever it changes.
"use strict";

// The overview is in the file already, and the cases are drawn by showCases.
const VIEWS = new Map([
    ["overview", {label: "Overview"}],
    ["cases", {label: "Cases"}],
    ["coverage", {label: "Coverage", draw: drawCoverage}],
    ["comparison", {label: "Comparison", draw: drawComparison}],
    ["devices", {label: "Devices", draw: drawDevices}],
    ["run", {label: "Run", draw: drawRun}],
]);
if (report.devices.length < 2)
    VIEWS.delete("comparison");

let targetInPanel = null;

function showView(shown) {
    for (const [name, view] of VIEWS) {
        view.section.hidden = name !== shown;
        view.tab.ariaCurrent = name === shown ? "page" : null;
    }
    const {section, draw} = VIEWS.get(shown);
    if (draw && !section.hasChildNodes())
        fill(section, draw());
}

// With no target, the panel is closed.
function showCases(target, filters) {
    const {cell, row} = target ? findTarget(target) : {};
    const closed = !target && matrix.chosen;
    byId("details").hidden = !target;
    byId("view-cases").classList.toggle("with-details", Boolean(target));
    byId("close").href = VIEWS.get("cases").tab.href = addressOf("cases", filters);
    if (target && target !== targetInPanel) {
        fill(byId("result"), cell ? drawResult(cell) : drawAbsentResult(target, row));
        byId("details").scrollTop = 0;
    }
    targetInPanel = target;
    showMatrix(filters, cell);
    if (closed && !byId("filters").contains(document.activeElement))
        revealCell(closed)?.focus();
    if (target && getComputedStyle(byId("matrix")).visibility === "hidden")
        byId("details").focus();
}

function showAddress() {
    const {target, filters} = readAddress();
    const isResult = target !== "" && !VIEWS.has(target);
    const view = isResult ? "cases" : target || "overview";
    showView(view);
    if (view === "cases")
        showCases(isResult ? target : null, filters);
}

function setUpViews() {
    for (const [name, view] of VIEWS) {
        view.section = byId(`view-${name}`);
        view.tab = byId("views").appendChild(link("a", addressOf(name), view.label));
    }
    byId("no-scripts").remove();
}

setUpViews();
setUpMatrix();
setUpKeys();
// A change of filter is no step for Back, which would otherwise undo a search letter by letter.
setUpFilters(filters => {
    history.replaceState(null, "", addressOf(readAddress().target, filters));
    showAddress();
});
addEventListener("hashchange", showAddress);
showAddress();
