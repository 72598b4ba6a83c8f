/* What is said of the checks of rows. A {field} is `name` in backquotes, or "this row". */
#ifndef MESSAGES_CHECKS_H
#define MESSAGES_CHECKS_H

#include "validators/base/message.h"

MESSAGE(subject_field, 1, "`{path}`");
MESSAGE(subject_row, 0, "this row");
MESSAGE(run_together, 2, "{first}{second}");
MESSAGE(within_record, 1, "in the one that has {value}");

/* Names */
MESSAGE(object_repeats_field, 1, "this object has the field {name} twice");
MESSAGE(field_not_declared, 1, "{field} is not a declared field");
MESSAGE(belongs_inside, 2, "{name} belongs inside `{field}`");
MESSAGE(belongs_beside, 2, "{name} belongs beside `{field}`, not inside it");
MESSAGE(declare_or_allow, 0, "declare it in the rules, or write `...` there to allow other fields");
MESSAGE(field_is_worked_out, 2, "{field} is made of `{fields}`, so the data cannot give it");
MESSAGE(required_but_empty, 1, "{field} is required, but is empty");
MESSAGE(required_but_null, 1, "{field} is required, but is null");
MESSAGE(required_column_missing, 1, "the required column {field} is missing");
MESSAGE(required_field_missing, 1, "the required field {field} is missing");
MESSAGE(is_this_a_slip, 0, "is this a slip for it?");

/* Shapes */
MESSAGE(has_wrong_shape, 3, "{field} must be {wanted}, but is {found}");
MESSAGE(shape_key_of, 2, "a key of {table} ({shape})");
MESSAGE(shape_key_parts, 1, "a list or an object of `{fields}`");
MESSAGE(give_each_part, 0, "give one value for each of those fields, and nothing else");
MESSAGE(shape_list, 0, "a list");
MESSAGE(shape_split_list, 0, "a list, or a list typed as text");
MESSAGE(shape_object, 0, "an object");
MESSAGE(shape_null, 0, "null");
MESSAGE(shape_the_text, 1, "the text {value}");
MESSAGE(shape_identifier, 0, "one C identifier");
MESSAGE(identifier_is_name_only, 0,
        "write only a name, of letters, digits and _; the code belongs in the game's own C");
MESSAGE(remove_the_quotes, 0, "remove the quotes: they make it text");
MESSAGE(put_it_in_quotes, 0, "put it in quotes");
MESSAGE(add_split, 0, "to read a list from one cell, add `split \",\"` to its type");
MESSAGE(spreadsheet_made_a_date, 0,
        "spreadsheets turn 1-10 and 1/2 into dates: format the column as text, and retype it");

/* Single values */
PLURAL(value_too_precise, 3, "{field} is {value}, but may have only {count} digit after the point",
       "{field} is {value}, but may have only {count} digits after the point");
MESSAGE(value_past_64_bits, 2, "{field} is {value}, which does not fit in 64 bits");
MESSAGE(value_out_of_range, 3, "{field} is {value}, but must be {bounds}");
PLURAL(text_has_wrong_length, 3, "{field} has {count} character, but must have {bounds}",
       "{field} has {count} characters, but must have {bounds}");
MESSAGE(field_pattern_too_costly, 2,
        "the pattern for {field} takes too much work on this text: the limit is {limit} steps");
MESSAGE(field_pattern_too_deep, 2,
        "the pattern for {field} needs too much memory on this text: the limit is {limit} MiB");
MESSAGE(spare_the_pattern_stack, 0,
        "a repeated group remembers each turn: write [ab]* or (?:a|b)*+ in place of (a|b)*");
MESSAGE(text_lacks_form, 2, "{field} is {value}, which does not have the declared form");
MESSAGE(it_must_match, 2, "it must match /{pattern}/{flags}");
MESSAGE(pattern_malformed, 1, "malformed pattern: {reason}");
MESSAGE(pattern_cuts_character, 0, "\\C could cut a character in two");
MESSAGE(value_is_not_dice, 2, "{value} is not dice: {reason}");
MESSAGE(value_is_no_member, 2, "{field} cannot be {value}");
MESSAGE(must_be_one_of, 1, "it must be one of {members}");

/* Text */
MESSAGE(looks_doubly_encoded, 2, "{written} looks doubly encoded: it should read {meant}");
MESSAGE(how_doubly_encoded, 0,
        "UTF-8 text was opened as Windows-1252 or Latin-1, then saved again");
