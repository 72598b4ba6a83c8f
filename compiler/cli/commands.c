/* The list of commands. */
#include "compiler/cli/args.h"

const Command *command_at(size_t index) {
    static const Command *const commands[] = {
        &check_command, &build_command,   &eval_command,
        &init_command,  &explain_command, &schema_command,
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (((const Command *const volatile *)commands)[i] && index-- == 0)
            return commands[i];
    return NULL;
}
