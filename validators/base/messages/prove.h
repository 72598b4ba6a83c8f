/* What is said of proofs of formulas. */
#ifndef MESSAGES_PROVE_H
#define MESSAGES_PROVE_H

#include "validators/base/message.h"

/* What is known of values, and lists of such things. */
MESSAGE(operand_unbounded, 1, "{expression} has no bounds");
MESSAGE(operand_is, 2, "{expression} is {value}");
MESSAGE(operand_is_in, 2, "{expression} is in {range}");
MESSAGE(operand_is_absent, 1, "{expression} is absent");
MESSAGE(operands_and, 2, "{first} and {last}");
MESSAGE(operands_comma, 2, "{first}, {next}");
MESSAGE(fault_with_operands, 2, "{fault}: {operands}");
MESSAGE(fault_example, 1, "for example when {inputs}");
MESSAGE(fault_lies_here, 0, "it fails here");

/* Unsafe operations. */
MESSAGE(divisor_is_zero, 0, "the divisor is zero");
MESSAGE(divisor_may_be_zero, 0, "the divisor may be zero");
MESSAGE(divisor_help_let, 0, "name it with let, and test that name for 0 first");
MESSAGE(divisor_help_max, 1,
        "divide by max(1, {divisor}), or test first: if {divisor} == 0 then 0 else ...");
MESSAGE(divisor_help_test, 1, "narrow its range, or test first: if {divisor} == 0 then 0 else ...");
MESSAGE(shift_is_outside, 0, "the shift count is outside 0..62");
MESSAGE(shift_may_be_outside, 0, "the shift count may be outside 0..62");
MESSAGE(shift_help, 1, "narrow its range, or write clamp({expression}, 0, 62)");
MESSAGE(root_may_be_negative, 0, "this may take the square root of a negative number");
MESSAGE(weight_may_be_negative, 0, "a weight may be negative");
MESSAGE(negative_help, 1, "narrow its range, or write max(0, {expression})");
MESSAGE(weights_may_overflow, 1, "the weights' total must fit in 32 bits, but may reach {total}");
MESSAGE(formula_may_overflow, 0, "this may overflow 64 bits");
PLURAL(scale_may_overflow, 1, "this may overflow 64 bits when given {count} decimal place",
       "this may overflow 64 bits when given {count} decimal places");
MESSAGE(sum_may_overflow, 2, "this may overflow 64 bits: it adds up to {items} numbers in {range}");
MESSAGE(overflow_help, 0, "narrow the ranges that it depends on, or limit an operand with clamp");
MESSAGE(roll_may_be_wide, 0, "a roll's ends must fit in 32 bits");
MESSAGE(roll_may_be_empty, 0, "the range to roll may be empty");
MESSAGE(empty_roll_help, 2, "test first that {low} <= {high}, or roll up to max({low}, {high})");
MESSAGE(modifier_may_leave, 2,
        "the dice's modifier may leave -{most}..{most}: it would be in {range}");
MESSAGE(modifier_help, 0, "add the number to the roll, not to the dice: roll(DICE) + NUMBER");
MESSAGE(row_may_be_missing, 1, "{table} may have no row with this key");
MESSAGE(missing_row_help, 2, "test first that {key} in {table}, or give a fallback with ??");
MESSAGE(item_may_be_missing, 0, "the list may have no such item");
MESSAGE(value_may_be_absent, 1, "{expression} may be absent");
MESSAGE(absent_value_help, 1, "give a fallback with ??, or test first that has({expression})");
MESSAGE(absent_pick_help, 0, "give a fallback with ??, for when no item has a weight");
MESSAGE(failing_inputs_help, 0, "rule such inputs out with a condition or a narrower range");

/* Results. */
MESSAGE(result_may_leave, 2, "the result must be in {declared}, but may be in {range}");
MESSAGE(result_field_may_leave, 3,
        "the result's `{field}` must be in {declared}, but may be in {range}");
