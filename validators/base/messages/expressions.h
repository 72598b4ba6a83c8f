/* What is said of expressions and dice. */
#ifndef MESSAGES_EXPRESSIONS_H
#define MESSAGES_EXPRESSIONS_H

#include "validators/base/message.h"

/* Why a text is not dice. */
MESSAGE(dice_lookalike, 0, "a letter stands where the digit 1 or 0 belongs");
MESSAGE(dice_space, 0, "a space may stand only around + or -");
MESSAGE(dice_drop_count, 0, "dl and dh need the number of dice to drop, as in 4d6dl1");
MESSAGE(dice_keep_none, 0, "at least 1 die must be kept");
MESSAGE(dice_drop_too_many, 0, "at most 100 dice can be rolled with dl or dh");
MESSAGE(dice_keep_count, 0, "kh and kl need the number of dice to keep, as in 4d6kh3");
MESSAGE(dice_keep_more, 0, "more dice are kept than rolled");
MESSAGE(dice_keep_too_many, 0, "at most 100 dice can be rolled with kh or kl");
MESSAGE(dice_faces_missing, 0, "the number of faces must follow the d, as in 2d6");
MESSAGE(dice_none, 0, "at least 1 die must be rolled");
MESSAGE(dice_too_many, 0, "at most 1000 dice can be rolled");
MESSAGE(dice_no_face, 0, "a die needs at least 1 face");
MESSAGE(dice_too_many_faces, 0, "a die has at most 1000 faces");
MESSAGE(dice_too_many_explode, 0, "at most 100 dice can explode");
MESSAGE(dice_fudge_explodes, 0, "a Fudge die cannot explode");
MESSAGE(dice_mark_misplaced, 0, "one ! goes right after the faces, as in 10d10!kh5");
MESSAGE(dice_added_dice, 0, "only a number can be added to dice, not more dice");
MESSAGE(dice_signed_count, 0, "the number of dice takes no sign");
MESSAGE(dice_lone_sign, 0, "a number must follow the sign");
MESSAGE(dice_modifier_range, 0, "the modifier must be within -10000..10000");
MESSAGE(dice_trailing, 0, "nothing but one modifier, such as +3, may follow the dice");
MESSAGE(dice_form, 0, "dice are written like 2d6+3, d20, 4d6kh3 or 3");

/* What an expression should have been. */
MESSAGE(wanted_indexable, 0, "a table, a map or a list");
MESSAGE(wanted_showable, 0, "something to show");
MESSAGE(wanted_rollable, 0, "dice such as 1d20, or a range such as 0..63");
MESSAGE(wanted_number_or_dice, 0, "a number or dice");
MESSAGE(wanted_callable, 0, "a fn or a formula to call");
MESSAGE(wanted_number, 0, "a number");
MESSAGE(wanted_list, 0, "a list");
MESSAGE(wanted_fields, 0, "something that has fields");
MESSAGE(wanted_no_fraction, 0, "a whole or a decimal number");
PLURAL(wanted_digits, 1, "at most {count} digit after the point", "at most {count} digits after the point");

