#include "compiler/compare/workbook_text.h"

#include "validators/base/input.h"
#include "validators/base/limits.h"
#include "validators/base/messages/compare.h"
#include "validators/base/unicode.h"
#include "validators/read/format.h"
#include "validators/read/workbook.h"

/* Rows have no numbers, so that a new one changes one line. They are indented, so that git heads
   each hunk with its sheet. */
static void add_sheet(Buf *out, const Sheet *sheet) {
    buf_puts(out, "sheet ");
    buf_add_printable(out, sheet->name);
    Address at = {0, 1};
    for (size_t offset = 0; offset < sheet->cells.len; offset += sizeof(SheetCell)) {
        SheetCell cell;
        memcpy(&cell, sheet->cells.data + offset, sizeof cell);
        if (cell.at.row != at.row) {
            buf_puts(out, "\n  ");
            at = (Address){cell.at.row, 1};
        }
        for (; at.column < cell.at.column; at.column++)
            buf_puts(out, " | ");
        buf_add_printable(out, (Str){cell.text, cell.len});
    }
    buf_putc(out, '\n');
}

bool buf_add_workbook_text(Buf *out, Worker *worker, const char *path) {
    Source *source = sources_add(&worker->run->sources, path);
    if (source_load(worker, source, LIMIT_FILE_BYTES)) {
        Workbook book = {.archive = archive_open(worker, source)};
        bool is_ods = archive_has(&book.archive, "content.xml");
        (is_ods ? ods_open : xlsx_open)(&book);
        EACH (sheet, book.sheets) {
            if (!is_ods)
                xlsx_read_sheet(&book, *sheet);
            add_sheet(out, *sheet);
        }
        workbook_close(&book);
    }
    EACH (finding, worker->findings)
        if ((*finding)->severity == SEVERITY_ERROR)
            report_trouble(worker, SAY(diff_not_a_workbook, path, (*finding)->message));
    if (worker->io_error)
        buf_free(out);
    return !worker->io_error;
}
