/* Runs every registered test, or those of the suite named as the argument. */
#include <CUnit/Basic.h>
#include <stdbool.h>
#include <string.h>

#include "tests/unit/unit.h"

static UnitTest *first, **last = &first;

void unit_register(UnitTest *test) {
    *last = test;
    last = &test->next;
}

static bool add_test(const UnitTest *test) {
    CU_pSuite suite = CU_get_suite(test->suite);
    if (!suite)
        suite = CU_add_suite(test->suite, NULL, NULL);
    return suite && CU_add_test(suite, test->name, test->run);
}

int main(int argc, char **argv) {
    if (CU_initialize_registry() != CUE_SUCCESS)
        return 2;
    for (const UnitTest *test = first; test; test = test->next)
        if ((argc < 2 || strcmp(argv[1], test->suite) == 0) && !add_test(test))
            return 2;
    CU_basic_run_tests();
    /* CU_get_error() reports trouble in the framework, not failed tests. */
    bool passed = CU_get_number_of_tests_run() > 0 && CU_get_number_of_failure_records() == 0 &&
                  CU_get_number_of_suites_failed() == 0;
    CU_cleanup_registry();
    return passed ? 0 : 1;
}