/* Faults of type. */
MESSAGE(range_misplaced, 0, "a range stands only after `in`, or within roll(...)");
MESSAGE(roll_open_range, 0, "a roll needs both ends of its range");
MESSAGE(pattern_not_constant, 0, "this pattern must be written here, or be a const");
MESSAGE(help_roll_forms, 0, "write roll(1..6), or roll(1d6)");
MESSAGE(text_added, 0, "text cannot be added");
MESSAGE(help_join_texts, 0, "join texts with \"{{a}}{{b}}\"");
MESSAGE(pattern_compared, 0, "a pattern cannot be compared");
MESSAGE(help_matches, 0, "write `text matches /pattern/`");
MESSAGE(division_loses_digits, 0, "this division of decimals may not come out exactly");
MESSAGE(help_divide_last, 0, "divide last, and round: floor(a * b / c)");
MESSAGE(constant_needs_tables, 0, "this must be known before the tables are read");
MESSAGE(constant_absent, 0, "this has no value");
MESSAGE(help_no_recursion, 0, "there is no recursion, so that every rule ends");
MESSAGE(cell_runs_cell, 0, "a cell cannot run another cell, which could run this one");
PLURAL(lookup_count, 2, "this look-up takes {count} value, not {given}", "this look-up takes {count} values, not {given}");
MESSAGE(nested_with_callers, 1, "this is nested too deeply, with what calls it: the limit is {limit}");
MESSAGE(loop_open_range, 0, "a `for` needs both ends of its range");
MESSAGE(fold_empty_start, 0, "a `fold` takes its type from the value that it starts with, and an empty list has none");
MESSAGE(fold_same_name, 1, "`{name}` cannot name both the value of a `fold` and its item");
MESSAGE(fold_gains_digits, 1, "this has more digits after the point than `{name}` starts with");
MESSAGE(help_fold_digits, 0, "start with as many digits, as in 0.00, or round each turn with floor(...)");
MESSAGE(list_always_empty, 0, "this list never has an item to give");
MESSAGE(record_field_twice, 1, "this record gives `{name}` twice");
MESSAGE(record_field_first, 0, "first given here");
MESSAGE(record_extra_field, 1, "the record that is wanted here has no field `{name}`");
MESSAGE(record_lacks_field, 2, "this is {noun} without the field `{name}`, which is needed here");
MESSAGE(parameter_declared, 0, "declared here");
PLURAL(takes_arguments, 3, "`{name}` takes {count} argument, not {given}", "`{name}` takes {count} arguments, not {given}");
PLURAL(takes_at_least, 3, "`{name}` takes at least {count} argument, not {given}", "`{name}` takes at least {count} arguments, not {given}");
MESSAGE(argument_clamped, 3, "`{name}` must be {bounds}, so this is taken as {value}");
MESSAGE(no_such_function, 1, "there is no function `{name}`");
MESSAGE(too_many_decimals, 1, "this needs more than {limit} digits after the point");
MESSAGE(expression_mismatch, 2, "expected {wanted}, but this is {noun}");
MESSAGE(help_share_type, 0, "they are declared apart: name one with `type`, and use that name in both places");
MESSAGE(help_roll_dice, 0, "roll(...) gives one result of the dice");
MESSAGE(help_name_alternative, 1, "name an alternative, such as `.{name}`");
MESSAGE(help_floor, 0, "floor(...) makes a whole number");
MESSAGE(help_int_of_bool, 0, "int(...) makes 0 or 1 of it");
MESSAGE(help_reduce_list, 0, "go through it with `for`, or take its sum(...), min(...) or max(...)");
MESSAGE(help_compare, 0, "compare it with something, or ask whether it is present with has(...)");
MESSAGE(help_call_formula, 0, "give the formula its arguments, in brackets");
MESSAGE(word_is_no_member, 2, "`{word}` is not {noun}");
MESSAGE(does_not_go_with, 2, "this is {noun}, which does not go with {other}");
MESSAGE(nothing_called, 1, "nothing here is called `{name}`");
MESSAGE(help_quote_key, 1, "a row's key goes in quotes: \"{name}\"");
MESSAGE(no_such_dice_part, 1, "dice have a count, faces and a modifier, but no `{name}`");
MESSAGE(no_such_alternative, 1, "this has no alternative `{name}`");
MESSAGE(value_has_no_field, 2, "{noun} has no field `{name}`");
MESSAGE(help_look_up_key, 1, "to look up a key, write [\"{name}\"]");
MESSAGE(help_alternative_first, 1, "name the alternative first, such as `.{name}`");
MESSAGE(help_write_field, 2, "write {row}.{field}");
MESSAGE(name_is_a_fn, 1, "`{name}` is a fn");
MESSAGE(help_call_it, 1, "call it: {name}(...)");
MESSAGE(member_of_both, 3, "`{name}` is a member of both {first} and {second}");
MESSAGE(fn_depends_on_itself, 1, "`{name}` depends on itself");
MESSAGE(nested_with_callees, 1, "this is nested too deeply, with what it calls: the limit is {limit}");
MESSAGE(calls_too_deep, 1, "calls go too deep: the limit is {limit}");
MESSAGE(rolls_in_constant, 0, "this rolls, and a constant cannot");
MESSAGE(rolls_in_const, 0, "this rolls, and a const cannot");
MESSAGE(rolls_in_expect, 0, "this rolls, and an expect must have one answer");
MESSAGE(rolls_in_column, 0, "this rolls, and this column's formulas cannot");
MESSAGE(rolls_in_a_check, 0, "this rolls, and a check must have one answer");
MESSAGE(rolls_in_a_role, 0, "this rolls, and a role must have one value");
MESSAGE(rolls_in_pick, 0, "this rolls, and the conditions and weights of a `pick` cannot");
MESSAGE(help_roll_before_pick, 0, "roll first, and name the result with `let`");
MESSAGE(help_allow_rolls, 0, "write `rolls` after formula(...) in the rules to allow it");
MESSAGE(help_mean_and_chance, 0, "mean(...) and chance(...) give exact values for what rolls");

