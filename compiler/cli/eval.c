/* rulec eval: the value of an expression, or the exact odds of one that rolls. */
#include <stdio.h>

#include "compiler/cli/terminal.h"
#include "compiler/cli/verdict.h"
#include "compiler/query/query.h"
#include "compiler/session/find.h"
#include "validators/base/messages/odds.h"
#include "validators/base/unicode.h"

static void print_for_terminal(Buf *out, const Query *query) {
    print_human(out, query, terminal_width(OS_OUTPUT));
}

static const struct {
    const char *name;
    void (*print)(Buf *out, const Query *query);
} formats[] = {
    {"human", print_for_terminal},
    {"json", print_json},
    {"csv", print_csv},
    {"html", print_html},
};

static const char *format_name(size_t index) {
    return index < COUNT_OF(formats) ? formats[index].name : NULL;
}

/* The NAME of NAME=VALUES; empty when the text has another form. */
static Str swept_name(Str over) {
    size_t end = 0;
    for (size_t at = 0; at < over.len && is_word_character(utf8_next(over, &at));)
        end = at;
    bool sound =
        end + 1 < over.len && over.ptr[end] == '=' && !(*over.ptr >= '0' && *over.ptr <= '9');
    return str_slice(over, 0, sound ? end : 0);
}

static Status check_usage(Worker *worker, const Args *args, Strs overs) {
    EACH (text, args->operands)
        if (utf8_valid_length(*text) < text->len)
            return complain(worker, SAY(eval_not_utf8, QUOTED(*text)));
    EACH (over, overs) {
        Str name = swept_name(*over);
        if (!name.len || utf8_valid_length(*over) < over->len)
            return complain_of_usage(worker, args->command, SAY(eval_over_form, QUOTED(*over)));
        for (const Str *earlier = overs.items; earlier < over; earlier++)
            if (str_equal(swept_name(*earlier), name))
                return complain_of_usage(worker, args->command, SAY(eval_over_twice, name));
    }
    return STATUS_OK;
}

static bool read_query(Query *query, const Args *args, Strs overs) {
    EACH (over, overs) {
        Str name = swept_name(*over);
        if (!query_add_sweep(query, name, str_slice(*over, name.len + 1, over->len)))
            return false;
    }
    bool sound = true;
    EACH (text, args->operands)
        sound &= query_add_expression(query, *text);
    return sound;
}

static Finding *unknown_name(const Worker *worker) {
    EACH (finding, worker->findings)
        if (strcmp((*finding)->rule, rule_name(RULE_UNKNOWN_NAME)) == 0)
            return *finding;
    return NULL;
}

/* Without --rules, the working folder is read only for an expression that names something. */
static const char *rules_path(Worker *worker, const Args *args, Strs overs) {
    if (args_has(args, "rules"))
        return args_value(args, "rules", NULL);
    Query trial = {.worker = worker, .program = project_open_one(worker, NULL, DEPTH_TABLES)};
    bool needs_rules = !read_query(&trial, args, overs) && unknown_name(worker);
    Str here = STR(".");
    bool has_rules = needs_rules && find_games(worker, (Strs){&here, 1, 1}).count > 0;
    worker->findings.count = 0;
    worker->io_error = NULL;
    return has_rules ? here.ptr : NULL;
}

static Status run(Worker *worker, const Args *args) {
    Strs overs = args_values(&worker->arena, args, "over");
    Status status = check_usage(worker, args, overs);
    if (status != STATUS_OK)
        return status;
    const char *path = rules_path(worker, args, overs);
    Query query = {.worker = worker, .program = project_open_one(worker, path, DEPTH_TABLES)};
    if (!query.program)
        return STATUS_TROUBLE;
    /* A fault in the data holds nothing back: a failed balance check is a reason to ask. */
    bool answered =
        !query.program->broken && read_query(&query, args, overs) && query_answer(&query);
    Finding *unknown = path ? NULL : unknown_name(worker);
    if (unknown)
        add_note(worker, unknown, (Span){0}, SAY(eval_no_rules));
    status = verdict(worker, args, &(Games){&query.program, 1, 1}, FOR_EVAL);
    if (answered && status != STATUS_TROUBLE) {
        Buf out = {0};
        formats[args_choice(args, "format")].print(&out, &query);
        fwrite(out.data, 1, out.len, stdout);
        buf_free(&out);
    }
    query_free(&query);
    return !answered && status == STATUS_OK ? STATUS_FAULTS : status;
}

static const Flag flags[] = {
    {.name = "rules", .value = "PATH", .meaning = WORDS(eval_flag_rules)},
    {.name = "over", .value = "NAME=VALUES", .meaning = WORDS(eval_flag_over)},
    {.name = "format",
     .value = "FORMAT",
     .meaning = WORDS(eval_flag_format),
     .choice = format_name},
    {0},
};

const Command eval_command = {
    .name = "eval",
    .operands = "EXPR...",
    .purpose = WORDS(eval_purpose),
    .description = WORDS(eval_description),
    .flags = {flags, verdict_flags, project_flags},
    .run = run,
};
