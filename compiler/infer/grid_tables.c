/* The tables in CSV files and workbooks, with the clauses that their layouts need. */
#include "compiler/infer/surveyor.h"
#include "validators/base/messages/base.h"
#include "validators/base/messages/infer.h"
#include "validators/base/number.h"
#include "validators/base/path.h"
#include "validators/read/cell.h"
#include "validators/read/format.h"
#include "validators/read/grid.h"

/* One file, a family of them, or one sheet. */
typedef struct GridTable {
    SurveyedFiles files;
    Draft draft;
} GridTable;

typedef struct GridReading {
    Worker *worker;
    Document *document;
    ReadRequest request;
    Rows rows;
} GridReading;

static void read_again(GridReading *reading) {
    reading->worker->findings.count = 0;
    reading->rows = document_rows(reading->document, &reading->request);
}

static Str cell_text(const Value *row, size_t column) {
    const Value *cell = &row->as.items[2 * column + 1];
    return cell->kind == VALUE_TEXT ? value_text(cell) : STR("");
}

static Str line_around(const Worker *worker, Span span) {
    Str text = sources_get(&worker->run->sources, span.source)->text;
    size_t start = span.start;
    while (start && text.ptr[start - 1] != '\n')
        start--;
    return str_slice(text, start + (text.ptr[start] == '"'), text.len);
}

/* A first reading has doubted such lines, tripped on them, or taken one for the header. */
static void find_comments(GridReading *reading, Arena *arena) {
    const Str markers[] = {STR("#"), STR("//")};
    const Worker *worker = reading->worker;
    const Rows *rows = &reading->rows;
    Str header = rows->header.source ? line_around(worker, rows->header) : STR("");
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        bool is_used = false;
        EACH (finding, worker->findings)
            is_used |= (*finding)->rule != rule_name(RULE_CELL_ERROR) &&
                       str_starts_with(line_around(worker, (*finding)->span), markers[i]);
        for (size_t column = 1; rows->count && column < rows->items->len; column++) {
            Str name = value_text(&rows->items->as.items[2 * column]);
            is_used |= str_starts_with(name, markers[i]) && name.len > 2 &&
                       !str_starts_with(name, STR("# of"));
        }
        if (str_starts_with(header, markers[i])) /* "#,name" numbers the rows */
            is_used = i || header.ptr[1] == ' ';
        if (is_used)
            PUSH(arena, reading->request.from.comments, markers[i]);
    }
    if (reading->request.from.comments.count)
        read_again(reading);
}

typedef struct Census {
    size_t numbers, types, units, words;
} Census;

static Census census_of(const Value *row, size_t from, const bool *only) {
    Census census = {0};
    for (size_t column = from; column < row->len; column++) {
        Str text = cell_text(row, column);
        if (!text.len || (only && !only[column]) || (means_nothing(text) && only))
            continue;
        *(cell_is_number(text) ? &census.numbers : &census.words) += 1;
        census.types += cell_names_type(text);
        census.units += cell_names_unit(text);
    }
    return census;
}

/* How many of the first rows hold types, units or notes. */
static size_t legend_rows(Arena *scratch, const Rows *rows) {
    enum { MOST = 4, SAMPLE = 40 };
    size_t width = rows->items->len, first = MIN((size_t)MOST, rows->count - 1), count = 0;
    bool *is_numeric = NEW_ARRAY(scratch, bool, width), has_types = false;
    for (size_t column = 0; column < width; column++) {
        size_t numbers = 0, words = 0;
        for (size_t row = first; row < MIN(rows->count, (size_t)SAMPLE); row++) {
            Str text = cell_text(&rows->items[row], column);
            *(cell_is_number(text) ? &numbers : &words) += text.len > 0;
        }
        is_numeric[column] = numbers && !words;
    }
    for (size_t row = 0; row < first; row++) {
        Census all = census_of(&rows->items[row], 0, NULL),
               numeric = census_of(&rows->items[row], 0, is_numeric);
        bool is_types = all.types > 1 && 2 * all.types > all.words + all.numbers;
        if (numeric.numbers || (!is_types && !numeric.words))
            break;
        has_types |= is_types;
        if (has_types || numeric.words > 1 || numeric.units || !cell_text(&rows->items[row], 0).len)
            count = row + 1;
    }
    return count;
}

