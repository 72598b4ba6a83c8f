/* The tables in JSON, YAML and XML files: places that hold the same kind of rows become one. */
#include "compiler/infer/places.h"
#include "validators/base/messages/infer.h"
#include "validators/base/path.h"
#include "validators/read/format.h"

typedef struct Grouper {
    Surveyor *surveyor;
    Arena *arena;
    SurveyedFiles files;
} Grouper;

static bool is_below(Str folder, Str path, bool directly) {
    Str own = path_folder(path);
    return str_equal(own, folder) ||
           (!directly &&
            (!folder.len || (str_starts_with(own, folder) && own.ptr[folder.len] == '/')));
}

static Str pattern_in(Arena *arena, Str folder, const char *stem, Str extension) {
    return str_of(path_join(arena, as_pattern(arena, folder),
                            str_of(format(arena, "%s%s", stem, as_pattern(arena, extension).ptr))));
}

/* A field in which the rows repeat their keys, else a name that none of them uses. */
static Str key_field_for(Arena *arena, const RowsPlace *place) {
    const Value *first = place->rows.items;
    const Value *pairs = place->object->as.items + 2 * (place->object->len - place->rows.count);
    for (size_t i = 0; first->kind == VALUE_OBJECT && i < first->len; i++) {
        size_t repeats = 0;
        for (; repeats < place->rows.count; repeats++) {
            const Value *own =
                value_member(&pairs[2 * repeats + 1], value_text(&first->as.items[2 * i]));
            if (!own || (own->kind != VALUE_TEXT && own->kind != VALUE_NUMERAL) ||
                !str_equal(value_text(own), value_text(&pairs[2 * repeats])))
                break;
        }
        if (repeats == place->rows.count)
            return value_text(&first->as.items[2 * i]);
    }
    return unused_field(arena, place->rows, "id");
}

/* Reads the rows as `check` will. `by_folder` says which part of a path fills the path's field. */
static Values read_places(const Grouper *grouper, Draft *draft, RowsPlaces places, bool by_folder) {
    const RowsPlace *first = *places.items;
    bool is_plain = first->kind == ROWS_PLAIN || first->kind == ROWS_KEYED_PLAIN;
    draft->from.keyed = first->kind == ROWS_KEYED || first->kind == ROWS_KEYED_PLAIN;
    draft->key_field = draft->from.keyed ? key_field_for(grouper->arena, first)
                       : is_plain        ? STR("value")
                                         : STR("");
    ReadRequest request = {.from = draft->from,
                           .key_field = draft->key_field,
                           .plain_takes_object = is_plain,
                           .plain_field = !is_plain             ? STR("")
                                          : draft->language.len ? STR("text")
                                                                : STR("value")};
    Values rows = {0};
    EACH (place, places) {
        SurveyedFile *file = (*place)->file;
        PathField field = {draft->path_field,
                           by_folder ? path_name(path_folder(file->path)) : file_stem(file)};
        request.filled = (PathFields){&field, field.name.len > 0, 0};
        request.from.under = (*place)->under;
        Rows read = document_rows(&file->document, &request);
        for (size_t i = 0; i < read.count; i++)
            if (read.items[i].kind == VALUE_OBJECT)
                PUSH(grouper->arena, rows, read.items[i]);
    }
    return rows;
}

static Values shape_places(const Grouper *grouper, Draft *draft, RowsPlaces places,
                           bool by_folder) {
    Worker *worker = grouper->surveyor->worker;
    Values rows = read_places(grouper, draft, places, by_folder);
    shape_table(worker, grouper->arena, draft, rows, places.items[0]->file->format == FORMAT_XML);
    pick_key(worker, grouper->arena, draft);
    return rows;
}

static void take(const Grouper *grouper, const Draft *draft, RowsPlaces places) {
    EACH (place, places)
        (*place)->is_taken = true;
    add_draft(grouper->surveyor, draft);
}

