// What the words in the search box match.
"use strict";

const GLOB_PARTS = /\\(.)|\[([!^]?)(\]?[^\]]*)\]|./gsu;
const isGlob = word => /[*?[]/.test(word);
const literal = text => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function globPart(part, escaped, negation, members) {
    if (members)
        return `[${negation && "^"}${literal(members)}]`;
    return part === "?" ? "." : literal(escaped ?? part);
}

// As --filter matches. Each piece between stars takes its first place, so none is tried twice.
function globTest(glob) {
    const pieces = [""];
    for (const parts of glob.matchAll(GLOB_PARTS))
        pieces.push(parts[0] === "*" ? "" : pieces.pop() + globPart(...parts));
    const [first, ...rest] = pieces;
    const last = rest.length ? `.*${rest.pop()}` : "";
    const middle = rest.map((piece, n) => `(?=(.*?${piece}))\\${n + 1}`).join("");
    try {
        const pattern = new RegExp(`^${first}${middle}${last}$`, "su");
        return name => pattern.test(name);
    } catch {
        return () => false; // a range that runs backwards
    }
}

// As --device matches: a whole id means that device alone.
function devicesNamed(word) {
    const has = text => text?.toLowerCase().includes(word.toLowerCase());
    const fits = device => has(device.id) || has(device.name) || device.aliases?.[0] === word;
    const whole = report.devices.filter(device => device.id === word);
    return new Set((whole.length ? whole : report.devices.filter(fits)).map(device => device.id));
}

function textOf(cell) {
    cell.text ??= [cell.row.name, cell.about, cell.message].join("\n").toLowerCase();
    return cell.text;
}

function readWord(word) {
    const lower = word.toLowerCase();
    const devices = devicesNamed(word);
    const fitsName = isGlob(word) ? globTest(word) : () => false;
    return {
        isGlob: isGlob(word),
        namesDevice: devices.size > 0,
        fits: cell =>
            devices.has(cell.device) || fitsName(cell.row.name) || textOf(cell).includes(lower),
    };
}

// A cell must fit every word, but only one of several globs.
function readSearch(text) {
    const words = text.split(/\s+/).filter(Boolean).map(readWord);
    const globs = words.filter(word => word.isGlob);
    return {
        namesDevice: words.some(word => word.namesDevice),
        fits: cell => words.every(word => word.isGlob || word.fits(cell)) &&
            (!globs.length || globs.some(glob => glob.fits(cell))),
    };
}
