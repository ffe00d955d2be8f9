// The view of coverage: what each device offers against what was tested, and what it lacks.
"use strict";

const OFFER_WEIGHTS = {failed: "unexpected", untested: "known", passed: "passed"};

function drawOffer({name, state, passed, failed}) {
    const counts = {failed: `${numeral(failed)} of ${numeral(passed + failed)}`, untested: "",
                    passed: numeral(passed)};
    return element("li", element("code", name), " ", element("span.faint", counts[state]));
}

function drawOffers(offers, state) {
    const chosen = offers.filter(offer => offer.state === state);
    const meanings = {failed: "with how many of the cases that use it failed",
                      untested: "no case that ran uses it", passed: "with the cases that use it"};
    return chosen.length > 0 && [
        element("h3", element(`span.badge.${OFFER_WEIGHTS[state]}`, `${chosen.length} ${state}`),
            " ", element("span.faint", meanings[state])),
        element(`ul.offers.offers-${state}`, chosen.map(drawOffer)),
    ];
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
        ? Object.keys(OFFER_WEIGHTS).map(state => drawOffers(coverage.offers, state))
        : paragraph("These results do not say which features their cases use.", "p.faint");
    return element("section.coverage", element("h2", coverage.device), element("div", offers),
        element("div", drawLacks(coverage)));
}

function drawCoverage() {
    return report.coverage.map(drawDeviceCoverage);
}
