#include "validators/read/packing.h"

#include "validators/base/limits.h"
#include "validators/read/format.h"

enum { PIECE_BYTES = 512 << 10 };

/* In blocks of a fixed size, which compilers turn into vector code. */
static size_t count_byte(const char *at, const char *end, char byte) {
    enum { BLOCK = 128 };
    size_t count = 0;
    for (; end - at >= BLOCK; at += BLOCK) {
        uint8_t in_block = 0;
        for (int i = 0; i < BLOCK; i++)
            in_block = (uint8_t)(in_block + (at[i] == byte));
        count += in_block;
    }
    for (; at < end; at++)
        count += *at == byte;
    return count;
}

static void count_piece(Worker *worker, size_t index, void *context) {
    (void)worker;
    const Packing *packing = context;
    Piece *piece = &packing->pieces.items[index];
    piece->count = count_byte(piece->start, piece->limit, packing->mark);
}

static void scan_piece(Worker *worker, size_t index, void *context) {
    const Packing *packing = context;
    packing->scan(worker, packing, &packing->pieces.items[index]);
}

static void each_piece(Worker *worker, Packing *packing, Task *task) {
    if (run_can_share(worker->run))
        run_tasks(worker->run, WORDS(stage_reading), packing->pieces.count, task, packing);
    else
        for (size_t i = 0; i < packing->pieces.count; i++)
            task(worker, i, packing);
}

/* A row starts after a line break, or at a brace. Either may in truth lie inside a string. */
static void cut_pieces(Arena *arena, Packing *packing, const char *start, const char *end) {
    while (start < end) {
        const char *mark = end - start > PIECE_BYTES ? memchr(start + PIECE_BYTES, packing->mark,
                                                              (size_t)(end - start - PIECE_BYTES))
                                                     : NULL;
        const char *limit = mark ? mark + (*mark == '\n') : end;
        PUSH(arena, packing->pieces, (Piece){.start = start, .limit = limit});
        start = limit;
    }
}

static void release_decoded(void *rows) {
    arena_free(&((PackedRows *)rows)->decoded);
}

static void move_rows(PackedRows *rows, size_t to, size_t from, size_t count) {
    if (to == from)
        return;
    memmove(rows->lines + to, rows->lines + from, count * sizeof *rows->lines);
    memmove((void *)(rows->cells + to * rows->width), (void *)(rows->cells + from * rows->width),
            count * rows->width * sizeof *rows->cells);
}

/* A piece that started inside a row is scanned again, from where that row ended. */
static bool join_pieces(Worker *worker, Packing *packing) {
    const char *at = packing->pieces.items->start;
    EACH (piece, packing->pieces) {
        if (piece->start != at) {
            piece->start = at;
            packing->scan(worker, packing, piece);
        }
        if (!(at = piece->end))
            return false;
        move_rows(packing->rows, packing->rows->count, piece->first, piece->count);
        packing->rows->count += piece->count;
    }
    return true;
}

bool packing_run(Worker *worker, Packing *packing, const Source *source, size_t width,
                 const char *start) {
    Arena *arena = &worker->arena;
    cut_pieces(arena, packing, start, source->text.ptr + source->text.len);
    each_piece(worker, packing, count_piece);
    size_t most = 0;
    EACH (piece, packing->pieces) {
        piece->first = most;
        most += piece->count;
    }
    most++; /* the last line may lack its break */
    if (!packing->pieces.count || most > LIMIT_ROWS + 1 || most * width > 2 * (size_t)MOST_CELLS)
        return false;
    PackedRows *rows = packing->rows = NEW(arena, PackedRows);
    rows->source = source;
    rows->width = width;
    rows->lines = arena_alloc(arena, most * sizeof *rows->lines);
    rows->cells = arena_alloc(arena, most * width * sizeof *rows->cells);
    rows->columns = NEW_ARRAY(arena, PackedColumn, width);
    run_defer(worker, release_decoded, rows);
    each_piece(worker, packing, scan_piece);
    return join_pieces(worker, packing);
}

void packing_compact(PackedRows *rows) {
    size_t kept = 0;
    for (size_t from = 0, to = 0; from < rows->count; from = ++to) {
        while (to < rows->count && rows->lines[to].start != rows->lines[to].end)
            to++;
        move_rows(rows, kept, from, to - from);
        kept += to - from;
    }
    rows->count = kept;
}
