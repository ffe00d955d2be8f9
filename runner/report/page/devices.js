// The view of the devices' facts, side by side.
"use strict";

const ABOUT_DEVICES = ["name", "driver", "version", "details", "platform", "file", "settings"];

const namesIn = namesOf => [...new Set(report.devices.flatMap(device => namesOf(device) ?? []))];

// Whether the devices differ is decided by their values, since the texts may be rounded.
function factRow(name, valueOf, textOf) {
    const values = report.devices.map(valueOf);
    const differs = new Set(values.map(value => JSON.stringify(value))).size > 1;
    return element(differs ? "tr.differs" : "tr.same", element("th", name), values.map(
        value => value === undefined
            ? element("td.faint", "–")
            : titled(element("td", textOf(value)), String(value))));
}

function aboutRows() {
    return ABOUT_DEVICES.filter(key => report.devices.some(device => device[key]?.length)).map(
        key => factRow(key, device => device[key]?.length ? device[key] : undefined,
                       value => [value].flat().join(" ")));
}

function limitRows() {
    return namesIn(device => Object.keys(device.limits ?? {})).map(
        name => factRow(name, device => device.limits?.[name], value => limitText(name, value)));
}

function listRows(key) {
    return namesIn(device => device[key]).sort().map(
        name => factRow(name, device => device[key]?.includes(name) || undefined, () => "yes"));
}

function devicesTable(form, title, rows) {
    const headings = report.devices.map(({id}) => element("th", deviceHeading(id)));
    const table = element(`table.by-device.${form}`,
        element("thead", element("tr", element("th", element("h2", title)), headings)),
        element("tbody", rows));
    table.style.setProperty("--devices", headings.length);
    return rows.length > 0 && table;
}

function differencesSwitch() {
    const box = Object.assign(element("input"), {type: "checkbox", id: "only-differences"});
    box.addEventListener("change",
        () => byId("view-devices").classList.toggle("only-differences", box.checked));
    return element("p", element("label", box, " Show only what differs, which is marked"));
}

function drawDevices() {
    return [
        report.devices.length > 1 && differencesSwitch(),
        devicesTable("limits", "Limits", limitRows()),
        devicesTable("features", "Features", listRows("features")),
        devicesTable("extensions", "Extensions", listRows("extensions")),
        devicesTable("about", "Drivers", aboutRows()),
        report.devices.map(
            ({id, log}) => log && folded(`What ${id} printed as it loaded`, copyable(log))),
    ];
}
