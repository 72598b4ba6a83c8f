/* Reads a large file of flat rows straight into packed cells, on every thread.

   These scanners report nothing. They take what is plainly right, and give up on the rest, so that
   the ordinary readers remain the only judges of a file. */
#ifndef READ_PACKING_H
#define READ_PACKING_H

#include "validators/read/read.h"

/* Below this, packing saves nothing that could be measured. */
enum { PACKED_FILE_BYTES = 16 << 10 };

/* The fields of a table that holds no records. */
typedef struct PackingPlan {
    Strs fields;
    const bool *required; /* for each field */
    bool open;            /* other names may be passed over */
} PackingPlan;

/* Each gives rows that are not packed, and none, for a file that the ordinary reader must read. */
Rows pack_json(Document *document, const PackingPlan *plan);
Rows pack_csv(Document *document, const PackingPlan *plan, const ReadRequest *request);

/* What the two share. */

/* The rows that start in one stretch of the file. */
typedef struct Piece {
    const char *start, *limit;
    const char *end; /* where the next piece must start; NULL after giving up */
    size_t first, count;
} Piece;

typedef struct Packing Packing;
struct Packing {
    PackedRows *rows;
    char mark; /* a byte of which each row has at least one */
    /* Fills rows from piece->first on, and sets the piece's count and end. */
    void (*scan)(Worker *worker, const Packing *packing, Piece *piece);
    const void *context;
    VEC(Piece) pieces;
};

/* Scans the text from `start`, where a row begins. Returns false after giving up. */
bool packing_run(Worker *worker, Packing *packing, const Source *source, size_t width,
                 const char *start);
/* Removes the rows whose line is empty. */
void packing_compact(PackedRows *rows);

/* Whether the text is a whole number of at most nine digits, in its shortest spelling. */
static inline bool read_digits(const char *at, const char *end, int32_t *number) {
    bool negative = *at == '-';
    at += negative;
    if (at >= end || end - at > 9 || (*at == '0' && (negative || end - at > 1)))
        return false;
    int32_t sum = 0;
    for (; at < end && *at >= '0' && *at <= '9'; at++)
        sum = sum * 10 + (*at - '0');
    *number = negative ? -sum : sum;
    return at == end;
}

#endif
