/* Finds the data files below a folder, and names the tables that they hold. */
#include <stdlib.h>

#include "compiler/infer/surveyor.h"
#include "validators/base/input.h"
#include "validators/base/limits.h"
#include "validators/base/messages/base.h"
#include "validators/base/messages/infer.h"

enum { DEEPEST_FOLDER = 16 };

/* What editors and build tools keep in a project. */
static bool is_clutter(const char *name) {
    static const char *const patterns[] = {"node_modules",        "CMakeFiles",
                                           "package.json",        "package-lock.json",
                                           "[tj]sconfig*.json",   "compile_commands.json",
                                           "CMake*Presets.json",  "vcpkg*.json",
                                           "*.schema.json",       "*baseline.json",
                                           "*-lock.y*ml",         "docker-compose*",
                                           "mkdocs.yml",          "pom.xml",
                                           "AndroidManifest.xml", "~$*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (glob_match(str_of(patterns[i]), str_of(name)))
            return true;
    return false;
}

Str as_pattern(Arena *arena, Str path) {
    Buf pattern = {0};
    for (size_t i = 0; i < path.len; i++)
        buf_printf(&pattern,
                   strchr("*?[", path.ptr[i]) ? "[%c]"
                   : path.ptr[i] == '\\'      ? "[\\%c]"
                                              : "%c",
                   path.ptr[i]);
    return buf_finish(&pattern, arena);
}

void leave_file_out(Surveyor *surveyor, Str path, const Message *reason) {
    PUSH(surveyor->arena, surveyor->survey.left_out,
         KEEP(surveyor->arena, draft_left_out, path, reason));
}

void add_draft(Surveyor *surveyor, const Draft *draft) {
    PUSH(surveyor->arena, surveyor->survey.tables,
         arena_copy(surveyor->arena, draft, sizeof *draft));
}

Str file_stem(const SurveyedFile *file) {
    Str name = path_name(file->path);
    return str_slice(name, 0, name.len - file->extension.len);
}

Draft file_draft(Arena *arena, const SurveyedFile *file) {
    return (Draft){.name = file_stem(file),
                   .order = file->order,
                   .path = as_pattern(arena, file->path),
                   .from.format = file->is_guessed ? file->format : FORMAT_NONE};
}

Str unused_field(Arena *arena, Values rows, const char *wanted) {
    Str name = str_of(wanted);
    for (size_t i = 0, tries = 1; i < rows.count;) {
        bool taken = false;
        for (size_t j = 0; rows.items[i].kind == VALUE_OBJECT && j < rows.items[i].len; j++)
            taken |= str_equal_caseless(value_text(&rows.items[i].as.items[2 * j]), name);
        name = taken ? str_of(format(arena, "%s%zu", wanted, ++tries)) : name;
        i = taken ? 0 : i + 1;
    }
    return name;
}

Families find_families(Arena *arena, SurveyedFiles files) {
    Families all = {0}, families = {0};
    Map by_pattern = {0};
    EACH (file, files) {
        Str folder = path_folder((*file)->path);
        if (!folder.len)
            continue;
        void **slot =
            map_slot(arena, &by_pattern,
                     str_of(path_join(arena, path_folder(folder), path_name((*file)->path))));
        if (!*slot) {
            *slot = NEW(arena, SurveyedFiles);
            PUSH(arena, all, *slot);
        }
        PUSH(arena, *(SurveyedFiles *)*slot, *file);
    }
    EACH (family, all)
        if ((*family)->count > 1)
            PUSH(arena, families, *family);
    return families;
}

Draft family_draft(Arena *arena, Families all, const SurveyedFiles *family, const char *wildcard) {
    const SurveyedFile *first = *family->items;
    Str parent = path_folder(path_folder(first->path));
    size_t beside = 0;
    EACH (other, all)
        beside += str_equal(path_folder(path_folder((*other)->items[0]->path)), parent);
    Draft draft = file_draft(arena, first);
    draft.name = parent.len && beside == 1 ? path_name(parent) : draft.name;
    draft.path = str_of(path_join(
        arena, as_pattern(arena, parent),
        str_of(path_join(arena, str_of(wildcard), as_pattern(arena, path_name(first->path))))));
    return draft;
}

/* Games give their data extensions of their own, so the first line that is no comment decides. */
static DataFormat format_by_content(Str text) {
    const char *at = text.ptr + (str_starts_with(text, STR("\xEF\xBB\xBF")) ? 3 : 0);
    for (at += strspn(at, " \t\r\n"); *at == '#'; at += strspn(at, " \t\r\n"))
        at += strcspn(at, "\n");
    if (strncmp(at, "<?xml", 5) == 0)
        return FORMAT_XML;
    if ((*at == '{' && at[1 + strspn(at + 1, " \t\r\n")] == '"') ||
        (*at == '[' && at[1 + strspn(at + 1, " \t\r\n")] == '{'))
        return FORMAT_JSON;
    Str line = str_trim((Str){at, strcspn(at, "#\r\n")});
    bool is_key = str_ends_with(line, STR(":")) && !memchr(line.ptr, ' ', line.len);
    return is_key || str_is(line, "---") ||
                   (str_starts_with(line, STR("- ")) && str_find(line, STR(": ")) > 0)
               ? FORMAT_YAML
               : FORMAT_NONE;
}

/* The first few files of an extension speak for all of it. */
static DataFormat guess_format(Surveyor *surveyor, Map *guesses, const char *path, Str extension) {
    enum { MOST_TRIES = 3, LARGEST = 16 << 20 };
    typedef struct Guess {
        DataFormat format;
        int tries;
    } Guess;
    if (extension.len < 2 ||
        is_one_of(str_slice(extension, 1, extension.len),
                  "rules txt md rst c h cc cpp hpp cs java py js ts lua rb go rs sh mk cmake in s "
                  "asm ini toml html css svg "
                  "tmx tsx xsd ui plist csproj vcxproj filters props meta asset prefab unity lock "
                  "log map bak orig png jpg ogg wav mp3 zip o a"))
        return FORMAT_NONE;
    void **slot = map_slot(surveyor->arena, guesses, extension);
    Guess *guess = *slot = *slot ? *slot : NEW(surveyor->arena, Guess);
    Str text;
    if (!guess->format && guess->tries++ < MOST_TRIES &&
        !input_read(surveyor->worker, path, LARGEST, &text))
        guess->format = format_by_content(text);
    return guess->format;
}

static void add_file(Surveyor *surveyor, Map *guesses, const char *full, Str path) {
    Worker *worker = surveyor->worker;
    const char *dot = strrchr(path_name(path).ptr, '.');
    SurveyedFile file = {path, dot ? str_of(dot) : STR(""), surveyor->files.count,
                         .format = format_of_path(path.ptr)};
    file.is_guessed = !file.format;
    file.format = file.format ? file.format : guess_format(surveyor, guesses, full, file.extension);
    if (!file.format || surveyor->files.count >= LIMIT_FILES / 2)
        return;
    file.source = sources_add(&worker->run->sources, full);
    if (source_load(worker, file.source, LIMIT_FILE_BYTES))
        PUSH(surveyor->arena, surveyor->files, arena_copy(surveyor->arena, &file, sizeof file));
}

/* Links to folders are not followed, so no loop of them can hold it. */
static void walk(Surveyor *surveyor, Map *guesses, Str folder, int depth) {
    Arena *arena = surveyor->arena;
    const char *full = path_join(arena, surveyor->survey.folder, folder);
    Strs names = {0}, folders = {0};
    int error = input_list(surveyor->worker, full, &names);
    if (error)
        report_trouble(surveyor->worker,
                       SAY(cannot_list, *full ? full : ".", error_words(arena, error)));
    EACH (name, names) {
        const char *path = path_join(arena, str_of(full), *name);
        FileInfo info;
        if (is_clutter(name->ptr) || input_info(surveyor->worker, path, &info))
            continue;
        if (!is_spellable(*name))
            leave_file_out(surveyor, *name, WORDS(draft_unspellable));
        else if (info.kind == KIND_FOLDER && !info.is_link)
            PUSH(arena, folders, str_of(path_join(arena, folder, *name)));
        else if (info.kind == KIND_FILE)
            add_file(surveyor, guesses, path, str_of(path_join(arena, folder, *name)));
    }
    for (size_t i = 0; i < folders.count && depth < DEEPEST_FOLDER; i++)
        walk(surveyor, guesses, folders.items[i], depth + 1);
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
    return is_one_of(name, "int decimal bool text html dice enum ref list map formula true false "
                           "this if then else let for in not and or "
                           "contains matches min max clamp abs floor u8 u16 roll has len sum any "
                           "all lower find mentions closest mean chance "
                           "by of to optional default null unique dense omit on");
}

/* careerLevels stays as its author wrote it. */
static Str table_name(Arena *arena, Str name) {
    Str plain = plain_name(arena, name);
    bool is_camel_case = name.len && name.len == plain.len && *name.ptr == *plain.ptr &&
                         str_equal_caseless(name, plain);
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

/* By file, and within one file by its place in it. */
static int compare_drafts(const void *left, const void *right) {
    const Draft *a = *(Draft *const *)left, *b = *(Draft *const *)right;
    return a->order < b->order ? -1 : a->order > b->order;
}

Survey survey_folder(Worker *worker, const char *folder) {
    Surveyor surveyor = {worker, &worker->arena, .survey.folder = str_of(folder)};
    walk(&surveyor, &(Map){0}, STR(""), 0);
    find_tree_tables(&surveyor);
    find_grid_tables(&surveyor);
    Drafts tables = surveyor.survey.tables;
    for (size_t i = 0; i < tables.count; i++)
        tables.items[i]->order = tables.items[i]->order * tables.count + i;
    if (tables.count) {
        qsort(tables.items, tables.count, sizeof(Draft *), compare_drafts);
        name_tables(&worker->arena, &surveyor.survey);
    }
    return surveyor.survey;
}
