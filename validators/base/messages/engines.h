/* What is said of the engines' tables. */
#ifndef MESSAGES_ENGINES_H
#define MESSAGES_ENGINES_H

#include "validators/base/message.h"

// clang-format off
/* Bindings and roles */
MESSAGE(engine_unknown, 1, "there is no engine \"{name}\"");
MESSAGE(engine_list, 1, "the engines are {names}");
MESSAGE(engine_bound_twice, 2, "{table} is bound to the engine {engine} twice");
MESSAGE(engine_first_bound, 0, "first bound here");
MESSAGE(engine_too_many_rows, 4, "{table} has {rows} rows, but the engine {engine} takes at most {most}");
MESSAGE(engine_c_name, 2, "\"{word}\" of the engine {engine}");
MESSAGE(engine_row_number, 1, "row {number}");
MESSAGE(role_takes_bool, 0, "true or false");
MESSAGE(role_takes_int, 0, "a whole number");
MESSAGE(role_takes_number, 0, "a number");
MESSAGE(role_takes_value, 0, "a value that is known at build time");
MESSAGE(role_takes_dice, 0, "dice");
MESSAGE(role_takes_member, 0, "a member of an enum");
MESSAGE(role_takes_word, 0, "text, or a member of an enum");
MESSAGE(role_takes_row, 1, "a row of {table}");
MESSAGE(role_takes_amount, 0, "a whole number, a formula, or one of the table's compiled formula columns");
MESSAGE(role_takes_condition, 0, "true or false, a formula, or one of the table's compiled formula columns");
MESSAGE(role_takes_many, 1, "{one}, or a list of them");
MESSAGE(role_wrong_type, 3, "the role {role} takes {wanted}, but this is {given}");
MESSAGE(role_formula_help, 0, "give a column the type `formula() rolls`, with cells such as 2 or roll(1d6)");
MESSAGE(role_not_a_formula, 1, "the role {role} is worked out at build time, so it can neither take parameters nor roll");
MESSAGE(role_enum_too_large, 3, "the role {role} takes an enum of at most {most} members, but this one has {members}");
MESSAGE(role_enum_values, 3, "the role {role} takes an enum whose values lie in 0..{most}, but this one has {value}");
MESSAGE(role_enums_differ, 3, "{first} and {second} both name {vocabulary}, so they must use the same enum");
MESSAGE(role_names_tests, 0, "kinds of test");
MESSAGE(role_names_attacks, 0, "kinds of attack");
MESSAGE(role_names_limits, 0, "limits");
MESSAGE(role_names_circumstances, 0, "circumstances");
MESSAGE(role_names_skills, 0, "skills");
MESSAGE(role_names_phases, 0, "phases");
MESSAGE(role_names_quantities, 0, "quantities");
MESSAGE(role_given_here, 1, "{role} is given here");
MESSAGE(role_is_given_here, 0, "the role is given here");
MESSAGE(role_unknown, 2, "the engine {engine} has no role \"{role}\"");
MESSAGE(role_list, 1, "its roles are {names}");
MESSAGE(role_given_twice, 1, "the role {role} is given twice");
MESSAGE(role_first_given, 0, "first given here");
MESSAGE(role_missing, 2, "the engine {engine} needs the role {role}");
MESSAGE(role_without_value, 3, "{row} gives the engine {engine} no value for {role}");
MESSAGE(role_out_of_range, 5, "{value} is outside {low}..{high}, which the engine {engine} takes for {role}");
MESSAGE(role_no_such_row, 2, "{table} has no row \"{key}\"");
MESSAGE(role_unknown_word, 3, "the role {role} takes one of {words}, not {word}");
MESSAGE(role_too_precise, 2, "{value} has too many digits for the engine {engine}");
MESSAGE(role_ratio_help, 1, "the runtime keeps it as a fraction whose terms are at most {most}");

/* Crits */
MESSAGE(crit_chance_out_of_range, 2, "a chance must lie in 0..{most}, but this one is {chance}");
MESSAGE(crit_two_rates, 1, "a count of {number} has two rates");
MESSAGE(crit_other_rate, 0, "the other is here");
MESSAGE(crit_rate_gap, 3, "{table} has no rate between the counts {low} and {high}");
MESSAGE(crit_rate_falls, 2, "the chance falls as the count rises from {low} to {high}");
MESSAGE(crit_chance_at, 1, "the chance at {number} is here");
MESSAGE(crit_no_rates, 1, "{table} has no rate for any count");
MESSAGE(crit_needs_rates, 1, "crit_effects needs exactly one table bound to crit_rates, but the game has {tables}");

/* Roll tables and type charts */
MESSAGE(roll_row_reversed, 3, "{row} ends at {high}, before it begins at {low}");
MESSAGE(roll_percentile_help, 0, "write the 00 of percentile dice as 100");
MESSAGE(roll_dice_differ, 0, "every row of a roll table must have the same dice");
MESSAGE(roll_uncovered, 2, "no row of {table} covers a roll of {rolls}");
MESSAGE(roll_covered_twice, 3, "{first} and {second} both cover a roll of {rolls}");
MESSAGE(roll_row_ends_here, 1, "{row} ends here");
MESSAGE(roll_table_empty, 1, "{table} has no row to cover any roll");
MESSAGE(chart_factor_count, 3, "{row} needs one factor for each type it lists, but has {factors} for {types}");
MESSAGE(chart_two_factors, 2, "{row} has two factors against {type}");
MESSAGE(chart_first_factor, 0, "the first is here");

