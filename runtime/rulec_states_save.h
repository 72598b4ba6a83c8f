/* Saves of a combatant's states, in format 2: an entry for each state, which names it by its stable
   code. Where format 1 has its fingerprint, this has the size of an entry. */
#ifndef RULEC_STATES_SAVE_H
#define RULEC_STATES_SAVE_H

#include "rulec_save.h"
#include "rulec_states_core.h"

/* A table's codes begin with each state's own, in the order of the ids; former ones follow. */
typedef struct rulec_state_code {
    uint32_t code;
    uint16_t state;
} rulec_state_code;

/* A place is saved as its code, rounds and stacks. An application widens the stacks to two bytes,
   and adds its strength, time left, time to its beat, and whether it is spent. */
enum { RULEC_CODED_FORMAT = 2 };

typedef struct rulec_saved {
    const RULEC_ROM rulec_state_code *codes;
    unsigned code_count;
    const uint8_t *entries;
    size_t entry_size, count;
} rulec_saved;

RULEC_PART uint8_t *rulec_saved_put(uint8_t *out, uint32_t number, unsigned size) {
    for (; size; size--, number >>= 8)
        *out++ = (uint8_t)number;
    return out;
}

RULEC_PART uint32_t rulec_saved_get(const uint8_t *in, unsigned size) {
    uint32_t number = 0;
    while (size)
        number = number << 8 | in[--size];
    return number;
}

/* The bytes before the entries; four more follow them. */
RULEC_STEP size_t rulec_saved_head(const rulec_rng *rng) {
    return rng ? 21U : 5U;
}

/* The state of an entry, or UINT16_MAX for a code that no state has. */
RULEC_PART unsigned rulec_saved_state(const rulec_saved *saved, const uint8_t *entry) {
    uint32_t code = rulec_saved_get(entry, 4);
    for (unsigned i = 0; i < saved->code_count; i++)
        if (saved->codes[i].code == code)
            return saved->codes[i].state;
    return UINT16_MAX;
}

RULEC_STEP uint32_t rulec_saved_stacks(const rulec_saved *saved, const uint8_t *entry) {
    return rulec_saved_get(entry + 5, saved->entry_size == RULEC_SAVED_PLACE ? 1 : 2);
}

/* Finds the entries, and loads the generator, if the save is whole and all that it holds is still a
   state. A list may load what places saved, but not the reverse. */
RULEC_PART rulec_load_status rulec_saved_open(rulec_saved *saved, const uint8_t *in, size_t size,
                                              rulec_rng *rng, bool is_list, unsigned capacity) {
    rulec_rng spare;
    size_t head = rulec_saved_head(rng), held = 0;
    bool is_wide = is_list && in && size > 1 && in[1] == RULEC_SAVED_APPLICATION;
    saved->entry_size = is_wide ? RULEC_SAVED_APPLICATION : RULEC_SAVED_PLACE;
    saved->count = size < head + 4 ? 0 : (size - head - 4) / saved->entry_size;
    rulec_load_status status =
        rulec_load_format(RULEC_CODED_FORMAT, in, size, (uint32_t)saved->entry_size,
                          rng ? &spare : NULL, NULL, saved->count * saved->entry_size);
    if (status != RULEC_LOAD_OK)
        return status;
    saved->entries = in + head;
    for (size_t i = 0; i < saved->count; i++) {
        const uint8_t *entry = saved->entries + i * saved->entry_size;
        if (rulec_saved_stacks(saved, entry) &&
            (++held > capacity || rulec_saved_state(saved, entry) == UINT16_MAX))
            return RULEC_LOAD_OTHER_RULES;
    }
    for (unsigned i = 0; rng && i < 4; i++)
        ((volatile uint32_t *)rng->state)[i] = spare.state[i]; /* or it may become a memcpy */
    return RULEC_LOAD_OK;
}

#if RULEC_USES(PLACES)
/* Where only format 1 fits, as in a buffer sized by hand for it, that is what is written. */
RULEC_STATES_ENTRY size_t rulec_states_save_places(uint8_t *out, size_t room, const rulec_rng *rng,
                                                   const RULEC_ROM rulec_state_code *codes,
                                                   const rulec_state *places, unsigned count,
                                                   uint32_t fingerprint) {
    size_t head = rulec_saved_head(rng), size = (size_t)count * RULEC_SAVED_PLACE;
    if (!out || !places || room < head + size + 4)
        return rulec_save(out, room, fingerprint, rng, (const uint8_t *)places, (size_t)2 * count);
    uint8_t *next = out + head;
    for (unsigned id = 0; id < count; id++) {
        next = rulec_saved_put(next, codes[id].code, 4);
        *next++ = places[id].rounds;
        *next++ = places[id].stacks;
    }
    return rulec_save_format(RULEC_CODED_FORMAT, out, room, RULEC_SAVED_PLACE, rng, NULL, size);
}