/* Empty lines count too, so the number is found by trying. */
static void find_legend(GridReading *reading) {
    size_t count = legend_rows(&reading->worker->arena, &reading->rows),
           wanted = reading->rows.count - count;
    for (size_t tries = 0; count && reading->rows.count > wanted && tries < 8; tries++) {
        reading->request.from.skip = count + tries;
        read_again(reading);
    }
}

/* "Stat,Value" over a column of names; or lines that are each all numbers or all words, in turn. */
static bool is_transposed(const Rows *rows, bool *has_caption) {
    size_t width = rows->items->len, turns = 0;
    *has_caption =
        width == 2 &&
        is_one_of(value_text(&rows->items->as.items[2]), "Value value VALUE Valeur valeur") &&
        is_one_of(value_text(rows->items->as.items),
                  "Attribute attribute Variable variable Property property Setting setting "
                  "Parameter parameter Field field Stat stat");
    if (rows->count > 200 || (width < 3 && !*has_caption))
        return false;
    Words names = {0};
    Arena arena = {0};
    bool after_numbers = false, is_mixed = false;
    for (size_t row = 0; row < rows->count; row++) {
        Str name = cell_text(&rows->items[row], 0);
        Census census = census_of(&rows->items[row], 1, NULL);
        is_mixed |= (census.numbers && census.words) || !name.len || cell_is_number(name);
        turns +=
            after_numbers && census.words > 1 && !means_nothing(cell_text(&rows->items[row], 1));
        after_numbers |= census.numbers > 0;
        words_add(&arena, &names, (Word){.text = name});
    }
    arena_free(&arena);
    return !is_mixed && names.all.count == rows->count && (*has_caption || turns);
}

static void turn(GridReading *reading, bool has_caption) {
    Arena *arena = &reading->worker->arena;
    if (!has_caption)
        PUSH(arena, reading->request.fields, value_text(reading->rows.items->as.items));
    for (size_t row = 0; row < reading->rows.count; row++)
        PUSH(arena, reading->request.fields, cell_text(&reading->rows.items[row], 0));
    reading->request.from.transposed = true;
    read_again(reading);
}

/* "drop.0" and "drop.1", or "drop" twice. */
static void find_lists(GridReading *reading, Outline *outline) {
    static const Outline any = {.kind = OUTLINE_ANY}, list = {.kind = OUTLINE_LIST, .item = &any};
    Worker *worker = reading->worker;
    const Value *row = &reading->rows.blank;
    Strs fields = {0};
    EACH (finding, worker->findings)
        if ((*finding)->rule == rule_name(RULE_DUPLICATE_FIELD))
            *map_slot(&worker->arena, &outline->fields,
                      span_text(&worker->run->sources, (*finding)->span)) = (void *)&list;
    for (size_t column = 0; column < row->len; column++) {
        Str name = value_text(&row->as.items[2 * column]);
        ptrdiff_t dot = str_find(name, STR("."));
        Str rest = str_slice(name, (size_t)(dot + 1), name.len);
        ptrdiff_t next = str_find(rest, STR("."));
        bool is_item = dot > 0 &&
                       small_number(next < 0 ? rest : str_slice(rest, 0, (size_t)next)) >= 0 &&
                       !value_member(row, str_slice(name, 0, (size_t)dot));
        name.len = is_item ? (size_t)dot : name.len;
        if (!is_item || !map_get(&outline->fields, name))
            PUSH(&worker->arena, fields, name);
        if (is_item)
            *map_slot(&worker->arena, &outline->fields, name) = (void *)&list;
    }
    if (!outline->fields.count)
        return;
    reading->request.fields = fields;
    reading->request.outline = outline;
    read_again(reading);
}

/* "Hit Chance" is declared as hit_chance, if every column then still finds its own field. A name
   that is one word already, as hitChance is, stays. */
