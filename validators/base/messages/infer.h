/* What is said of drafting rules from data. */
#ifndef MESSAGES_INFER_H
#define MESSAGES_INFER_H

#include "validators/base/message.h"

MESSAGE(init_kept, 1, "Kept {path}, which was already there");
MESSAGE(init_wrote, 1, "Wrote {path}");
MESSAGE(init_rules_broken, 0, "wrote no sample data: the rules have errors, which `rulec check` shows");
MESSAGE(init_not_folder, 1, "{path} is not a folder; name one that holds data, or give --preset");
MESSAGE(init_already_there, 1, "{path} is already there; move it away to have a new one drafted");
MESSAGE(init_no_table, 1, "found no table in a JSON, YAML, XML, CSV or workbook file in {folder}; --preset starts from sample data");
MESSAGE(init_drafted, 3, "Wrote {path}: {tables}, {rows}");
PLURAL(init_tables, 1, "{count} table", "{count} tables");
PLURAL(init_rows, 1, "{count} row", "{count} rows");
PLURAL(init_errors, 1, "`rulec check` will show {count} error to mend first.", "`rulec check` will show {count} errors to mend first.");
MESSAGE(init_preset_flag, 0, "start from this game's rules");
MESSAGE(init_purpose, 0, "write a first rules file, from a preset or from the data");
MESSAGE(init_description, 0, "With --preset, writes that game's rules into DIR, and sample data for each required table that DIR lacks.\nWithout it, reads the data in DIR and drafts game.rules: types, keys, ranges, enums and references.\nIt overwrites nothing, and lists what it wrote.");
MESSAGE(draft_no_sheet, 0, "it has no sheet of rows that can be read");
MESSAGE(draft_no_rows, 0, "it has no rows");
MESSAGE(draft_key_repeats, 2, "`{field}` would be the key, but several rows have {value}.");
MESSAGE(draft_near_miss, 6, "{passed} of {total} values are {what}, but not {value} at {place}. Write `{type}` to see each one.");
MESSAGE(draft_near_miss_long, 5, "{passed} of {total} values are {what}, but not the one at {place}. Write `{type}` to see each one.");
MESSAGE(draft_numbers, 0, "numbers");
MESSAGE(draft_dice, 0, "dice");
MESSAGE(draft_html, 0, "well-formed HTML");
MESSAGE(draft_broken_html, 1, "It has tags, but many values are not well-formed HTML, such as the one at {place}.");
MESSAGE(draft_slip, 3, "{word} occurs only once, at {place}. Is it a slip for {other}?");
MESSAGE(draft_quoted_number, 1, "The number at {place} has quotes around it, which make it text. `rulec check --fix` removes them.");
MESSAGE(draft_part_left_out, 2, "{name} in {path} is left out: it holds no rows.");
MESSAGE(draft_not_objects, 0, "its items are not all objects");
MESSAGE(draft_ref_unsure, 2, "This could be `ref {table}` or `ref {other}`: nothing tells which.");
MESSAGE(draft_keys_of, 1, "keys of {table}");
MESSAGE(draft_values_in, 2, "in {table}.{field}");
MESSAGE(draft_unspellable, 0, "a rules file cannot spell its name");
MESSAGE(draft_always_empty, 0, "Always empty, so its type is a guess.");
MESSAGE(draft_too_deep, 0, "it is nested too deeply");
MESSAGE(draft_attribute_and_element, 0, "it is an attribute in some rows and an element in others");
MESSAGE(draft_null_items, 0, "some of its items are null");
MESSAGE(draft_too_many_digits, 0, "its numbers have more digits than 64 bits hold");
MESSAGE(draft_left_out, 2, "{path} is left out: {reason}.");
MESSAGE(draft_values_repeat, 0, "its values repeat, so they cannot be a table's keys");
MESSAGE(draft_not_declared, 2, "{field} is not declared: {reason}.");
MESSAGE(draft_omitted, 0, "Left out of the C, where its name would clash with another.");
MESSAGE(draft_no_key, 0, "No field gives each row a name of its own, so this table has no key.");
MESSAGE(draft_preface, 0, "A first draft by `rulec init`. It describes the data as it is today, mistakes included, with ranges rounded outwards. Tighten it to say what the data should be, and add checks:");
MESSAGE(draft_file_name, 0, "The name of this file starts every name in the generated C.");
MESSAGE(draft_unused_texts, 0, "Remove the next line once each field that names a text is a `ref` to this table.");
PLURAL(draft_more_left_out, 1, "{count} more is left out.", "{count} more are left out.");
MESSAGE(draft_parts_repeat, 2, "Some rows repeat both `{first}` and `{second}`, so this table has no key.");

#endif
