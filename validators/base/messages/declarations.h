/* What is said of the declarations of a rules file. */
#ifndef MESSAGES_DECLARATIONS_H
#define MESSAGES_DECLARATIONS_H

#include "validators/base/message.h"

/* Syntax errors */
MESSAGE(expected_but_line_ends, 1, "expected {what}, but the line ends");
MESSAGE(expected_but_found, 2, "expected {what}, found `{token}`");
MESSAGE(indent_to_go_on, 0, "to go on with the next line, indent it deeper");
MESSAGE(bracket_never_closed, 1, "this bracket is never closed with `{closer}`");
MESSAGE(to_close_this, 0, "to close this");
MESSAGE(backslash_starts_no_escape, 0, "this backslash starts no escape");
MESSAGE(how_to_write_backslash, 0,
        "write \\\\ for a backslash; folders in a path are separated by /");
MESSAGE(text_has_no_closing_quote, 0, "this text has no closing quote");
MESSAGE(bound_must_touch, 0, "a bound must touch its `..`, as in 1..10");
MESSAGE(waiver_needs_reason, 0, "a waiver must give its reason");
MESSAGE(belongs_in_table_body, 0, "this belongs in a table's own body");
MESSAGE(past_parser_limit, 2, "{what}: the limit is {limit}");
MESSAGE(parsed_too_deeply, 0, "this is nested too deeply");
MESSAGE(too_many_type_parts, 0, "the types have too many parts, once written out");

/* What was expected: each completes "expected ..." */
MESSAGE(want_token, 1, "`{token}`");
MESSAGE(want_token_at, 2, "`{token}` {where}");
MESSAGE(want_in_quotes, 1, "{what} in double quotes");
MESSAGE(want_rule_name, 0, "a rule's name, such as needs-power");
MESSAGE(want_declaration, 0, "a declaration, such as `table`, `fn` or `const`");
MESSAGE(want_declaration_end, 0, "the end of the declaration");
MESSAGE(want_formula_end, 0, "an operator, or the end of the formula");
MESSAGE(want_new_name, 0, "a name");
MESSAGE(want_new_table_name, 0, "the table's name");
MESSAGE(want_new_enum_name, 0, "the enum's name");
MESSAGE(want_new_type_name, 0, "the type's name");
MESSAGE(want_import_path, 0, "a path");
MESSAGE(want_language, 0, "a language");
MESSAGE(want_severity, 0, "`error`, `warning`, `ignore` or a message");
MESSAGE(want_null_spelling, 0, "a spelling of null");
MESSAGE(want_body_item, 0, "a field, a check or `}}`");
MESSAGE(want_field_option, 0, "an option of this field, or the end of the line");
MESSAGE(want_record_type, 0, "the name of a record type");
MESSAGE(want_field_name, 0, "a field's name");
MESSAGE(want_row_key, 0, "the row's key");
MESSAGE(want_reason, 0, "the reason");
MESSAGE(want_item_end, 0, "a comma or the end of the line");
MESSAGE(want_role_name, 0, "a role's name");
MESSAGE(want_engine_name, 0, "an engine's name");
MESSAGE(want_dots, 0, "`..` after the lower bound");
MESSAGE(want_upper_bound, 0, "the upper bound right after `..`");
MESSAGE(want_enum_brace, 0, "`{{` before the enum's members");
MESSAGE(want_enum_member, 0, "a member: a word, or text in double quotes");
MESSAGE(want_member_value, 0, "a whole number");
MESSAGE(want_html_name, 0, "an element or an attribute");
MESSAGE(want_separator, 0, "a separator");
MESSAGE(want_table_name, 0, "a table's name");
MESSAGE(want_type, 0, "a type");
MESSAGE(want_parameters, 0, "`(` before the parameters");
MESSAGE(want_parameter_name, 0, "a parameter's name");
MESSAGE(want_c_type, 0, "a C type");
MESSAGE(want_c_header, 0, "a C header");

