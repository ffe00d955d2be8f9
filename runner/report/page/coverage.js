// The view of coverage: what each device offers against what was tested, and what it lacks.
"use strict";

const OFFER_STATES = [
    {state: "failed", weight: "unexpected", meaning: "failed cases, of those that use each",
     count: ({passed, failed}) => `${numeral(failed)} of ${numeral(passed + failed)}`},
    {state: "untested", weight: "known", meaning: "used by no case that ran", count: () => ""},
    {state: "passed", weight: "passed", meaning: "cases that use each",
     count: ({passed}) => numeral(passed)},
];

function drawOffers(offers, {state, weight, meaning, count}) {
    const chosen = offers.filter(offer => offer.state === state);
    const list = folded(
        [element(`span.badge.${weight}`, `${chosen.length} ${state}`), " ",
         element("span.faint", meaning)],
        element("ul.offers", chosen.map(offer =>
            element("li", element("code", offer.name), " ", element("span.faint", count(offer))))));
    return chosen.length > 0 &&
        Object.assign(list, {className: `offers-${state}`, open: state !== "passed"});
}

function drawLacks({device, lacks}) {
    if (!lacks.length)
        return paragraph("No case skipped for want of a feature or a limit.", "p.faint");
    const skips = link("a", addressOf("cases", {show: "skipped", device}), "cases skipped");
    return element("table.lacks",
        element("thead", element("tr", element("th", "it lacks"), element("th", "would unlock"),
            element("th", skips))),
        element("tbody", lacks.map(({name, unlocks, cases}) => element("tr",
            element("th", name), element("td", numeral(unlocks)), element("td", numeral(cases))))));
}

function drawDeviceCoverage(coverage) {
    const offers = coverage.knows_uses
        ? OFFER_STATES.map(state => drawOffers(coverage.offers, state))
        : paragraph("These results do not say which features their cases use.", "p.faint");
    return element("section.coverage", element("h2", coverage.device), element("div", offers),
        element("div", drawLacks(coverage)));
}

function drawCoverage() {
    return report.coverage.map(drawDeviceCoverage);
}
