/* The targets for HTML, dice and saved games. */
#include "runtime/rulec_save.h"
#include "tests/fuzz/fuzz.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/notation/dice.h"
#include "validators/notation/html.h"

void fuzz_html(Worker *worker, Str input) {
    input.len = utf8_valid_length(input);
    const Source *source = sources_add_text(&worker->run->sources, "t.html", input);
    /* The input itself has no padding after it, so a read past its end is seen. */
    Value text = value_of_text(input, (Span){source->id, 0, (uint32_t)input.len});
    bool well_formed = html_check(worker, &text, &(Strs){0});
    PROMISE(well_formed == !worker->findings.count);
    Value plain = html_plain_text(&worker->arena, &text);
    promise_utf8(value_text(&plain));
    promise_span(worker, text_span(&plain, plain.len / 2, plain.len));
}

void fuzz_dice(Worker *worker, Str input) {
    rulec_dice dice = {0}, again = {0};
    if (dice_read(input, &dice))
        return;
    PROMISE(!dice_read(str_of(dice_text(&worker->arena, dice)), &again));
    PROMISE(dice.count == again.count && dice.faces == again.faces && dice.keep == again.keep &&
            dice.modifier == again.modifier);
}

enum { FINGERPRINT = 7 };

/* A save either loads, and is then the one way to write what it holds, or changes nothing. */
static bool load(Worker *worker, const uint8_t *save, size_t size, rulec_rng *rng) {
    size_t overhead = RULEC_SAVE_SIZE(0) - (rng ? 0 : 16),
           count = size > overhead ? size - overhead : 0;
    uint8_t *bytes = NEW_ARRAY(&worker->arena, uint8_t, count);
    if (rulec_load(save, size, FINGERPRINT, rng, bytes, count) != RULEC_LOAD_OK) {
        for (size_t i = 0; i < count; i++)
            PROMISE(!bytes[i]);
        return false;
    }
    uint8_t *again = arena_alloc(&worker->arena, size);
    PROMISE(rulec_save(again, size, FINGERPRINT, rng, bytes, count) == size);
    PROMISE(memcmp(again, save, size) == 0);
    return true;
}

void fuzz_save(Worker *worker, Str input) {
    const uint8_t *bytes = (const uint8_t *)input.ptr;
    rulec_rng rng;
    rulec_rng_seed(&rng, (uint32_t)str_hash(input));
    load(worker, bytes, input.len, NULL);
    load(worker, bytes, input.len, &rng);

    size_t size = RULEC_SAVE_SIZE(input.len);
    uint8_t *save = arena_alloc(&worker->arena, size);
    PROMISE(rulec_save(save, size, FINGERPRINT, &rng, bytes, input.len) == size);
    PROMISE(load(worker, save, size, &rng));
    save[str_hash(input) % size] ^= (uint8_t)(1 + input.len % 255);
    PROMISE(!load(worker, save, size, &rng));
}