/* Files that are a row each. Rows that have no key of their own get their file's name. */
static bool try_rows(const Grouper *grouper, Draft draft, SurveyedFiles files, const char *wildcard,
                     bool by_folder) {
    Arena *arena = grouper->arena;
    RowsPlaces places = {0};
    Values rows = {0};
    EACH (file, files) {
        RowsPlace *place = (*file)->is_taken ? NULL : whole_file_place(arena, *file);
        if (!place && ((*file)->is_taken || !(*file)->document.broken))
            return false;
        if (!place)
            continue;
        PUSH(arena, places, place);
        PUSH(arena, rows, *place->rows.items);
        if (!str_equal(place->under, places.items[0]->under))
            return false;
    }
    if (!places.count || !look_alike(rows))
        return false;
    draft.from.under = places.items[0]->under;
    rows = shape_places(grouper, &draft, places, by_folder);
    if (draft.key.count != 1 && !draft.remark && wildcard) {
        draft.path_field = unused_field(arena, rows, "id");
        draft.path = str_of(format(arena, "%.*s{%s}%s", (int)(wildcard - draft.path.ptr),
                                   draft.path.ptr, draft.path_field.ptr, wildcard + 1));
        shape_places(grouper, &draft, places, by_folder);
    }
    EACH (file, files)
        (*file)->is_taken = true;
    take(grouper, &draft, places);
    return true;
}

static SurveyedFiles files_below(const Grouper *grouper, size_t first, Str folder, bool directly) {
    Str extension = grouper->files.items[first]->extension;
    SurveyedFiles files = {0};
    while (first && is_below(folder, grouper->files.items[first - 1]->path, directly))
        first--;
    for (; first < grouper->files.count &&
           is_below(folder, grouper->files.items[first]->path, directly);
         first++)
        if (str_equal(grouper->files.items[first]->extension, extension))
            PUSH(grouper->arena, files, grouper->files.items[first]);
    return files;
}

/* Whether each file has nearly all the first one's fields, as rows of one kind do that were sorted
   into folders. */
static bool are_one_kind(Arena *arena, SurveyedFiles files) {
    const RowsPlace *first = whole_file_place(arena, *files.items);
    for (size_t i = 1; first && i < files.count; i++) {
        const RowsPlace *other = whole_file_place(arena, files.items[i]);
        size_t shared = 0;
        for (size_t j = 0; other && j < other->rows.items->len; j++)
            shared += value_member(first->rows.items,
                                   value_text(&other->rows.items->as.items[2 * j])) != NULL;
        if (!other || 3 * shared < 2 * (size_t)MAX(first->rows.items->len, other->rows.items->len))
            return false;
    }
    return first;
}

/* From the outermost folder in, each tried once for each extension. */
static void try_folders(const Grouper *grouper, size_t index, Map *tried) {
    Arena *arena = grouper->arena;
    const SurveyedFile *file = grouper->files.items[index];
    Str own = path_folder(file->path);
    for (size_t end = 0; end <= own.len && !file->is_taken; end++) {
        Str folder = str_slice(own, 0, end);
        if (end < own.len && own.ptr[end] != '/')
            continue;
        Draft draft = file_draft(arena, file);
        draft.name = folder.len ? path_name(folder) : STR("rows");
        draft.path = pattern_in(arena, folder, "**/*", file->extension);
        void **slot = map_slot(arena, tried, draft.path);
        if (*slot)
            continue;
        *slot = arena;
        SurveyedFiles all = files_below(grouper, index, folder, false);
        bool is_deep = all.count && !is_below(folder, all.items[all.count - 1]->path, true);
        if (is_deep && folder.len && are_one_kind(arena, all) &&
            try_rows(grouper, draft, all, NULL, false))
            return;
        draft.path = pattern_in(arena, folder, "*", file->extension);
        if (end == own.len)
            try_rows(grouper, draft, files_below(grouper, index, folder, true),
                     strrchr(draft.path.ptr, '*'), false);
    }
}

static void find_files_of_one_row(const Grouper *grouper) {
    Families families = find_families(grouper->arena, grouper->files);
    Map tried = {0};
    EACH (family, families) {
        Draft draft = family_draft(grouper->arena, families, *family, "*");
        if (are_one_kind(grouper->arena, **family) || (*family)->count > 2)
            try_rows(grouper, draft, **family,
                     path_folder(draft.path).ptr + path_folder(draft.path).len - 1, true);
    }
    for (size_t i = 0; i < grouper->files.count; i++)
        try_folders(grouper, i, &tried);
}