/* Where it was expected: each completes "expected `token` ..." */
MESSAGE(where_before_value, 0, "before the value");
MESSAGE(where_after_optional, 0, "after `optional`");
MESSAGE(where_before_type, 0, "before the type");
MESSAGE(where_after_check_name, 0, "after the check's name");
MESSAGE(where_after_field_name, 0, "and a type after the field's name");
MESSAGE(where_before_row_key, 0, "and the row's key");
MESSAGE(where_before_reason, 0, "and the reason for this waiver");
MESSAGE(where_after_role_name, 0, "after the role's name");
MESSAGE(where_before_item_type, 0, "before the type of the list's items");
MESSAGE(where_within_map, 0, "between the types of a map's keys and values");
MESSAGE(where_before_parameter_type, 0, "and the parameter's type, such as 0..100");
MESSAGE(where_before_language_field, 0,
        "and the field that gives a row's language, or the languages' columns in braces");
MESSAGE(where_before_source_language, 0, "and the source language");

/* Files and names */
MESSAGE(rules_not_utf8, 0, "this rules file is not UTF-8 text");
MESSAGE(save_rules_as_utf8, 0, "save it with the encoding UTF-8");
MESSAGE(import_closes_cycle, 1, "this import closes a cycle: {path} is still being read");
MESSAGE(import_can_go, 0, "all files share one set of names, so this import can go");
MESSAGE(imports_too_deep, 1, "imports go too deep: the limit is {limit}");
MESSAGE(name_declared_twice, 1, "`{name}` is declared twice");
MESSAGE(first_written_here, 0, "first here");
MESSAGE(it_is_declared_here, 0, "declared here");
MESSAGE(no_table_of_name, 1, "there is no table `{name}`");
MESSAGE(no_type_of_name, 1, "there is no type `{name}`");
MESSAGE(no_field_of_name, 1, "there is no field `{name}`");
MESSAGE(no_rule_of_name, 1, "there is no rule `{name}`");
MESSAGE(check_takes_built_in_name, 1, "`{name}` is a built-in rule's name");
MESSAGE(make_one_truth, 0, "all(...) and any(...) make one truth of a list");

MESSAGE(no_such_language_spoken, 2, "rulec has no messages in {language}: it has {codes}");
MESSAGE(second_language, 0, "the rules already name another language");

/* Types */
MESSAGE(only_record_included, 1, "only a record can be included, and `{name}` is not one");
MESSAGE(type_contains_itself, 1, "the type `{name}` contains itself");
MESSAGE(enum_member_twice, 1, "this enum has `{name}` twice");
MESSAGE(enum_value_twice, 3, "`{name}` has the value {value}, like `{other}`");
MESSAGE(enum_value_too_large, 2, "`{name}` has the value {value}, which does not fit in 32 bits");
MESSAGE(bound_not_whole, 0, "this bound must be a whole number");
PLURAL(bound_too_large, 1, "with {count} digit after the point, this bound does not fit in 64 bits",
       "with {count} digits after the point, this bound does not fit in 64 bits");
MESSAGE(declared_range_empty, 0, "this range is empty: its lower bound is above its upper");
MESSAGE(decimal_needs_digits, 0, "a decimal's bounds must show how many digits it has");
MESSAGE(how_to_write_decimal, 0, "write `decimal 0.00..9.99` for hundredths");
MESSAGE(pattern_lacks_group, 1, "the pattern has no group (?<{name}>...) to fill this field");
MESSAGE(default_not_within, 1, "this default is not within `{type}`");
MESSAGE(table_is_no_type, 0, "a table is not a field's type");
MESSAGE(write_ref, 1, "write `ref {table}`");
MESSAGE(empty_separator, 0, "a separator cannot be empty");
MESSAGE(flags_need_enum, 0, "`flags of` needs an enum");
MESSAGE(flag_past_last_bit, 2, "a flag is a bit from 0 to 31, but `{name}` is {value}");
MESSAGE(flag_values_are_bits, 0,
        "a member's value is its bit's number, not its mask; for more members, write `list of`");
MESSAGE(not_a_c_type, 0, "this must be the name of a C type, such as \"hit_fn\" or \"struct ai *\"");
MESSAGE(typedef_it, 0, "give the type a name with a typedef in its header");
MESSAGE(not_a_c_header, 0, "this cannot stand in an #include");
MESSAGE(default_not_identifier, 0, "this default is not one C identifier");

