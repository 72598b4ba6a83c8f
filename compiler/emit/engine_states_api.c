/* The public functions of a table of states, for each of the two ways to hold them. */
#include <inttypes.h>

#include "compiler/emit/engine_states.h"

enum { FOR_PLACES = 1, FOR_LIST = 2, FOR_BOTH = 3 };
enum { TAKES_ALL = INPUT_OF_STEP | INPUT_OF_DEFAULT | INPUT_OF_MODIFIER };

/* When a list has the function. A table with places has each one that it ever had. */
typedef enum Need { ALWAYS, IF_ROLE, IF_PHASES, IF_REAL_TIME, IF_QUANTITIES, IF_NAMED } Need;

typedef struct StatesFunction {
    unsigned forms;
    const char *word, *result, *parameters;
    unsigned inputs; /* the INPUT_OF_ bits of those that follow its own parameters */
    Need need;
    size_t role; /* or, with IF_NAMED, the quantity */
    const char *comment;
    const char *body; /* after `given` is filled; `%s` stands for what `part` gives */
    const char *(*part)(const StatesWriter *writer, const struct StatesFunction *function);
} StatesFunction;

static const char *indented(const StatesWriter *writer, const char *statements) {
    Buf out = {0};
    add_indented(&out, statements);
    return buf_finish(&out, writer->arena).ptr;
}

static const char *settle_places(const StatesWriter *writer, const StatesFunction *function) {
    (void)function;
    for (size_t row = 0; row < writer->states->count; row++)
        if (writer->states->rules[row].traits & RULEC_HAS_LINK(RULEC_LINK_FOLLOWER))
            return "    rulec_states_settle_places(view);\n";
    return "";
}

static const char *round_of_places(const StatesWriter *writer, const StatesFunction *function) {
    Buf out = {0};
    for (size_t row = 0; row < writer->states->count; row++)
        if (writer->states->rules[row].traits & RULEC_COUNTS_ROUNDS)
            buf_printf(&out, "    rulec_states_count_round(&states->of[%zu]);\n", row);
    add_indented(&out, steps_text(writer));
    buf_printf(&out, "%s    return true;\n", settle_places(writer, function));
    return buf_finish(&out, writer->arena).ptr;
}

static const char *set_text(const StatesWriter *writer, size_t row, size_t role) {
    Values members = role_items(writer->states->data, row, role);
    return members.count ? engine_set(writer->engine, members) : NULL;
}

static const char *eased(const StatesWriter *writer, const StatesFunction *function) {
    const char **bodies = NEW_ARRAY(writer->arena, const char *, writer->states->count);
    for (size_t row = 0; row < writer->states->count; row++)
        if (set_text(writer, row, STATE_EASED_BY))
            bodies[row] =
                format(writer->arena,
                       "if (circumstances & (%s))\n    rulec_states_take(view, %s, stacks);\n",
                       set_text(writer, row, STATE_EASED_BY), terms_for(writer, row).at);
    return format(writer->arena, "%s%s", indented(writer, code_for_held(writer, bodies, NULL)),
                  writer->states->capacity ? "    rulec_states_settle_list(view);\n"
                                           : settle_places(writer, function));
}

static const char *tested(const StatesWriter *writer, const StatesFunction *function) {
    const char **bodies = NEW_ARRAY(writer->arena, const char *, writer->states->count);
    (void)function;
    for (size_t row = 0; row < writer->states->count; row++)
        if (set_text(writer, row, STATE_TESTS))
            bodies[row] =
                format(writer->arena, "tests = %s;\n", set_text(writer, row, STATE_TESTS));
    return indented(writer, code_by_state(writer, "id", bodies));
}

static const char *limited(const StatesWriter *writer, const StatesFunction *function) {
    const char **bodies = NEW_ARRAY(writer->arena, const char *, writer->states->count);
    (void)function;
    for (size_t row = 0; row < writer->states->count; row++) {
        const char *always = set_text(writer, row, STATE_LIMITS);
        const char *down = set_text(writer, row, STATE_DOWN_LIMITS);
        bodies[row] = format(
            writer->arena, "%s%s", always ? format(writer->arena, "limits |= %s;\n", always) : "",
            down ? format(writer->arena, "if (health <= 0)\n    limits |= %s;\n", down) : "");
    }
    return indented(writer, code_for_held(writer, bodies, NULL));
}

