/* How text is spelt in C names. */
#include "compiler/emit/spelling.h"
#include "tests/unit/unit.h"
#include "validators/base/unicode.h"

TEST(spelling, constants) {
    static const char *const cases[][2] = {
        {"À Terre", "A_TERRE"},
        {"A\xCC\x80 Terre", "A_TERRE"},
        {"fire-bolt", "FIRE_BOLT"},
        {"__undef__", "UNDEF"},
        {"Cœur d’Ørn", "COEUR_D_ORN"},
        {"Straße", "STRASSE"},
        {"2h", "2H"},
        {"火球", "U706B_U7403"},
        {"が", "U304C"},
        {"Nidoran♀", "NIDORAN_U2640"},
        {"Strike+", "STRIKE_PLUS"},
        {"-1", "MINUS_1"},
        {"ring (-1)", "RING_MINUS_1"},
        {"route-1", "ROUTE_1"},
        {"?!", "U003F_U0021"},
        {"", "EMPTY"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CU_ASSERT_STRING_EQUAL(spelling(&arena, str_of(cases[i][0]), true), cases[i][1]);
    CU_ASSERT_STRING_EQUAL(spelling(&arena, STR("dégâtsMax"), false), "degatsMax");
    arena_free(&arena);
}

TEST(spelling, every_character_fits_its_limit) {
    size_t wrong = 0;
    for (int32_t point = 0; point < 0x20000; point++) {
        char bytes[4], out[64];
        Str text = utf8_encode(point, bytes);
        size_t len = spell(out, text, true);
        out[len] = '\0';
        wrong += !len || len + 1 > spelling_limit(text.len) - spelling_limit(0) ||
                 strspn(out, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != len;
    }
    CU_ASSERT_EQUAL(wrong, 0);
}

TEST(spelling, reserved_names) {
    static const char *const reserved[] = {"class",  "static_cast",     "SIZE_MAX",  "uint8_t",
                                           "size_t", "INT_LEAST16_MIN", "UINTMAX_C", "rulec_rng"};
    static const char *const free_names[] = {"cast", "INTERLUDE_HP_MAX", "int_table",
                                             "rulecraft_x"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        CU_ASSERT_PTR_NOT_NULL(name_reserver(reserved[i]));
    for (size_t i = 0; i < COUNT_OF(free_names); i++)
        CU_ASSERT_PTR_NULL(name_reserver(free_names[i]));
}
