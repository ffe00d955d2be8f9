/* The parts of report.html that are made from the results. */
#pragma once

#include "runner/report/groups.h"

typedef struct {
    const Results *results;
    /* They hold each unexpected or known result once. Addresses number them from 1. */
    const GPtrArray *groups;
    const GPtrArray *problems;
} Page;

/* An array of Group for what groups_find leaves out: errors, flakes, and news of a baseline. */
GPtrArray *leftovers_find(const Results *results);

/* HTML that can be read with neither scripts nor styles. */
void page_append_title(GString *html, const Page *page);
void page_append_verdict(GString *html, const Page *page);
void page_append_incomplete(GString *html, const Page *page);
void page_append_overview(GString *html, const Page *page);

/* JSON that is read as the page opens. */
void page_append_data(GString *html, const Page *page);
/* JSON that is read when a result is first opened: the further fields of each. */
void page_append_evidence(GString *html, const Page *page);
