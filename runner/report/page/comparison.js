// The view of the comparison: the terminal's text, with headings and a link for each case.
"use strict";

// comparison_text.c starts a line about a case with its name and two spaces.
function comparisonLine(line) {
    const text = line.trimStart();
    const indent = line.length - text.length;
    if (!indent)
        return element("h2", text.replace(/:$/, ""));
    const [name] = text.split("  ");
    const row = name !== text && rowsByName.get(name);
    const made = element("p.line", row
        ? [link("a", addressOf(targetOf(mostTelling(row.cells))), name), text.slice(name.length)]
        : text);
    made.style.setProperty("--indent", indent);
    return made;
}

function drawComparison() {
    const lines = report.comparison.split("\n").filter(Boolean);
    return lines.length ? lines.map(comparisonLine) : paragraph("No differences.");
}