MESSAGE(result_declared_here, 0, "it is declared here");
MESSAGE(result_help, 0, "limit it with clamp, or declare a wider range");
MESSAGE(result_is_wide, 2,
        "with the tables' present values {formula} may give {range}, so its result in C has 64 bits");
MESSAGE(wide_result_note, 0, "with smaller values it has 32, so an edit to a cell changes the header");
MESSAGE(wide_result_help, 2, "declare the result, which fixes its type: fn {formula}(...): {type} = ...");

/* What C cannot do. */
MESSAGE(too_many_inputs, 1,
        "C cannot compute this, and its inputs are too many to tabulate: {inputs}");
MESSAGE(input_any_dice, 1, "{expression} (any dice)");
MESSAGE(input_in_range, 2, "{expression} ({range})");
MESSAGE(input_values, 2, "{expression} ({number} values)");
MESSAGE(tabulation_note, 0,
        "text, lists, odds and omitted fields are worked out at build time, for at most 65,536 "
        "combinations of inputs");
MESSAGE(many_inputs_help, 0, "narrow its inputs' ranges, or compute it with arithmetic or a field");
MESSAGE(unnamed_roll_help, 0, "name the roll's result with let, and use that name");
MESSAGE(tabulation_too_long, 0, "C cannot compute this, and tabulating it takes too many steps");
MESSAGE(long_tabulation_help, 0, "narrow its inputs' ranges, or keep the result in a field");
MESSAGE(tabulation_meets_fault, 0, "this cannot be compiled while a value that it reads is faulty");
MESSAGE(roll_out_of_reach, 0,
        "this rolls among text, or among lists or records that C cannot hold");
MESSAGE(roll_out_of_reach_help, 0,
        "roll first and name the result with let; for n dice, write roll(dice(\"{{n}}d6\"))");
MESSAGE(value_not_held, 1, "a compiled formula cannot hold this, which is {type}");
MESSAGE(value_not_held_help, 0,
        "use it within an expression that gives a number and whose inputs are few");
MESSAGE(loop_too_long, 1, "this loop may take more than {limit} turns");
MESSAGE(long_loop_help, 0, "narrow the ranges of its ends, or limit them with clamp");
MESSAGE(array_too_long, 2,
        "C must keep this list, which may have {items} items: the limit is {limit}");
MESSAGE(long_array_help, 0, "go through it in one loop, which keeps no list");
MESSAGE(callee_serves_checks, 1, "this calls {formula}, which serves checks only");
MESSAGE(result_has_no_file, 1, "this gives a row of {table}, which has no file");
MESSAGE(formula_cannot_take, 1, "a compiled formula cannot take {type}");
MESSAGE(formula_parameter_help, 0, "take a number, bool, enum, row or dice, or mark the field omit");

/* What a C name stands for. */
MESSAGE(c_what_formula, 1, "the formula {name}");
MESSAGE(c_what_formula_scale, 1, "the scale of {name}");
MESSAGE(c_what_parameter_scale, 2, "the scale of {parameter} in {formula}");

/* What is left out of the C. */
MESSAGE(fn_left_out, 2, "fn {name} serves checks only: {reason}");
MESSAGE(const_left_out, 2, "const {name} is left out of the C: {reason}");
MESSAGE(left_out_takes, 1, "it takes {type}");
MESSAGE(left_out_gives, 1, "it gives {type}");
MESSAGE(left_out_field, 2, "the field `{field}` of its record is {type}");
MESSAGE(left_out_omitted, 1, "the field `{field}` of its record is omitted");
MESSAGE(left_out_optional, 1, "the field `{field}` of its record is an optional record");
MESSAGE(left_out_plays, 0, "it uses `play`, which exists only as odds");
MESSAGE(left_out_name, 1, "the C name {name} is taken");
MESSAGE(left_out_is, 1, "it is {type}");
MESSAGE(left_out_valueless, 0, "it has no value with these tables");

#endif
