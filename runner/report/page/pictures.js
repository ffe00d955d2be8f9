// Draws the "pictures" of a failing result, and the "outcomes" of a litmus test.
"use strict";

function strip(label, boxes) {
    return element("div.strip", element("span.label", label), element("div.boxes", boxes));
}

function figure(kind, title, body, ...caption) {
    return element(`figure.${kind}`, element("h3", title), body, element("figcaption", ...caption));
}

function localId(local, index) {
    const [width, height] = local;
    return [index % width, Math.floor(index / width) % height, Math.floor(index / width / height)];
}

function gridBox(picture, row, place) {
    const index = row.first + place;
    const wrong = row.marks[place] === "x";
    const where = row.group ? `local (${localId(picture.local, index)})` : `element ${index}`;
    const seat = row.lanes?.[place];
    const box = element(wrong ? "span.box.wrong" : "span.box.passed", seat ? seat[1] : index);
    return titled(box, seat ? `${where}, subgroup ${seat[0]}, lane ${seat[1]}` : where);
}

// A strip for each subgroup where they were recorded, and otherwise one for the group.
function gridStrips(picture, row) {
    const places = range(row.marks.length);
    const boxes = chosen => chosen.map(place => gridBox(picture, row, place));
    if (!row.lanes)
        return [strip(row.group ? `group (${row.group})` : "elements", boxes(places))];
    const subgroups = [...new Set(row.lanes.map(seat => seat[0]))].sort((a, b) => a - b);
    return [element("p.faint", `group (${row.group})`), ...subgroups.map(subgroup => {
        const members = places.filter(place => row.lanes[place][0] === subgroup);
        members.sort((a, b) => row.lanes[a][1] - row.lanes[b][1]);
        return strip(`subgroup ${subgroup}`, boxes(members));
    })];
}

function drawGrid(picture) {
    const shown = picture.rows.reduce((sum, row) => sum + row.marks.length, 0);
    const unit = picture.local ? "invocation" : "element";
    const number = picture.rows[0].lanes ? "lane" : picture.local ? "local index" : "index";
    return figure("grid", `${picture.buffer}: wrong ${unit}s`,
        picture.rows.flatMap(row => gridStrips(picture, row)),
        `Each box is an ${unit}, numbered by its ${number}; red ones are wrong.`,
        shown < picture.count && ` Shown: ${shown} of ${counted(picture.count, unit)}.`);
}

const WORD_BITS = 32;

function bitBoxes(word, other, first, count) {
    return range(count).map(place => {
        const bit = (word >>> place) & 1;
        const kind = bit !== ((other >>> place) & 1) ? "wrong" : bit ? "one" : "zero";
        return titled(element(`span.box.${kind}`, bit), `bit ${first + place}`);
    });
}

// A word at a time, up to the subgroup's size or the last bit that is set.
function bitsStrips({expected, got, size}) {
    const ends = range(4).map(n => expected[n] | got[n]).map(
        (word, n) => word && (n + 1) * WORD_BITS - Math.clz32(word));
    const width = Math.max(Math.min(size, 4 * WORD_BITS), ...ends);
    return range(Math.ceil(width / WORD_BITS)).map(n => {
        const first = n * WORD_BITS;
        const count = Math.min(width - first, WORD_BITS);
        const part = width > WORD_BITS ? ` .${"xyzw"[n]}` : "";
        return element("div.word",
            strip(`expected${part}`, bitBoxes(expected[n], expected[n], first, count)),
            strip(`got${part}`, bitBoxes(got[n], expected[n], first, count)));
    });
}

// The lanes of a subgroup usually have the same ballot, which is drawn once.
function drawBits(picture) {
    const alike = new Map();
    for (const row of picture.rows) {
        const key = [row.subgroup, row.expected, row.got].join();
        alike.set(key, [...alike.get(key) ?? [], row]);
    }
    return figure("bits", `${picture.buffer}: ballot bits`, [...alike.values()].flatMap(rows => [
        element("p.faint", `${rows.map(row => row.element).join(", ")}: ` +
            `subgroup ${rows[0].subgroup}, lane ${rows.map(row => row.lane).join(", ")}`),
        ...bitsStrips(rows[0]),
    ]), "Lane 0 is on the left; red bits differ from those expected.");
}

const BYTE_ROLES = {v: "value", p: "padding", g: "guard"};
const BYTES_IN_LINE = 16;

function byteBox(picture, place) {
    const [before, expected, got] = [picture.before, picture.expected, picture.got].map(
        bytes => bytes.slice(2 * place, 2 * place + 2));
    const offset = picture.first + place;
    const role = BYTE_ROLES[picture.roles[place]];
    const box = element(`span.box.${role}`, got, got !== expected && element("small", expected));
    box.classList.toggle("wrong", got !== expected);
    box.classList.toggle("changed", role === "padding" && got !== before);
    box.classList.toggle("starts", role !== "guard" && offset % picture.stride === 0);
    return titled(box, `byte ${offset}, ${role}; ${before} before the launch`);
}

function drawBytes(picture) {
    const places = range(picture.roles.length);
    const lines = places.filter(place => place % BYTES_IN_LINE === 0).map(start => strip(
        `byte ${picture.first + start}`,
        places.slice(start, start + BYTES_IN_LINE).map(place => byteBox(picture, place))));
    return figure("bytes", `${picture.buffer}: bytes that came back`, lines,
        Object.values(BYTE_ROLES).map(role => element(`span.box.${role}`, role)),
        element("br"), "A red byte has the expected one below it. A bar starts each element, " +
            "and padding that changed is underlined.");
}

function drawPictures(json) {
    const painters = Object.entries({bits: drawBits, grid: drawGrid, bytes: drawBytes});
    const pictures = JSON.parse(json);
    return painters.flatMap(
        ([kind, paint]) => pictures.filter(picture => picture.kind === kind).map(paint));
}

// On a logarithmic scale, since the outcome that matters is the rare one.
function outcomeBar(count, most, kind) {
    const bar = element(`span.bar.${kind}`);
    bar.style.width = `${60 * Math.log1p(count) / Math.log1p(most)}%`;
    return element("td", count > 0 && bar, numeral(count));
}

function drawOutcomeTable(buffer, rows) {
    const hasTwin = "twin_count" in rows[0];
    const most = Math.max(...rows.flatMap(row => [row.count, row.twin_count ?? 0]));
    rows.sort((a, b) => a.forbidden - b.forbidden || a.value.localeCompare(b.value));
    return figure("outcomes", `${buffer}: outcomes`, element("table",
        element("tr", element("th", "outcome"), element("th", "test"),
            hasTwin && element("th", "weakened twin")),
        rows.map(row => element("tr", element("td", row.value, row.forbidden && " (forbidden)"),
            outcomeBar(row.count, most, row.forbidden ? "wrong" : "allowed"),
            hasTwin && outcomeBar(row.twin_count, most, row.forbidden ? "weak" : "allowed")))),
        "How many instances had each outcome. The bars are logarithmic.");
}

function drawOutcomes(json) {
    const rows = JSON.parse(json);
    return [...new Set(rows.map(row => row.buffer))].map(
        buffer => drawOutcomeTable(buffer, rows.filter(row => row.buffer === buffer)));
}