static const char *quantity(const StatesWriter *writer, const StatesFunction *function) {
    return format(writer->arena, "%" PRId64, writer->states->named_quantities[function->role]);
}

#define OPEN_PLACES(fallback)                                                                      \
    "    rulec_states view[1];\n    if (!states" fallback ";\n    @open(view, states, log);\n"
#define OPEN_LIST(fallback)                                                                        \
    "    rulec_states view[1];\n    if (!states || !holder" fallback ";\n"                         \
    "    @open(view, states, holder, given);\n"
#define BAD_ID " || id >= $count)\n        return 0"
#define IF_TESTED                                                                                  \
    "    uint32_t tests = 0;\n%s    if (skill >= RULEC_FLAGS_MAX || !(tests >> skill & 1))\n"      \
    "        return 0;\n"
#define CODES                                                                                      \
    "    rulec_saved saved;\n    saved.codes = @codes;\n"                                          \
    "    saved.code_count = sizeof @codes / sizeof *@codes;\n"
#define NAMED(word, number, comment)                                                               \
    {                                                                                              \
        FOR_BOTH, word, "int32_t", "const $held *states, uint32_t kinds", INPUT_OF_MODIFIER,       \
            IF_NAMED, number, comment, "    return @modify(states, %s, 0, kinds, given);\n",       \
            quantity                                                                               \
    }

