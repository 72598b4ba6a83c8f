/* The list of commands. */
#include "compiler/cli/args.h"

const Command *command_at(size_t index) {
    static const Command *const commands[] = {
        &check_command,   &build_command,  &eval_command,   &diff_command,   &init_command,
        &explain_command, &schema_command, &export_command, &rename_command, &lsp_command,
    };
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}
