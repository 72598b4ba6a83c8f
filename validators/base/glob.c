#include "validators/base/glob.h"

#include <errno.h>
#include <stdlib.h>

#include "validators/base/input.h"
#include "validators/base/messages/base.h"
#include "validators/base/unicode.h"

const PathField *path_field(PathFields filled, Str name) {
    EACH (field, filled)
        if (str_equal(field->name, name))
            return field;
    return NULL;
}

/* The field that the pattern names at `at`, or an empty text. */
static Str field_at(Str pattern, size_t at, const Map *fields) {
    Str rest = str_slice(pattern, at + 1, pattern.len);
    ptrdiff_t close = fields && pattern.ptr[at] == '{' ? str_find(rest, STR("}")) : -1;
    Str name = str_slice(rest, 0, close < 0 ? 0 : (size_t)close);
    return name.len && map_get(fields, name) ? name : STR("");
}

bool glob_has_wildcard(Str pattern, const Map *fields) {
    for (size_t i = 0; i < pattern.len; i++) {
        char c = pattern.ptr[i];
        if (c == '*' || c == '?' || c == '[' || field_at(pattern, i, fields).len)
            return true;
    }
    return false;
}

static int32_t next_plain(Str pattern, size_t *at) {
    *at += pattern.ptr[*at] == '\\' && *at + 1 < pattern.len;
    return utf8_next(pattern, at);
}

/* Moves past a class such as [:digit:], if one stands at *at. */
static bool in_class(Str pattern, size_t *at, int32_t point, bool *holds) {
    static const char *const classes[][2] = {
        {"[:digit:]", "09"},     {"[:lower:]", "az"},     {"[:upper:]", "AZ"},
        {"[:alpha:]", "azAZ"},   {"[:alnum:]", "azAZ09"}, {"[:xdigit:]", "afAF09"},
        {"[:space:]", "\t\r  "}, {"[:blank:]", "\t\t  "}, {"[:punct:]", "!/:@[`{~"},
        {"[:print:]", " ~"},     {"[:graph:]", "!~"}};
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (!str_starts_with(str_slice(pattern, *at, pattern.len), str_of(classes[i][0])))
            continue;
        for (const char *range = classes[i][1]; *range; range += 2)
            *holds |= point >= range[0] && point <= range[1];
        *at += strlen(classes[i][0]);
        return true;
    }
    return false;
}

/* Moves past one `?`, set or character of the pattern. */
static bool match_one(Str pattern, size_t *at, int32_t point) {
    if (pattern.ptr[*at] == '?') {
        ++*at;
        return true;
    }
    if (pattern.ptr[*at] == '[' && *at + 2 < pattern.len) {
        bool negated = pattern.ptr[*at + 1] == '!' || pattern.ptr[*at + 1] == '^', holds = false;
        size_t first = *at + 1 + negated, i = first;
        while (i < pattern.len && (i == first || pattern.ptr[i] != ']')) {
            if (in_class(pattern, &i, point, &holds))
                continue;
            int32_t low = next_plain(pattern, &i), high = low;
            if (i + 1 < pattern.len && pattern.ptr[i] == '-' && pattern.ptr[i + 1] != ']') {
                i++;
                high = next_plain(pattern, &i);
            }
            holds |= point >= low && point <= high;
        }
        if (i < pattern.len) {
            *at = i + 1;
            return holds != negated;
        }
    }
    return next_plain(pattern, at) == point;
}

/* Only the latest wildcard ever needs to take more, so the time is at worst the product of the two
   lengths. */
bool glob_fill(Arena *arena, Str pattern, Str name, const Map *fields, PathFields *filled) {
    PathFields own = {0};
    size_t at = 0, taken = 0, retry_at = SIZE_MAX, retry_taken = 0;
    bool is_field = false;
    while (at < pattern.len || taken < name.len) {
        Str field = at < pattern.len ? field_at(pattern, at, fields) : STR("");
        const PathField *known = field.len ? path_field(*filled, field) : NULL;
        if (known && str_starts_with(str_slice(name, taken, name.len), known->text)) {
            at += field.len + 2;
            taken += known->text.len;
        } else if (!known && at < pattern.len && (field.len || pattern.ptr[at] == '*')) {
            is_field = field.len;
            if (is_field)
                PUSH(arena, own, (PathField){field, str_slice(name, taken, taken)});
            retry_at = at += is_field ? field.len + 2 : 1;
            retry_taken = taken;
        } else if (known || at == pattern.len || taken == name.len ||
                   !match_one(pattern, &at, utf8_next(name, &taken))) {
            if (retry_at == SIZE_MAX || retry_taken == name.len)
                return false;
            size_t before = retry_taken;
            utf8_next(name, &retry_taken);
            if (is_field)
                own.items[own.count - 1].text.len += retry_taken - before;
            at = retry_at;
            taken = retry_taken;
        }
    }
    EACH (field, own)
        if (!str_equal(path_field(own, field->name)->text, field->text))
            return false;
    if (own.count) {
        EACH (field, *filled)
            PUSH(arena, own, *field);
        *filled = own;
    }
    return true;
}

