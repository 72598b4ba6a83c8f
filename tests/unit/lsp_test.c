#include "compiler/lsp/uri.h"
#include "tests/unit/unit.h"

TEST(lsp, uris_and_paths_on_each_system) {
    static const struct {
        const char *uri, *path, *again;
        bool drives;
    } cases[] = {
        {"file:///a%20b/%c3%a9%25.json", "/a b/é%.json", "file:///a%20b/%C3%A9%25.json", false},
        {"file://localhost/a", "/a", "file:///a", false},
        {"file:/a", "/a", "file:///a", false},
        {"file:///c%3A/Games/a.rules", "C:/Games/a.rules", "file:///C:/Games/a.rules", true},
        {"file://server/share/a", "//server/share/a", "file://server/share/a", true},
        {"file://server/share/a", NULL, NULL, false},
        {"file:///a%00b", NULL, NULL, false},
        {"untitled:1", NULL, NULL, false},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = path_of_uri(&arena, cases[i].uri, cases[i].drives);
        CU_ASSERT_EQUAL(!path, !cases[i].path);
        if (path && cases[i].path) {
            CU_ASSERT_STRING_EQUAL(path, cases[i].path);
            CU_ASSERT_STRING_EQUAL(uri_of_path(&arena, path), cases[i].again);
        }
    }
    arena_free(&arena);
}
