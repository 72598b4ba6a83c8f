/* What the engines' checks share. */
#ifndef ENGINES_INTERNAL_H
#define ENGINES_INTERNAL_H

#include "validators/base/messages/engines.h"
#include "validators/engines/engines.h"

extern const Engine states_engine, crit_rates_engine, crit_effects_engine, roll_table_engine,
    type_chart_engine, saved_ids_engine, state_step_engine, state_modifier_engine;

typedef VEC(EngineData *) EngineDatas;
/* Sets `data->states`. `parts` are the table's steps and modifiers, in order. */
void states_build(Worker *worker, Program *program, EngineData *data, EngineDatas parts);

/* Fills `data->fns`. False after reporting a role that is unknown, missing or of the wrong type. */
bool roles_bind(Worker *worker, EngineData *data);
/* Fills `data->values`. False when one is unusable, which is then reported. */
bool roles_evaluate(Worker *worker, const Program *program, EngineData *data);

/* A finding about one row. */
Finding *report_row(Worker *worker, const EngineData *data, size_t row, Rule rule, Span span,
                    Message message);
/* The same, unless the value is written in the rules: it is then one finding for all rows. */
Finding *report_at_value(Worker *worker, const EngineData *data, size_t row, Rule rule, Span span,
                         Message message);
/* Whether a finding from the `first` on stops the build. */
bool has_blocking_since(const Worker *worker, size_t first);
/* For a sentence: the row's key, else "row N". */
const Message *row_label(Worker *worker, const EngineData *data, size_t row);

/* The bounds are in whole units, whatever the number's scale. */
bool number_is_within(const Value *number, int64_t low, int64_t high);
/* False after reporting that `number / divisor` is no rulec_ratio. */
bool check_ratio(Worker *worker, const EngineData *data, size_t row, const Value *number,
                 int64_t divisor);

/* Sets the codes from these two roles. Without a meaning, a row stands for its key. */
void make_codes(Worker *worker, EngineData *data, size_t meaning, size_t formerly);

/* Sets `data->order` by a role of whole numbers. */
void order_by(Worker *worker, EngineData *data, size_t role);

#endif
