/* What is said of odds and `rulec eval`. */
#ifndef MESSAGES_ODDS_H
#define MESSAGES_ODDS_H

#include "validators/base/message.h"

/* Why odds cannot be worked out. */
MESSAGE(odds_too_large, 1, "too large for exact odds: {reason}");
MESSAGE(odds_too_many_steps, 1, "this takes too many steps, and the limit is {limit}");
MESSAGE(odds_steps, 2, "this takes at least {steps} steps, and the limit is {limit}");
MESSAGE(odds_outcomes, 2, "at least {outcomes} outcomes matter here, and the limit is {limit}");
MESSAGE(odds_bits, 2, "a probability here takes {bits} bits, and the limit is {limit}");
MESSAGE(odds_memory, 3, "the probabilities of {outcomes} outcomes take {size} MiB, and the limit is {limit}");
MESSAGE(odds_too_deep, 1, "with its calls written out, this nests more than {limit} deep");
MESSAGE(odds_empty_range, 2, "cannot roll in the empty range {low}..{high}");
MESSAGE(odds_on_faulty_value, 0, "this depends on a value that has a fault");

/* Sweeps. */
MESSAGE(too_many_answers, 2, "this asks for {answers} answers, and the limit is {limit}");
MESSAGE(answers_too_large, 3, "the first {done} of {all} answers already take the limit of {limit} MiB");
MESSAGE(sweep_range_ends, 0, "a range to sweep over needs a whole number at each end");
MESSAGE(help_sweep_list, 0, "for other values, write a list such as [0.5, 1.0, 1.5]");
MESSAGE(sweep_range_empty, 0, "this range is empty: its low end goes first");
MESSAGE(sweep_over_roll, 0, "cannot sweep over a roll");
MESSAGE(sweep_over_value, 1, "cannot sweep over {noun}");
MESSAGE(help_sweep_forms, 0, "give a range of whole numbers such as 10..25, a table, an enum or a list");
MESSAGE(sweep_empty, 0, "there is nothing to sweep over");
MESSAGE(while_answering, 0, "while working this out");
MESSAGE(with_swept_values, 1, "with {values}");

/* Figures, and the titles of their columns. */
MESSAGE(decimal_mark, 0, ".");
MESSAGE(field_separator, 0, ", ");
MESSAGE(figure_percent, 1, "{number}%");
MESSAGE(figure_about, 1, "about {number}");
MESSAGE(outcome_absent, 0, "absent");
MESSAGE(outcome_true, 0, "true");
MESSAGE(outcome_false, 0, "false");
MESSAGE(outcome_row, 1, "row {number}");
MESSAGE(outcome_varies, 0, "varies");
MESSAGE(outcome_no_mean, 0, "no mean");
MESSAGE(title_value, 0, "value");
MESSAGE(title_chance, 0, "chance");
MESSAGE(title_mean, 0, "mean");
MESSAGE(title_deviation, 0, "deviation");
MESSAGE(title_min, 0, "min");
MESSAGE(title_median, 0, "median");
MESSAGE(title_max, 0, "max");
MESSAGE(title_exactly, 0, "exactly");
MESSAGE(title_at_least, 0, "at least");
MESSAGE(cases_left_out, 2, "Left out: {blank} of {all}, for which the answer is absent.");

/* The page. */
MESSAGE(odds_title, 1, "Odds of {expression}");
/* The expression follows it. */
MESSAGE(odds_heading, 0, "Exact odds of");
MESSAGE(odds_heading_compared, 0, "Exact odds, compared");
MESSAGE(chart_at_least, 0, "Chance of at least each value");
MESSAGE(chart_each_range, 0, "Chance of each range of values");
MESSAGE(chart_each_value, 0, "Chance of each value");
MESSAGE(chart_chance_by, 1, "Chance by {name}");
MESSAGE(chart_mean_by, 1, "Mean by {name}");
MESSAGE(charts_show_first, 2, "The charts show the first {shown} of {all}.");
MESSAGE(chart_shows_highest, 2, "The chart shows the highest {shown} of {all}.");
MESSAGE(chart_shows_series, 2, "The chart shows the first {shown} of {all} series.");

/* rulec eval */
MESSAGE(eval_purpose, 0, "print an expression's value, or its exact odds");
MESSAGE(eval_description, 0, "An expression that rolls gives its exact distribution, and several are shown side by side. Dice stand for their roll: try 4d6kh3, or \"2d20kh1 + 5 >= ac\" with --over ac=10..25.");
MESSAGE(eval_flag_rules, 0, "the game whose names the expressions use (default: the one in the working folder, if they use any)");
MESSAGE(eval_flag_over, 0, "answer for each value of a range such as 10..25, a table, an enum or a list; may be repeated");
MESSAGE(eval_flag_format, 0, "how to print");
MESSAGE(eval_not_utf8, 1, "the expression {text} is not UTF-8");
MESSAGE(eval_over_form, 1, "--over takes NAME=VALUES, such as ac=10..25, not {text}");
MESSAGE(eval_over_twice, 1, "--over names {name} twice");
MESSAGE(eval_no_rules, 0, "no rules were read: name them with --rules");

#endif