/* "en.yml" and "fr.yml" side by side, their texts at the top or under their own names. */
static void try_languages(const Grouper *grouper, RowsPlaces all, size_t first) {
    Arena *arena = grouper->arena;
    const SurveyedFile *file = all.items[first]->file;
    Str folder = path_folder(file->path);
    bool is_wrapped = all.items[first]->under.len;
    Draft draft = file_draft(arena, file);
    RowsPlaces places = {0};
    for (size_t i = first; i < all.count && is_below(folder, all.items[i]->file->path, true); i++) {
        RowsPlace *place = all.items[i];
        Str stem = file_stem(place->file);
        if (!str_equal(place->file->extension, file->extension))
            continue;
        if (place->kind != ROWS_KEYED_PLAIN || !is_language_code(stem) ||
            !str_equal(place->under, is_wrapped ? stem : STR("")))
            return;
        PUSH(arena, places, place);
        if (!draft.language.len || str_is(stem, "en-US") ||
            (str_starts_with(stem, STR("en")) && !str_starts_with(draft.language, STR("en"))))
            draft.language = stem;
    }
    if (places.count < 2 ||
        places.count != files_below(grouper, file->tree_index, folder, true).count)
        return;
    draft.name = STR("texts");
    draft.path_field = STR("lang");
    draft.path = pattern_in(arena, folder, "{lang}", file->extension);
    draft.from.under = is_wrapped ? STR("{lang}") : STR("");
    shape_places(grouper, &draft, places, false);
    take(grouper, &draft, places);
}

static Str last_step(Str under) {
    const char *dot = strrchr(under.ptr, '.');
    return dot ? str_of(dot + 1) : under;
}

/* "items.item" is the table items. */
static Str name_for(const RowsPlace *place) {
    Str under = str_of(place->under.ptr), last = last_step(under);
    Str outer = str_slice(under, 0, under.len - last.len - (under.len > last.len));
    for (size_t i = outer.len; i; i--)
        if (outer.ptr[i - 1] == '.')
            return str_starts_with(str_slice(outer, i, outer.len), str_slice(last, 0, last.len - 1))
                       ? str_slice(outer, i, outer.len)
                       : last;
    return str_starts_with(outer, str_slice(last, 0, last.len - 1)) && outer.len ? outer : last;
}

/* Whether a pattern would find these keys in no file but the places'. */
static bool are_only_holders(const Grouper *grouper, RowsPlaces places, SurveyedFiles matched) {
    size_t holders = 0, before = grouper->surveyor->worker->findings.count;
    EACH (file, matched) {
        const Value *trees = document_trees(&(*file)->document),
                    *value = trees->len ? trees->as.items : NULL;
        for (Str rest = places.items[0]->under; value && rest.len;) {
            Str step = {rest.ptr, strcspn(rest.ptr, ".")};
            value = value->kind == VALUE_LIST ? value : value_member(value, step);
            rest = str_slice(rest, MIN(step.len + 1, rest.len), rest.len);
        }
        holders += value || (*file)->document.broken || trees->len > 1;
    }
    grouper->surveyor->worker->findings.count = before;
    return holders == places.count;
}

/* The same keys in several files are one table, unless its rows then lose their key, as they do
   where a mod repeats the base's. A folder of rulesets gets a pattern even for one, so that an
   overlay's files may have any name. */
static bool try_together(const Grouper *grouper, RowsPlaces places) {
    Arena *arena = grouper->arena;
    const RowsPlace *first = *places.items;
    Str folder = path_folder(first->file->path);
    Values samples = {0};
    bool is_deep = false;
    EACH (place, places) {
        while (!is_below(folder, (*place)->file->path, false))
            folder = path_folder(folder);
        PUSH(arena, samples, *(*place)->rows.items);
    }
    EACH (place, places)
        is_deep |= !is_below(folder, (*place)->file->path, true);
    bool is_ruleset = first->file->format == FORMAT_YAML && first->file->is_guessed;
    if (places.count == 1 ? !is_ruleset
                          : !look_alike(samples) ||
                                (first->file->format == FORMAT_JSON &&
                                 is_one_of(first->under, "data rows items records results values")))
        return false;
    SurveyedFiles matched = files_below(grouper, first->file->tree_index, folder, !is_deep);
    if (matched.count < 2 || !are_only_holders(grouper, places, matched))
        return false;
    Draft draft = file_draft(arena, first->file), alone = draft;
    draft.name = name_for(first);
    draft.path = pattern_in(arena, folder, is_deep ? "**/*" : "*", first->file->extension);
    draft.from.under = first->under;
    shape_places(grouper, &draft, places, false);
    if (places.count > 1 && draft.key.count != 1 && first->file->format != FORMAT_XML) {
        shape_places(grouper, &alone, (RowsPlaces){places.items, 1, 1}, false);
        if (alone.key.count == 1)
            return false;
    }
    take(grouper, &draft, places);
    return true;
}

/* The values of a field that sorts a list's rows into kinds that have little else in common; or
   none. */
