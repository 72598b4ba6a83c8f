/* What is said of fixes, baselines, schemas and renaming. */
#ifndef MESSAGES_ASSIST_H
#define MESSAGES_ASSIST_H

#include "validators/base/message.h"
/* Fixes */
MESSAGE(cannot_repair, 2, "cannot repair {path}: {reason}");
MESSAGE(repair_file_changed, 0, "it changed while it was being checked");
MESSAGE(repair_cannot_move, 2, "it cannot become {path}: {reason}");
MESSAGE(repairs_made, 2, "Made {repairs} in {files}.");
PLURAL(repairs_counted, 1, "{count} repair", "{count} repairs");
PLURAL(repaired_files_counted, 1, "{count} file", "{count} files");
PLURAL(repairs_foreseen, 2, "--fix would repair {repairs} of {count} finding.",
       "--fix would repair {repairs} of {count} findings.");
MESSAGE(repair_declined, 1,
        "{place}: not repaired, since the file would then not read as it was meant to");
PLURAL(repairs_declined_too, 1, "{count} more repair was left for that reason.",
       "{count} more repairs were left for that reason.");

/* Severities and baselines */
MESSAGE(severity_malformed, 1,
        "--severity takes RULE=error, RULE=warning or RULE=ignore, not \"{setting}\"");
MESSAGE(cannot_read_baseline, 2, "cannot read the baseline {path}: {reason}");
MESSAGE(baseline_absent, 0, "there is none; `rulec check` writes one with --update-baseline");
MESSAGE(baseline_too_large, 0, "it is too large");
MESSAGE(baseline_not_json, 1, "line {line} is not valid JSON");
MESSAGE(baseline_other_version, 2, "it has version {found}, and this rulec reads version {known}");
MESSAGE(baseline_foreign_file, 0, "it is not a file that --update-baseline wrote");
MESSAGE(baseline_entry_malformed, 1, "the entry on line {line} is malformed");
MESSAGE(baseline_left_alone, 0,
        "the baseline is left as it was, since some files could not be checked");
MESSAGE(baseline_rule_on_row, 2, "{rule} on {row}");
MESSAGE(baseline_rule_in_table, 2, "{rule} in {table}");
MESSAGE(baseline_entry_down, 3, "{entry} is down from {before} to {now}");
MESSAGE(baseline_entry_gone, 1, "{entry} is no longer found");
MESSAGE(baseline_update_advice, 0, "run `rulec check` with --update-baseline");

/* Schemas */
MESSAGE(schema_command_summary, 0, "export a JSON Schema for each table, for editors");
MESSAGE(schema_command_details, 0,
        "A reference lists the keys that its target has now, so export again after adding "
        "rows. Without -o, prints the schema of one table.");
MESSAGE(schema_flag_output, 0, "write a TABLE.schema.json for each table into this folder");
MESSAGE(schema_flag_table, 0, "export this table alone");
MESSAGE(schema_no_table, 1, "{game} has no table");
MESSAGE(assist_no_such_table, 1, "no table is named \"{name}\"");
MESSAGE(assist_no_such_table_but, 2, "no table is named \"{name}\"; did you mean \"{other}\"?");
MESSAGE(schema_file_in_the_way, 0, "a file that rulec did not write is in the way");
PLURAL(schemas_exported, 1, "Exported {count} schema.", "Exported {count} schemas.");
MESSAGE(schema_choose_table, 1,
        "there are {number} tables: choose one with --table, or a folder with -o");
/* Renaming */
MESSAGE(rename_command_summary, 0, "change a row's key, and all that refers to it");
MESSAGE(rename_command_details, 0,
        "Changes references, keys of maps, translations, the rules, mentions that a check proves, "
        "and the names of files. Lists the other places where the old name stands. Every other "
        "byte stays, and either all files change or none does.");
MESSAGE(rename_flag_diff, 0, "show the changes as a patch, and change nothing");
MESSAGE(rename_needs_operands, 0, "rename needs a table, the old key and the new one");
MESSAGE(rename_needs_key, 1, "{table} has no key of one field, so its rows have no name to change");
MESSAGE(rename_no_such_row, 2, "there is no {key} in {table}");
MESSAGE(rename_no_such_row_but, 3, "there is no {key} in {table}; did you mean {other}?");
MESSAGE(rename_key_taken, 2, "{table} already has the key {key}");
MESSAGE(rename_bad_name, 0, "the new name must be text, without control characters");
MESSAGE(rename_file_in_the_way, 2, "{path} cannot become {other}, which already exists");
MESSAGE(rename_would_break, 1, "nothing was changed, since renaming {name} would cause faults:");
MESSAGE(rename_fault_at, 4, "{path}:{line}:{column}: {fault}");
MESSAGE(rename_value_changes, 0, "this would no longer read as it does now");
MESSAGE(rename_reads_otherwise, 0, "the new key would not read back as it was given");
PLURAL(rename_changed, 2, "Changed {count} place in {files}.", "Changed {count} places in {files}.");
PLURAL(rename_would_change, 2, "This would change {count} place in {files}.",
       "This would change {count} places in {files}.");
MESSAGE(rename_file_stays, 1, "{path} keeps its name, since no file can have the new one.");
MESSAGE(rename_moved, 2, "Moved {path} to {other}.");
MESSAGE(rename_would_move, 2, "It would move {path} to {other}.");
PLURAL(rename_unproved, 2, "{name} is left in {count} place, where nothing proves that it means this row:",
       "{name} is left in {count} places, where nothing proves that it means this row:");
PLURAL(rename_unwritten, 1, "{count} place cannot be written. Change it by hand:",
       "{count} places cannot be written. Change them by hand:");

#endif
