/* What the files that make the model of a table of states share. */
#ifndef ENGINES_STATES_BUILDER_H
#define ENGINES_STATES_BUILDER_H

#include "validators/engines/internal.h"
#include "validators/engines/states.h"

enum {
    STEP_APPLIES,
    STEP_ON,
    STEP_WITH,
    STEP_IF_ANY,
    STEP_UNLESS,
    STEP_DOWN,
    STEP_DELAY,
    STEP_AT_ROUND,
    STEP_WHEN,
    STEP_GIVES,
    STEP_ROLL,
    STEP_DAMAGE,
    STEP_HEALS,
    STEP_KILLS,
    STEP_LOSES,
    STEP_ENDS,
    STEP_TEST,
    STEP_TEST_MODIFIER,
    STEP_FOR_LIFE
};

enum {
    MODIFIER_QUANTITY,
    MODIFIER_AMOUNT,
    MODIFIER_COMBINE,
    MODIFIER_PER_STACK,
    MODIFIER_OUT_OF,
    MODIFIER_ON,
    MODIFIER_EXCEPT
};

typedef struct StatesBuilder {
    Worker *worker;
    Arena *arena;
    Program *program;
    EngineData *data; /* the binding to `states` itself */
    States *states;
} StatesBuilder;

/* A role that gives amounts, with its formula's arguments found. */
typedef struct AmountRole {
    const EngineData *data;
    size_t role;
    const StateArgument *arguments;
} AmountRole;

#define SUPPLIES(supply) (1U << SUPPLY_##supply)

/* states_amounts.c. Parameters that are not among `supplies` become inputs for this `use`. */
AmountRole amount_role(StatesBuilder *builder, const EngineData *data, size_t role,
                       unsigned supplies, unsigned use);
Amount amount_at(AmountRole role, size_t row);
/* A formula of the engine's own, over `rolled` and `stacks`. */
Amount amount_of_text(StatesBuilder *builder, const char *text, Span span);
bool amount_reads(const Amount *amount, Supply supply);
/* Reports a formula that may roll where it is worked out more than once. */
void refuse_rolls(StatesBuilder *builder, const EngineData *data, size_t role);

/* states_steps.c */
unsigned step_supplies(const States *states);
StateStep *add_step(StatesBuilder *builder, Span span);
/* An action on the state's own clock. */
StateAction new_action(const StatesBuilder *builder, size_t row);
/* Keeps the action if it has any effect. `span` is blamed if it can never run. */
void add_action(StatesBuilder *builder, StateStep *step, size_t row, StateAction action);
/* A role's rows by ascending id. Reports any that is listed twice. */
Values rows_to_give(StatesBuilder *builder, const EngineData *data, size_t row, size_t role);
void read_step(StatesBuilder *builder, const EngineData *data);
void read_modifier(StatesBuilder *builder, const EngineData *data);
/* NULL for an absent value. */
const Value *role_given(const EngineData *data, size_t row, size_t role);

/* states.c. False after reporting that the table has no capacity, which this role needs. */
bool needs_capacity(StatesBuilder *builder, const EngineData *data, size_t role);

/* states_shorthand.c */
void read_shorthands(StatesBuilder *builder);

/* states_links.c */
void read_links(StatesBuilder *builder);

#endif
