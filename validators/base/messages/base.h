/* What is said of files, limits and suggestions. */
#ifndef MESSAGES_BASE_H
#define MESSAGES_BASE_H

#include "validators/base/message.h"

MESSAGE(verbatim, 1, "{text}");
MESSAGE(quotation, 1, "\"{text}\"");
MESSAGE(did_you_mean, 1, "did you mean {word}?");

MESSAGE(cannot_read, 2, "cannot read {path}: {reason}");
MESSAGE(cannot_write, 2, "cannot write {path}: {reason}");
MESSAGE(cannot_list, 2, "cannot list {path}: {reason}");
MESSAGE(cannot_create, 2, "cannot create {path}: {reason}");
MESSAGE(cannot_remove, 2, "cannot remove {path}: {reason}");
MESSAGE(cannot_load_library, 2, "cannot load {library}: {reason}");
MESSAGE(memory_ran_out, 0, "out of memory");
MESSAGE(input_too_large, 1, "this file is larger than the limit of {size} MiB");
MESSAGE(input_missing, 1, "there is no file {path}");
MESSAGE(input_unmatched, 1, "no file matches {pattern}");
MESSAGE(input_dangling, 0, "it is a symbolic link that leads nowhere");
MESSAGE(games_none_in, 1,
        "cannot find a .rules file in {folder}: write one, or start from a preset with rulec init");
MESSAGE(games_none_declare, 1,
        "cannot find the rules of {file}: no .rules file beside or above it declares it");
MESSAGE(games_several_in, 3,
        "cannot choose among the games in {path}: name one rules file, such as {first} or {second}");

MESSAGE(error_is_folder, 0, "it is a folder");
MESSAGE(error_not_regular, 0, "it is not a regular file");
MESSAGE(error_in_use, 0, "another program has it open; close it there, and try again");
MESSAGE(error_too_large, 0, "File too large");
MESSAGE(error_no_entry, 0, "No such file or directory");
MESSAGE(error_denied, 0, "Permission denied");
MESSAGE(error_not_permitted, 0, "Operation not permitted");
MESSAGE(error_exists, 0, "File exists");
MESSAGE(error_not_directory, 0, "Not a directory");
MESSAGE(error_is_directory, 0, "Is a directory");
MESSAGE(error_no_space, 0, "No space left on device");
MESSAGE(error_read_only, 0, "Read-only file system");
MESSAGE(error_long_name, 0, "File name too long");
MESSAGE(error_link_loop, 0, "Too many levels of symbolic links");
MESSAGE(error_broken_pipe, 0, "Broken pipe");
MESSAGE(error_input_output, 0, "Input/output error");

MESSAGE(stage_working, 0, "working");
MESSAGE(stage_reading, 0, "reading");
MESSAGE(stage_indexing, 0, "indexing");
MESSAGE(stage_checking_fields, 0, "checking fields");
MESSAGE(stage_running_checks, 0, "running checks");
MESSAGE(stage_running_expects, 0, "running expects");

#endif
