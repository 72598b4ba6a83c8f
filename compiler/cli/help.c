#include "compiler/cli/help.h"

#include "validators/base/unicode.h"

enum { PAGE_WIDTH = 80, COMMAND_COLUMN = 11, FLAG_COLUMN = 28 };

const char help_summary[] = "check a game's data tables and compile them, with its formulas, to C";
const char help_paths[] =
    "PATH is a rules file, a folder (every rules file below it that no other imports) or a data "
    "file (the rules that declare it are found beside or above it). The default is the working "
    "folder.";
const char help_statuses[] = "The exit status is 0 without errors, 1 for an error in the data or "
                             "the rules, and 2 for bad usage or an I/O failure.";

const char *help_choices(Arena *arena, Choice *choice) {
    Buf buf = {0};
    for (size_t i = 0; choice(i); i++)
        buf_printf(&buf, "%s%s", i == 0 ? "" : choice(i + 1) ? ", " : " or ", choice(i));
    return buf_finish(&buf, arena).ptr;
}

const char *help_usage(Arena *arena, const Command *command) {
    Buf buf = {0};
    buf_printf(&buf, "rulec %s %s", command->name, command->operands);
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++) {
        if (flag->required && flag->letter)
            buf_printf(&buf, " -%c %s", flag->letter, flag->value);
        else if (flag->required)
            buf_printf(&buf, " --%s %s", flag->name, flag->value);
    }
    buf_puts(&buf, " [FLAG...]");
    return buf_finish(&buf, arena).ptr;
}

const char *help_meaning(Arena *arena, const Flag *flag) {
    if (!flag->choice)
        return flag->help;
    return format(arena, "%s: %s", flag->help, help_choices(arena, flag->choice));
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
    int column = 2 + (int)strlen(term);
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

void help_print_overview(FILE *stream) {
    fprintf(stream, "rulec: %s\n\nUsage: rulec COMMAND [ARGUMENT...]\n\nCommands:\n", help_summary);
    for (size_t i = 0; command_at(i); i++)
        print_entry(stream, command_at(i)->name, command_at(i)->summary, COMMAND_COLUMN);
    print_paragraph(stream,
                    "rulec COMMAND --help describes one; rulec --version prints the version.");
    print_paragraph(stream, help_statuses);
}

void help_print_command(FILE *stream, const Command *command) {
    Arena arena = {0};
    print_wrapped(stream, format(&arena, "rulec %s: %s", command->name, command->summary), 0);
    fprintf(stream, "\nUsage: %s\n", help_usage(&arena, command));
    if (command->details)
        print_paragraph(stream, command->details);
    if (strstr(command->operands, "PATH"))
        print_paragraph(stream, help_paths);
    fputs("\nFlags:\n", stream);
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++) {
        const char *letter = flag->letter ? format(&arena, "-%c,", flag->letter) : "";
        const char *term = format(&arena, "%-4s--%s%s%s", letter, flag->name,
                                  flag->value ? " " : "", flag->value ? flag->value : "");
        print_entry(stream, term, help_meaning(&arena, flag), FLAG_COLUMN);
    }
    arena_free(&arena);
}

void help_print_reminder(FILE *stream, const Command *command) {
    Arena arena = {0};
    if (command)
        fprintf(stream, "Usage: %s\nSee rulec %s --help.\n", help_usage(&arena, command),
                command->name);
    else
        fputs("See rulec --help.\n", stream);
    arena_free(&arena);
}
