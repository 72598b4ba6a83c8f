/* Picks the sheet that holds a table, and makes the source stand for it. */
#include "validators/base/unicode.h"
#include "validators/read/format.h"
#include "validators/read/workbook.h"

static void no_sheet(Workbook *book, const char *message, const char *advice) {
    Buf help = {0};
    buf_printf(&help, "%sthe workbook has ", advice);
    for (size_t i = 0; i < MIN(book->sheets.count, 12U); i++)
        buf_printf(&help, "%s%s", i ? ", " : "",
                   text_quote(&book->archive.worker->scratch, book->sheets.items[i].name));
    buf_puts(&help, book->sheets.count > 12 ? "…" : "");
    archive_fail(&book->archive, RULE_MISSING_FILE, message,
                 buf_finish(&help, &book->archive.worker->arena).ptr);
}

/* As in a spreadsheet program, case does not tell sheets apart. */
static const SheetEntry *sheet_named(Workbook *book, Str name) {
    Arena *arena = &book->archive.worker->arena;
    Str folded = text_fold(arena, name);
    const SheetEntry *near = NULL;
    EACH (entry, book->sheets) {
        if (str_equal(entry->name, name))
            return entry;
        if (!near && str_equal(text_fold(arena, str_trim(entry->name)), folded))
            near = entry;
    }
    if (!near)
        no_sheet(book, format(arena, "no sheet is named %s", text_quote(arena, name)), "");
    return near;
}

/* Whether its header names most of the fields; without fields, whether it has a row at all. */
static bool could_hold(Workbook *book, const SheetEntry *entry, Strs fields, bool *is_empty) {
    Worker *worker = book->archive.worker;
    ArenaMark mark = arena_mark(&worker->scratch);
    Sheet sheet = sheet_read(book, entry);
    Header header = find_header(worker, sheet.lines, fields);
    buf_free(&sheet.drawing);
    arena_rewind(&worker->scratch, mark);
    *is_empty = !sheet.lines.count;
    return fields.count ? 2 * header.matches > fields.count : sheet.lines.count > header.line + 1;
}

static const SheetEntry *only_sheet(Workbook *book, Strs fields) {
    const SheetEntry *fitting = NULL, *used = book->sheets.items;
    size_t fitting_count = 0, used_count = 0;
    EACH (entry, book->sheets) {
        bool is_empty = true;
        if (book->sheets.count > 1 && !entry->hidden &&
            could_hold(book, entry, fields, &is_empty)) {
            fitting = entry;
            fitting_count++;
        }
        used = is_empty ? used : entry;
        used_count += !is_empty;
    }
    if (fitting_count == 1 || used_count <= 1)
        return used_count <= 1 ? used : fitting;
    no_sheet(book, "several sheets could hold this table",
             "write `sheet \"NAME\"` after the path in the rules; ");
    return NULL;
}

static Rows sheet_rows(Workbook *book, Source *source, const SheetEntry *entry,
                       const ReadRequest *request) {
    Worker *worker = book->archive.worker;
    Sheet sheet = sheet_read(book, entry);
    source_set_text(&worker->arena, source, buf_str(&sheet.drawing));
    buf_free(&sheet.drawing);
    if (book->archive.failed)
        return (Rows){.broken = true};
    source->sheet = entry->name.ptr;
    if (sheet.uncomputed.count) {
        Finding *finding = report_printf(worker, RULE_CELL_ERROR, sheet.uncomputed.items[0],
                                         "this formula was saved without its result");
        if (sheet.uncomputed.count > 1)
            add_note_printf(worker, finding, (Span){0}, "so were %zu more",
                            sheet.uncomputed.count - 1);
        add_help_printf(worker, finding,
                        "open the workbook in a spreadsheet program, and save it again");
    }
    return grid_rows(worker, book->archive.place, sheet.lines, request, 0);
}

Rows read_xlsx(Worker *worker, Source *source, const ReadRequest *request) {
    ArenaMark mark = arena_mark(&worker->scratch);
    source_set_text(&worker->arena, source, STR(""));
    Workbook book = workbook_open(worker, source);
    size_t shared = book.archive.unpacked;
    const SheetEntry *entry = book.archive.failed  ? NULL
                              : request->sheet.len ? sheet_named(&book, request->sheet)
                                                   : only_sheet(&book, request->fields);
    book.archive.unpacked = shared; /* the chosen sheet is about to be counted again */
    Rows rows = entry ? sheet_rows(&book, source, entry, request) : (Rows){.broken = true};
    archive_close(&book.archive);
    arena_rewind(&worker->scratch, mark);
    return rows;
}

Strs xlsx_sheets(Worker *worker, Source *source) {
    ArenaMark mark = arena_mark(&worker->scratch);
    source_set_text(&worker->arena, source, STR(""));
    Workbook book = workbook_open(worker, source);
    Strs names = {0};
    EACH (entry, book.sheets) {
        bool is_empty = true;
        if (!entry->hidden && could_hold(&book, entry, (Strs){0}, &is_empty))
            PUSH(&worker->arena, names, entry->name);
    }
    archive_close(&book.archive);
    arena_rewind(&worker->scratch, mark);
    return names;
}