static void simplify_columns(Worker *worker, Arena *arena, const Shape *record) {
    static const Outline single = {.kind = OUTLINE_SCALAR};
    size_t count = record->members.count;
    Line header = {.cells = NEW_ARRAY(&worker->arena, Value, count), .count = count};
    Outline outline = {.kind = OUTLINE_RECORD};
    Strs names = {0};
    EACH (member, record->members) {
        Str name = (*member)->name, plain = plain_name(arena, name);
        header.cells[names.count] = value_of_text(name, (Span){0});
        bool stays = !plain.len || (str_equal_caseless(plain, name) && *plain.ptr == *name.ptr) ||
                     str_starts_with(name, STR("column ")) ||
                     ((*member)->shape->kind == SHAPE_LIST && !(*member)->shape->separator);
        PUSH(&worker->arena, names, stays ? name : plain);
        *map_slot(&worker->arena, &outline.fields, names.items[names.count - 1]) = (void *)&single;
    }
    ArenaMark mark = arena_mark(&worker->scratch);
    const Naming *namings =
        name_columns(worker, &header, &(ReadRequest){.fields = names, .outline = &outline});
    bool same = outline.fields.count == count;
    for (size_t i = 0; i < count; i++)
        same &= namings[i].field == &names.items[i] && !namings[i].rest.len;
    arena_rewind(&worker->scratch, mark);
    for (size_t i = 0; same && i < count; i++)
        record->members.items[i]->name = names.items[i];
}

static void find_layout(GridReading *reading, Arena *arena) {
    bool has_caption = false;
    read_again(reading);
    find_comments(reading, arena);
    if (reading->rows.count && is_transposed(&reading->rows, &has_caption)) {
        turn(reading, has_caption);
        return;
    }
    if (reading->rows.count)
        find_legend(reading);
    if (reading->rows.blank.len)
        find_lists(reading, arena_copy(&reading->worker->arena, &(Outline){.kind = OUTLINE_RECORD},
                                       sizeof(Outline)));
}

/* A table without rows still has the columns of its header. */
static void shape_rows(Worker *worker, Arena *arena, Draft *draft, Values rows,
                       const GridReading *reading) {
    Value blank = reading->rows.blank;
    shape_table(worker, arena, draft, rows.count || !blank.len ? rows : (Values){&blank, 1, 1},
                false);
    draft->row_count = rows.count;
    for (size_t i = 0; !rows.count && i < draft->record->members.count; i++)
        draft->record->members.items[i]->all_different = true;
    /* Columns that were never filled do not show that they make a list. */
    EACH (member, draft->record->members) {
        Shape *shape = (*member)->shape;
        if (!shape->is_unseen ||
            outline_of(reading->request.outline, (*member)->name)->kind != OUTLINE_LIST)
            continue;
        (*member)->shape = arena_copy(arena, &(Shape){.kind = SHAPE_LIST}, sizeof *shape);
        PUSH(arena, (*member)->shape->parts, shape);
    }
    simplify_columns(worker, arena, draft->record);
    pick_key(worker, arena, draft);
    EACH (part, draft->key)
        (*part)->optional = false;
    /* An empty cell is an empty list. */
    EACH (member, draft->record->members)
        (*member)->optional &= !(*member)->shape->separator;
}

/* The first file of a family sets the layout for all. */
static Values read_family(GridReading *reading, Arena *arena, GridTable *table) {
    Worker *worker = reading->worker;
    Values rows = {0};
    bool is_family = table->files.count > 1;
    for (size_t i = 0; i < table->files.count; i++) {
        SurveyedFile *file = table->files.items[i];
        Document document = document_open(worker, file->source, file->format, false);
        reading->document = &document;
        if (!i)
            find_layout(reading, arena);
        if (!i && is_family)
            table->draft.path_field = unused_field(
                arena, (Values){reading->rows.items, reading->rows.count > 0, 0}, "name");
        PathField folder = {table->draft.path_field, path_name(path_folder(file->path))};
        if (is_family) {
            reading->request.filled = (PathFields){&folder, 1, 1};
            read_again(reading);
            reading->request.filled = (PathFields){0};
            for (size_t row = 0; row < reading->rows.count; row++)
                PUSH(&worker->arena, rows, reading->rows.items[row]);
        }
        document_close(&document);
        if (file->source->text.ptr != file->source->saved.ptr)
            source_set_text(arena, file->source, file->source->text);
    }
    reading->document = NULL;
    return is_family ? rows : (Values){reading->rows.items, reading->rows.count, 0};
}

