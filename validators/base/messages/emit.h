/* What is said of the generated C, and of exported JSON. */
#ifndef MESSAGES_EMIT_H
#define MESSAGES_EMIT_H

#include "validators/base/message.h"

/* The things that have a name in C. */
MESSAGE(c_what_field, 1, "the field {field}");
MESSAGE(c_what_field_scale, 1, "the scale of {field}");
MESSAGE(c_what_id_type, 1, "the id type of table {table}");
MESSAGE(c_what_count, 1, "the count of table {table}");
MESSAGE(c_what_find, 1, "the look-up of table {table}");
MESSAGE(c_what_index, 2, "the index of {table}.{field}");
MESSAGE(c_what_translation, 2, "the translations of {table}.{field}");
MESSAGE(c_what_row, 2, "the row {key} of {table}");
MESSAGE(c_what_enum, 1, "the enum {name}");
MESSAGE(c_what_inner_enum, 2, "the enum of {owner}.{field}");
MESSAGE(c_what_member, 2, "{member} in {enum}");
MESSAGE(c_what_const, 1, "the const {name}");
MESSAGE(c_what_const_scale, 1, "the scale of the const {name}");

MESSAGE(stage_naming_rows, 0, "naming rows");

MESSAGE(c_same_name, 3, "{first} and {second} would both be {name} in C");
MESSAGE(c_other_is_here, 1, "{first} is here");
MESSAGE(c_rename_one, 0, "rename one of them");
MESSAGE(c_leave_rows_unnamed, 1, "with the option `unnamed` on `{key}`, these rows get no constants");
MESSAGE(c_rename_or_part_games, 0, "rename one of them, or build them into two folders");

MESSAGE(c_reserved_name, 3, "{what} would be {name} in C, a name that {owner} reserves");
MESSAGE(c_reserver_language, 0, "C or C++");
MESSAGE(c_reserver_library, 0, "the C library");
MESSAGE(c_reserver_runtime, 0, "rulec's runtime");
MESSAGE(c_rename_it_or_file, 1, "rename it, or the file {game}.rules");

MESSAGE(c_file_not_includable, 1, "this file would be compiled to {game}.h, which C cannot include");
MESSAGE(c_file_hides_header, 1, "this file would be compiled to {game}.h, which hides the C library's header of that name");
MESSAGE(c_file_like_runtime, 1, "this file would be compiled to {game}.h, and names that start with rulec are the runtime's");
MESSAGE(c_rename_file, 1, "rename {game}.rules, for instance to game.rules");

MESSAGE(export_purpose, 0, "check a game, and write its tables as JSON");
MESSAGE(export_description, 0, "Each table becomes DIR/TABLE.json: a list of its rows, merged and typed, with their defaults, and with references as keys. Nothing is written when there is an error.");
MESSAGE(export_flag_output, 0, "the folder to write into");
MESSAGE(export_wants_folder, 0, "-o needs the name of a folder");
MESSAGE(export_over_input, 1, "{path} is one of the game's own files: export into another folder");
PLURAL(export_done, 1, "Exported {count} table.", "Exported {count} tables.");

#endif
