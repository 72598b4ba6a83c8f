/* Finds the line that names a grid's columns. */
#include "validators/base/map.h"
#include "validators/base/unicode.h"
#include "validators/read/grid.h"

void trim_cell(Str text, size_t *from, size_t *to) {
    static const Str spaces[] = {{" ", 1}, {"\t", 1}, {"\xC2\xA0", 2}};
    *from = 0;
    *to = text.len;
    for (size_t i = 0; i < COUNT_OF(spaces) && *from < *to;) {
        Str rest = str_slice(text, *from, *to);
        if ((uint8_t)(rest.ptr[0] - '!') < 94 && (uint8_t)(rest.ptr[rest.len - 1] - '!') < 94)
            return;
        bool before = str_starts_with(rest, spaces[i]);
        bool after = !before && str_ends_with(rest, spaces[i]);
        *from += before ? spaces[i].len : 0;
        *to -= after ? spaces[i].len : 0;
        i = before || after ? 0 : i + 1;
    }
}

size_t filled_cells(const Line *line) {
    size_t count = 0;
    for (size_t i = 0; i < line->count; i++)
        count += line->cells[i].kind != VALUE_ABSENT;
    return count;
}

size_t named_width(const Line *line) {
    size_t width = line->count;
    while (width && line->cells[width - 1].kind == VALUE_ABSENT)
        width--;
    return width;
}

/* "Max HP", "max_hp" and "maxHp" give the same. */
static Str loose_name(Arena *arena, Str name) {
    Str folded = text_fold(arena, name);
    char *kept = arena_alloc(arena, folded.len);
    size_t len = 0;
    for (size_t i = 0; i < folded.len; i++)
        if (!strchr(" \t\r\n_-", folded.ptr[i]))
            kept[len++] = folded.ptr[i];
    return (Str){kept, len};
}

/* "Crit %" and "crit" give the same. */
static Str bare_name(Arena *arena, Str name) {
    Str folded = text_fold(arena, name);
    Buf kept = {0};
    for (size_t at = 0; at < folded.len;) {
        size_t start = at;
        int32_t point = utf8_next(folded, &at);
        if (point != '_' && is_word_character(point))
            buf_add(&kept, str_slice(folded, start, at));
    }
    return buf_finish(&kept, arena);
}

static Str without_unit(Str name) {
    int last = name.len ? (unsigned char)name.ptr[name.len - 1] : 0;
    ptrdiff_t open = last == ')'   ? str_find(name, STR("("))
                     : last == ']' ? str_find(name, STR("["))
                                   : -1;
    return open < 0 ? name : str_slice(name, 0, (size_t)open);
}

typedef struct Names {
    Map exact, loose, bare;
    size_t longest;
    const Outline *outline; /* of the record that has them; may be NULL */
} Names;

static Names index_names(Arena *arena, Strs fields) {
    Names names = {0};
    EACH (field, fields) {
        *map_slot(arena, &names.exact, *field) = field;
        void **slot = map_slot(arena, &names.loose, loose_name(arena, *field));
        *slot = *slot ? *slot : field;
        Str bare = bare_name(arena, *field);
        slot = map_slot(arena, &names.bare, bare);
        *slot = *slot || !bare.len ? *slot : field;
        names.longest = MAX(names.longest, field->len);
    }
    return names;
}

static const Str *field_named(Arena *arena, const Names *names, Str text) {
    const Str *field = map_get(&names->exact, text);
    if (field || text.len > 4 * names->longest + 16)
        return field;
    return map_get(&names->loose, loose_name(arena, text));
}

static Naming name_cell(Arena *arena, const Names *names, const Value *cell) {
    if (cell->kind != VALUE_TEXT || !names->exact.count)
        return (Naming){0};
    Str text = value_text(cell);
    const Str *field = field_named(arena, names, text);
    ptrdiff_t dot = field ? -1 : str_find(text, STR("."));
    if (dot <= 0 || (size_t)dot + 1 == text.len)
        return (Naming){.field = field};
    field = field_named(arena, names, str_slice(text, 0, (size_t)dot));
    if (!field || outline_is_single(outline_of(names->outline, *field)))
        return (Naming){0};
    return (Naming){field, str_slice(text, (size_t)dot + 1, text.len)};
}

/* Gives a field that no column names yet to the one column that names it once punctuation, and
   perhaps its unit, are left out. */