/* It reads with a worker of its own, so that each table's rows are freed once they are known. */
static void survey_csv(Worker *keeper, size_t index, void *tables) {
    GridTable *table = &((GridTable *)tables)[index];
    Worker worker = {.run = keeper->run};
    GridReading reading = {.worker = &worker};
    Values rows = read_family(&reading, &keeper->arena, table);
    table->draft.from = reading.request.from;
    if (rows.count || reading.rows.broken || reading.rows.blank.len > 1)
        shape_rows(&worker, &keeper->arena, &table->draft, rows, &reading);
    arena_free(&worker.arena);
    arena_free(&worker.scratch);
    arena_free(&worker.said);
}

/* "Tier 1" gives "Tier ". */
static Str without_number(Str name) {
    while (name.len && name.ptr[name.len - 1] >= '0' && name.ptr[name.len - 1] <= '9')
        name.len--;
    return name;
}

static bool has_same_header(const Worker *worker, const Rows *a, const Rows *b) {
    return str_equal(str_trim(span_text(&worker->run->sources, a->header)),
                     str_trim(span_text(&worker->run->sources, b->header)));
}

/* Sheets in a row that differ only by a number, and have one header, are one table. */
static void survey_workbook(Surveyor *surveyor, const SurveyedFile *file) {
    Worker *worker = surveyor->worker;
    Document document = document_open(worker, file->source, file->format, true);
    Strs sheets = workbook_sheets(&document);
    if (!sheets.count)
        leave_file_out(surveyor, file->path, WORDS(draft_no_sheet));
    for (size_t first = 0, end = 1; first < sheets.count; first = end++) {
        GridReading reading = {
            worker, &document, {.from.sheets = {&sheets.items[first], 1, 1}}, {0}};
        Str stem = without_number(sheets.items[first]);
        find_layout(&reading, surveyor->arena);
        for (; end < sheets.count && stem.len && str_equal(without_number(sheets.items[end]), stem);
             end++) {
            Rows next =
                document_rows(&document, &(ReadRequest){.from.sheets = {&sheets.items[end], 1, 1}});
            if (!next.header.source || !reading.rows.header.source ||
                !has_same_header(worker, &reading.rows, &next))
                break;
        }
        reading.request.from.sheets.count = end - first;
        if (end - first > 1)
            read_again(&reading);
        Draft draft = file_draft(surveyor->arena, file);
        draft.from = reading.request.from;
        draft.name = end - first == sheets.count ? draft.name
                     : end - first > 1           ? stem
                                                 : sheets.items[first];
        shape_rows(worker, surveyor->arena, &draft,
                   (Values){reading.rows.items, reading.rows.count, 0}, &reading);
        add_draft(surveyor, &draft);
    }
    document_close(&document);
}

static bool open_alike(const SurveyedFiles *family) {
    Str first = family->items[0]->source->text;
    first.len = strcspn(first.ptr, "\r\n");
    EACH (file, *family)
        if (!str_equal(first, (Str){(*file)->source->text.ptr,
                                    strcspn((*file)->source->text.ptr, "\r\n")}))
            return false;
    return true;
}

void find_grid_tables(Surveyor *surveyor) {
    Arena *arena = surveyor->arena;
    SurveyedFiles files = {0};
    EACH (file, surveyor->files) {
        if (format_is_workbook((*file)->format))
            survey_workbook(surveyor, *file);
        else if (format_has_columns((*file)->format))
            PUSH(arena, files, *file);
    }
    VEC(GridTable) tables = {0};
    Families families = find_families(arena, files);
    EACH (family, families) {
        if (!open_alike(*family))
            continue;
        EACH (file, **family)
            (*file)->is_taken = true;
        PUSH(arena, tables, (GridTable){.files = **family});
    }
    EACH (file, files)
        if (!(*file)->is_taken)
            PUSH(arena, tables, (GridTable){.files = {file, 1, 1}});
    run_tasks(surveyor->worker->run, WORDS(stage_reading), tables.count, survey_csv, tables.items);
    EACH (table, tables) {
        Draft *draft = &table->draft;
        /* Without rows, the field that a folder's name would fill is not declared. */
        Draft placed =
            table->files.count > 1
                ? family_draft(arena, families, &table->files,
                               draft->row_count ? format(arena, "{%s}", draft->path_field.ptr)
                                                : "*")
                : file_draft(arena, *table->files.items);
        draft->name = placed.name;
        draft->order = placed.order;
        draft->path = placed.path;
        if (draft->record)
            add_draft(surveyor, draft);
        else
            leave_file_out(surveyor, table->files.items[0]->path, WORDS(draft_no_rows));
    }
}
