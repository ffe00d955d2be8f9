// The side panel: one result, the devices' facts, the comparison, or the run itself.
"use strict";

const WEIGHTS = ["unexpected", "known", "skipped", "passed"];
const SOURCES = [["spec_text", "Spec"], ["glsl", "Generated GLSL"],
                 ["driver_source", "What the driver was given"]];

const PARTIES = {driver: "the driver", kernel: "the kernel or its spec, not the driver"};

let evidence = null;

function showPanel(title, ...children) {
    byId("details").replaceChildren(element("div", element("h2", printable(title)), ...children));
    byId("details").scrollTop = 0;
}

const block = (text, form = "pre") => element(form, printable(text).trimEnd());
const paragraph = (text, form = "p") => text && element(form, printable(text));
const folded = (title, body) => element("details", element("summary", title), body);

// A field that found no room in the page is null.
function fieldsOf(cell) {
    evidence ??= readData("evidence-data");
    return Object.fromEntries(Object.entries(evidence.cells[cell.index]).map(
        ([key, place]) => [key, place === null ? null : evidence.texts[place]]));
}

function circumstances(fields) {
    return [
        fields.baseline && `The baseline lists it as ${fields.baseline} (${fields.baseline_line}).`,
        fields.first_status !== fields.retry_status &&
            `First ${fields.first_status}, then ${fields.retry_status} in a fresh worker.`,
        fields.runs > 1 && `It ran ${fields.runs} times.`,
        fields.unchecked > 0 &&
            `Elements not checked, since more than one value is right: ${fields.unchecked}.`,
        Object.values(fields).includes(null) &&
            "Some evidence is left out to keep this page small; results.jsonl has it all.",
    ].filter(Boolean).join(" ");
}

function blameOf({blame, blame_reason: reason}) {
    const party = Object.hasOwn(PARTIES, blame) ? PARTIES[blame] : "unknown";
    return blame && block(`Blame: ${party}${reason ? `: ${reason}` : ""}`, "pre.wrapped.blame");
}

// A results file from elsewhere may hold anything there, which must not cost the rest of the panel.
function picturesOf(fields) {
    try {
        return fields.pictures ? drawPictures(fields.pictures) : [];
    } catch {
        return [paragraph("This result's pictures cannot be read.", "p.faint")];
    }
}

function showResult(cell) {
    const fields = fieldsOf(cell);
    showPanel(cell.name,
        element("p", element(`span.badge.${WEIGHTS[cell.weight]}`, cell.label),
            ` on ${printable(cell.device)}`,
            element("span.faint", `  ${cell.milliseconds} ms`)),
        paragraph(cell.about, "p.faint"),
        paragraph(cell.message, "p.message"),
        blameOf(fields),
        paragraph(circumstances(fields), "p.faint"),
        picturesOf(fields),
        fields.detail && [element("h3", "Detail"), block(fields.detail)],
        fields.log && [element("h3", "What the driver printed"), block(fields.log, "pre.log")],
        fields.again && [element("h3", "Run it again"), block(fields.again, "pre.wrapped")],
        SOURCES.map(([key, title]) => fields[key] && folded(title, block(fields[key]))),
        paragraph(cell.spec, "p.faint"));
}

function factTable(facts) {
    const rows = Object.entries(facts).filter(([, value]) => value !== undefined && value !== "");
    return element("table", rows.map(([name, value]) =>
        element("tr", element("th", printable(name)), element("td", printable(value)))));
}

const listed = (value, separator) => [value ?? []].flat().join(separator);

function deviceFacts(device, open) {
    const {name, backend, driver, version, details, file} = device;
    const parts = [
        folded("Features", paragraph(listed(device.features, ", "))),
        folded("Limits", factTable(device.limits ?? {})),
        folded("Extensions", block(listed(device.extensions, "\n"))),
    ];
    parts[0].open = parts[1].open = open;
    return [
        factTable({name, API: backend, driver, version, details, file,
                   settings: listed(device.settings, " ")}),
        ...parts,
        device.log && folded("What the driver printed as it loaded", block(device.log)),
    ];
}

function showDevice(device) {
    showPanel(device.id, deviceFacts(device, true));
}

function showDevices(devices) {
    showPanel("Devices", devices.flatMap(
        device => [element("h3", printable(device.id)), ...deviceFacts(device, false)]));
}

function showComparison(text) {
    showPanel("Comparison", block(text.trimStart() || "No differences.", "pre.wrapped"));
}

function showRun({runs, problems}) {
    showPanel("Run",
        problems.flatMap(problem => [
            element("p",
                element(`span.badge.${problem.severity === "warning" ? "known" : "unexpected"}`,
                    printable(problem.severity)), ` ${printable(problem.message)}`),
            problem.log && block(problem.log),
        ]),
        runs.flatMap(run => [
            factTable({started: run.started, crosslane: run.version}),
            run.command && block(run.command, "pre.wrapped"),
        ]));
}
