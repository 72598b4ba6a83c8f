/* What the engines' checks share. */
#ifndef ENGINES_INTERNAL_H
#define ENGINES_INTERNAL_H

#include "validators/engines/engines.h"

extern const Engine states_engine, crit_rates_engine, crit_effects_engine, roll_table_engine,
    type_chart_engine;

/* Fills `data->fns`. False after reporting a role that is unknown, missing or of the wrong type. */
bool roles_bind(Worker *worker, EngineData *data);
/* Fills `data->values`. False when one is unusable, which is then reported. */
bool roles_evaluate(Worker *worker, const Program *program, EngineData *data);

/* A finding about one row. */
Finding *report_row(Worker *worker, const EngineData *data, size_t row, Rule rule, Span span,
                    const char *message, ...) PRINTF(6, 7);
/* For a sentence: the row's key, else "row N". */
const char *row_label(Worker *worker, const EngineData *data, size_t row);

/* The bounds are in whole units, whatever the number's scale. */
bool number_is_within(const Value *number, int64_t low, int64_t high);
/* False after reporting that `number / divisor` is no rulec_ratio. */
bool check_ratio(Worker *worker, const EngineData *data, size_t row, const Value *number,
                 int64_t divisor);

/* Sets `data->order` by a role of whole numbers. */
void order_by(Worker *worker, EngineData *data, size_t role);

#endif
