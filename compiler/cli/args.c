#include "compiler/cli/args.h"

#include <stdio.h>

#include "compiler/cli/help.h"
#include "validators/base/language.h"
#include "validators/base/number.h"
#include "validators/base/suggest.h"
#include "validators/base/unicode.h"

const char *in_words(Worker *worker, Message message) {
    return message_words(&worker->arena, worker->run->language, &message);
}

Status complain(Worker *worker, Message message) {
    Buf shown = {0};
    buf_add_printable(&shown, str_of(in_words(worker, message)));
    fprintf(stderr, "rulec: %s\n", buf_str(&shown).ptr);
    buf_free(&shown);
    return STATUS_TROUBLE;
}

Status complain_of_usage(Worker *worker, const Command *command, Message message) {
    complain(worker, message);
    help_print_reminder(worker, stderr, command);
    return STATUS_TROUBLE;
}

static Message guess_among(Worker *worker, Message fault, Str word, Strs names,
                           const char *prefix) {
    Arena *arena = &worker->arena;
    Suggestion near = closest_name(worker, word, names.items, names.count);
    if (!near.found)
        return fault;
    return SAY(cli_with_guess, message_keep(arena, fault),
               format(arena, "%s%.*s", prefix, STR_ARG(near.name)));
}

Message with_guess(Worker *worker, Message fault, const char *word, Choice *choice) {
    Strs names = {0};
    for (size_t i = 0; choice(i); i++)
        PUSH(&worker->arena, names, str_of(choice(i)));
    return guess_among(worker, fault, str_of(word), names, "");
}

static const char *language_name(size_t index) {
    for (size_t i = 0; i < index; i++)
        if (!compiled_languages[i])
            return NULL;
    return language_code(index ? compiled_languages[index - 1] : NULL);
}

static const Flag common_flags[] = {
    {.name = "lang", .value = "CODE", .meaning = WORDS(flag_lang), .choice = language_name},
    {.name = "help", .meaning = WORDS(flag_help), .letter = 'h'},
};

const Flag *command_flag(const Command *command, size_t index) {
    for (size_t table = 0; table < MAX_FLAG_TABLES && command->flags[table]; table++)
        for (const Flag *flag = command->flags[table]; flag->name; flag++)
            if (index-- == 0)
                return flag;
    return index < COUNT_OF(common_flags) ? &common_flags[index] : NULL;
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

typedef struct ArgParser {
    Worker *worker;
    Args *args;
    char *const *next;
} ArgParser;

static Status refuse(const ArgParser *parser, Message fault) {
    return complain_of_usage(parser->worker, parser->args->command, fault);
}

/* `value` is what was attached to the flag, or NULL. */
static Status take_flag(ArgParser *parser, const Flag *flag, const char *value) {
    Worker *worker = parser->worker;
    size_t count;
    const Language *language;
    if (!flag->value && value)
        return refuse(parser, SAY(cli_takes_no_value, flag->name));
    if (flag->value && !value && *parser->next && strncmp(*parser->next, "--", 2) != 0)
        value = *parser->next++;
    if (flag->value && (!value || !*value))
        return refuse(parser, SAY(cli_needs_value, flag->name,
                                  flag->choice ? help_choices(worker, flag->choice) : flag->value));
    if (value && flag->choice == language_name && language_find(str_of(value), &language))
        value = language_code(language); /* without its region */
    if (value && flag->choice && choice_index(flag->choice, value) < 0) {
        Message fault = SAY(cli_bad_choice, flag->name, help_choices(worker, flag->choice), value);
        return refuse(parser, with_guess(worker, fault, value, flag->choice));
    }
    if (value && strcmp(flag->value, "N") == 0 && !read_count(value, &count))
        return refuse(parser, SAY(cli_bad_number, flag->name, value));
    PUSH(&worker->arena, parser->args->settings, (Setting){flag, value});
    return STATUS_OK;
}

static Status take_long(ArgParser *parser, const char *word) {
    const Command *command = parser->args->command;
    Arena *arena = &parser->worker->arena;
    Str name = {word, strcspn(word, "=")};
    Strs names = {0};
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++) {
        if (str_is(name, flag->name))
            return take_flag(parser, flag, word[name.len] ? word + name.len + 1 : NULL);
        PUSH(arena, names, str_of(flag->name));
    }
    Message fault = SAY(cli_unknown_flag, command->name, format(arena, "--%.*s", STR_ARG(name)));
    return refuse(parser, guess_among(parser->worker, fault, name, names, "--"));
}

/* "-o", or "-oVALUE". */
static const Flag *short_flag(const Command *command, const char *word) {
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++)
        if (word[1] == flag->letter && (flag->value || !word[2]))
            return flag;
    return NULL;
}

static Status take_word(ArgParser *parser, const char *word) {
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
            return refuse(parser, SAY(cli_unknown_flag, command->name, word));
    }
    PUSH(&parser->worker->arena, parser->args->operands, str_of(word));
    return STATUS_OK;
}

static Status check_complete(const ArgParser *parser) {
    const Args *args = parser->args;
    const Command *command = args->command;
    if (!args->operands.count && *command->operands && *command->operands != '[')
        return refuse(parser, SAY(cli_needs, command->name,
                                  help_capitals(parser->worker, command->operands)));
    size_t most = *command->operands != 0;
    for (const char *at = command->operands; *at; at++)
        most += *at == ' ';
    if (args->operands.count > most && !strstr(command->operands, "..."))
        return refuse(parser, SAY(cli_extra_argument, args->operands.items[most]));
    const Flag *flag;
    for (size_t i = 0; (flag = command_flag(command, i)); i++)
        if (flag->required && !args_has(args, flag->name))
            return refuse(parser, SAY(cli_needs, command->name,
                                      format(&parser->worker->arena, "--%s %s", flag->name,
                                             help_capitals(parser->worker, flag->value))));
    return STATUS_OK;
}

bool args_parse(Worker *worker, const Command *command, char *const *words, Args *args) {
    *args = (Args){.command = command};
    ArgParser parser = {worker, args, words};
    for (bool flags_ended = false; *parser.next;) {
        const char *word = *parser.next++;
        if (flags_ended)
            PUSH(&worker->arena, args->operands, str_of(word));
        else if (strcmp(word, "--") == 0)
            flags_ended = true;
        else if (take_word(&parser, word) != STATUS_OK)
            return false;
    }
    return args_has(args, "help") || check_complete(&parser) == STATUS_OK;
}

bool args_agree(Worker *worker, const Args *args, const char *const (*clashes)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (args_has(args, clashes[i][0]) && args_has(args, clashes[i][1])) {
            complain_of_usage(worker, args->command,
                              SAY(cli_flags_clash, clashes[i][0], clashes[i][1]));
            return false;
        }
    }
    return true;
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