/* Faults of syntax. */
MESSAGE(number_too_wide, 0, "this number does not fit in 64 bits");
MESSAGE(no_double_slash, 0, "there is no `//`");
MESSAGE(help_double_slash, 0, "`/` already rounds down, and a comment starts with #");
MESSAGE(pattern_unclosed, 0, "this pattern has no closing `/`, or no `]`");
MESSAGE(pattern_empty, 0, "this pattern is empty");
MESSAGE(help_comment_mark, 0, "a comment starts with #");
MESSAGE(pattern_flag, 0, "a pattern's only flag is `i`");
MESSAGE(want_template, 0, "a message in double quotes");
MESSAGE(brace_unclosed, 0, "this brace is not closed after its expression");
MESSAGE(help_escape_brace, 0, "write \\{{ for a brace that is only text");
MESSAGE(literal_is_not_dice, 2, "`{text}` is not dice: {reason}");
MESSAGE(where_after_condition, 0, "after the condition");
MESSAGE(where_else, 0, "with the value for the other case");
MESSAGE(where_after_bound_name, 0, "after the name");
MESSAGE(want_let_end, 0, "a new line or `;` after the value of a `let`");
MESSAGE(let_unused, 0, "nothing follows this `let` to use its name");
MESSAGE(help_let_result, 0, "write the result on the next line, as deep as the `let`, or after `;`");
MESSAGE(where_after_sequence, 0, "after what a `for` goes through");
MESSAGE(want_fold_for, 0, "`for` after the value that a `fold` starts with");
MESSAGE(want_value, 0, "a value");
MESSAGE(where_before_weight, 0, "before the weight of each item");
MESSAGE(expression_too_large, 0, "this expression has too many parts");
MESSAGE(want_number_or_dice, 0, "a number, or dice such as 2d6 or 4d6kh3");
MESSAGE(where_after_not, 0, "after `not`");
MESSAGE(comparisons_chained, 0, "comparisons do not chain");
MESSAGE(help_unchain, 0, "join them with `and`, or write `x in 1..10`");

