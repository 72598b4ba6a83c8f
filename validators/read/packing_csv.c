/* Packs the plain lines of a CSV file, and withholds them from the ordinary reader.

   That reader still gets the top of the file, the last line, every line that is in any way odd, and
   the first to show each trait that it looks for in a column. So it finds the header, the hints and
   the doubts that it would have found in the whole file. */
#include "validators/read/cell.h"
#include "validators/read/format.h"
#include "validators/read/grid.h"
#include "validators/read/packing.h"
#include "validators/read/scan.h"

enum { NO_SLOT = -1 };

/* With the two decimal hints, these are what grid.c learns from a column. */
enum { TRAIT_FILLED = 1, TRAIT_COMMA = 2, TRAIT_RANGE = 4, TRAIT_DATE = 8 };

typedef struct CsvPacking {
    char separator;
    const char *text, *end;
    size_t width;   /* of the header */
    int *slots;     /* each column's field, or NO_SLOT */
    Str first_name; /* a line that starts with it may repeat the header */
} CsvPacking;

typedef struct Cell {
    const char *start, *end; /* without quotes, or the spaces around it */
    unsigned flags;
} Cell;

/* The first cell of a row that the ordinary reader is to fill. It is no Value's address. */
static const Packed ODD_LINE = 2;

static bool ends_line(const CsvPacking *csv, const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] == '\n') || at == csv->end;
}

