// The keyboard in the matrix. Tab stops once in each row, and the other keys reach every cell.
"use strict";

const rowsInView =
    () => Math.max(Math.floor(byId("matrix").clientHeight / matrix.rowHeight) - 2, 1);

// From a key to the steps that it takes: down, and to the right.
const MOVES = new Map([
    ["ArrowUp", () => [-1, 0]],
    ["ArrowDown", () => [1, 0]],
    ["ArrowLeft", () => [0, -1]],
    ["ArrowRight", () => [0, 1]],
    ["PageUp", () => [-rowsInView(), 0]],
    ["PageDown", () => [rowsInView(), 0]],
    ["Home", () => [-Infinity, 0]],
    ["End", () => [Infinity, 0]],
]);

const cellsOf = row => [...row.querySelectorAll(".cell")];

// A cell with no result is passed over, in the direction of the move if there is one.
function moveFocus(from, down, right) {
    const column = cellsOf(from.parentNode).indexOf(from);
    const place = Math.min(Math.max(placeOf(from) + down, 0), matrix.rows.length - 1);
    const cells = cellsOf(revealRow(place));
    const offset = cell => cells.indexOf(cell) - column;
    const choices = cells.filter(cell => cell.href && (!right || offset(cell) * right > 0));
    choices.sort((one, other) => Math.abs(offset(one)) - Math.abs(offset(other)));
    choices[0]?.focus({preventScroll: true});
}

function onMatrixKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey)
        return;
    if (MOVES.has(event.key))
        moveFocus(event.target, ...MOVES.get(event.key)());
    else if (event.key === "Enter" && event.target.matches(".chosen"))
        byId("details").focus();
    else
        return;
    event.preventDefault();
}

function onMatrixFocus({target}) {
    if (target.matches("a.cell")) {
        for (const cell of target.parentNode.querySelectorAll("a.cell"))
            cell.tabIndex = cell === target ? 0 : -1;
    }
    if (target.matches(":focus-visible"))
        revealRow(placeOf(target));
}

function setUpKeys() {
    byId("rows").addEventListener("keydown", onMatrixKey);
    byId("rows").addEventListener("focusin", onMatrixFocus);
    addEventListener("keydown", ({key, target}) => {
        if (key === "Escape" && target !== byId("search") && byId("details").checkVisibility())
            byId("close").click();
    });
}
