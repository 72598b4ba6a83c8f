/* Picks the sheets that hold a table, and makes a source stand for each. */
#include "validators/read/workbook.h"

#include "validators/base/limits.h"
#include "validators/base/messages/read.h"
#include "validators/base/unicode.h"
#include "validators/read/format.h"

typedef struct ChosenSheet {
    Sheet *sheet;
    PathFields filled;
} ChosenSheet;

typedef VEC(ChosenSheet) ChosenSheets;

static Workbook *workbook_of(Document *document) {
    Worker *worker = document->worker;
    if (document->book)
        return document->book;
    Workbook *book = document->book = NEW(&worker->scratch, Workbook);
    source_set_text(&worker->arena, document->source, STR(""));
    book->archive = archive_open(worker, document->source);
    if (archive_has(&book->archive, "content.xml"))
        ods_open(book);
    else
        xlsx_open(book);
    if (!book->sheets.count)
        archive_damaged(&book->archive, WORDS(workbook_lacks_sheet));
    return book;
}

void workbook_close(Workbook *book) {
    EACH (sheet, book->sheets)
        buf_free(&(*sheet)->cells);
    archive_close(&book->archive);
}

static Str sheet_names(const Workbook *book) {
    Arena *arena = &book->archive.worker->arena;
    Buf names = {0};
    for (size_t i = 0; i < MIN(book->sheets.count, 12U); i++)
        buf_printf(&names, "%s%s", i ? ", " : "", text_quote(arena, book->sheets.items[i]->name));
    buf_puts(&names, book->sheets.count > 12 ? "…" : "");
    return buf_finish(&names, arena);
}

/* As in a spreadsheet program, case does not tell sheets apart. */
static Sheet *sheet_named(Workbook *book, Str name) {
    Arena *scratch = &book->archive.worker->scratch;
    Str folded = text_fold(scratch, name);
    Sheet *near = NULL;
    EACH (sheet, book->sheets) {
        if (str_equal((*sheet)->name, name))
            return *sheet;
        if (!near && str_equal(text_fold(scratch, str_trim((*sheet)->name)), folded))
            near = *sheet;
    }
    return near;
}

/* In the workbook's order. Sets *unmatched to the first name that gives none. */
static ChosenSheets sheets_named(Workbook *book, const ReadRequest *request,
                                 const Str **unmatched) {
    Worker *worker = book->archive.worker;
    const Map *fields = request->outline ? &request->outline->fields : NULL;
    ChosenSheets chosen = {NEW_ARRAY(&worker->scratch, ChosenSheet, book->sheets.count), 0, 0};
    EACH (name, request->from.sheets) {
        const Sheet *exact = sheet_named(book, *name);
        bool matched = false;
        for (size_t i = 0; i < book->sheets.count; i++) {
            ChosenSheet each = {book->sheets.items[i], request->filled};
            if (exact ? each.sheet != exact
                      : !glob_fill(&worker->arena, *name, each.sheet->name, fields, &each.filled))
                continue;
            chosen.items[i] = chosen.items[i].sheet ? chosen.items[i] : each;
            matched = true;
        }
        *unmatched = *unmatched || matched ? *unmatched : name;
    }
    for (size_t i = 0; i < book->sheets.count; i++)
        if (chosen.items[i].sheet)
            chosen.items[chosen.count++] = chosen.items[i];
    return chosen;
}

/* Whether its header names most of the fields; without fields, whether it has a row at all. */
static bool could_hold(Workbook *book, Sheet *sheet, const ReadRequest *request) {
    Worker *worker = book->archive.worker;
    sheet_draw(book, sheet);
    if (request->fields.count)
        return 2 * grid_fields_named(worker, sheet->lines, request) > request->fields.count;
    return sheet->lines.count > find_header(worker, sheet->lines, (Strs){0}).line + 1;
}

static Sheet *only_sheet(Workbook *book, const ReadRequest *request) {
    Sheet *fitting = NULL, *used = *book->sheets.items;
    size_t fitting_count = 0, used_count = 0;
    EACH (sheet, book->sheets) {
        if (book->sheets.count == 1 || (*sheet)->hidden)
            continue;
        if (could_hold(book, *sheet, request)) {
            fitting = *sheet;
            fitting_count++;
        }
        used = (*sheet)->lines.count ? *sheet : used;
        used_count += (*sheet)->lines.count > 0;
    }
    if (fitting_count == 1 || used_count <= 1 || book->archive.failed)
        return used_count <= 1 ? used : fitting;
    Worker *worker = book->archive.worker;
    add_help(worker,
             report(worker, RULE_MISSING_FILE, book->archive.place, SAY(several_sheets_fit)),
             SAY(name_the_sheet, sheet_names(book)));
    return NULL;
}

