/* Finds the tables in a folder: a file of rows, a folder of one-row files, a sheet, or rows kept
   within a document. */
#include <fnmatch.h>
#include <strings.h>
#include <sys/stat.h>

#include "compiler/infer/shape.h"
#include "validators/base/files.h"
#include "validators/base/limits.h"
#include "validators/base/unicode.h"
#include "validators/read/format.h"
#include "validators/read/grid.h"

enum { DEEPEST_FOLDER = 8, DEEPEST_UNDER = 3 };

typedef struct Surveyor {
    Worker *worker;
    Arena *arena;
    Survey survey;
} Surveyor;

typedef struct DataFile {
    Str name;
    Source *source;
    Rows rows;
} DataFile;

typedef VEC(DataFile) DataFiles;

/* What editors and build tools keep in a project. */
static bool is_clutter(const char *name) {
    static const char *const patterns[] = {"node_modules",
                                           "CMakeFiles",
                                           "package.json",
                                           "package-lock.json",
                                           "[tj]sconfig*.json",
                                           "compile_commands.json",
                                           "CMake*Presets.json",
                                           "vcpkg*.json",
                                           "*.schema.json",
                                           "*baseline.json",
                                           "~$*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    return false;
}

static Str as_pattern(Arena *arena, Str path) {
    Buf pattern = {0};
    for (size_t i = 0; i < path.len; i++)
        buf_printf(&pattern,
                   strchr("*?[", path.ptr[i]) ? "[%c]"
                   : path.ptr[i] == '\\'      ? "\\%c"
                                              : "%c",
                   path.ptr[i]);
    return buf_finish(&pattern, arena);
}

static Str extension_of(Str name) {
    return str_of(strrchr(name.ptr, '.'));
}

static bool all_objects(const Value *values, size_t count, size_t step) {
    for (size_t i = 0; i < count; i++)
        if (values[i * step].kind != VALUE_OBJECT)
            return false;
    return count > 0;
}

/* Whether most fields of each object are fields of the first, or the other way round. */
static bool look_alike(const Value *objects, size_t count, size_t step) {
    enum { ENOUGH_FIELDS = 64 };
    size_t alike = 0;
    for (const Value *other = objects; other < objects + count * step; other += step) {
        size_t shared = 0, compared = MIN(other->len, (uint32_t)ENOUGH_FIELDS);
        for (size_t i = 0; i < compared; i++)
            shared += value_member(objects, value_text(&other->as.items[2 * i])) != NULL;
        alike += 2 * shared >= MIN(compared, objects->len) && shared;
    }
    return count > 1 && 4 * alike > 3 * count;
}

static void leave_out(Surveyor *surveyor, Str path, const char *reason) {
    PUSH(surveyor->arena, surveyor->survey.left_out,
         str_of(format(surveyor->arena, "%.*s is left out: %s.", STR_ARG(path), reason)));
}

/* "Hit Chance" is declared as hit_chance, if every column then still finds its own field. */
static void simplify_columns(Worker *worker, const Shape *record) {
    size_t count = record->members.count;
    Line header = {.cells = NEW_ARRAY(&worker->arena, Value, count), .count = count};
    Strs names = {0};
    Map taken = {0};
    EACH (member, record->members) {
        Str plain = plain_name(&worker->arena, (*member)->name);
        header.cells[names.count] = value_of_text((*member)->name, (Span){0});
        PUSH(&worker->arena, names, plain.len ? plain : (*member)->name);
        *map_slot(&worker->arena, &taken, names.items[names.count - 1]) = *member;
    }
    ArenaMark mark = arena_mark(&worker->scratch);
    const Naming *namings = name_columns(worker, &header, &(ReadRequest){.fields = names});
    bool same = taken.count == count;
    for (size_t i = 0; i < count; i++)
        same &= namings[i].field == &names.items[i] && !namings[i].rest.len;
    arena_rewind(&worker->scratch, mark);
    /* A column without a header is known only as "column N". */
    for (size_t i = 0; same && i < count; i++)
        if (!str_starts_with(record->members.items[i]->name, STR("column ")))
            record->members.items[i]->name = names.items[i];
}

static void add_table(Surveyor *surveyor, Draft draft, Rows rows) {
    for (size_t i = 0; i < rows.count; i++)
        if (rows.items[i].kind == VALUE_OBJECT)
            PUSH(surveyor->arena, draft.rows, rows.items[i]);
    draft.record = shape_of_rows(surveyor->worker, draft.rows);
    if (rows.header.source)
        simplify_columns(surveyor->worker, draft.record);
    PUSH(surveyor->arena, surveyor->survey.tables,
         arena_copy(surveyor->arena, &draft, sizeof draft));
}

/* A field in which the rows repeat their keys, else a name that none of them uses. */
static Str key_field_for(Arena *arena, const Value *object) {
    const Value *pairs = object->as.items, *first = &pairs[1];
    for (const Value *pair = first->as.items; pair < first->as.items + 2 * (size_t)first->len;
         pair += 2) {
        size_t repeats = 0;
        for (; repeats < object->len; repeats++) {
            const Value *own = value_member(&pairs[2 * repeats + 1], value_text(pair));
            if (!own || (own->kind != VALUE_TEXT && own->kind != VALUE_NUMERAL) ||
                !str_equal(value_text(own), value_text(&pairs[2 * repeats])))
                break;
        }
        if (repeats == object->len)
            return value_text(pair);
    }
    Str name = STR("id");
    for (size_t i = 0, tries = 1; i < object->len;) {
        bool taken = value_member(&pairs[2 * i + 1], name);
        name = taken ? str_of(format(arena, "id%zu", ++tries)) : name;
        i = taken ? 0 : i + 1;
    }
    return name;
}

static Value without_schema(Value object) {
    if (object.len && str_is(value_text(object.as.items), "$schema")) {
        object.as.items += 2;
        object.len--;
    }
    return object;
}

/* Adds the tables that stand within an object, and returns whether there were any. */
static bool add_inner_tables(Surveyor *surveyor, Draft draft, const Value *within, int depth) {
    Value content = without_schema(*within);
    const Value *object = &content, *pairs = object->as.items;
    if (object->len && all_objects(pairs + 1, object->len, 2) &&
        look_alike(pairs + 1, object->len, 2)) {
        draft.keyed = true;
        draft.key_field = key_field_for(surveyor->arena, object);
        Rows rows = {.items = NEW_ARRAY(surveyor->arena, Value, object->len), .count = object->len};
        for (size_t i = 0; i < rows.count; i++) {
            Value key = pairs[2 * i];
            key.flags |= VALUE_CELL;
            rows.items[i] = pairs[2 * i + 1];
            give_field(surveyor->worker, &rows.items[i], draft.key_field, key);
        }
        add_table(surveyor, draft, rows);
        return true;
    }
    bool found = false;
    for (size_t i = 0; i < object->len && depth < DEEPEST_UNDER; i++) {
        Draft inner = draft;
        Str name = value_text(&pairs[2 * i]);
        const Value *value = &pairs[2 * i + 1];
        if (!name.len || !is_spellable(name) || memchr(name.ptr, '.', name.len))
            continue;
        inner.under = str_of(format(surveyor->arena, "%.*s%s%.*s", STR_ARG(draft.under),
                                    depth ? "." : "", STR_ARG(name)));
        size_t before = surveyor->survey.tables.count;
        if (value->kind == VALUE_LIST && all_objects(value->as.items, value->len, 1))
            add_table(surveyor, inner, (Rows){.items = value->as.items, .count = value->len});
        else if (value->kind == VALUE_OBJECT)
            add_inner_tables(surveyor, inner, value, depth + 1);
        found |= surveyor->survey.tables.count > before;
    }
    return found;
}

/* As against a list of one row. */
static bool is_one_object(const DataFile *file) {
    DataFormat read_as = format_of_path(file->name.ptr);
    if ((read_as != FORMAT_JSON && read_as != FORMAT_JSONC) || file->rows.count != 1 ||
        file->rows.items->kind != VALUE_OBJECT)
        return false;
    return !memchr(file->source->text.ptr, '[', file->rows.items->start);
}

static void add_sheets(Surveyor *surveyor, Draft draft, Source *source) {
    Document document = document_open(surveyor->worker, source, FORMAT_XLSX, true);
    Strs sheets = workbook_sheets(&document);
    if (!sheets.count)
        leave_out(surveyor, draft.path, "it has no sheet of rows that can be read");
    EACH (sheet, sheets) {

        draft.sheet = *sheet;
        draft.name = sheets.count > 1 ? *sheet : draft.name;
        add_table(surveyor, draft,
                  document_rows(&document, &(ReadRequest){.from.sheets = {sheet, 1, 1}}));
    }
    document_close(&document);
}

/* Several tables from one document are named after their keys in it. */
static void review_inner_tables(Surveyor *surveyor, Str path, Value document, size_t first) {
    Draft **tables = surveyor->survey.tables.items;
    size_t count = surveyor->survey.tables.count;
    for (size_t i = first; count > first + 1 && i < count; i++) {
        const char *dot = strrchr(tables[i]->under.ptr, '.');
        tables[i]->name = dot ? str_of(dot + 1) : tables[i]->under;
    }
    for (size_t i = 0; i < document.len && tables[first]->under.len; i++) {
        Str name = value_text(&document.as.items[2 * i]);
        bool covered = false;
        for (size_t table = first; table < count; table++) {
            Str under = tables[table]->under;
            covered |= str_equal(name, (Str){under.ptr, strcspn(under.ptr, ".")});
        }
        if (!covered)
            leave_out(surveyor,
                      str_of(format(surveyor->arena, "%s in %s", text_quote(surveyor->arena, name),
                                    path.ptr)),
                      "it holds no rows");
    }
}

static void add_file(Surveyor *surveyor, Str folder, const DataFile *file) {
    Str path = str_of(path_join(surveyor->arena, folder, file->name));
    Draft draft = {.name = str_slice(file->name, 0, file->name.len - extension_of(file->name).len),
                   .path = as_pattern(surveyor->arena, path)};
    size_t first = surveyor->survey.tables.count;
    if (format_is_workbook(format_of_path(file->name.ptr))) {
        add_sheets(surveyor, draft, file->source);
    } else if (is_one_object(file) && add_inner_tables(surveyor, draft, file->rows.items, 0)) {
        review_inner_tables(surveyor, path, without_schema(*file->rows.items), first);
    } else if (file->rows.broken || all_objects(file->rows.items, file->rows.count, 1)) {
        add_table(surveyor, draft, file->rows);
    } else {
        leave_out(surveyor, path,
                  file->rows.count ? "its items are not all objects" : "it has no rows");
    }
}

/* One table for a folder whose files each hold a row of the same kind. */
static bool add_folder_of_rows(Surveyor *surveyor, Str folder, DataFiles files) {
    Values rows = {0};
    size_t members = 0;
    EACH (file, files) {
        if (!str_equal(extension_of(file->name), extension_of(files.items->name)))
            return false;
        if (file->rows.broken)
            continue;
        if (!is_one_object(file))
            return false;
        PUSH(surveyor->arena, rows, *file->rows.items);
        members += file->rows.items->len;
    }
    /* Files such as {"version": 1, "rows": [...]} look alike too. */
    bool are_wrappers = !folder.len && members <= 3 * rows.count;
    if (are_wrappers || !look_alike(rows.items, rows.count, 1))
        return false;
    Str star = str_of(format(surveyor->arena, "*%s", extension_of(files.items->name).ptr));
    Draft draft = {
        .name = folder.len ? path_name(folder) : STR("rows"),
        .path = str_of(path_join(surveyor->arena, as_pattern(surveyor->arena, folder), star))};
    add_table(surveyor, draft, (Rows){.items = rows.items, .count = rows.count});
    return true;
}

static void load(Surveyor *surveyor, const char *path, Str name, DataFiles *files) {
    Worker *worker = surveyor->worker;
    DataFile file = {.name = name, .source = sources_add(&worker->run->sources, path)};
    if (!source_load(worker, file.source, LIMIT_FILE_BYTES))
        return;
    if (!format_is_workbook(format_of_path(name.ptr)))
        file.rows = read_rows(worker, file.source, &(ReadRequest){0});
    PUSH(surveyor->arena, *files, file);
}

/* Links to folders are not followed, so no loop of them can hold it. */
static void walk(Surveyor *surveyor, Str folder, int depth) {
    Arena *arena = surveyor->arena;
    const char *full = path_join(arena, surveyor->survey.folder, folder);
    Strs names = {0}, folders = {0};
    DataFiles files = {0};
    int error = folder_list(arena, full, &names);
    if (error)
        report_io_error(surveyor->worker, "list", *full ? full : ".", strerror(error));
    EACH (name, names) {
        const char *path = path_join(arena, str_of(full), *name);
        struct stat entry;
        if (is_clutter(name->ptr) || lstat(path, &entry) != 0)
            continue;
        if (!is_spellable(*name))
            leave_out(surveyor, *name, "a rules file cannot spell its name");
        else if (S_ISDIR(entry.st_mode))
            PUSH(arena, folders, str_of(path_join(arena, folder, *name)));
        else if (format_of_path(name->ptr) && stat(path, &entry) == 0 && S_ISREG(entry.st_mode))
            load(surveyor, path, *name, &files);
    }
    if (!add_folder_of_rows(surveyor, folder, files))
        EACH (file, files)
            add_file(surveyor, folder, file);
    for (size_t i = 0; i < folders.count && depth < DEEPEST_FOLDER; i++)
        walk(surveyor, folders.items[i], depth + 1);
}

/* The length of the words that open every name, such as "v2_data_". */
static size_t shared_prefix(const Survey *survey) {
    Str first = survey->tables.items[0]->name;
    size_t length = survey->tables.count > 2 ? first.len : 0;
    EACH (table, survey->tables)
        while (length && (first.ptr[length - 1] != '_' ||
                          !str_starts_with((*table)->name, str_slice(first, 0, length))))
            length--;
    return length;
}

static bool is_keyword(Str name) {
    static const char words[] =
        " int decimal bool text html dice enum ref list map formula true false this if then else "
        "let for in"
        " not and or contains matches min max clamp abs floor u8 u16 roll has len sum any all "
        "lower find"
        " mentions closest mean chance by of to optional default null unique dense omit on ";
    for (const char *at = words; (at = strstr(at + 1, name.ptr));)
        if (at[-1] == ' ' && at[name.len] == ' ')
            return true;
    return false;
}

/* careerLevels stays as its author wrote it. */
static Str table_name(Arena *arena, Str name) {
    Str plain = plain_name(arena, name);
    bool is_camel_case = name.len && name.len == plain.len && *name.ptr == *plain.ptr &&
                         !strncasecmp(name.ptr, plain.ptr, name.len);
    return is_camel_case ? str_of(str_copy(arena, name)) : plain;
}

static void name_tables(Arena *arena, const Survey *survey) {
    EACH (table, survey->tables)
        (*table)->name = table_name(arena, (*table)->name);
    size_t prefix = shared_prefix(survey);
    Map taken = {0};
    EACH (table, survey->tables) {
        Str name = str_slice((*table)->name, prefix, (*table)->name.len);
        bool looks_like_number = strspn(name.ptr + (*name.ptr == 'd'), "0123456789");
        if (!name.len || looks_like_number || is_keyword(name))
            name = str_of(format(arena, "table%s%s", name.len ? "_" : "", name.ptr));
        (*table)->name = name;
        for (size_t n = 2; map_get(&taken, plain_name(arena, (*table)->name)); n++)
            (*table)->name = str_of(format(arena, "%s%zu", name.ptr, n));
        *map_slot(arena, &taken, plain_name(arena, (*table)->name)) = *table;
    }
}

Survey survey_folder(Worker *worker, const char *folder) {
    Surveyor surveyor = {worker, &worker->arena, {.folder = str_of(folder)}};
    walk(&surveyor, STR(""), 0);
    if (surveyor.survey.tables.count)
        name_tables(&worker->arena, &surveyor.survey);
    return surveyor.survey;
}