/* Returns what follows the cell, or NULL for one that is not plain. */
static const char *scan_cell(const CsvPacking *csv, const char *at, Cell *cell) {
    bool quoted = *at == '"';
    char stop = (char)(quoted ? '"' : csv->separator);
    *cell = (Cell){at += quoted, NULL, VALUE_CELL | (quoted ? VALUE_QUOTED : 0)};
    for (; (uint8_t) * (at = skip_usual(at, stop, '"')) >= 0x7F; at++)
        cell->flags |= VALUE_UNUSUAL;
    cell->end = at;
    if (quoted)
        return *at == '"' ? at + 1 : NULL;
    size_t from, to;
    trim_cell((Str){cell->start, (size_t)(at - cell->start)}, &from, &to);
    *cell = (Cell){cell->start + from, cell->start + to, cell->flags};
    return at;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Of text that is not empty. */
static unsigned traits_of(const CsvPacking *csv, Str text) {
    unsigned traits = TRAIT_FILLED;
    if (csv->separator == ';' && memchr(text.ptr, ',', text.len))
        traits |= TRAIT_COMMA;
    if (*text.ptr <= '9' || *text.ptr > '~')
        traits |= cell_decimal_hint(text) | (cell_is_range(text) ? TRAIT_RANGE : 0);
    if ((is_digit(*text.ptr) || is_digit(text.ptr[text.len - 1]) || *text.ptr == ' ' ||
         text.ptr[text.len - 1] == ' ') &&
        cell_is_date(text))
        traits |= TRAIT_DATE;
    return traits;
}

/* The cell, or 0 when it makes its line odd. */
static Packed pack_text(const CsvPacking *csv, const char *line, const char **at, size_t column,
                        unsigned *traits) {
    Cell cell;
    if (!(*at = scan_cell(csv, *at, &cell)) || cell.end - line >= PACKED_PLACE_LIMIT)
        return 0;
    Str text = {cell.start, (size_t)(cell.end - cell.start)};
    size_t start = (size_t)(cell.start - line);
    if (!text.len)
        return packed_make(PACKED_ABSENT, start, 0, 0);
    if (cell_is_error(text) ||
        (!column && (*text.ptr == '#' || *text.ptr == '/' || *text.ptr == '<' || *text.ptr == '>' ||
                     *text.ptr == '=' || *text.ptr == '|' || str_equal(text, csv->first_name))))
        return 0;
    *traits = traits_of(csv, text);
    return packed_make(PACKED_TEXT, start, text.len, (int32_t)cell.flags);
}

/* Fills the row and returns the line's end; NULL for an odd line. `seen` has each column's traits.
 */
static const char *pack_line(const CsvPacking *csv, PackedRows *rows, size_t row, const char *line,
                             uint8_t *seen) {
    const char *at = line;
    unsigned any = 0;
    for (size_t column = 0;; column++, at++) {
        const char *start = at;
        uint32_t number = 0;
        for (; is_digit(*at); at++)
            number = number * 10 + (uint32_t)(*at - '0');
        size_t len = (size_t)(at - start);
        unsigned traits = 0;
        Packed cell;
        if (len - 1 < 9 && (*start != '0' || len == 1) && at - line < PACKED_PLACE_LIMIT &&
            (*at == csv->separator || ends_line(csv, at))) {
            cell = packed_make(PACKED_DIGITS, (size_t)(start - line), len, (int32_t)number);
            traits = TRAIT_FILLED;
        } else if (at = start, !(cell = pack_text(csv, line, &at, column, &traits))) {
            return NULL;
        }
        if (traits & ~(unsigned)seen[column]) {
            seen[column] |= (uint8_t)traits;
            return NULL;
        }
        any |= traits;
        if (csv->slots[column] != NO_SLOT)
            packed_set(rows, row, (size_t)csv->slots[column], cell);
        if (column + 1 == csv->width)
            return any && ends_line(csv, at) ? at : NULL;
        if (*at != csv->separator)
            return NULL;
    }
}

/* Passes over line breaks within quotes. NULL at a lone CR, by which the pieces were not counted.
 */
static const char *odd_line_end(const CsvPacking *csv, const char *at) {
    for (bool opens_cell = true; !ends_line(csv, at); at++) {
        if (*at == '\r')
            return NULL;
        while (*at == '"' && opens_cell) {
            if (!(at = memchr(at + 1, '"', (size_t)(csv->end - at - 1))))
                return NULL;
            if (at[1] != '"')
                break;
            at++;
        }
        opens_cell = *at == csv->separator || (opens_cell && *at == ' ');
    }
    return at;
}

/* The line after an odd one goes with it, since that reader compares a line with the one before. */
static void scan_lines(Worker *worker, const Packing *packing, Piece *piece) {
    const CsvPacking *csv = packing->context;
    PackedRows *rows = packing->rows;
    ArenaMark mark = arena_mark(&worker->scratch);
    uint8_t *seen = NEW_ARRAY(&worker->scratch, uint8_t, csv->width);
    size_t row = piece->first, forced = piece->first ? 1 : HEADER_SEARCH_LINES;
    const char *at = piece->start;
    for (; at && at < piece->limit; row++) {
        for (size_t slot = 0; slot < rows->width; slot++)
            packed_set(rows, row, slot, 0);
        const char *end = pack_line(csv, rows, row, at, seen);
        forced = end ? forced : MAX(forced, 2);
        if (forced) {
            forced--;
            packed_set(rows, row, 0, ODD_LINE);
            end = odd_line_end(csv, at);
        }
        rows->lines[row] =
            (PackedLine){(uint32_t)(at - csv->text), end ? (uint32_t)(end - csv->text) : 0};
        at = !end || end == csv->end ? end : end + 1 + (*end == '\r');
    }
    piece->count = row - piece->first;
    piece->end = at;
    arena_rewind(&worker->scratch, mark);
}

static int slot_named(const PackingPlan *plan, Str name) {
    for (size_t slot = 0; slot < plan->fields.count; slot++)
        if (str_equal(plan->fields.items[slot], name))
            return (int)slot;
    return NO_SLOT;
}

/* Whether a row's names leave the field checks nothing to say. */
static bool names_fit(const PackingPlan *plan, const Value *row) {
    for (size_t i = 0; i < row->len; i++)
        if (!plan->open && slot_named(plan, value_text(&row->as.items[2 * i])) == NO_SLOT)
            return false;
    for (size_t slot = 0; slot < plan->fields.count; slot++)
        if (plan->required[slot] && !value_member(row, plan->fields.items[slot]))
            return false;
    return true;
}

/* Each of a row's names stands in the header's cell that gave it. */
static bool map_columns(Arena *arena, CsvPacking *csv, const PackingPlan *plan, const Rows *top) {
    const Value *row = top->items;
    VEC(int) slots = {0};
    size_t pair = 0;
    for (const char *at = csv->text + top->header.start;; at++) {
        Cell cell;
        if (!(at = scan_cell(csv, at, &cell)) ||
            memchr(cell.start, '.', (size_t)(cell.end - cell.start)))
            return false;
        if (!slots.count)
            csv->first_name = (Str){cell.start, (size_t)(cell.end - cell.start)};
        const Value *name = pair < row->len ? &row->as.items[2 * pair] : NULL;
        bool is_its = name && csv->text + name->start == cell.start;
        pair += is_its;
        PUSH(arena, slots, is_its ? slot_named(plan, value_text(name)) : NO_SLOT);
        csv->slots = slots.items;
        csv->width = slots.count;
        if (*at != csv->separator)
            return ends_line(csv, at) && pair == row->len && csv->first_name.len &&
                   !is_digit(*csv->first_name.ptr);
    }
}

/* Gives no rows when there is an error, which may have moved the ends of lines. */
static Rows read_without(Worker *worker, Document *document, const ReadRequest *request,
                         Spans withheld) {
    size_t first = worker->findings.count;
    document->withheld = withheld;
    document->lines = NULL;
    Rows rows = document_rows(document, request);
    document->withheld = (Spans){0};
    document->lines = NULL;
    for (size_t i = first; i < worker->findings.count; i++)
        rows.broken |= worker->findings.items[i]->severity == SEVERITY_ERROR;
    return rows.broken ? (Rows){0} : rows;
}

/* Each stretch of plain lines, up to the start of the next line. The last plain one is made odd. */
static Spans plain_stretches(Arena *arena, PackedRows *rows) {
    size_t last = rows->count;
    while (last && packed_get(rows, last - 1, 0) == ODD_LINE)
        last--;
    if (last)
        packed_set(rows, last - 1, 0, ODD_LINE);
    Spans stretches = {0};
    for (size_t from = 0, to = 0; from + 1 < last; from = ++to) {
        while (packed_get(rows, to, 0) != ODD_LINE)
            to++;
        if (to > from)
            PUSH(arena, stretches,
                 (Span){rows->source->id, rows->lines[from].start, rows->lines[to].start});
    }
    return stretches;
}

static void take_row(PackedRows *rows, size_t row, const Value *object, const int *slots) {
    for (size_t slot = 0; slot < rows->width; slot++)
        packed_set(rows, row, slot, 0);
    for (size_t i = 0; i < object->len; i++) {
        const Value *cell = &object->as.items[2 * i + 1];
        if (slots[i] == NO_SLOT)
            continue;
        packed_set(rows, row, (size_t)slots[i], packed_pointer(cell));
        if (cell->kind == VALUE_TEXT)
            rows->columns[slots[i]].digits = (Value){
                .kind = VALUE_TEXT,
                .flags = VALUE_CELL | (cell->flags & (CELL_DECIMAL_POINT | CELL_DECIMAL_COMMA))};
    }
}

/* Gives each odd line the row that was read from it, or drops it. False if a row is left over. */
static bool take_rows(Arena *arena, PackedRows *rows, const PackingPlan *plan, const Rows *rest) {
    const Value *next = rest->items, *end = next + rest->count;
    int *slots = NEW_ARRAY(arena, int, next->len);
    for (size_t i = 0; i < next->len; i++)
        slots[i] = slot_named(plan, value_text(&next->as.items[2 * i]));
    bool drops = false;
    for (size_t row = 0; row < rows->count; row++) {
        PackedLine *line = &rows->lines[row];
        if (packed_get(rows, row, 0) != ODD_LINE)
            continue;
        if (next < end && next->start == line->start && next->end == line->end) {
            take_row(rows, row, next++, slots);
        } else {
            line->end = line->start;
            drops = true;
        }
    }
    if (drops)
        packing_compact(rows);
    return next == end;
}

/* A last line with no label may be the sum of all those above it, which that reader must then see.
 */
static bool may_be_totals(const CsvPacking *csv, const Value *row) {
    Cell cell;
    return !scan_cell(csv, csv->text + row->start, &cell) || cell.start == cell.end;
}

static uint32_t end_of_top(Str text) {
    uint32_t at = 0;
    for (int lines = 0; at < text.len && lines < HEADER_SEARCH_LINES; at++)
        lines += text.ptr[at] == '\n';
    return at;
}

static Rows pack_lines(Worker *worker, Document *document, const PackingPlan *plan,
                       const ReadRequest *request) {
    const Source *source = document->source;
    size_t first = worker->findings.count;
    Span below = {source->id, end_of_top(source->text), (uint32_t)source->text.len};
    Rows top = read_without(worker, document, request, (Spans){&below, 1, 1});
    worker->findings.count = first;
    CsvPacking csv = {
        .separator = source->separator, source->text.ptr, source->text.ptr + source->text.len};
    Packing packing = {.mark = '\n', .scan = scan_lines, .context = &csv};
    if (!top.count || !names_fit(plan, top.items) ||
        !map_columns(&worker->arena, &csv, plan, &top) ||
        !packing_run(worker, &packing, source, plan->fields.count, csv.text + top.items->start) ||
        (packing.rows->count + HEADER_SEARCH_LINES) * csv.width > MOST_CELLS)
        return (Rows){0};
    Rows rest =
        read_without(worker, document, request, plain_stretches(&worker->arena, packing.rows));
    if (!rest.count || rest.header.start != top.header.start || !names_fit(plan, rest.items) ||
        may_be_totals(&csv, &rest.items[rest.count - 1]) ||
        !take_rows(&worker->arena, packing.rows, plan, &rest))
        return (Rows){0};
    return (Rows){.packed = packing.rows, .count = packing.rows->count, .header = rest.header};
}

Rows pack_csv(Document *document, const PackingPlan *plan, const ReadRequest *request) {
    Worker *worker = document->worker;
    if (!csv_decode(document))
        return (Rows){0};
    size_t first = worker->findings.count;
    Rows rows = pack_lines(worker, document, plan, request);
    worker->findings.count = rows.packed ? worker->findings.count : first;
    return rows;
}
