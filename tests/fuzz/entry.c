/* libFuzzer's way in. One program holds every target; FUZZ_TARGET names the one to run. */
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    PROMISE(name);
    fuzz_run(name, (Str){(const char *)bytes, size});
    return 0;
}