/* Keys and relations */
MESSAGE(no_key_to_refer_to, 1, "the table {table} has no key to refer to");
MESSAGE(how_to_refer, 0, "write `key` before one of its fields, or name a unique one with `by`");
MESSAGE(by_needs_unique, 0, "`by` needs a `unique` field that could be a key");
MESSAGE(only_table_has_key, 0, "only a table has a key");
MESSAGE(unique_within_list, 0, "`unique` keeps a field distinct among the items of a list");
MESSAGE(dense_misplaced, 0, "`dense` is for a required `int` field of a table");
MESSAGE(unique_misplaced, 0, "`unique` is for the fields of a table, or of a list's items");
MESSAGE(second_key, 0, "a table has at most one key");
MESSAGE(second_dense_index, 0, "a table has at most one dense index");
MESSAGE(the_first_declared, 0, "the first");
MESSAGE(how_to_join_keys, 2, "for a key of both, declare them as fields and write `key {a}, {b}`");
MESSAGE(unfit_key, 0, "a key is a required text, int, enum or ref");
MESSAGE(key_refers_to_own_table, 0, "this key refers back to its own table");
MESSAGE(key_refers_to_parts, 1, "a key cannot refer to {table}, whose own key has several fields");
MESSAGE(too_many_key_parts, 1, "this key has too many fields: the limit is {limit}");
MESSAGE(field_named_twice, 1, "`{name}` is named twice");
MESSAGE(keyed_without_key, 0, "`keyed` needs a key field, to hold the name of each row");
MESSAGE(how_to_write_key, 0, "declare one, such as `key name: text`");
MESSAGE(made_of_misplaced, 0, "a reference made of other fields must be a field's whole type");
MESSAGE(made_of_made, 1, "`{name}` is itself made of other fields, so it cannot be part of a key");
MESSAGE(made_of_count, 2, "the key of {table} is `{fields}`: name one field for each of these");
MESSAGE(made_of_mismatch, 4, "`{name}` is `{type}`, but must give the `{part}` of a key: `{wanted}`");
MESSAGE(made_of_options, 0,
        "a reference made of other fields is not in the data, so it has no `default` or `null`");
MESSAGE(default_of_several_parts, 0, "a reference to a key of several fields has no default");
MESSAGE(indexed_misplaced, 0, "`indexed` is for a text, int, bool, enum or ref field of a table");
MESSAGE(unnamed_misplaced, 0, "`unnamed` is for a key of one field");
MESSAGE(inherit_misplaced, 0, "`inherit` is for an optional `ref` from a table to itself");
MESSAGE(inherit_is_written, 0, "`inherit` needs a reference that the data writes, not one made of other fields");
MESSAGE(key_repeats_field, 1, "this key names `{field}` twice");
MESSAGE(second_inherit, 0, "a table has at most one `inherit` field");
MESSAGE(acyclic_misplaced, 0, "`acyclic` is for a field that holds a `ref` to its own table");

/* Translations */
MESSAGE(translated_without_text, 1, "`{name}` holds no text to translate");
MESSAGE(translation_needs_languages, 0, "a translation needs a source language and another");
MESSAGE(translation_needs_key, 0, "rows in several languages need a key to tell which go together");
MESSAGE(unfit_language_field, 0,
        "a row's language is a required text, int, enum or ref, and not the whole key");
MESSAGE(one_translation_by_row, 0, "a table has one `translate ... by`, and then no other");

/* Types in a sentence */
MESSAGE(this_or_that, 2, "{one} or {other}");
MESSAGE(this_and_that, 2, "{one} and {other}");
MESSAGE(this_comma_that, 2, "{one}, {other}");
MESSAGE(noun_unknown, 0, "a ?");
MESSAGE(noun_bool, 0, "true or false");
MESSAGE(noun_decimal, 0, "a decimal number");
MESSAGE(noun_int, 0, "a whole number");
MESSAGE(noun_text, 0, "text");
MESSAGE(noun_dice, 0, "dice");
MESSAGE(noun_member_of, 1, "a member of {enum}");
MESSAGE(noun_member, 0, "a member of an enum");
MESSAGE(noun_row_of, 1, "a row of {table}");
MESSAGE(noun_record, 0, "a record");
MESSAGE(noun_empty_list, 0, "an empty list");
MESSAGE(noun_list_of, 1, "a list of {type}");
MESSAGE(noun_map, 0, "a map");
MESSAGE(noun_formula, 0, "a formula");
MESSAGE(noun_pattern, 0, "a pattern");
MESSAGE(noun_fraction, 0, "a fraction");
MESSAGE(noun_range, 0, "a range");
MESSAGE(bound_between, 2, "{low}..{high}");
MESSAGE(bound_at_least, 1, "at least {low}");
MESSAGE(bound_at_most, 1, "at most {high}");

#endif