static void give_source(Document *document, Sheet *sheet) {
    Worker *worker = document->worker;
    Source *file = document->source, *source = file;
    if (document->is_shared) {
        source = sources_add(&worker->run->sources, file->path);
        source->saved = file->saved;
        source->format = file->format;
        source->layer = file->layer;
    }
    sheet_move(sheet, source);
    if (!sheet->uncomputed.count)
        return;
    Finding *finding =
        report(worker, RULE_CELL_ERROR, sheet->uncomputed.items[0], SAY(formula_without_result));
    if (sheet->uncomputed.count > 1)
        add_note(worker, finding, (Span){0}, SAY(more_without_result, sheet->uncomputed.count - 1));
    finding->help = WORDS(open_and_save_again);
}

static void append_rows(Arena *arena, Rows *all, Values *items, const Rows *more) {
    EACH (row, more->unsure)
        PUSH(arena, all->unsure, items->count + *row);
    if (!items->count)
        *items = (Values){more->items, more->count, more->count};
    else
        for (size_t i = 0; i < more->count; i++)
            PUSH(arena, *items, more->items[i]);
    all->items = items->items;
    all->count = items->count;
    all->broken |= more->broken;
    all->header = all->header.source ? all->header : more->header;
    all->tested += more->tested;
    all->kept += more->kept;
    all->near_literal = all->near_literal.len ? all->near_literal : more->near_literal;
    all->has_filter_fields |= more->has_filter_fields;
}

static Rows rows_of_sheets(Document *document, ChosenSheets chosen, ReadRequest request) {
    Worker *worker = document->worker;
    Archive *archive = &document->book->archive;
    Rows all = {0};
    Values items = {0};
    EACH (each, chosen) {
        Sheet *sheet = each->sheet;
        sheet_draw(document->book, sheet);
        if (document->is_shared && worker->run->sources.all.count >= LIMIT_FILES)
            archive_fail(archive, RULE_LIMIT_EXCEEDED, SAY(too_many_files, LIMIT_FILES), NULL);
        if (archive->failed)
            return (Rows){.broken = true};
        if (!sheet->lines.count && chosen.count > 1)
            continue;
        if (!sheet->source)
            give_source(document, sheet);
        request.filled = each->filled;
        ArenaMark mark = arena_mark(&worker->scratch);
        Rows rows = grid_rows(worker, (Span){sheet->source->id, 0, 0}, sheet->lines, &request, 0);
        arena_rewind(&worker->scratch, mark);
        sheet->source->header = rows.header.source ? rows.header : sheet->source->header;
        append_rows(&worker->arena, &all, &items, &rows);
        PUSH(&worker->arena, all.sheets, sheet->source);
    }
    return all;
}

Rows read_workbook(Document *document, const ReadRequest *request) {
    Worker *worker = document->worker;
    Workbook *book = workbook_of(document);
    if (book->archive.failed)
        return (Rows){.broken = true};
    if (!request->from.sheets.count) {
        ChosenSheet only = {only_sheet(book, request), request->filled};
        return only.sheet ? rows_of_sheets(document, (ChosenSheets){&only, 1, 1}, *request)
                          : (Rows){.broken = true};
    }
    const Str *unmatched = NULL;
    ChosenSheets chosen = sheets_named(book, request, &unmatched);
    bool may_lack =
        request->is_overlay || (request->may_lack_rows && wants_several_sheets(request));
    if (!unmatched || (may_lack && chosen.count))
        return rows_of_sheets(document, chosen, *request);
    add_help(worker,
             report(worker, RULE_MISSING_FILE, book->archive.place,
                    SAY(no_sheet_named, QUOTED(*unmatched))),
             SAY(workbook_has_sheets, sheet_names(book)));
    return may_lack ? rows_lacking(worker, request) : (Rows){.broken = true};
}

Strs workbook_sheets(Document *document) {
    Workbook *book = workbook_of(document);
    Strs names = {0};
    EACH (sheet, book->sheets)
        if (!(*sheet)->hidden && could_hold(book, *sheet, &(ReadRequest){0}))
            PUSH(&document->worker->arena, names, (*sheet)->name);
    return names;
}