bool glob_match(Str pattern, Str name) {
    return glob_fill(NULL, pattern, name, NULL, &(PathFields){0});
}

typedef struct Search {
    Worker *worker;
    const Map *fields;
    FoundFiles *found;
} Search;

/* The folders that `**` has gone down through, so that a link back to one ends there. */
typedef struct Descent {
    const struct Descent *outer;
    const char *real_path;
} Descent;

static void search_in(const Search *search, FoundFile at, Str pattern);

static Strs names_in(Worker *worker, const char *folder) {
    Strs names = {0};
    int error = input_list(worker, folder, &names);
    if (error)
        report_trouble(
            worker, SAY(cannot_list, *folder ? folder : ".", error_words(&worker->arena, error)));
    return names;
}

static void search_below(const Search *search, FoundFile at, Str pattern, const Descent *outer) {
    Worker *worker = search->worker;
    Descent here = {outer,
                    input_is_folder(worker, at.path.ptr) ? input_real(worker, at.path.ptr) : NULL};
    for (; outer && here.real_path; outer = outer->outer)
        if (strcmp(outer->real_path, here.real_path) == 0)
            return;
    if (!here.real_path)
        return;
    input_depends_on_folder(worker, at.path.len ? at.path.ptr : ".");
    search_in(search, at, pattern);
    Strs names = names_in(worker, at.path.ptr);
    EACH (name, names)
        search_below(search,
                     (FoundFile){str_of(path_join(&worker->arena, at.path, *name)), at.filled},
                     pattern, &here);
}

static void search_in(const Search *search, FoundFile at, Str pattern) {
    Worker *worker = search->worker;
    Arena *arena = &worker->arena;
    Str whole = pattern, part = path_take_part(&pattern);
    if (str_starts_with(part, STR("**"))) {
        while (str_is(part, "**") && str_starts_with(pattern, STR("**/")))
            path_take_part(&pattern);
        bool alone = str_is(part, "**") && pattern.len;
        search_below(search, at, alone ? pattern : str_slice(whole, 1, whole.len), NULL);
        return;
    }
    bool exists = input_has(worker, at.path.ptr, part);
    Strs names = {0};
    if (exists) {
        PUSH(arena, names, part);
    } else if (input_is_folder(worker, at.path.ptr)) {
        input_depends_on_folder(worker, at.path.len ? at.path.ptr : ".");
        if (glob_has_wildcard(part, search->fields) ||
            input_info(worker, path_join(arena, at.path, part), &(FileInfo){0}) == EACCES)
            names = names_in(worker, at.path.ptr);
    }
    bool takes_any_ending = str_ends_with(part, STR("*")) || str_ends_with(part, STR("}"));
    EACH (name, names) {
        FoundFile next = at;
        /* Spreadsheet programs keep a lock file named ~$NAME beside an open workbook. */
        if (!exists && (str_starts_with(*name, STR("~$")) ||
                        !glob_fill(arena, part, *name, search->fields, &next.filled)))
            continue;
        next.path = str_of(path_join(arena, at.path, *name));
        if (pattern.len)
            search_in(search, next, pattern);
        else if (exists || !takes_any_ending || !input_is_folder(worker, next.path.ptr))
            PUSH(arena, *search->found, next);
    }
}

void glob_find(Worker *worker, Str folder, Str pattern, const Map *fields, FoundFiles *found) {
    size_t root = path_root_length(pattern);
    folder = root ? str_slice(pattern, 0, root) : folder;
    pattern = str_slice(pattern, root, pattern.len);
    search_in(&(Search){worker, fields, found},
              (FoundFile){.path = str_of(str_copy(&worker->arena, folder))}, pattern);
}

Strs files_matching(Worker *worker, Str folder, Str pattern) {
    FoundFiles found = {0};
    glob_find(worker, folder, pattern, NULL, &found);
    found_files_sort(&found);
    Strs paths = {0};
    EACH (file, found)
        PUSH(&worker->arena, paths, file->path);
    return paths;
}

static int compare_found(const void *left, const void *right) {
    const FoundFile *a = left, *b = right;
    int order = str_compare(a->path, b->path);
    if (order || a->filled.count != b->filled.count)
        return order ? order : a->filled.count > b->filled.count ? -1 : 1;
    for (size_t i = 0; i < a->filled.count && !order; i++)
        order = str_compare(a->filled.items[i].text, b->filled.items[i].text);
    return order;
}

void found_files_sort(FoundFiles *found) {
    if (found->count)
        qsort(found->items, found->count, sizeof(FoundFile), compare_found);
    size_t kept = 0;
    EACH (file, *found)
        if (!kept || !str_equal(found->items[kept - 1].path, file->path))
            found->items[kept++] = *file;
    found->count = kept;
}