/* Stable codes */
MESSAGE(code_is_positional, 1, "the meaning of a row of {table} is only its position, so a save cannot tell when two rows trade places");
MESSAGE(code_positional_help, 0, "give the role `meaning` a field that stays with the row, such as its name");
MESSAGE(code_meaning_shared, 3, "{first} and {second} both stand for {meaning}, so a save cannot tell them apart");
MESSAGE(code_shared_help, 0, "give each row a meaning of its own, and list under `formerly` only meanings that no other row has");
MESSAGE(code_collides, 2, "the meanings {first} and {second} happen to have the same code");
MESSAGE(code_collides_help, 0, "give the newer row another meaning; to keep its name, add an optional field and write `meaning: saved_as ?? name`");
MESSAGE(code_other_meaning, 0, "the other meaning is here");

/* States */
MESSAGE(states_need_key, 0, "a table of states needs a key, by which saves tell what their ids meant");
MESSAGE(states_none, 1, "{table} has no state for the engine to run");
MESSAGE(states_part_alone, 1, "{engine} adds to the engine states, to which this table is not bound");
MESSAGE(states_role_needs_capacity, 1, "the role {role} needs a table of states with a capacity");
MESSAGE(states_capacity_help, 0, "give the engine states the role `capacity`: how many applications one combatant can hold at once");
MESSAGE(states_more_rows_help, 1, "with the role `capacity`, it takes {most}");
MESSAGE(states_role_varies, 1, "the role {role} must have the same value in every row");
MESSAGE(states_two_clocks, 1, "{row} runs in real time, so it cannot count a phase too");
MESSAGE(states_whole_numbers_only, 1, "the engine states passes only whole numbers to its formula {role}");
MESSAGE(states_fatal_after_rolls, 0, "fatal_after is worked out again each round, so its column must not have `rolls`");
MESSAGE(states_role_rolls, 1, "the role {role} is worked out again each time that it is needed, so it cannot roll");
MESSAGE(states_stacks_of_none, 2, "`{name}` asks for the stacks of a state that {table} does not have");
MESSAGE(states_stacks_of_several, 2, "`{name}` could stand for several states of {table}");
MESSAGE(states_role_needs_other, 3, "{row} has {role}, so it needs a value for the role {other} too");
MESSAGE(states_listed_twice, 2, "{row} is listed twice, but the role {role} gives one stack of each state");
MESSAGE(states_step_without_beat, 1, "{row} runs in real time and has a step, so it needs a value for the role beat");
MESSAGE(states_step_is_here, 0, "the step is given here");
MESSAGE(states_rolled_without_roll, 0, "a formula of this step reads `rolled`, but no `roll` comes before it");
MESSAGE(states_modifier_lengths, 4, "{row} gives the role {role} a list of {items}, but its modifiers number {modifiers}");
MESSAGE(states_per_stack_needs_number, 0, "per_stack suits neither a product nor a formula: let the formula take `stacks`");

/* Links */
MESSAGE(states_loop, 2, "{problem}: {chain}");
MESSAGE(states_follow_for_ever, 0, "these states follow one another without end");
MESSAGE(states_hold_for_ever, 0, "these states hold one another, so none can end");
MESSAGE(states_imply_for_ever, 0, "these states imply one another, so none can end");
MESSAGE(states_end_for_ever, 0, "the end of each of these states can end the next, without end");
MESSAGE(states_never_fit, 3, "with what it implies, {row} takes {needed} applications, but the capacity is {capacity}");
MESSAGE(states_imply_rival, 2, "{row} implies {other}, but cannot be held together with it");
MESSAGE(states_imply_rivals, 3, "{row} implies {first} and {second}, which cannot be held together");
MESSAGE(states_too_many_links, 2, "the states of {table} have more than {most} links between them");

/* The odds of states */
MESSAGE(play_wants_state, 0, "a row of a table of states, or a list of them");
MESSAGE(play_wants_record, 0, "a record such as {{ stacks: 3, rounds: 5 }}");
MESSAGE(play_wants_whole, 1, "`{name}` must be a whole number");
MESSAGE(play_wants_members, 0, "`situation` must be a member of an enum, or a list of them");
MESSAGE(play_not_ready, 1, "the states of {table} cannot be played while they are being described");
MESSAGE(play_unknown_setting, 2, "`play` has no setting `{name}`; here it has {names}");
MESSAGE(play_setting_out_of_range, 4, "`{name}` must lie in {low}..{high}, but is {value}");
MESSAGE(play_setting_missing, 2, "a formula of {state} reads `{name}`, so `play` needs a value for it");
MESSAGE(play_test_missing, 1, "{state} puts a test to the game, so its odds need the role assumed_test");
MESSAGE(play_formula_absent, 1, "a formula of {state} has no value");
MESSAGE(play_too_deep, 0, "the formulas of these states play states in their turn, without end");
MESSAGE(play_endless, 0, "these states may go on for ever: give `play` a number of `rounds`");
MESSAGE(play_unbounded, 0, "these states may last any number of rounds: give `play` a number of `rounds`. If they do end, and no setting rolls, mean(play(...).FIELD) needs none");
MESSAGE(play_other_circumstances, 1, "`situation` must name circumstances that the steps of {table} ask about");
// clang-format on

#endif
