#include "compiler/package/manual.h"

typedef enum Offer { OFFER_NOTHING, OFFER_WORDS, OFFER_FILES, OFFER_FOLDERS } Offer;

/* For a flag's value, or a command's operands. */
static Offer offer_for(const char *value, Choice *choice) {
    if (choice)
        return OFFER_WORDS;
    if (strstr(value, "DIR"))
        return OFFER_FOLDERS;
    return strstr(value, "FILE") || strstr(value, "PATH") ? OFFER_FILES : OFFER_NOTHING;
}

static const char *words_of(Arena *arena, Choice *choice) {
    Buf buf = {0};
    for (size_t i = 0; choice(i); i++)
        buf_printf(&buf, "%s%s", i ? " " : "", choice(i));
    return buf_finish(&buf, arena).ptr;
}

/* For use within single quotes, with a backslash before each `special` character. */
static const char *escaped(Arena *arena, const char *text, const char *special) {
    Buf buf = {0};
    for (; *text; text++) {
        if (*text == '\'')
            buf_puts(&buf, "'\\''");
        else
            buf_printf(&buf, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
    return buf_finish(&buf, arena).ptr;
}

static const char *bash_offer(Arena *arena, const char *value, Choice *choice) {
    switch (offer_for(value, choice)) {
    case OFFER_WORDS: return format(arena, "offer=(-W '%s')", words_of(arena, choice));
    case OFFER_FILES: return "offer=(-f)";
    case OFFER_FOLDERS: return "offer=(-d)";
    case OFFER_NOTHING: break;
    }
    return "return";
}

static void print_bash_command(Worker *worker, const Command *command) {
    Arena *arena = &worker->arena;
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++) {
        if (!flag->value)
            continue;
        printf("    '%s --%s '*", command->name, flag->name);
        if (flag->letter)
            printf(" | '%s -%c '*", command->name, flag->letter);
        printf(") %s ;;\n", bash_offer(arena, flag->value, flag->choice));
    }
    printf("    '%s '*' -') offer=(-W '", command->name);
    for (size_t i = 0; (flag = command_flag(command, i)); i++)
        printf("%s--%s", i ? " " : "", flag->name);
    printf("') ;;\n    '%s '*) %s ;;\n", command->name,
           bash_offer(arena, command->operands, command->operand_choice));
}

void print_bash_completion(Worker *worker) {
    puts(
        "# bash completion for rulec\n"
        "_rulec() {\n"
        "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} offer line\n"
        "    COMPREPLY=()\n"
        "    # bash cuts --flag=value into three words.\n"
        "    [[ $word == = ]] && word=\n"
        "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
        "    local command=${COMP_WORDS[1]}\n"
        "    ((COMP_CWORD == 1)) && command=help\n"
        "    case \"$command $before ${word:0:1}\" in");
    for (size_t i = 0; command_at(i); i++)
        print_bash_command(worker, command_at(i));
    fputs("    *) offer=(-W '", stdout);
    for (size_t i = 0; command_at(i); i++)
        printf("%s ", command_at(i)->name);
    puts("--help --version') ;;\n"
         "    esac\n"
         "    [[ ${offer[0]} == -W ]] || compopt -o filenames 2>/dev/null\n"
         "    while IFS= read -r line; do\n"
         "        COMPREPLY+=(\"$line\")\n"
         "    done < <(compgen \"${offer[@]}\" -- \"$word\")\n"
         "}\n"
         "complete -F _rulec rulec");
}

static const char *zsh_offer(Arena *arena, const char *value, Choice *choice) {
    switch (offer_for(value, choice)) {
    case OFFER_WORDS: return format(arena, "(%s)", words_of(arena, choice));
    case OFFER_FILES: return "_files";
    case OFFER_FOLDERS: return "_files -/";
    case OFFER_NOTHING: break;
    }
    return " ";
}

static void print_zsh_command(Worker *worker, const Command *command) {
    Arena *arena = &worker->arena;
    printf("%s)\n    _arguments -S \\\n", command->name);
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++) {
        const char *tail =
            format(arena, "[%s]", escaped(arena, help_meaning(worker, flag), "[]:\\"));
        if (flag->value)
            tail = format(arena, "%s:%s:%s", tail, escaped(arena, flag->value, ":"),
                          zsh_offer(arena, flag->value, flag->choice));
        printf("        '*--%s%s%s' \\\n", flag->name, flag->value ? "=" : "", tail);
        if (flag->letter)
            printf("        '*-%c%s%s' \\\n", flag->letter, flag->value ? "+" : "", tail);
    }
    printf("        '*:%s:%s'\n    ;;\n", command->operands,
           zsh_offer(arena, command->operands, command->operand_choice));
}

void print_zsh_completion(Worker *worker) {
    Arena *arena = &worker->arena;
    puts("#compdef rulec\nif ((CURRENT == 2)); then\n    local -a offered=(");
    for (size_t i = 0; command_at(i); i++)
        printf("        '%s:%s'\n", command_at(i)->name,
               escaped(arena, help_purpose(worker, command_at(i)), ""));
    puts("    )\n    _describe command offered\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (size_t i = 0; command_at(i); i++)
        print_zsh_command(worker, command_at(i));
    puts("esac");
}

static const char *fish_offer(Arena *arena, const char *value, Choice *choice) {
    switch (offer_for(value, choice)) {
    case OFFER_WORDS: return format(arena, "-a '%s'", words_of(arena, choice));
    case OFFER_FILES: return "-F";
    case OFFER_FOLDERS: return "-a '(__fish_complete_directories)'";
    case OFFER_NOTHING: break;
    }
    return "-f";
}

void print_fish_completion(Worker *worker) {
    Arena *arena = &worker->arena;
    puts("# fish completion for rulec\ncomplete -c rulec -f");
    const Command *command;
    for (size_t i = 0; (command = command_at(i)); i++) {
        printf("complete -c rulec -n __fish_use_subcommand -a %s -d '%s'\n", command->name,
               escaped(arena, help_purpose(worker, command), "\\"));
        const char *start =
            format(arena, "complete -c rulec -n '__fish_seen_subcommand_from %s'", command->name);
        printf("%s %s\n", start, fish_offer(arena, command->operands, command->operand_choice));
        const Flag *flag;
        for (size_t j = 0; (flag = command_flag(command, j)); j++) {
            printf("%s -l %s", start, flag->name);
            if (flag->letter)
                printf(" -s %c", flag->letter);
            if (flag->value)
                printf(" %s %s", offer_for(flag->value, flag->choice) == OFFER_FILES ? "-r" : "-x",
                       fish_offer(arena, flag->value, flag->choice));
            printf(" -d '%s'\n", escaped(arena, help_meaning(worker, flag), "\\"));
        }
    }
}
