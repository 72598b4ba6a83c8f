/* Tables bound to the runtime's engines: what each engine asks of its table, and the checked
   values that the compiler turns into the runtime's rules. */
#ifndef ENGINES_ENGINES_H
#define ENGINES_ENGINES_H

#include "runtime/rulec_damage.h"
#include "validators/base/run.h"
#include "validators/rules/program.h"

/* Together these check every binding, and give each sound one its `data`. The first takes the
   tables of states, once the fields are checked, since a check may ask for their odds. */
void engines_check_early(Worker *worker, Program *program);
void engines_check(Worker *worker, Program *program);

typedef VEC(const Fn *) Fns;
/* The roles that run in the game, and so must be proved. Each takes the row first. */
Fns engine_formulas(Arena *arena, const Program *program);

typedef enum RoleKind {
    ROLE_ANY,
    ROLE_BOOL,
    ROLE_INT,
    ROLE_NUMBER, /* whole or decimal */
    ROLE_DICE,
    ROLE_MEMBER, /* of an enum */
    ROLE_FLAG,   /* a member of an enum that is small enough to make sets of */
    ROLE_ROW,    /* of the bound table */
    ROLE_WORD,   /* text or a member, which is read as its position among the role's words */
    /* These two may also be formulas, which run in the game: */
    ROLE_AMOUNT,
    ROLE_CONDITION,
} RoleKind;

typedef struct Role {
    const char *name;
    RoleKind kind;
    bool many; /* a list, or one item in its place */
    bool required;
    int64_t low, high;         /* of a number, in whole units, or of a member's index */
    const Message *vocabulary; /* roles that name the same one must use the same enum */
    const char *const *words;  /* 0..high */
} Role;

typedef enum EngineKind {
    ENGINE_STATES,
    ENGINE_CRIT_RATES,
    ENGINE_CRIT_EFFECTS,
    ENGINE_ROLL_TABLE,
    ENGINE_TYPE_CHART,
    ENGINE_SAVED_IDS,
    ENGINE_STATE_STEP, /* these two add to the states of their table, any number of times */
    ENGINE_STATE_MODIFIER,
    ENGINE_COUNT
} EngineKind;

typedef struct EngineData EngineData;

typedef struct Engine {
    const char *name;
    EngineKind kind;
    const Role *roles;
    size_t role_count, max_rows;
    /* Given values that each fit their role. May be NULL. */
    void (*check)(Worker *worker, Program *program, EngineData *data);
} Engine;

typedef struct KnownCode {
    uint32_t code, row;
} KnownCode;

struct EngineData {
    const Engine *engine;
    const Table *table;
    const Binding *binding;
    const Fn **fns;  /* for each role; NULL when it is not given */
    Value *values;   /* for each row, one for each role */
    uint32_t *order; /* of a roll or rate table: the ids, by ascending roll or count */
    uint32_t *codes; /* each row's stable code, never 0; NULL when two cannot be told apart */
    VEC(KnownCode) known_codes; /* with the former ones, ascending */
    struct States *states;      /* of a table of states */
    const EngineData *earlier;  /* the binding before it, among those of one table of states */
};

/* Each engine's roles, in the order of its list. */
enum { CRIT_CHANCE, CRIT_OUT_OF, CRIT_MULTIPLIER }; /* both crit engines begin with these */
enum { RATE_COUNT = CRIT_MULTIPLIER + 1 };
enum {
    EFFECT_SIDE = CRIT_MULTIPLIER + 1,
    EFFECT_ON,
    EFFECT_PREVENTS,
    EFFECT_FORCES,
    EFFECT_MODIFIER
};
enum { ROLL_DICE, ROLL_LOW, ROLL_HIGH };
enum { CHART_AGAINST, CHART_FACTOR };
enum { SAVED_MEANING, SAVED_FORMERLY };

/* Absent when the role is not given, or has no value in this row. */
const Value *role_value(const EngineData *data, size_t row, size_t role);
/* Of a number or a bool; of a member, its value; of a row, its id. */
int64_t item_int(const Value *item);
int64_t role_int(const EngineData *data, size_t row, size_t role, int64_t otherwise);
/* The items of a role that takes many. */
Values role_items(const EngineData *data, size_t row, size_t role);
/* Members as the bits of a set. */
uint32_t set_of(Values items);
/* Whether it runs in the game: it has parameters besides the row, or rolls. */
bool role_is_formula(const Fn *role);
/* The enum whose members a role gives, or NULL. */
const Enum *role_enum(const EngineData *data, size_t role);
/* The formula column that a role names, or NULL. */
const Field *role_column(const EngineData *data, size_t role);

/* `number / divisor` in lowest terms; 0/0 when it is absent or its terms need over 16 bits. */
rulec_ratio ratio_of(const Value *number, int64_t divisor);
/* The chance of a row of either crit engine. */
rulec_ratio crit_chance(const EngineData *data, size_t row);

/* FNV-1a. Saves hold the result, so it must not follow the tool's own hash, which may change. */
#define LASTING_HASH_START 2166136261U
uint32_t lasting_hash(uint32_t hash, Str bytes);

/* The first sound binding to this engine, or NULL. */
const EngineData *engine_find(const Program *program, EngineKind kind);

#endif