/* What someone who is used to another language may have meant. */
MESSAGE(advice_quotes, 0, "text goes between straight double quotes");
MESSAGE(advice_power, 0, "there is no power, and `^` is exclusive or: write x * x");
MESSAGE(advice_hyphen, 0, "a name with a hyphen goes in double quotes");
MESSAGE(advice_presence, 0, "has(x) says whether x is present, and `x ?? y` gives y when not");
MESSAGE(advice_and, 0, "write `and`");
MESSAGE(advice_or, 0, "write `or`");
MESSAGE(advice_not, 0, "write `not`, or `!=`");
MESSAGE(advice_times, 0, "write `*`");
MESSAGE(advice_dash, 0, "this is a dash: write `-`");
MESSAGE(advice_elif, 0, "write `else if`");
MESSAGE(advice_return, 0, "there is no `return`: a fn gives its last expression");
MESSAGE(advice_no_equals, 0, "a formula needs no `=` before it");
MESSAGE(advice_default, 0, "write `default` before the value");
MESSAGE(advice_keeps_value, 0, "a name keeps its value: make another with `let`");
MESSAGE(advice_compares, 0, "`==` compares");
MESSAGE(advice_range, 0, "a range is written 0..9");
MESSAGE(advice_key, 0, "`key` goes before the field's name");
MESSAGE(advice_options, 0, "options such as `optional` go after the type");
MESSAGE(advice_list, 0, "write `list of` before the items' type");
MESSAGE(advice_zero, 0, "write 0.5, with its zero");
MESSAGE(advice_point, 0, "a decimal has a point: 1.5");
MESSAGE(advice_check_name, 0, "a check needs a name: `check needs-power: ...`");
MESSAGE(advice_question, 0, "write `if ... then ... else ...`; a field that may be absent is `optional`");
MESSAGE(advice_ceil, 0, "to round a / b up, write -floor(-a / b)");
MESSAGE(advice_round, 0, "to round x to the nearest whole number, write floor(x + 0.5)");
MESSAGE(advice_count, 0, "len(...) counts a list's items");
MESSAGE(advice_length, 0, "len(...) counts items and characters");
MESSAGE(advice_random, 0, "write roll(1..100), or roll(2d6)");
MESSAGE(help_key_fields, 2, "write {table}[{fields}]");

/* Why an expression has no value. */
MESSAGE(result_out_of_bounds, 3, "`{name}` gives {value}, but its result must be {bounds}");
MESSAGE(weight_negative, 1, "a weight cannot be negative, and this one is {weight}");
MESSAGE(weights_too_large, 1, "these weights add up to more than {limit}");
MESSAGE(no_single_value, 0, "this has no single value");
MESSAGE(with_this_value, 0, "with this value");
MESSAGE(too_many_steps, 1, "this takes too many steps: the limit is {limit}");
MESSAGE(too_many_list_items, 1, "this takes too many list items: the limit is {limit}");
MESSAGE(odds_unavailable, 0, "odds are not available here");
MESSAGE(divides_by_zero, 0, "this divides by zero");
MESSAGE(shifts_too_far, 1, "this shifts by {bits}, outside 0..62");
MESSAGE(root_of_negative, 1, "this takes the square root of {number}");
MESSAGE(value_too_wide, 0, "this does not fit in 64 bits");
MESSAGE(modifier_out_of_bounds, 1, "the modifier of dice must stay within ±{limit}");
MESSAGE(text_is_not_dice, 2, "{text} is not dice: {reason}");
MESSAGE(lookup_finds_no_row, 2, "{table} has no row {key}");
MESSAGE(list_has_no_item, 2, "a list of {length} has no item {position}");
MESSAGE(map_has_no_key, 1, "this map has no key {key}");
MESSAGE(text_too_wide, 1, "{text} does not fit in 64 bits");
MESSAGE(text_is_not_whole, 1, "{text} is not a whole number");
MESSAGE(pattern_too_costly_here, 1, "this pattern takes too much work on this text: the limit is {limit} steps");
MESSAGE(fraction_by_zero, 0, "division by zero");
MESSAGE(floor_too_wide, 0, "the result does not fit in 64 bits");
MESSAGE(fraction_too_long, 2, "this fraction needs {bits} bits, and the limit is {limit}");

MESSAGE(pattern_too_deep_here, 1, "this pattern needs too much memory on this text: the limit is {limit} MiB");

MESSAGE(records_differ, 1, "only one of these two records has the field `{name}`");
MESSAGE(help_same_fields, 1, "give both the same fields, of the same types: `{fields}`");

#endif
