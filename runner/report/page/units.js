// A device's limits in the units that people use. backends/backend.h says what each number means.
"use strict";

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
const SIZES_LISTED = 4;

function bytesText(bytes) {
    const power = Math.max(BYTE_UNITS.findLastIndex((_, n) => bytes >= 1024 ** n), 0);
    const exact = bytes / 1024 ** power;
    const rounded = Math.round(exact * 100) / 100;
    return `${rounded === exact ? "" : "about "}${numeral(rounded)} ${BYTE_UNITS[power]}`;
}

function sizesText(mask) {
    const sizes = range(32).map(n => 2 ** n).filter(size => mask & size);
    const hasGap = sizes.some((size, n) => size !== sizes[0] * 2 ** n);
    if (sizes.length > SIZES_LISTED && !hasGap)
        return `${sizes[0]}, ${sizes[1]}, ${sizes[2]}, … ${sizes.at(-1)}`;
    return sizes.join(", ") || "none";
}

const countText = count => count === 2 ** 32 - 1 ? "2³² − 1" : numeral(count);

const LIMIT_FORMS = [
    [/_bytes$|_alignment$/, bytesText],
    [/^required_subgroup_sizes$/, sizesText],
    [/^subgroup_size$/, size => size ? numeral(size) : "not reported"],
    [/^spirv_version$/, version => `${version >> 16}.${version >> 8 & 0xff}`],
    [/^api_version$/, version => `${Math.floor(version / 100)}.${version % 100}`],
];

function limitText(name, value) {
    if (typeof value !== "number")
        return JSON.stringify(value);
    const form = LIMIT_FORMS.find(([pattern]) => pattern.test(name))?.[1] ?? countText;
    return form(value);
}
