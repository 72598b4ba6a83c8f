/* The limits past which input is refused; docs/limits.md states each one. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_FILE_BYTES = 1 << 30,
    LIMIT_RULES_BYTES = 16 << 20,
    LIMIT_WORKBOOK_BYTES = 256 << 20, /* unpacked */
    LIMIT_FILES = 1000000,            /* a value has 20 bits for its source */
    LIMIT_ROWS = 5000000,             /* in one table */
    LIMIT_NESTING = 200,              /* of data, of HTML, and of types and expressions */
    LIMIT_IMPORT_DEPTH = 64,
    LIMIT_EXPRESSION_NODES = 10000, /* in one declaration or cell */
    LIMIT_TYPE_NODES = 100000,      /* in one game, with named types written out */
    LIMIT_CALL_DEPTH = 64,
    LIMIT_TOTAL_NESTING = 1000,     /* of an expression, with those that it calls */
    LIMIT_EVAL_STEPS = 50000000,    /* for one check on one row */
    LIMIT_EVAL_ITEMS = 5000000,     /* list items made by the same */
    LIMIT_PATTERN_STEPS = 10000000, /* for one match */
    LIMIT_ARRAY_ITEMS = 256,        /* of a list that a compiled formula keeps on the stack */
    LIMIT_DECIMAL_DIGITS = 18,
};

#endif
