#include "compiler/cli/args.h"

#include <stdio.h>

#include "compiler/cli/help.h"
#include "validators/base/number.h"
#include "validators/base/suggest.h"
#include "validators/base/unicode.h"

static PRINTF(1, 0) void print_failure(const char *message, va_list args) {
    Buf raw = {0}, shown = {0};
    buf_vprintf(&raw, message, args);
    buf_add_printable(&shown, buf_str(&raw));
    fprintf(stderr, "rulec: %s\n", buf_str(&shown).ptr);
    buf_free(&raw);
    buf_free(&shown);
}

Status fail(const char *message, ...) {
    va_list args;
    va_start(args, message);
    print_failure(message, args);
    va_end(args);
    return STATUS_TROUBLE;
}

Status fail_usage(const Command *command, const char *message, ...) {
    va_list args;
    va_start(args, message);
    print_failure(message, args);
    va_end(args);
    help_print_reminder(stderr, command);
    return STATUS_TROUBLE;
}

static const char *suggest(Worker *worker, Str word, Strs names, const char *prefix) {
    Suggestion near = closest_name(worker, word, names.items, names.count);
    if (!near.found)
        return "";
    return format(&worker->arena, "; did you mean \"%s%.*s\"?", prefix, STR_ARG(near.name));
}

const char *did_you_mean(Worker *worker, const char *word, Choice *choice) {
    Strs names = {0};
    for (size_t i = 0; choice(i); i++)
        PUSH(&worker->arena, names, str_of(choice(i)));
    return suggest(worker, str_of(word), names, "");
}

const Flag *command_flag(const Command *command, size_t index) {
    static const Flag help = {.name = "help", .help = "show this help", .letter = 'h'};
    for (size_t table = 0; table < MAX_FLAG_TABLES && command->flags[table]; table++)
        for (const Flag *flag = command->flags[table]; flag->name; flag++)
            if (index-- == 0)
                return flag;
    return index == 0 ? &help : NULL;
}

static ptrdiff_t choice_index(Choice *choice, const char *word) {
    for (size_t i = 0; choice(i); i++)
        if (strcmp(choice(i), word) == 0)
            return (ptrdiff_t)i;
    return -1;
}

static bool read_count(const char *text, size_t *count) {
    int64_t number;
    if (text[strspn(text, "0123456789")] || number_parse(str_of(text), 0, &number) != NUMBER_OK)
        return false;
    *count = (size_t)MIN((uint64_t)number, SIZE_MAX);
    return true;
}

typedef struct Parser {
    Worker *worker;
    Args *args;
    char *const *next;
} Parser;

/* `value` is what was attached to the flag, or NULL. */
static Status take_flag(Parser *parser, const Flag *flag, const char *value) {
    const Command *command = parser->args->command;
    Arena *arena = &parser->worker->arena;
    size_t count;
    if (!flag->value && value)
        return fail_usage(command, "--%s takes no value", flag->name);
    if (flag->value && !value && *parser->next && strncmp(*parser->next, "--", 2) != 0)
        value = *parser->next++;
    if (flag->value && (!value || !*value))
        return fail_usage(command, "--%s needs a value: %s", flag->name,
                          flag->choice ? help_choices(arena, flag->choice) : flag->value);
    if (value && flag->choice && choice_index(flag->choice, value) < 0)
        return fail_usage(command, "--%s takes %s, not \"%s\"%s", flag->name,
                          help_choices(arena, flag->choice), value,
                          did_you_mean(parser->worker, value, flag->choice));
    if (value && strcmp(flag->value, "N") == 0 && !read_count(value, &count))
        return fail_usage(command, "--%s takes a whole number, not \"%s\"", flag->name, value);
    PUSH(arena, parser->args->settings, (Setting){flag, value});
    return STATUS_OK;
}

static Status take_long(Parser *parser, const char *word) {
    const Command *command = parser->args->command;
    Str name = {word, strcspn(word, "=")};
    Strs names = {0};
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++) {
        if (str_is(name, flag->name))
            return take_flag(parser, flag, word[name.len] ? word + name.len + 1 : NULL);
        PUSH(&parser->worker->arena, names, str_of(flag->name));
    }
    return fail_usage(command, "%s has no flag --%.*s%s", command->name, STR_ARG(name),
                      suggest(parser->worker, name, names, "--"));
}

/* "-o", or "-oVALUE". */
static const Flag *short_flag(const Command *command, const char *word) {
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++)
        if (word[1] == flag->letter && (flag->value || !word[2]))
            return flag;
    return NULL;
}

static Status take_word(Parser *parser, const char *word) {
    const Command *command = parser->args->command;
    if (word[0] == '-' && word[1]) {
        /* An expression may open with minus signs: -7/2, -speed, --7. */
        bool expression = strstr(command->operands, "EXPR") != NULL;
        if (word[1] == '-' && (!expression || (word[2] >= 'a' && word[2] <= 'z')))
            return take_long(parser, word + 2);
        const Flag *flag = short_flag(command, word);
        if (flag && (!expression || !word[2] || strspn(word + 2, "0123456789")))
            return take_flag(parser, flag, word[2] ? word + 2 + (word[2] == '=') : NULL);
        if (!expression)
            return fail_usage(command, "%s has no flag %s", command->name, word);
    }
    PUSH(&parser->worker->arena, parser->args->operands, str_of(word));
    return STATUS_OK;
}

static Status check_complete(const Args *args) {
    const Command *command = args->command;
    if (!args->operands.count && command->operands[0] != '[')
        return fail_usage(command, "%s needs %s", command->name, command->operands);
    if (args->operands.count > 1 && !strstr(command->operands, "..."))
        return fail_usage(command, "unexpected argument \"%s\"", args->operands.items[1].ptr);
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++)
        if (flag->required && !args_has(args, flag->name))
            return fail_usage(command, "%s needs --%s %s", command->name, flag->name, flag->value);
    return STATUS_OK;
}

bool args_parse(Worker *worker, const Command *command, char *const *words, Args *args) {
    *args = (Args){.command = command};
    Parser parser = {worker, args, words};
    for (bool flags_ended = false; *parser.next;) {
        const char *word = *parser.next++;
        if (flags_ended)
            PUSH(&worker->arena, args->operands, str_of(word));
        else if (strcmp(word, "--") == 0)
            flags_ended = true;
        else if (take_word(&parser, word) != STATUS_OK)
            return false;
    }
    return args_has(args, "help") || check_complete(args) == STATUS_OK;
}

static const Setting *last_setting(const Args *args, const char *name) {
    for (size_t i = args->settings.count; i-- > 0;)
        if (strcmp(args->settings.items[i].flag->name, name) == 0)
            return &args->settings.items[i];
    return NULL;
}

bool args_has(const Args *args, const char *name) {
    return last_setting(args, name) != NULL;
}

const char *args_value(const Args *args, const char *name, const char *otherwise) {
    const Setting *setting = last_setting(args, name);
    return setting ? setting->value : otherwise;
}

size_t args_number(const Args *args, const char *name, size_t otherwise) {
    const Setting *setting = last_setting(args, name);
    size_t count;
    return setting && read_count(setting->value, &count) ? count : otherwise;
}

size_t args_choice(const Args *args, const char *name) {
    const Setting *setting = last_setting(args, name);
    return setting ? (size_t)choice_index(setting->flag->choice, setting->value) : 0;
}

Strs args_values(Arena *arena, const Args *args, const char *name) {
    Strs values = {0};
    EACH (setting, args->settings)
        if (strcmp(setting->flag->name, name) == 0)
            PUSH(arena, values, str_of(setting->value));
    return values;
}
