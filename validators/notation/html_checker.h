/* What the two halves of html_check share: html.c judges each tag, html_nesting.c their order. */
#ifndef NOTATION_HTML_CHECKER_H
#define NOTATION_HTML_CHECKER_H

#include "validators/base/run.h"
#include "validators/base/value.h"
#include "validators/notation/html_scan.h"

enum { MOST_HTML_FINDINGS = 5 }; /* for one text */

typedef struct OpenTag {
    size_t start, end;
    Str name;
    HtmlElement element;
    bool reported; /* so that it may stay open without a second finding */
} OpenTag;

/* An element still open when the one around it ended. Whether it is misnested or never closed
   shows only later. */
typedef struct Overtaken {
    OpenTag tag;
    Markup by;
} Overtaken;

typedef struct HtmlChecker {
    Worker *worker;
    const Value *value;
    Str text;
    const Strs *allowed;
    size_t faults, depth, overtaken_count;
    OpenTag *open;
    Overtaken *overtaken;
    size_t breaker_start, breaker_end; /* the block that last ended a paragraph */
} HtmlChecker;

Finding *html_fault(HtmlChecker *c, size_t from, size_t to, Message message);
const char *html_brief(const HtmlChecker *c, Str text);

/* `reported` says that the tag has a finding of its own. */
void html_open(HtmlChecker *c, const Markup *tag, bool reported);
void html_close(HtmlChecker *c, const Markup *tag, bool reported);
/* Of text, which a table holds only in its cells. */
void html_place_text(HtmlChecker *c, size_t from, size_t to);
void html_close_all(HtmlChecker *c);

#endif