static Words kinds_by(Arena *arena, Values rows, Str field) {
    enum { MOST_KINDS = 64 };
    Words kinds = {0};
    Values firsts = {0};
    EACH (row, rows) {
        const Value *kind = value_member(row, field);
        if (!kind || kind->kind != VALUE_TEXT || !is_spellable(value_text(kind)) ||
            kinds.all.count > MOST_KINDS)
            return (Words){0};
        if (words_add(arena, &kinds, (Word){.text = value_text(kind)}) == firsts.count)
            PUSH(arena, firsts, *row);
    }
    size_t alike = 0;
    for (size_t i = 1; i < firsts.count; i++) {
        const Value *a = &firsts.items[i - 1], *b = &firsts.items[i];
        size_t shared = 0;
        for (size_t j = 0; j < a->len; j++)
            shared += value_member(b, value_text(&a->as.items[2 * j])) != NULL;
        alike += shared > 3 || MIN(a->len, b->len) < shared + 2;
    }
    return firsts.count > 1 && 2 * firsts.count <= rows.count && 2 * alike < firsts.count - 1
               ? kinds
               : (Words){0};
}

static bool try_kinds(const Grouper *grouper, RowsPlace *place) {
    Words kinds = place->kind == ROWS_LISTED && place->file->format != FORMAT_XML
                      ? kinds_by(grouper->arena, place->rows, STR("type"))
                      : (Words){0};
    EACH (kind, kinds.all) {
        Draft draft = file_draft(grouper->arena, place->file);
        draft.name = kind->text;
        draft.from.under = place->under;
        PUSH(grouper->arena, draft.from.filters,
             (RowFilter){value_of_text(STR("type"), (Span){0}),
                         value_of_text(kind->text, (Span){0}), false});
        shape_places(grouper, &draft, (RowsPlaces){&place, 1, 1}, false);
        take(grouper, &draft, (RowsPlaces){&place, 1, 1});
    }
    return kinds.total;
}

static void add_alone(const Grouper *grouper, RowsPlace *place) {
    if (try_kinds(grouper, place))
        return;
    Draft draft = file_draft(grouper->arena, place->file);
    draft.name = place->has_company ? name_for(place) : draft.name;
    draft.from.under = place->under;
    shape_places(grouper, &draft, (RowsPlaces){&place, 1, 1}, false);
    const Member *key = place->kind == ROWS_PLAIN && draft.key.count ? *draft.key.items : NULL;
    if (key && !key->all_different)
        leave_file_out(grouper->surveyor, place->file->path, WORDS(draft_values_repeat));
    else
        take(grouper, &draft, (RowsPlaces){&place, 1, 1});
}

static void group_places(const Grouper *grouper, RowsPlaces places) {
    Arena *arena = grouper->arena;
    Map by_keys = {0};
    RowsPlaces **groups = NEW_ARRAY(arena, RowsPlaces *, places.count);
    for (size_t i = 0; i < places.count; i++) {
        RowsPlace *place = places.items[i];
        if (!place->is_taken && is_language_code(file_stem(place->file)))
            try_languages(grouper, places, i);
        if (place->is_taken || place->kind != ROWS_LISTED || !place->under.len ||
            !place->rows.count)
            continue;
        void **slot = map_slot(
            arena, &by_keys,
            str_of(format(arena, "%s/%.*s", place->file->extension.ptr, STR_ARG(place->under))));
        groups[i] = *slot = *slot ? *slot : NEW(arena, RowsPlaces);
        PUSH(arena, *groups[i], place);
    }
    for (size_t i = 0; i < places.count; i++) {
        RowsPlace **place = &places.items[i];
        bool opens_group = groups[i] && groups[i]->items[0] == *place && groups[i]->count > 1;
        if ((*place)->is_taken || (opens_group && try_together(grouper, *groups[i])))
            continue;
        if (!groups[i] || !try_together(grouper, (RowsPlaces){place, 1, 1}))
            add_alone(grouper, *place);
    }
}

void find_tree_tables(Surveyor *surveyor) {
    Grouper grouper = {surveyor, surveyor->arena, {0}};
    EACH (file, surveyor->files) {
        if (format_has_columns((*file)->format))
            continue;
        /* XML is shaped in place as it is read, and may be read twice. */
        (*file)->document = document_open(surveyor->worker, (*file)->source, (*file)->format,
                                          (*file)->format == FORMAT_XML);
        (*file)->tree_index = grouper.files.count;
        PUSH(grouper.arena, grouper.files, *file);
    }
    find_files_of_one_row(&grouper);
    RowsPlaces places = {0};
    EACH (file, grouper.files)
        if (!(*file)->is_taken)
            add_places(surveyor, *file, &places);
    group_places(&grouper, places);
}
