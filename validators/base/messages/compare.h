/* What `rulec diff` says. */
#ifndef MESSAGES_COMPARE_H
#define MESSAGES_COMPARE_H

#include "validators/base/message.h"

MESSAGE(diff_purpose, 0, "show what a change does to the game");
MESSAGE(diff_description, 0, "Compares two folders or rules files by meaning: their rows, what breaks in C or in saves, the formulas' exact odds, and the findings. With --base, give one PATH or none, and OLD is that revision of it.\nOverlays apply to NEW alone, so diff game game --overlay mod shows what a mod does.");
MESSAGE(diff_flag_base, 0, "compare this git revision with the working tree");
MESSAGE(diff_flag_format, 0, "how to print");
MESSAGE(diff_flag_output, 0, "write the comparison to this file");
MESSAGE(diff_flag_fail, 0, "exit 1 if a change breaks a program or a save");
MESSAGE(diff_flag_as_text, 0, "print one workbook's cells as text, for git's textconv");
MESSAGE(diff_wants_versions, 0, "give OLD and NEW, or --base REVISION and at most one path");
MESSAGE(diff_wants_file, 0, "--as-text takes one workbook");
MESSAGE(diff_not_a_workbook, 2, "cannot show {path} as text: {reason}");

MESSAGE(diff_no_git, 0, "--base needs git, which cannot be run here");
MESSAGE(diff_no_repository, 2, "git finds no working tree at {folder} ({reason})");
MESSAGE(diff_no_revision, 1, "git knows no revision {name}; if it is a remote's branch, fetch it and write origin/ before it");
MESSAGE(diff_shallow_clone, 1, "this clone is shallow, and lacks the revision {name}: run git fetch --unshallow, or git fetch --depth=1 origin BRANCH and then give --base FETCH_HEAD. With actions/checkout, set fetch-depth: 0");
MESSAGE(diff_git_failed, 2, "git cannot list the revision {name} ({reason})");

MESSAGE(diff_no_change, 0, "No change.");
MESSAGE(diff_harmless, 1, "{changes}. Nothing breaks.");
MESSAGE(diff_breaking, 1, "{changes}. This breaks programs or saves.");
PLURAL(diff_count_changed, 1, "{count} row changed", "{count} rows changed");
PLURAL(diff_count_added, 1, "{count} row added", "{count} rows added");
PLURAL(diff_count_removed, 1, "{count} row removed", "{count} rows removed");
PLURAL(diff_count_renamed, 1, "{count} row renamed", "{count} rows renamed");
PLURAL(diff_count_moved, 1, "{count} id moved", "{count} ids moved");
PLURAL(diff_count_rules, 1, "{count} change to the rules", "{count} changes to the rules");
PLURAL(diff_count_new, 1, "{count} new finding", "{count} new findings");
PLURAL(diff_count_mended, 1, "{count} finding mended", "{count} findings mended");
PLURAL(diff_count_other, 1, "{count} change", "{count} changes");

MESSAGE(diff_title_breaks, 0, "What breaks");
MESSAGE(diff_title_play, 0, "In play");
MESSAGE(diff_title_rules, 0, "Rules");
MESSAGE(diff_title_new, 0, "New findings");
MESSAGE(diff_title_mended, 0, "Mended findings");
MESSAGE(diff_title_left_out, 0, "Left out");
MESSAGE(diff_page_title, 2, "From {old} to {new}");
MESSAGE(diff_working_tree, 0, "the working tree");
MESSAGE(diff_to_top, 0, "Back to the top");
MESSAGE(diff_chart, 1, "The chance of each result of {call}, before and after");
MESSAGE(diff_before, 0, "before");
MESSAGE(diff_after, 0, "after");

MESSAGE(diff_labelled, 2, "{label}: {text}");
MESSAGE(diff_nothing, 0, "nothing");
MESSAGE(diff_renamed, 2, "{old} is renamed {new}");
MESSAGE(diff_used_by, 1, "used by {rows}");
MESSAGE(diff_was_used_by, 1, "was used by {rows}");
PLURAL(diff_inherited_by, 2, "inherited by {count} row: {rows}", "inherited by {count} rows: {rows}");
PLURAL(diff_and_more, 2, "{rows} and {count} more", "{rows} and {count} more");
PLURAL(diff_row_count, 1, "{count} row", "{count} rows");
MESSAGE(diff_outlier, 2, "far outside the column's {low}..{high}");
MESSAGE(diff_dice_mean, 2, "mean {old} to {new}");

MESSAGE(diff_name_gone, 1, "{name} is gone from the C");
MESSAGE(diff_id_gone, 2, "{table}: no id stands for the row {row} any more");
MESSAGE(diff_game_renamed, 0, "every C name changes with the game's");
MESSAGE(diff_id_moves, 4, "{table}: the id of {row} moves from {old} to {new}");
PLURAL(diff_ids_shift, 4, "{table}: {count} id moves by {step}, starting with {row}", "{table}: {count} ids move by {step}, starting with {row}");
PLURAL(diff_ids_move, 3, "{table}: {count} id moves, starting with {row}", "{table}: {count} ids move, starting with {row}");
MESSAGE(diff_fingerprint, 1, "{table}: its fingerprint changes, so saves that carry the old one are refused");
MESSAGE(diff_code_lost, 2, "{table}: a code that saves may hold no longer finds {row}; if the row lives on, list its old meaning in formerly");
PLURAL(diff_build_stops, 1, "{count} new finding stops the build", "{count} new findings stop the build");

MESSAGE(diff_from_to, 2, "{old} to {new}");
MESSAGE(diff_with_range, 3, "{means} (range {old} to {new})");
MESSAGE(diff_gives, 2, "{call} gives {outcome}");
PLURAL(diff_more_results, 2, "{formula} changes less in {count} more case, which --format json lists", "{formula} changes less in {count} more cases, which --format json lists");

MESSAGE(diff_rules_broken, 0, "the rules of one version have an error, so declarations, C names and formulas were not compared");
MESSAGE(diff_table_partial, 1, "{table} could not be read whole in one version, so rows that it seems to lack and ids were not compared");
MESSAGE(diff_no_signatures, 0, "one version does not build, so the C signatures of formulas and engines were not compared");
MESSAGE(diff_no_case, 1, "{formula} may have changed, but no case fits both versions: name one with watch");
PLURAL(diff_rows_untried, 2, "{formula} was not tried for {count} more row, to bound the work", "{formula} was not tried for {count} more rows, to bound the work");
PLURAL(diff_cases_failed, 2, "{formula} could not be worked out in {count} case, for a fault or for its size", "{formula} could not be worked out in {count} cases, for a fault or for their size");
PLURAL(diff_none_differs, 2, "{formula} is the same in the {count} case tried, but may differ in others", "{formula} is the same in the {count} cases tried, but may differ in others");
PLURAL(diff_lines_cut, 1, "{count} more line is left out; rulec diff prints all in a terminal.", "{count} more lines are left out; rulec diff prints all in a terminal.");
PLURAL(diff_sections_cut, 1, "{count} more section is left out; rulec diff prints all in a terminal.", "{count} more sections are left out; rulec diff prints all in a terminal.");

#endif