// clang-format off
static const StatesFunction functions[] = {
    {FOR_PLACES, "stacks", "uint8_t", "const $held *states, $id id",
     .comment = "How many stacks of a state are held.",
     .body = "    return states && id < $count ? states->of[id].stacks : 0;\n"},
    {FOR_LIST, "stacks", "int32_t", "const $held *states, $id id",
     .comment = "How many stacks of a state are held, in all its applications.",
     .body = "    return states ? rulec_states_stacks(states->of, states->count, id) : 0;\n"},
    {FOR_PLACES, "add", "uint8_t", "$held *states, $id id,\n    int32_t stacks, rulec_log *log",
     .comment = "Gives the stacks gained. Here and below, `log` may be NULL.",
     .body = OPEN_PLACES(BAD_ID) "    return (uint8_t)rulec_states_change(view, id, stacks);\n"},
    {FOR_LIST, "apply", "int32_t",
     "$held *states, rulec_holder *holder, $id id,\n    int32_t stacks, int32_t duration, int32_t strength",
     INPUT_OF_DEFAULT,
     .comment = "Gives the change in stacks. A duration or a strength of 0 stands for the state's own.",
     .body = OPEN_LIST(BAD_ID) "    stacks = rulec_states_apply(view, id, stacks, duration, strength);\n"
             "    rulec_states_settle_list(view);\n    return stacks;\n"},
    {FOR_LIST, "add", "int32_t", "$held *states, rulec_holder *holder, $id id,\n    int32_t stacks",
     INPUT_OF_DEFAULT, .comment = "Applies a state with its own duration and strength.",
     .body = "    return $apply(states, holder, id, stacks, 0, 0#);\n"},
    {FOR_PLACES, "remove", "uint8_t", "$held *states, $id id,\n    int32_t stacks, rulec_log *log",
     .comment = "Gives the stacks lost. With the last one, the states that follow are gained.",
     .body = OPEN_PLACES(BAD_ID) "    stacks = rulec_states_take(view, id, stacks);\n"
             "%s    return (uint8_t)stacks;\n", .part = settle_places},
    {FOR_LIST, "remove", "int32_t", "$held *states, rulec_holder *holder, $id id,\n    int32_t stacks",
     INPUT_OF_DEFAULT,
     .comment = "Gives the stacks lost. With the last one, the states that follow are gained.",
     .body = OPEN_LIST(BAD_ID) "    stacks = rulec_states_remove(view, id, stacks);\n"
             "    rulec_states_settle_list(view);\n    return stacks;\n"},
    {FOR_PLACES, "recover", "uint8_t",
     "$held *states, $id id,\n    uint8_t skill, int32_t degrees, rulec_log *log",
     .comment = "After a passed test: removes 1 + `degrees` stacks if `skill` is among the state's tests.",
     .body = IF_TESTED "    return $remove(states, id, rulec_states_recovered(degrees), log);\n",
     .part = tested},
    {FOR_LIST, "recover", "int32_t",
     "$held *states, rulec_holder *holder, $id id,\n    uint8_t skill, int32_t degrees",
     INPUT_OF_DEFAULT, IF_ROLE, STATE_TESTS,
     "After a passed test: removes 1 + `degrees` stacks if `skill` is among the state's tests.",
     IF_TESTED "    return $remove(states, holder, id, rulec_states_recovered(degrees)#);\n", tested},
    {FOR_PLACES, "ease", "void",
     "$held *states, uint32_t circumstances,\n    int32_t stacks, rulec_log *log",
     .comment = "Removes `stacks` from each state that one of the circumstances eases.",
     .body = OPEN_PLACES(")\n        return") "    (void)circumstances, (void)stacks;\n%s", .part = eased},
    {FOR_LIST, "ease", "void",
     "$held *states, rulec_holder *holder,\n    uint32_t circumstances, int32_t stacks",
     INPUT_OF_DEFAULT, IF_ROLE, STATE_EASED_BY,
     "Removes `stacks` from each application that one of the circumstances eases.",
     OPEN_LIST(")\n        return") "    (void)circumstances, (void)stacks;\n%s", eased},
    {FOR_BOTH, "modify", "int32_t",
     "const $held *states, ^ quantity,\n    int32_t value, uint32_t kinds",
     INPUT_OF_MODIFIER, IF_QUANTITIES,
     .comment = "`value` after the modifiers of this quantity that apply to these kinds.",
     .body = "    return @modify(states, (unsigned)quantity, value, kinds, given);\n"},
    NAMED("penalty", 0, "What the holder adds to a test of these kinds."),
    NAMED("bonus", 1, "What an attack of these kinds on the holder adds to its test."),
    NAMED("edge", 2, "The second number that such an attack gains."),
    {FOR_BOTH, "limits", "uint32_t", "const $held *states, int32_t health", 0, IF_ROLE, STATE_LIMITS,
     "The limits of every state held, with their down_limits when `health` is 0 or less.",
     "    uint32_t limits = 0;\n    (void)health;\n    if (!states)\n        return 0;\n"
     "%s    return limits;\n", limited},
    {FOR_PLACES, "save", "size_t",
     "const rulec_rng *rng, const $held *states,\n    uint8_t *out, size_t room",
     .comment = "Gives the size written, or 0 without room for it. `rng` may be NULL.",
     .body = "    return rulec_states_save_places(out, room, rng, @codes, states ? states->of : NULL,\n"
             "        $count, $FINGERPRINT);\n"},
    {FOR_LIST, "save", "size_t",
     "const rulec_rng *rng, const $held *states,\n    uint8_t *out, size_t room",
     .comment = "Gives the size written, or 0 without room for it. `rng` may be NULL.",
     .body = "    return states ? rulec_states_save_list(out, room, rng, @codes, states->of, states->count) : 0;\n"},
    {FOR_PLACES, "load", "rulec_load_status",
     "rulec_rng *rng, $held *states,\n    const uint8_t *in, size_t size",
     .comment = "Changes nothing unless it gives RULEC_LOAD_OK. `rng` is NULL if it was on saving.",
     .body = CODES "    return rulec_states_load_places(&saved, in, size, rng, states ? states->of : NULL,\n"
             "        $count, $FINGERPRINT);\n"},
    {FOR_LIST, "load", "rulec_load_status",
     "rulec_rng *rng, $held *states,\n    const uint8_t *in, size_t size",
     .comment = "Changes nothing unless it gives RULEC_LOAD_OK. `rng` is NULL if it was on saving.",
     .body = "    rulec_states view[1];\n" CODES "    if (!states)\n        return RULEC_LOAD_OTHER_RULES;\n"
             "    @open(view, states, NULL, NULL);\n"
             "    return rulec_states_load_list(&saved, in, size, rng, view);\n"},
    {FOR_PLACES, "end_round", "bool", "rulec_rng *rng, $held *states,\n    rulec_round *round, rulec_log *log",
     TAKES_ALL, .comment = "Takes each step in turn; then the states that follow are gained. False on death.",
     .body = "    int32_t rolled = 0;\n" OPEN_PLACES(" || !round)\n        return true")
             "    (void)rng, (void)rolled;\n%s", .part = round_of_places},
    {FOR_LIST, "end_round", "bool", "$held *states, rulec_holder *holder", TAKES_ALL,
     .comment = "Ends a round for the states that have no other clock. False once the holder is dead.",
     .body = "    return @phase(states, holder, RULEC_ROUND_END, given);\n"},
    {FOR_LIST, "tick", "bool", "$held *states, rulec_holder *holder, ^ phase", TAKES_ALL, IF_PHASES,
     .comment = "Takes the steps of a phase, and counts it. False once the holder is dead.",
     .body = "    return (unsigned)phase < RULEC_ROUND_END ? @phase(states, holder, (unsigned)phase, given)\n"
             "                                             : !holder || !holder->dead;\n"},
    {FOR_LIST, "advance", "bool", "$held *states, rulec_holder *holder, int32_t milliseconds",
     TAKES_ALL, IF_REAL_TIME,
     .comment = "Lets real time pass; any slicing of it gives the same. False once the holder is dead.",
     .body = "    if (!states || !holder)\n        return true;\n"
             "    for (int32_t due; !holder->dead; milliseconds -= due) {\n"
             "        rulec_states view[1];\n"
             "        due = rulec_states_pass_quietly(states->of, states->count, milliseconds);\n"
             "        if (!due)\n            return true;\n"
             "        @open(view, states, holder, given);\n"
             "        rulec_states_reach(view, due);\n"
             "        @steps(view, states, RULEC_REAL_TIME, given);\n"
             "        rulec_states_settle_list(view);\n"
             "    }\n    return false;\n"},
};
// clang-format on

