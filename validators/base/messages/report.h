/* What is said of reports and their summaries. */
#ifndef MESSAGES_REPORT_H
#define MESSAGES_REPORT_H

#include "validators/base/message.h"

MESSAGE(thousands_separator, 0, ",");

/* The parts of a finding. */
MESSAGE(label_error, 0, "error");
MESSAGE(label_warning, 0, "warning");
MESSAGE(label_help, 0, "help");
MESSAGE(label_note, 0, "note");
/* What stands between a label and its text. */
MESSAGE(label_colon, 0, ": ");
MESSAGE(label_semicolon, 0, "; ");
MESSAGE(place_cell, 3, "sheet {name}, cell {column}{row}");
MESSAGE(place_line, 2, "line {line}, column {column}");
MESSAGE(junit_case, 2, "{rule} at {place}");

/* The summary. */
PLURAL(summary_errors, 1, "{count} error", "{count} errors");
PLURAL(summary_warnings, 1, "{count} warning", "{count} warnings");
PLURAL(summary_tables, 1, "{count} table", "{count} tables");
PLURAL(summary_rows, 1, "{count} row", "{count} rows");
MESSAGE(summary_both, 2, "{errors} and {warnings}");
MESSAGE(summary_nothing, 0, "No findings");
MESSAGE(summary_alone, 1, "{found}.");
MESSAGE(summary_in_tables, 3, "{found} in {tables} ({rows}).");
MESSAGE(summary_one_file, 3, "{found} in {path}; {others} in other files.");
MESSAGE(summary_named_files, 2, "{found} in the files named; {others} in other files.");
PLURAL(summary_omitted, 1, "{count} finding not shown.", "{count} findings not shown.");
PLURAL(summary_fixable, 1, "`rulec check --fix` can repair {count} finding.", "`rulec check --fix` can repair {count} findings.");
PLURAL(summary_baselined, 1, "The baseline hides {count} finding.", "The baseline hides {count} findings.");
PLURAL(summary_hidden_blocking, 1, "{count} hidden fault will still stop `rulec build`, which shows it.", "{count} hidden faults will still stop `rulec build`, which shows them.");

/* The page. */
MESSAGE(page_no_table, 0, "rules");
MESSAGE(page_field, 1, "field {name}");
MESSAGE(page_search, 0, "Search");
MESSAGE(page_rule, 0, "Rule");
MESSAGE(page_all_rules, 0, "All rules");
MESSAGE(page_errors, 0, "Errors");
MESSAGE(page_warnings, 0, "Warnings");
MESSAGE(page_tables, 0, "Tables");
MESSAGE(page_shown, 2, "{shown} of {total} shown");
MESSAGE(page_filtered, 3, "Filtered: this shows {shown} of the {total} findings, and leaves out the rest. Filters: {filters}.");
MESSAGE(page_no_match, 0, "No finding matches these filters.");
MESSAGE(page_show_all, 0, "Show all findings");
MESSAGE(page_glossary, 0, "What the rules mean");

/* rulec explain */
MESSAGE(explain_purpose, 0, "say what a rule is for, or list the rules");
MESSAGE(explain_description, 0, "For a built-in rule, shows the reason with a bad and a good example. For one of a game's own checks, shows the check and the comment above it.");
MESSAGE(explain_flag_rules, 0, "where a game's own checks are; the default is .");
MESSAGE(explain_built_in, 0, "Built-in rules:");
MESSAGE(explain_checks_of, 1, "Checks of {game}:");
MESSAGE(explain_check, 4, "{name} ({severity}), at {path}:{line}");
MESSAGE(explain_unknown_near, 2, "no rule is named {name}; did you mean {guess}?");
MESSAGE(explain_unknown, 1, "no rule is named {name}; `rulec explain` lists them");

#endif
