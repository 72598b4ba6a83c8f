#include "compiler/cli/help.h"

#include "validators/base/unicode.h"

enum { PAGE_WIDTH = 80, COMMAND_COLUMN = 11, FLAG_COLUMN = 28 };

const char *help_choices(Worker *worker, Choice *choice) {
    Buf others = {0};
    size_t last = 0;
    for (; choice(last + 1); last++)
        buf_printf(&others, "%s%s", last ? ", " : "", choice(last));
    if (!last)
        return choice(0);
    return in_words(worker, SAY(cli_either, buf_finish(&others, &worker->arena), choice(last)));
}

const char *help_capitals(Worker *worker, const char *usage) {
    const char *ours = in_words(worker, SAY(cli_usage_words));
    Buf buf = {0};
    while (*usage) {
        Str word = {usage, MAX(strspn(usage, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), 1)};
        usage += word.len;
        for (const char *english = phrase_cli_usage_words.text, *other = ours;
             *english && *other;) {
            Str from = {english, strcspn(english, " ")}, to = {other, strcspn(other, " ")};
            if (str_equal(word, from)) {
                word = to;
                break;
            }
            english += from.len + strspn(english + from.len, " ");
            other += to.len + strspn(other + to.len, " ");
        }
        buf_add(&buf, word);
    }
    return buf_finish(&buf, &worker->arena).ptr;
}

const char *help_usage(Worker *worker, const Command *command) {
    Buf buf = {0};
    buf_printf(&buf, "rulec %s %s", command->name, help_capitals(worker, command->operands));
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++) {
        if (flag->required && flag->letter)
            buf_printf(&buf, " -%c %s", flag->letter, help_capitals(worker, flag->value));
        else if (flag->required)
            buf_printf(&buf, " --%s %s", flag->name, help_capitals(worker, flag->value));
    }
    buf_printf(&buf, "%s%s", *command->operands ? " " : "", in_words(worker, SAY(cli_any_flags)));
    return buf_finish(&buf, &worker->arena).ptr;
}

const char *help_purpose(Worker *worker, const Command *command) {
    return in_words(worker, *command->purpose);
}

const char *help_description(Worker *worker, const Command *command) {
    return command->description ? in_words(worker, *command->description) : NULL;
}

const char *help_meaning(Worker *worker, const Flag *flag) {
    return in_words(worker, *flag->meaning);
}

const char *help_meaning_in_full(Worker *worker, const Flag *flag) {
    const char *meaning = help_meaning(worker, flag);
    if (!flag->choice)
        return meaning;
    return in_words(worker, SAY(cli_with_choices, meaning, help_choices(worker, flag->choice)));
}

/* The cursor is already at `margin`. */
static void print_wrapped(FILE *stream, const char *text, int margin) {
    for (int column = margin; *text; text += strspn(text, " \n")) {
        Str word = {text, strcspn(text, " \n")};
        int width = (int)utf8_count(word);
        if (column > margin && column + 1 + width > PAGE_WIDTH) {
            fprintf(stream, "\n%*s", margin, "");
            column = margin;
        }
        fprintf(stream, "%s%.*s", column > margin ? " " : "", STR_ARG(word));
        column += width + (column > margin);
        text += word.len;
        if (*text == '\n' && text[1]) {
            fprintf(stream, "\n\n%*s", margin, "");
            column = margin;
        }
    }
    fputc('\n', stream);
}

static void print_entry(FILE *stream, const char *term, const char *meaning, int margin) {
    int column = 2 + (int)utf8_count(str_of(term));
    if (column + 2 > margin)
        fprintf(stream, "  %s\n%*s", term, margin, "");
    else
        fprintf(stream, "  %s%*s", term, margin - column, "");
    print_wrapped(stream, meaning, margin);
}

static void print_paragraph(FILE *stream, const char *text) {
    fputc('\n', stream);
    print_wrapped(stream, text, 0);
}

void help_print_overview(Worker *worker, FILE *stream) {
    fprintf(stream, "%s\n\n%s\n\n%s\n",
            in_words(worker, SAY(cli_title, "rulec", WORDS(cli_summary))),
            in_words(worker, SAY(cli_usage, WORDS(cli_any_command))),
            in_words(worker, SAY(cli_commands)));
    for (size_t i = 0; command_at(i); i++)
        print_entry(stream, command_at(i)->name, help_purpose(worker, command_at(i)),
                    COMMAND_COLUMN);
    print_paragraph(stream, in_words(worker, SAY(cli_more_help)));
    print_paragraph(stream, in_words(worker, SAY(cli_statuses)));
}

static const char *invocation(Worker *worker, const Command *command) {
    return command ? format(&worker->arena, "rulec %s", command->name) : "rulec";
}

void help_print_command(Worker *worker, FILE *stream, const Command *command) {
    Arena *arena = &worker->arena;
    Message title = SAY(cli_title, invocation(worker, command), help_purpose(worker, command));
    print_wrapped(stream, in_words(worker, title), 0);
    fprintf(stream, "\n%s\n", in_words(worker, SAY(cli_usage, help_usage(worker, command))));
    const char *description = help_description(worker, command);
    if (description)
        print_paragraph(stream, description);
    if (strstr(command->operands, "PATH"))
        print_paragraph(stream, in_words(worker, SAY(cli_paths)));
    fprintf(stream, "\n%s\n", in_words(worker, SAY(cli_flags)));
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++) {
        const char *letter = flag->letter ? format(arena, "-%c,", flag->letter) : "";
        const char *term = format(arena, "%-4s--%s%s%s", letter, flag->name, flag->value ? " " : "",
                                  flag->value ? help_capitals(worker, flag->value) : "");
        print_entry(stream, term, help_meaning_in_full(worker, flag), FLAG_COLUMN);
    }
}

void help_print_reminder(Worker *worker, FILE *stream, const Command *command) {
    if (command)
        fprintf(stream, "%s\n", in_words(worker, SAY(cli_usage, help_usage(worker, command))));
    fprintf(stream, "%s\n", in_words(worker, SAY(cli_see_help, invocation(worker, command))));
}