static bool is_there(const States *states, const StatesFunction *function) {
    const EngineData *data = states->data;
    if (!(function->forms & (states->capacity ? FOR_LIST : FOR_PLACES)))
        return false;
    switch (function->need) {
    case ALWAYS: return true;
    case IF_ROLE:
        return !states->capacity || data->fns[function->role] ||
               (function->role == STATE_LIMITS && data->fns[STATE_DOWN_LIMITS]);
    case IF_PHASES: return states->phases != NULL;
    case IF_REAL_TIME: return (states->uses & RULEC_USES_REAL_TIME) != 0;
    case IF_QUANTITIES: return states->quantities != NULL;
    case IF_NAMED:
        return !states->capacity ||
               data->fns[STATE_PENALTY + function->role * STATE_MODIFIER_ROLES];
    }
    return false;
}

Strs states_words(Arena *arena, const EngineData *data) {
    static const char *const others[] = {"held", "FINGERPRINT", "SAVE_SIZE"};
    Strs words = {0};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        PUSH(arena, words, str_of(others[i]));
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (is_there(data->states, &functions[i]))
            PUSH(arena, words, str_of(functions[i].word));
    return words;
}

/* A parameter's name for each input, unlike any other name in these functions. */
static const char **input_names(const StatesWriter *writer) {
    static const char *const own[] = {"rng",   "states", "round", "log",      "view",
                                      "given", "rolled", "kinds", "quantity", "value"};
    static const char *const of_lists[] = {
        "holder",       "id",      "stacks", "duration",      "strength",
        "skill",        "degrees", "tests",  "circumstances", "phase",
        "milliseconds", "due",     "at",     "count",         "held"};
    Emitter *emitter = writer->engine->emitter;
    const char **names = NEW_ARRAY(writer->arena, const char *, writer->states->inputs.count + 1);
    Map taken = {0};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        *map_slot(writer->arena, &taken, str_of(own[i])) = emitter;
    for (size_t i = 0; writer->states->capacity && i < COUNT_OF(of_lists); i++)
        *map_slot(writer->arena, &taken, str_of(of_lists[i])) = emitter;
    for (size_t i = 0; i < writer->states->inputs.count; i++) {
        Str wanted = writer->states->inputs.items[i].name;
        names[i] = c_local(emitter, wanted);
        for (int n = 2; map_get(&taken, str_of(names[i])); n++)
            names[i] =
                c_local(emitter, str_of(format(writer->arena, "%.*s%d", STR_ARG(wanted), n)));
        *map_slot(writer->arena, &taken, str_of(names[i])) = emitter;
    }
    return names;
}

