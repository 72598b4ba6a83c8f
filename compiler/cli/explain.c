/* rulec explain */
#include <stdio.h>

#include "compiler/cli/rule_docs.h"
#include "compiler/cli/terminal.h"
#include "validators/base/messages/report.h"
#include "validators/base/unicode.h"
#include "validators/report/report.h"

enum { NAME_COLUMN = 26 };

static const Flag flags[] = {
    {.name = "rules", .value = "PATH", .meaning = WORDS(explain_flag_rules)},
    {0},
};

static const char *built_in_name(size_t index) {
    return index < RULE_COUNT ? rule_name((Rule)index) : NULL;
}

static void add_indented(Buf *out, const char *indent, Str line) {
    buf_puts(out, line.len ? indent : "");
    for (; str_starts_with(line, STR("\t")); line = str_slice(line, 1, line.len))
        buf_puts(out, "    ");
    buf_add_printable(out, line);
    buf_putc(out, '\n');
}

/* Fences become indented blocks, each under the name of the file that it stands for. */
static void add_markdown(Buf *out, Str text) {
    bool fenced = false;
    while (text.len) {
        Str line = take_line(&text);
        if (str_starts_with(line, STR("```"))) {
            ptrdiff_t space = str_find(line, STR(" "));
            if (space >= 0)
                buf_printf(out, "  %.*s:\n", STR_ARG(str_slice(line, (size_t)space + 1, line.len)));
            fenced = !fenced;
        } else if (fenced) {
            add_indented(out, "    ", line);
        } else {
            buf_add_unlinked(out, line);
            buf_putc(out, '\n');
        }
    }
}

static void add_built_in(Buf *out, Worker *worker, Rule rule) {
    buf_printf(out, "%s (%s)\n\n", rule_name(rule),
               in_words(worker, *severity_label(rule_severity(rule))));
    add_markdown(out, rule_section(&worker->arena, worker->run->language, str_of(rule_name(rule))));
}

static void add_check(Buf *out, Worker *worker, const Check *check) {
    Sources *sources = &worker->run->sources;
    const Fn *fn = &check->fn;
    Position position = source_position(sources, fn->span.source, fn->span.start);
    Message title = SAY(explain_check, fn->name, severity_label(check->severity),
                        sources_get(sources, fn->span.source)->path, position.line);
    buf_add_printable(out, str_of(in_words(worker, title)));
    buf_puts(out, "\n\n");
    for (Str comment = fn->comment; comment.len;)
        add_indented(out, "", str_trim(take_line(&comment)));
    buf_puts(out, fn->comment.len ? "\n" : "");

    /* The text starts at its first word; the lines below keep their depth under that. */
    Str first = span_text(sources, source_line(sources, fn->span.source, position.line));
    size_t depth = first.len ? (size_t)(str_trim(first).ptr - first.ptr) : 0;
    for (Str text = fn->text; text.len;) {
        Str line = take_line(&text);
        size_t indent = line.len ? (size_t)(str_trim(line).ptr - line.ptr) : 0;
        add_indented(out, "    ", str_slice(line, MIN(depth, indent), line.len));
    }
}

/* A check in a named type is listed once for each use. */
static bool is_first_at(Arena *arena, Map *seen, const Check *check) {
    Span span = check->fn.span;
    void **slot = map_slot(arena, seen, str_of(format(arena, "%u:%u", span.source, span.start)));
    bool first = !*slot;
    *slot = seen;
    return first;
}

static void add_rule(Buf *out, Worker *worker, const Games *games, Str name) {
    if (rule_named(name) != RULE_COUNT)
        add_built_in(out, worker, rule_named(name));
    Map seen = {0};
    EACH (game, *games) {
        EACH (check, (*game)->all_checks) {
            if (!str_equal((*check)->fn.name, name) || !is_first_at(&worker->arena, &seen, *check))
                continue;
            buf_puts(out, out->len ? "\n" : "");
            add_check(out, worker, *check);
        }
    }
}

/* The name, and as much of the reason's first sentence as fits. */
static void add_list_item(Buf *out, Worker *worker, const Games *games, Str name) {
    const char *reason = rule_summary(&worker->arena, worker->run->language, games, name);
    Str sentence = str_of(reason ? reason : "");
    ptrdiff_t stop = str_find(sentence, STR(". "));
    sentence.len = stop < 0 ? sentence.len : (size_t)stop + 1;
    size_t column = MAX(utf8_count(name) + 4, (size_t)NAME_COLUMN), end = 0;
    for (size_t cell = column + 1; cell < terminal_width(OS_OUTPUT) && end < sentence.len; cell++)
        utf8_next(sentence, &end);
    buf_printf(out, "  %.*s%*s", STR_ARG(name), end ? (int)(column - 2 - utf8_count(name)) : 0, "");
    buf_add_printable(out, str_slice(sentence, 0, end));
    buf_puts(out, end && end < sentence.len ? "…\n" : "\n");
}

static void add_list(Buf *out, Worker *worker, const Games *games) {
    Arena *arena = &worker->arena;
    buf_printf(out, "%s\n", in_words(worker, SAY(explain_built_in)));
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        add_list_item(out, worker, &(Games){0}, str_of(rule_name(rule)));
    EACH (game, *games) {
        Map seen = {0};
        EACH (check, (*game)->all_checks) {
            if (!seen.count) {
                buf_putc(out, '\n');
                buf_add_printable(out,
                                  str_of(in_words(worker, SAY(explain_checks_of, (*game)->name))));
                buf_putc(out, '\n');
            }
            void **slot = map_slot(arena, &seen, (*check)->fn.name);
            if (!*slot)
                add_list_item(out, worker, &(Games){.items = game, .count = 1}, (*check)->fn.name);
            *slot = *check;
        }
    }
}

static Status run(Worker *worker, const Args *args) {
    Strs paths = args_values(&worker->arena, args, "rules");
    Str name = args->operands.count ? args->operands.items[0] : STR("");
    Games games = {0};
    if (paths.count && !project_open(worker, paths, DEPTH_RULES, &games))
        return STATUS_TROUBLE;
    /* Built-in rules can be explained anywhere, without a search of the working folder. */
    if (!paths.count && rule_named(name) == RULE_COUNT &&
        !project_open(worker, paths, DEPTH_RULES, &games))
        worker->io_error = NULL;
    if (name.len && !rule_exists(&games, name))
        return fail_unknown_rule(worker, &games, name);

    Buf out = {0};
    if (name.len)
        add_rule(&out, worker, &games, name);
    else
        add_list(&out, worker, &games);
    fputs(buf_str(&out).ptr, stdout);
    buf_free(&out);
    return STATUS_OK;
}

const Command explain_command = {
    .name = "explain",
    .operands = "[RULE]",
    .purpose = WORDS(explain_purpose),
    .description = WORDS(explain_description),
    .flags = {flags},
    .operand_choice = built_in_name,
    .run = run,
};
