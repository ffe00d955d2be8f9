// The view of the run itself: its problems and command lines.
"use strict";

function drawProblem({severity, message, log}) {
    const badge = element(`span.badge.${severity === "error" ? "unexpected" : "known"}`, severity);
    return [element("p", badge, " ", message), log && copyable(log)];
}

function drawRunRecord({started, version, command}) {
    const facts = [version && `crosslane ${version}`, started && `started ${started}`];
    return [paragraph(facts.filter(Boolean).join(", "), "p.faint"),
            command && copyable(command)];
}

function drawRun() {
    return [
        report.problems.length > 0 && [element("h2", "Problems"), report.problems.map(drawProblem)],
        element("h2", report.runs.length > 1 ? "Commands" : "Command"),
        report.runs.map(drawRunRecord),
    ];
}
