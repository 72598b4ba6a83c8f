#include "compiler/package/manual.h"

#include "validators/base/unicode.h"

/* One or more lines of text, none of which roff can take for a request. */
static void print_text(const char *words) {
    Str text = str_trim(str_of(words));
    fputs("\\&", stdout);
    for (size_t at = 0; at < text.len;) {
        int32_t point = utf8_next(text, &at);
        if (point == '\n')
            fputs("\n.PP\n\\&", stdout);
        else if (point == '-')
            fputs("\\-", stdout);
        else if (point == '\\')
            fputs("\\e", stdout);
        else if (point == '`')
            fputs("\\(ga", stdout);
        else if (point > '~')
            printf("\\[u%04X]", (unsigned)point);
        else
            putchar(point);
    }
    putchar('\n');
}

static void print_command(Worker *worker, const Command *command) {
    Arena *arena = &worker->arena;
    printf(".SS %s\n", command->name);
    const char *purpose = help_purpose(worker, command);
    print_text(format(arena, "%c%s.", purpose[0] - 'a' + 'A', purpose + 1));
    if (help_description(worker, command)) {
        puts(".PP");
        print_text(help_description(worker, command));
    }
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++) {
        fputs(".TP\n.B ", stdout);
        const char *letter = flag->letter ? format(arena, "-%c, ", flag->letter) : "";
        print_text(format(arena, "%s--%s %s", letter, flag->name, flag->value ? flag->value : ""));
        print_text(help_meaning_in_full(worker, flag));
    }
}

void print_man_page(Worker *worker) {
    printf(".TH RULEC 1 \"\" \"rulec %s\"\n.SH NAME\nrulec \\- %s\n", RULEC_VERSION,
           in_words(worker, SAY(cli_summary)));
    puts(".SH SYNOPSIS\n.nf");
    for (size_t i = 0; command_at(i); i++)
        print_text(help_usage(worker, command_at(i)));
    print_text("rulec --help | --version");
    puts(".fi\n.SH DESCRIPTION");
    print_text("A game is a .rules file, which declares its tables and formulas, and the tables "
               "themselves, in JSON, YAML, XML or CSV files, or in workbooks.");
    puts(".PP");
    print_text(in_words(worker, SAY(cli_paths)));
    puts(".SH COMMANDS");
    for (size_t i = 0; command_at(i); i++)
        print_command(worker, command_at(i));
    puts(".SH ENVIRONMENT\n.TP\n.B NO_COLOR");
    print_text("turns off colour on a terminal");
    puts(".TP\n.B RULEC_LANG");
    print_text("the language of messages, where --lang does not give it");
    puts(".SH EXIT STATUS");
    print_text(in_words(worker, SAY(cli_statuses)));
    puts(".SH SEE ALSO");
    print_text("The manual is in share/doc/rulec, below the prefix that rulec was installed in. "
               "Start with docs/tutorial.md.");
}
