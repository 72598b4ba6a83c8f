/* Finds a spot's moves, by playing its round once for each combination of outcomes. */
#include "compiler/odds/play_run.h"

enum { STEPS_FOR_A_SPOT = 50, STEPS_FOR_A_MOVE = 8, DEPTH_OF_A_PLAY = 200 };

mpq_ptr fraction_new(Fractions *fractions) {
    mpq_ptr fraction = arena_alloc(&fractions->arena, sizeof(mpq_t));
    mpq_init(fraction);
    PUSH(&fractions->arena, fractions->all, fraction);
    return fraction;
}

void fractions_free(Fractions *fractions) {
    EACH (fraction, fractions->all)
        mpq_clear(*fraction);
    arena_free(&fractions->arena);
    *fractions = (Fractions){0};
}

void chain_free(Chain *chain) {
    EACH (distribution, chain->distributions)
        distribution_release(*distribution);
    fractions_free(&chain->store);
}

static bool is_given(const Question *question, unsigned id) {
    EACH (row, question->given)
        if (row->len == id)
            return true;
    return false;
}

static Spot *spot_of(Chain *chain, const Played *played, Buf *key) {
    Arena *arena = &chain->store.arena;
    size_t size = played->count * sizeof *played->list;
    key->len = 0;
    buf_add(key, (Str){(const char *)&played->health, sizeof played->health});
    buf_putc(key, (char)played->dead);
    buf_add(key, (Str){(const char *)played->list, size});
    Spot *spot = map_get(&chain->spots, buf_str(key));
    if (spot)
        return spot;
    if (!budget_spend(chain->budget, STEPS_FOR_A_SPOT + (double)size) ||
        !budget_holds(chain->budget, (double)++chain->spot_count, 1))
        return NULL;
    spot = NEW(arena, Spot);
    *spot = (Spot){played->health, played->dead, played->count,
                   .list = arena_copy(arena, played->list, size)};
    for (unsigned at = 0; at < played->count; at++) {
        if (is_given(&chain->question, played->list[at].state)) {
            spot->stacks += played->list[at].stacks;
            spot->holds_given = !played->dead;
        }
    }
    *map_slot(arena, &chain->spots, (Str){arena_copy(arena, key->data, key->len), key->len}) = spot;
    return spot;
}

/* `known` holds each move's chance, by all else in it. */
static mpq_ptr chance_of_move(Chain *chain, Spot *from, Move *move, Arena *scratch, Map *known) {
    Str key = {(const char *)move, offsetof(Move, chance)};
    mpq_ptr chance = map_get(known, key);
    if (chance)
        return chance;
    move->chance = fraction_new(&chain->store);
    PUSH(&chain->store.arena, from->moves, *move);
    *map_slot(scratch, known, (Str){arena_copy(scratch, key.ptr, key.len), key.len}) = move->chance;
    return move->chance;
}

static void add_chance(mpq_ptr total, Forks forks, mpq_ptr product) {
    mpq_set_ui(product, 1, 1);
    EACH (fork, forks) {
        mpz_mul(mpq_numref(product), mpq_numref(product),
                fork->outcomes->outcomes[fork->taken].weight);
        mpz_mul(mpq_denref(product), mpq_denref(product), fork->outcomes->total);
    }
    mpq_canonicalize(product);
    mpq_add(total, total, product);
}

/* Counts like an odometer. False after the last combination. */
static bool next_combination(Forks *forks) {
    for (; forks->count; forks->count--) {
        Fork *last = &forks->items[forks->count - 1];
        if (++last->taken < last->outcomes->count)
            return true;
    }
    return false;
}

static bool find_moves(Chain *chain, Spot *spot) {
    Forks forks = {0};
    Played played;
    Arena scratch = {0};
    Map known = {0};
    Buf key = {0};
    mpq_t product;
    mpq_init(product);
    bool sound;
    do {
        Move move;
        memset(&move, 0, sizeof move); /* its bytes are a key */
        sound = play_once(chain, spot, &forks, &played) &&
                budget_spend(chain->budget, STEPS_FOR_A_MOVE) &&
                (move.to = spot_of(chain, &played, &key)) != NULL;
        if (!sound)
            break;
        memcpy(move.totals, played.totals, sizeof move.totals);
        add_chance(chance_of_move(chain, spot, &move, &scratch, &known), forks, product);
    } while (next_combination(&forks));
    mpq_clear(product);
    buf_free(&key);
    arena_free(&scratch);
    return sound;
}

bool explore(Chain *chain, Spot *spot) {
    if (spot->is_explored || spot->dead)
        return true;
    spot->is_explored = true;
    /* A state's formula may itself ask for odds, even its own. */
    Eval *eval = chain->budget.eval;
    if (eval->odds_depth >= LIMIT_ODDS_DEPTH - DEPTH_OF_A_PLAY)
        return budget_refuse(chain->budget, SAY(play_too_deep));
    eval->odds_depth += DEPTH_OF_A_PLAY;
    bool sound = find_moves(chain, spot);
    eval->odds_depth -= DEPTH_OF_A_PLAY;
    return sound;
}

bool is_final(const Spot *spot, unsigned totals) {
    if (spot->dead)
        return true;
    EACH (move, spot->moves) {
        for (size_t i = 0; i < PLAY_TOTALS; i++)
            if ((totals >> i & 1) && move->totals[i])
                return false;
        if (move->to != spot)
            return false;
    }
    return true;
}

Value final_value(const Chain *chain, const Spot *spot, size_t field) {
    if (field == PLAY_DEAD)
        return value_bool(spot->dead, (Span){0});
    if (field == PLAY_HEALTH && chain->question.health == NOT_GIVEN)
        return (Value){.kind = VALUE_ABSENT};
    return value_number(field == PLAY_HEALTH ? spot->health : spot->stacks, 0, (Span){0});
}
