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

#endif