static void name_roughly(Arena *arena, const Names *names, const Line *line, Strs fields,
                         Naming *namings, bool drop_unit) {
    size_t *claims = NEW_ARRAY(arena, size_t, fields.count);
    const Str **rough = NEW_ARRAY(arena, const Str *, line->count);
    for (size_t i = 0; i < line->count; i++) {
        const Value *cell = &line->cells[i];
        if (fields.count && !namings[i].field && cell->kind == VALUE_TEXT &&
            cell->len <= 4 * names->longest + 32)
            rough[i] =
                map_get(&names->bare, bare_name(arena, drop_unit ? without_unit(value_text(cell))
                                                                 : value_text(cell)));
        if (namings[i].field || rough[i])
            claims[(rough[i] ? rough[i] : namings[i].field) - fields.items]++;
    }
    for (size_t i = 0; i < line->count; i++)
        if (rough[i] && claims[rough[i] - fields.items] == 1)
            namings[i].field = rough[i];
}

/* Beside `en`, the column `_en` is another one. */
static void prefer_exact(Arena *arena, const Line *line, Strs fields, Naming *namings) {
    bool *has_exact = NEW_ARRAY(arena, bool, fields.count);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < line->count; i++) {
            const Str *field = namings[i].field;
            if (!field || namings[i].rest.len)
                continue;
            if (str_equal(value_text(&line->cells[i]), *field))
                has_exact[field - fields.items] = true;
            else if (pass && has_exact[field - fields.items])
                namings[i].field = NULL;
        }
    }
}

static Naming *name_line(Arena *arena, const Names *names, const Line *line, Strs fields) {
    Naming *namings = NEW_ARRAY(arena, Naming, line->count);
    for (size_t i = 0; i < line->count; i++)
        namings[i] = name_cell(arena, names, &line->cells[i]);
    prefer_exact(arena, line, fields, namings);
    name_roughly(arena, names, line, fields, namings, false);
    name_roughly(arena, names, line, fields, namings, true);
    return namings;
}

Naming *name_columns(Worker *worker, const Line *header, const ReadRequest *request) {
    Strs fields = request->fields, nested = request->nested;
    Arena *arena = &worker->scratch;
    Names names = index_names(arena, fields), paths = index_names(arena, nested);
    names.outline = request->outline;
    Naming *namings = name_line(arena, &names, header, fields);
    const Naming *inner = name_line(arena, &paths, header, nested);
    for (size_t i = 0; i < header->count; i++) {
        const Str *path = inner[i].rest.len ? NULL : inner[i].field;
        if (path && namings[i].rest.len && path->len > namings[i].field->len)
            namings[i].rest = str_slice(*path, namings[i].field->len + 1, path->len);
    }
    return namings;
}

static size_t count_matches(Arena *arena, const Names *names, const Line *line, Strs fields) {
    const Naming *namings = name_line(arena, names, line, fields);
    bool *seen = NEW_ARRAY(arena, bool, fields.count);
    size_t matches = 0;
    for (size_t i = 0; i < line->count; i++) {
        const Str *field = namings[i].field;
        if (field && !seen[field - fields.items]) {
            seen[field - fields.items] = true;
            matches++;
        }
    }
    return matches;
}

/* A title fills fewer cells than the typical line does, and a header no fewer. */
static size_t header_by_shape(Lines lines) {
    size_t widths[HEADER_SEARCH_LINES];
    for (size_t i = 0; i < lines.count; i++)
        widths[i] = filled_cells(&lines.items[i]);
    for (size_t i = 0; i < lines.count; i++) {
        /* A header may leave one column unnamed, as data frames do their first. */
        size_t wider = 0, slack = widths[i] > 2 ||
                                  (widths[i] == 2 && lines.items[i].cells[0].kind == VALUE_ABSENT);
        for (size_t later = i + 1; later < lines.count; later++)
            wider += widths[later] > widths[i] + slack;
        if (2 * wider < lines.count - i)
            return i;
    }
    return 0;
}

Header find_header(Worker *worker, Lines lines, Strs fields) {
    lines.count = MIN(lines.count, (size_t)HEADER_SEARCH_LINES);
    if (!fields.count)
        return (Header){.line = header_by_shape(lines)};
    ArenaMark mark = arena_mark(&worker->scratch);
    Names names = index_names(&worker->scratch, fields);
    Header best = {0};
    for (size_t i = 0; i < lines.count && best.matches < fields.count; i++) {
        size_t matches = count_matches(&worker->scratch, &names, &lines.items[i], fields);
        if (matches > best.matches)
            best = (Header){i, matches};
    }
    arena_rewind(&worker->scratch, mark);
    return best;
}