MESSAGE(holds_nul, 0, "the text holds a NUL character");
MESSAGE(remove_nul, 0, "remove it: a C string would end there");
MESSAGE(holds_replacement, 0, "the text holds the replacement character U+FFFD");
MESSAGE(retype_lost_character, 0,
        "a conversion between encodings lost a character here; type it again");
MESSAGE(holds_control, 1, "the text holds the control character U+{code}");
MESSAGE(remove_or_escape, 0, "remove it; if a backslash was meant, write \\\\");
MESSAGE(just_remove_it, 0, "remove it");

/* Lists and repeats */
PLURAL(list_has_wrong_length, 3, "{field} has {count} item, but must have {bounds}",
       "{field} has {count} items, but must have {bounds}");
MESSAGE(item_is_empty, 0, "this list has an empty item");
MESSAGE(remove_a_separator, 0, "remove one separator, or write the item");
MESSAGE(has_item_twice, 1, "{field} has this item twice");
MESSAGE(has_value_twice, 2, "{field} has {value} twice");
MESSAGE(field_with_value, 2, "`{name}` {value}");
MESSAGE(another_row_has, 1, "another row already has {values}");
MESSAGE(another_item_has, 1, "another item already has {values}");

/* Keys and references */
MESSAGE(key_in_parts, 1, "[{parts}]");
MESSAGE(key_is_taken, 2, "{table} already has the key {key}");
MESSAGE(index_jumps, 3, "{field} jumps to {found}: no row has {skipped}");
MESSAGE(before_the_gap, 0, "the one before the gap");
MESSAGE(no_such_key, 2, "there is no {key} in {table}");
MESSAGE(no_row_has_value, 3, "no row of {table} has the {name} {value}");
MESSAGE(no_row_can_equal, 2, "there is no {key} in {table}, so no row can equal it");
MESSAGE(refs_not_checked, 1, "{table} has no file, so the references to it are not checked");
MESSAGE(refs_form_loop, 2, "{field} makes a loop: {rows}");
MESSAGE(loop_goes_on, 2, "{from} leads to {to}");
MESSAGE(row_inherits_this, 1, "{row} inherits it");

/* Overlays */
MESSAGE(new_row_lacks, 2, "{key} is a new row, so it needs {field}");
MESSAGE(how_to_change_a_row, 0, "to change a row of the game, give its key exactly");
MESSAGE(deleted_here, 0, "an overlay deletes it here");
MESSAGE(nothing_to_delete, 2, "there is no {key} in {table} to delete");
MESSAGE(delete_needs_key, 1, "`delete` must give a key of {table}");
MESSAGE(deleted_row_has_more, 1, "this row is deleted, so {name} has no effect");

/* Translations */
MESSAGE(no_row_in_source_language, 2, "no row of {table} is in the source language, {language}");
MESSAGE(too_many_languages, 1, "this field names too many languages: the limit is {limit}");
MESSAGE(lacks_translation, 3, "`{name}` of {row} has no text in {language}");
MESSAGE(text_has_no_source, 2, "{key} has no text in {language}, so nothing can use this one");
MESSAGE(text_is_unused, 1, "nothing refers to the text {key}");
MESSAGE(mark_not_in_source, 2, "`{mark}` is not in the text in {language}");
MESSAGE(mark_left_out, 2, "this leaves out `{mark}`, which the text in {language} has");
MESSAGE(mark_differs, 3, "this has `{mark}` where the text in {language} has `{source}`");
MESSAGE(the_source_text, 0, "the source text");
MESSAGE(marks_go_in_order, 0,
        "these are filled in order; to move them, number them in every language");

/* The authors' checks */
MESSAGE(fails_the_check, 1, "this fails the check `{name}`");
MESSAGE(comparison_is_false, 3, "{left} {sign} {right} is false");
MESSAGE(no_file_at_path, 1, "there is no file {path}");
MESSAGE(this_is_false, 0, "this is false");
MESSAGE(check_cannot_run, 2, "the check `{name}` cannot run: {reason}");
MESSAGE(in_this_expression, 0, "in this expression");
MESSAGE(expect_fails, 0, "this does not hold");
MESSAGE(expect_fails_because, 1, "this does not hold: {reason}");
MESSAGE(expect_meets_absent, 0, "this does not hold: it depends on a value that is absent");
MESSAGE(absent_here, 0, "absent here");
MESSAGE(waiver_hides_nothing, 2, "this waiver hides nothing: row {key} has no {rule} finding");
MESSAGE(later_rows_unchecked, 0, "the table's later rows were not checked");

#endif