RULEC_STATES_ENTRY rulec_load_status rulec_states_load_places(rulec_saved *saved, const uint8_t *in,
                                                              size_t size, rulec_rng *rng,
                                                              rulec_state *places, unsigned count,
                                                              uint32_t fingerprint) {
    if (!in || !size || in[0] == 1) {
        /* A program may pass its whole buffer, of which a save in format 1 fills the start. */
        if (size == rulec_saved_head(rng) + (size_t)count * RULEC_SAVED_PLACE + 4 &&
            rulec_load_format(1, in, size, 0, NULL, NULL, SIZE_MAX) == RULEC_LOAD_DAMAGED)
            size -= (size_t)count * (RULEC_SAVED_PLACE - 2);
        return rulec_load(in, size, fingerprint, rng, (uint8_t *)places, (size_t)2 * count);
    }
    if (!places)
        return RULEC_LOAD_OTHER_RULES;
    rulec_load_status status = rulec_saved_open(saved, in, size, rng, false, UINT16_MAX);
    for (unsigned id = 0; status == RULEC_LOAD_OK && id < count; id++) {
        unsigned stacks = 0, rounds = 0;
        for (size_t i = 0; i < saved->count; i++) {
            const uint8_t *entry = saved->entries + i * RULEC_SAVED_PLACE;
            if (entry[5] > stacks && rulec_saved_state(saved, entry) == id) {
                rounds = entry[4];
                stacks = entry[5];
            }
        }
        places[id].stacks = (uint8_t)stacks;
        places[id].rounds = (uint8_t)rounds;
    }
    return status;
}
#endif

#if RULEC_USES(LIST)
RULEC_STATES_ENTRY void rulec_states_tidy(rulec_application *list, uint8_t *count);

RULEC_STATES_ENTRY size_t rulec_states_save_list(uint8_t *out, size_t room, const rulec_rng *rng,
                                                 const RULEC_ROM rulec_state_code *codes,
                                                 const rulec_application *list, unsigned count) {
    size_t head = rulec_saved_head(rng), size = (size_t)count * RULEC_SAVED_APPLICATION;
    if (!out || room < head + size + 4)
        return 0;
    uint8_t *next = out + head;
    for (; count; count--, list++) {
        next = rulec_saved_put(next, codes[list->state].code, 4);
        *next++ = list->rounds;
        next = rulec_saved_put(next, (uint16_t)list->stacks, 2);
        next = rulec_saved_put(next, (uint16_t)list->strength, 2);
        next = rulec_saved_put(next, (uint32_t)list->left, 4);
        next = rulec_saved_put(next, (uint32_t)list->beat, 4);
        *next++ = list->flags & RULEC_IS_SPENT;
    }
    return rulec_save_format(RULEC_CODED_FORMAT, out, room, RULEC_SAVED_APPLICATION, rng, NULL,
                             size);
}

RULEC_PART int16_t rulec_saved_signed(uint32_t bits) {
    return (int16_t)((int32_t)(bits & 0x7FFFU) - (int32_t)(bits & 0x8000U));
}

/* The rule may have changed since the save, so the stacks, clock and beat follow it as it is. */
RULEC_STEP void rulec_saved_read(const rulec_saved *saved, const uint8_t *entry,
                                 const RULEC_ROM rulec_state_rule *rules, rulec_application *out) {
    uint32_t beat = 0;
    out->state = (uint16_t)rulec_saved_state(saved, entry);
    out->rounds = entry[4];
    out->stacks = rulec_saved_signed(rulec_saved_stacks(saved, entry));
    if (out->stacks > rules[out->state].max_stacks)
        out->stacks = rules[out->state].max_stacks;
    if (out->stacks < rules[out->state].min_stacks)
        out->stacks = rules[out->state].min_stacks;
    out->flags = rules[out->state].clock == RULEC_REAL_TIME ? RULEC_IS_REAL_TIME : 0;
    out->left = out->strength = 0;
    if (saved->entry_size == RULEC_SAVED_APPLICATION) {
        out->strength = rulec_saved_signed(rulec_saved_get(entry + 7, 2));
        out->left = (int32_t)(rulec_saved_get(entry + 9, 4) & INT32_MAX);
        beat = rulec_saved_get(entry + 13, 4);
        out->flags |= entry[17] & RULEC_IS_SPENT;
    }
    out->beat =
        beat - 1 < (uint32_t)rules[out->state].beat ? (int32_t)beat : rules[out->state].beat;
}

RULEC_STATES_ENTRY rulec_load_status rulec_states_load_list(rulec_saved *saved, const uint8_t *in,
                                                            size_t size, rulec_rng *rng,
                                                            const rulec_states *states) {
    rulec_load_status status = rulec_saved_open(saved, in, size, rng, true, states->capacity);
    if (status != RULEC_LOAD_OK)
        return status;
    *states->count = 0;
    for (size_t i = 0; i < saved->count; i++) {
        const uint8_t *entry = saved->entries + i * saved->entry_size;
        if (!rulec_saved_stacks(saved, entry))
            continue;
        rulec_application *next = &states->list[*states->count];
        rulec_saved_read(saved, entry, states->rules, next);
        /* Two states may have become one since. */
        if (states->rules[next->state].again == RULEC_AGAIN_BESIDE ||
            rulec_states_find(states, next->state) == RULEC_NOWHERE)
            ++*states->count;
    }
    rulec_states_tidy(states->list, states->count);
    return RULEC_LOAD_OK;
}
#endif

#endif
