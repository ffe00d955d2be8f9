// The panel that shows one result.
"use strict";

const SOURCES = [["spec_text", "Spec"], ["glsl", "Generated GLSL"],
                 ["driver_source", "What the driver was given"]];

const PARTIES = {driver: "the driver", kernel: "the kernel or its spec, not the driver"};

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

function groupOf(cell) {
    const {group} = cell;
    return group?.cells.length > 1 && element("p.faint", `One of ${numeral(group.cells.length)}: `,
        link("a", addressOf(targetOf(cell), {group: group.id}), group.title));
}

// A results file from elsewhere may hold anything there, which must not cost the rest of the panel.
function picturesOf(fields) {
    try {
        return [fields.outcomes && drawOutcomes(fields.outcomes),
                fields.pictures && drawPictures(fields.pictures)];
    } catch {
        return paragraph("This result's pictures cannot be read.", "p.faint");
    }
}

function drawResult(cell) {
    const fields = evidenceOf(cell);
    const frames = fields.backtrace && JSON.parse(fields.backtrace);
    return [
        element("h2", cell.row.name),
        element("p", element(`span.badge.${WEIGHTS[cell.weight]}`, cell.label),
            ` on ${cell.device}`, element("span.faint", `  ${numeral(cell.milliseconds)} ms`)),
        paragraph(cell.about, "p.faint"),
        paragraph(cell.message, "p.message"),
        fields.detail && block(fields.detail, "pre.wrapped.detail"),
        frames && copyable(frames.join("\n"), "pre.wrapped.backtrace"),
        blameOf(fields),
        paragraph(circumstances(fields), "p.faint"),
        groupOf(cell),
        picturesOf(fields),
        fields.log && [element("h3", "What the driver printed"), copyable(fields.log)],
        fields.again && [element("h3", "Run it again"), copyable(fields.again)],
        SOURCES.map(([key, title]) => fields[key] && folded(title, copyable(fields[key], "pre"))),
        paragraph(cell.spec, "p.faint"),
    ];
}

// `row` is the case's, if the report has it for other devices.
function drawAbsentResult(target, row) {
    return [
        element("h2", "No such result"),
        element("p", "This report has no result for ", element("code", target), "."),
        row && [element("p", "It has this case on:"), element("ul", row.cells.map(cell => element(
            "li", link("a", addressOf(targetOf(cell)), cell.device), `: ${cell.label}`)))],
    ];
}
