#include "tests/unit/reading.h"

#include <stdio.h>

#include "validators/base/unicode.h"

void show_value(Buf *out, const Value *value) {
    bool is_object = value->kind == VALUE_OBJECT;
    if (is_object || value->kind == VALUE_LIST) {
        buf_putc(out, is_object ? '{' : '[');
        for (size_t i = 0; i < (size_t)value->len << is_object; i++) {
            buf_puts(out, !i ? "" : is_object && i % 2 ? ":" : ",");
            show_value(out, &value->as.items[i]);
        }
        buf_putc(out, is_object ? '}' : ']');
    } else if (value->kind == VALUE_TEXT) {
        buf_putc(out, '\'');
        buf_add_printable(out, value_text(value));
        buf_putc(out, '\'');
    } else if (value->kind == VALUE_NUMERAL) {
        buf_add(out, value_text(value));
    } else if (value->kind == VALUE_BOOL) {
        buf_puts(out, value->as.integer ? "true" : "false");
    } else {
        buf_puts(out, value->kind == VALUE_BAD ? "!" : "null");
    }
}

static void show_place(Buf *out, Sources *sources, Span span) {
    Position place = source_position(sources, span.source, span.start);
    buf_printf(out, "%u:%u", place.line, place.column);
}

void show_findings(Buf *out, Worker *worker) {
    Sources *sources = &worker->run->sources;
    findings_sort(&worker->findings, sources);
    EACH (item, worker->findings) {
        const Finding *finding = *item;
        show_place(out, sources, finding->span);
        buf_printf(out, " %s", message_words(&worker->arena, NULL, finding->message));
        EACH (note, finding->notes) {
            buf_puts(out, " see ");
            show_place(out, sources, note->span);
        }
        if (finding->fix)
            buf_printf(out, " fix <%s>", finding->fix->text);
        buf_putc(out, '\n');
    }
}

void expect_text(const char *input, Str got, const char *expected) {
    if (!str_is(got, expected))
        printf("\ninput: %.300s\nexpected: %s\ngot:      %.*s\n", input, expected, STR_ARG(got));
    CU_ASSERT(str_is(got, expected));
}

void expect_reading(const char *path, Str bytes, const ReadRequest *request, const char *expected) {
    Run run;
    Worker *worker = run_begin(&run, 1);
    Rows rows = read_rows(worker, sources_add_text(&run.sources, path, bytes),
                          request ? request : &(ReadRequest){0});
    Buf out = {0};
    show_findings(&out, worker);
    Value list = value_of_items(VALUE_LIST, rows.items, rows.count, (Span){0});
    show_value(&out, &list);
    buf_puts(&out, rows.broken ? " broken" : "");
    expect_text(bytes.ptr, buf_str(&out), expected);
    buf_free(&out);
    run_end(&run);
}
