/* Saves: a generator and a few bytes of the game's, in a form that every platform reads. */
#ifndef RULEC_SAVE_H
#define RULEC_SAVE_H

#include "rulec_rng.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The size of a save of `count` bytes and a generator. Without a generator it is 16 less. */
#define RULEC_SAVE_SIZE(count) ((count) + 25)

typedef enum rulec_load_status {
    RULEC_LOAD_OK,
    RULEC_LOAD_DAMAGED,       /* cut short, changed, or no save at all */
    RULEC_LOAD_OTHER_VERSION, /* whole, but in a format that this runtime does not know */
    RULEC_LOAD_OTHER_RULES    /* whole, but with another fingerprint or other contents */
} rulec_load_status;

/* Writes the state of `rng`, unless NULL, and the `count` bytes at `bytes`. `fingerprint` says what
   those bytes mean. Gives the size written, or 0 with nothing written when `room` is too small. */
size_t rulec_save(uint8_t *out, size_t room, uint32_t fingerprint, const rulec_rng *rng,
                  const uint8_t *bytes, size_t count);

/* Reads a save of exactly `size` bytes. `rng` must be NULL if it was on saving; its `roll` and
   `context` stay as they are. Nothing changes unless the result is RULEC_LOAD_OK. */
rulec_load_status rulec_load(const uint8_t *in, size_t size, uint32_t fingerprint, rulec_rng *rng,
                             uint8_t *bytes, size_t count);

/* For generated code: the same in another format. With NULL for `bytes`, they stay in the save,
   after the generator. */
size_t rulec_save_format(uint8_t format, uint8_t *out, size_t room, uint32_t fingerprint,
                         const rulec_rng *rng, const uint8_t *bytes, size_t count);
rulec_load_status rulec_load_format(uint8_t format, const uint8_t *in, size_t size,
                                    uint32_t fingerprint, rulec_rng *rng, uint8_t *bytes,
                                    size_t count);

#ifdef __cplusplus
}
#endif

#endif