/* With the first `mark` in the text, if there is one, replaced. */
static const char *filled(Arena *arena, const char *text, const char *mark, const char *filling) {
    const char *at = strstr(text, mark);
    return at ? format(arena, "%.*s%s%s", (int)(at - text), text, filling, at + strlen(mark))
              : text;
}

/* In a body, `#` passes the inputs on. In the parameters, `^` is the function's enum. */
static void write_function(const StatesWriter *writer, const StatesFunction *function,
                           const char *const *names) {
    const States *states = writer->states;
    Arena *arena = writer->arena;
    const char *parameters = function->parameters, *passed = "", *values = "";
    const Enum *enumeration = function->need == IF_PHASES ? states->phases : states->quantities;
    if (enumeration)
        parameters = filled(arena, parameters, "^",
                            c_type(writer->engine->emitter,
                                   &(Type){TYPE_ENUM, .enumeration = (Enum *)enumeration}));
    for (size_t i = 0; i < states->inputs.count; i++) {
        if (!(states->inputs.items[i].uses & function->inputs))
            continue;
        parameters = format(arena, "%s, int32_t %s", parameters, names[i]);
        passed = format(arena, "%s, %s", passed, names[i]);
        values = format(arena, "%s    given[%zu] = %s;\n", values, i, names[i]);
    }
    const char *body = filled(arena, function->body, "#", passed);
    if (function->inputs && !strchr(function->body, '#'))
        body = *values
                   ? format(arena, "    int32_t given[%zu];\n%s    (void)given;\n%s",
                            states->inputs.count, values, body)
                   : format(arena, "    const int32_t *given = NULL;\n    (void)given;\n%s", body);
    if (function->part)
        body = filled(arena, body, "%s", function->part(writer, function));
    engine_function(writer->engine, function->comment,
                    format(arena, "%s $%s(%s)", function->result, function->word, parameters),
                    body);
}

static void write_list_helpers(const StatesWriter *writer) {
    const States *states = writer->states;
    bool has_defaults = states->uses & RULEC_USES_DEFAULTS;
    if (has_defaults)
        write_defaults(writer);
    const char *steps = indented(writer, steps_text(writer));
    engine_write(
        writer->engine, &writer->engine->emitter->source,
        format(writer->arena,
               "\nRULEC_PART void @open(rulec_states *view, $held *states, rulec_holder *holder,\n"
               "    const int32_t *given) {\n"
               "    view->rules = @rules;\n"
               "    view->links = @links;\n"
               "    rulec_states_open_list(view, states->of, &states->count, %u, holder);\n"
               "    rulec_states_use_defaults(view, %s, given);\n"
               "}\n"
               "\nstatic bool @steps(rulec_states *view, $held *states, unsigned clock, "
               "const int32_t *given) {\n"
               "    rulec_holder *holder = view->holder;\n"
               "    int32_t rolled = 0;\n"
               "    (void)states, (void)clock, (void)given, (void)holder, (void)rolled;\n"
               "%s    return true;\n"
               "}\n"
               "\nstatic bool @phase($held *states, rulec_holder *holder, unsigned clock, "
               "const int32_t *given) {\n"
               "    rulec_states view[1];\n"
               "    if (!states || !holder || holder->dead)\n"
               "        return !holder || !holder->dead;\n"
               "    @open(view, states, holder, given);\n"
               "    rulec_states_count_phase(view, clock);\n"
               "    @steps(view, states, clock, given);\n"
               "    rulec_states_settle_list(view);\n"
               "    return !holder->dead;\n"
               "}\n",
               states->capacity, has_defaults ? "@defaults" : "NULL", steps));
}

void write_states_functions(const StatesWriter *writer) {
    const States *states = writer->states;
    bool modifies = false;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        modifies |= functions[i].inputs == INPUT_OF_MODIFIER && is_there(states, &functions[i]);
    if (modifies)
        write_modify(writer);
    if (states->capacity)
        write_list_helpers(writer);
    else
        engine_write(
            writer->engine, &writer->engine->emitter->source,
            "\nRULEC_STEP void @open(rulec_states *view, $held *states, rulec_log *log) {\n"
            "    view->rules = @rules;\n"
            "    view->links = @links;\n"
            "    rulec_states_open_places(view, states->of, log);\n"
            "}\n");
    const char **names = input_names(writer);
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (is_there(states, &functions[i]))
            write_function(writer, &functions[i], names);
}
