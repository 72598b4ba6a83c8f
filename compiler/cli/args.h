/* Commands and their flags, as tables: parsing, --help, the man page and shell completion all read
   them. */
#ifndef CLI_ARGS_H
#define CLI_ARGS_H

#include "validators/base/messages/cli.h"
#include "validators/base/run.h"

typedef enum Status {
    STATUS_OK,
    STATUS_FAULTS,  /* an error in the data or the rules, or stale output */
    STATUS_TROUBLE, /* bad usage, or an I/O failure */
} Status;

/* The word at `index` of a closed set; NULL past the last. */
typedef const char *Choice(size_t index);

/* A table of flags ends with one that has no name. */
typedef struct Flag {
    const char *name;  /* without its dashes */
    const char *value; /* what it takes, or NULL. "N" is a whole number; "FILE", "DIR" and "PATH"
                          are completed by the shell */
    Choice *choice;    /* its only values, or NULL */
    char letter;
    bool required;
    const Message *meaning; /* lower case, no full stop; the choices are added to it */
} Flag;

typedef struct Args Args;

enum { MAX_FLAG_TABLES = 4 };

typedef struct Command {
    const char *name;
    /* "[PATH...]", "EXPR..." or "DIR": brackets allow none, and dots allow many. */
    const char *operands;
    const Message *purpose;             /* one line, lower case, no full stop */
    const Message *description;         /* sentences, wrapped when shown; \n ends a paragraph */
    const Flag *flags[MAX_FLAG_TABLES]; /* its own, then any that it shares */
    Choice *operand_choice;             /* offered by shell completion, not enforced */
    /* The worker is a session's. The caller prints the worker's io_error, and reports a failed
     * write to standard output. */
    Status (*run)(Worker *worker, const Args *args);
} Command;

/* Each is defined in the file of its name. */
extern const Command diff_command, rename_command, lsp_command, check_command, build_command,
    eval_command, init_command, explain_command, schema_command, export_command;
/* In the order that --help lists them; NULL past the last. */
const Command *command_at(size_t index);
/* The flags of all its tables, then --lang and --help; NULL past the last. */
const Flag *command_flag(const Command *command, size_t index);

typedef struct Setting {
    const Flag *flag;
    const char *value;
} Setting;

/* Every Str here and below is NUL-terminated. */
struct Args {
    const Command *command;
    Strs operands;
    VEC(Setting) settings; /* in the order typed */
};

/* Reads the words after the command's name. Returns false after saying what is wrong. */
bool args_parse(Worker *worker, const Command *command, char *const *words, Args *args);

/* Flags are asked for by name. Where one is repeated, the last value wins. */
bool args_has(const Args *args, const char *name);
const char *args_value(const Args *args, const char *name, const char *otherwise);
size_t args_number(const Args *args, const char *name, size_t otherwise);
/* The index of the chosen word; 0 when the flag is not given. */
size_t args_choice(const Args *args, const char *name);
/* Every value of a flag that may be repeated. */
Strs args_values(Arena *arena, const Args *args, const char *name);

/* Whether the pairs of flags can go together; if not, says so. */
bool args_agree(Worker *worker, const Args *args, const char *const (*clashes)[2], size_t count);

/* In the run's language. */
const char *in_words(Worker *worker, Message message);
/* Prints "rulec: MESSAGE" to standard error, safe for a terminal. Returns STATUS_TROUBLE. */
Status complain(Worker *worker, Message message);
/* The same, followed by the command's usage line. The command may be NULL. */
Status complain_of_usage(Worker *worker, const Command *command, Message message);
/* Adds "; did you mean "NAME"?" to a fault, if `word` could be a slip for one of the choices. */
Message with_guess(Worker *worker, Message fault, const char *word, Choice *choice);

#endif
