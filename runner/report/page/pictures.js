// Draws the "pictures" of a failing result.
"use strict";

const range = count => [...Array(count).keys()];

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
        return [strip(row.group ? `(${row.group})` : "elements", boxes(places))];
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

function bitsStrips(row) {
    const bit = (words, place) => (words[place >> 5] >>> (place & 31)) & 1;
    const isSet = place => bit(row.expected, place) || bit(row.got, place);
    const width = Math.max(Math.min(row.size, 128), range(128).findLastIndex(isSet) + 1);
    const boxes = (words, other) => range(width).map(place => {
        const value = bit(words, place);
        const kind = value !== bit(other, place) ? "wrong" : value ? "one" : "zero";
        return titled(element(`span.box.${kind}`, value), `bit ${place}`);
    });
    return [
        element("p.faint", `${row.element}: subgroup ${row.subgroup}, lane ${row.lane}`),
        strip("expected", boxes(row.expected, row.expected)),
        strip("got", boxes(row.got, row.expected)),
    ];
}

function drawBits(picture) {
    return figure("bits", `${picture.buffer}: ballot bits`, picture.rows.flatMap(bitsStrips),
        "Lane 0 is on the left; red bits differ from those expected.");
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
        "A red byte has the expected one below it. A bar starts each element.");
}

function drawPictures(json) {
    const painters = new Map([["grid", drawGrid], ["bits", drawBits], ["bytes", drawBytes]]);
    return JSON.parse(json).map(picture => painters.get(picture.kind)?.(picture));
}
