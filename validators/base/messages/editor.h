/* What is said of the language server. */
#ifndef MESSAGES_EDITOR_H
#define MESSAGES_EDITOR_H

#include "validators/base/message.h"
MESSAGE(lsp_command_summary, 0, "serve an editor, by the Language Server Protocol");
MESSAGE(lsp_command_details, 0,
        "Reads standard input and writes standard output; the editor starts it. It checks the games "
        "in the editor's folders, and those of the files that it opens.");
MESSAGE(lsp_flag_stdio, 0, "changes nothing; some editors always pass it");

MESSAGE(lsp_bad_message, 0, "this is not a message of the protocol");
MESSAGE(lsp_bad_params, 0, "a parameter is missing or malformed");
MESSAGE(lsp_no_method, 1, "there is no method {method}");
MESSAGE(lsp_not_initialized, 0, "the first request must be initialize");
MESSAGE(lsp_too_late, 1, "it is too late for {method}");
MESSAGE(lsp_nothing_to_rename, 0, "nothing here can be renamed");
MESSAGE(lsp_mend_before_renaming, 0,
        "some file cannot be read, and may hold this name: mend it before renaming");
MESSAGE(lsp_cannot_move, 1, "{path} must be renamed too, which this editor cannot do: use `rulec rename`");

MESSAGE(action_write, 1, "Write {text}");
MESSAGE(action_insert, 1, "Insert {text}");
MESSAGE(action_remove, 1, "Remove {text}");
MESSAGE(action_fix_all, 0, "Make every certain repair in this file");

MESSAGE(hover_row, 2, "{row}, in {table}");
PLURAL(hover_rows, 1, "{count} row.", "{count} rows.");
MESSAGE(hover_optional, 0, "May be left out.");
MESSAGE(hover_default, 1, "If left out, it is {value}.");
MESSAGE(hover_proved, 1, "Proved range: {range}");
MESSAGE(hover_dice, 3, "Range {low}..{high}, mean {mean}");
MESSAGE(hover_dice_range, 2, "Range {low}..{high}");

#endif
