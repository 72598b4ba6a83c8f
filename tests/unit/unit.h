/* Declares a CUnit test that registers itself: TEST(suite, name) { CU_ASSERT(...); } */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <CUnit/CUnit.h>

typedef struct UnitTest {
    const char *suite, *name;
    void (*run)(void);
    struct UnitTest *next;
} UnitTest;

void unit_register(UnitTest *test);

#define TEST(suite, name)                                                                          \
    static void suite##_##name##_test(void);                                                       \
    __attribute__((constructor)) static void suite##_##name##_register(void) {                     \
        static UnitTest test = {#suite, #name, suite##_##name##_test, 0};                          \
        unit_register(&test);                                                                      \
    }                                                                                              \
    static void suite##_##name##_test(void)

#endif
