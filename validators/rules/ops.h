/* The one table of operators and built-in functions, from which every pass learns what a node is.

   The type checker resolves each name, picks the operation that fits the operands, and writes every
   conversion as a node. So operands that are added, compared or chosen between have one scale, and
   nothing after it needs to coerce. In the comments a, b, c and d are the arguments.

   A switch names the operations that it tells apart, and takes the rest a family at a time with
   `case OPS(FAMILY):`. A new row then fails to compile in just the switches that look inside its
   family. The order of the rows means nothing. */
#ifndef RULES_OPS_H
#define RULES_OPS_H

#include "validators/base/str.h"

/* How an operation is written. Operators ascend from loosest to tightest. */
typedef enum Notation {
    WRITTEN_OTHERWISE, /* by a form of its own, or only by the type checker */
    WRITTEN_AS_CALL,
    INFIX_OR,
    INFIX_AND,
    PREFIX_NOT,
    INFIX_COMPARE,
    INFIX_DEFAULT,
    INFIX_BIT_OR,
    INFIX_BIT_XOR,
    INFIX_BIT_AND,
    INFIX_SHIFT,
    INFIX_SUM,
    INFIX_PRODUCT,
    PREFIX_SIGN,
} Notation;

/* The rule by which a node as the parser made it gets its type. */
typedef enum Typing {
    TYPING_NONE, /* only the type checker makes it */
    TYPING_LITERAL,
    TYPING_NAME,
    TYPING_MEMBER,
    TYPING_INDEX,
    TYPING_APPLY,
    TYPING_LIST,
    TYPING_RECORD,
    TYPING_TEMPLATE,
    TYPING_CHOICE,
    TYPING_BINDER,
    TYPING_FOLD,
    TYPING_PICK,
    TYPING_RANGE,
    TYPING_TRUTHS, /* bools, giving one */
    TYPING_WHOLES, /* whole numbers, giving one */
    TYPING_SIGN,
    TYPING_ARITHMETIC,
    TYPING_COMPARISON,
    TYPING_MEMBERSHIP,
    TYPING_MATCHES,
    TYPING_NUMBERS, /* numbers of one type, giving that type */
    TYPING_EXTREME,
    TYPING_FLOOR,
    TYPING_ROLL,
    TYPING_HAS,
    TYPING_LEN,
    TYPING_REDUCTION,
    TYPING_FIRST,
    TYPING_KEEP,
    TYPING_CONVERSION,
    TYPING_FIND,
    TYPING_MENTIONS,
    TYPING_CLOSEST,
    TYPING_EXISTS,
    TYPING_ODDS,
    TYPING_PLAY,
} Typing;

enum {
    TRAIT_BINDS = 1,         /* gives a name to a slot */
    TRAIT_ROLLS = 2,         /* whatever its arguments are */
    TRAIT_READS_DATA = 4,    /* has no value until the tables are read */
    TRAIT_REGROUPS = 8,      /* its terms may be taken in any order and any grouping */
    TRAIT_DIVIDES = 16,      /* fails when b is 0 */
    TRAIT_SHIFTS = 32,       /* fails unless b is in 0..62 */
    TRAIT_FRACTIONS = 64,    /* beside a `mean`, works on fractions all the way down */
    TRAIT_HOLDS_ABSENT = 128 /* is strict, but an absent argument need not make it absent */
};

enum { MANY = 255 }; /* as the most arguments: any number */

/* A row has the operation's name, its spelling, its Notation, the least and the most arguments of a
   call, its Typing and its traits. The first row of a family goes through `HEAD` only so that
   OPS can put `case` between the rows. */
/* clang-format off */

/* These decide whether and how to evaluate their arguments. */
#define OPS_CONTROL(HEAD, ROW) \
    HEAD(LITERAL,  "",       WRITTEN_OTHERWISE, 0, 0, LITERAL, 0) \
    /* A parameter, or a name from `let` or a loop. */ \
    ROW(LOCAL,     "",       WRITTEN_OTHERWISE, 0, 0, NONE,    0) \
    /* A const that depends on tables; others become literals. */ \
    ROW(CONST,     "",       WRITTEN_OTHERWISE, 0, 0, NONE,    0) \
    /* slot = a, then b */ \
    ROW(LET,       "let",    WRITTEN_OTHERWISE, 0, 0, BINDER,  TRAIT_BINDS) \
    ROW(IF,        "if",     WRITTEN_OTHERWISE, 0, 0, CHOICE,  0) \
    ROW(AND,       "and",    INFIX_AND,         0, 0, TRUTHS,  0) \
    ROW(OR,        "or",     INFIX_OR,          0, 0, TRUTHS,  0) \
    ROW(DEFAULT,   "??",     INFIX_DEFAULT,     0, 0, CHOICE,  0) \
    ROW(HAS,       "has",    WRITTEN_AS_CALL,   1, 1, HAS,     0) \
    ROW(MEAN,      "mean",   WRITTEN_AS_CALL,   1, 1, ODDS,    TRAIT_READS_DATA) \
    ROW(CHANCE,    "chance", WRITTEN_AS_CALL,   1, 1, ODDS,    TRAIT_READS_DATA) \
    /* a..b, only as what a loop goes through. */ \
    ROW(RANGE,     "..",     WRITTEN_OTHERWISE, 0, 0, RANGE,   0)

/* Each takes the items of a, a list or a range, into its slot in order; keeps those for which b
   holds; and works out c for them. A turn in which the item, b or c is absent is skipped. An absent
   a makes the loop absent. */
#define OPS_LOOP(HEAD, ROW) \
    /* The list of each c, flattened. */ \
    HEAD(FOR,  "for",   WRITTEN_OTHERWISE, 0, 0, BINDER, TRAIT_BINDS) \
    /* The slot after the item's starts as d, which is worked out before a, and becomes each c. */ \
    ROW(FOLD,  "fold",  WRITTEN_OTHERWISE, 0, 0, FOLD,   TRAIT_BINDS) \
    /* The first c, after which no turn is made; absent if there is none. */ \
    ROW(FIRST, "first", WRITTEN_AS_CALL,   1, 1, FIRST,  TRAIT_BINDS) \
    /* An item, by one roll of 1..total counted through the weights c; absent, with no roll, if the \
       total is 0. Neither b nor c rolls. Fails on a negative c, or a total beyond 32 bits. */ \
    ROW(PICK,  "pick",  WRITTEN_OTHERWISE, 0, 0, PICK,   TRAIT_BINDS | TRAIT_ROLLS)

#define OPS_ROLL(HEAD, ROW) \
    HEAD(ROLL_DICE,  "roll", WRITTEN_AS_CALL,   1, 1, ROLL, TRAIT_ROLLS) \
    /* a..b */ \
    ROW(ROLL_RANGE,  "roll", WRITTEN_OTHERWISE, 0, 0, NONE, TRAIT_ROLLS) \
    /* What becomes of someone given the states a, with the settings b. Only its odds exist. */ \
    ROW(PLAY,        "play", WRITTEN_AS_CALL,   1, 2, PLAY, TRAIT_ROLLS | TRAIT_READS_DATA)

/* The families from here to OPS_TEXT are strict: each row is a function of its arguments' values. */

/* Arguments are clamped to their parameters' bounds, the fields of records too. */
#define OPS_CALL(HEAD, ROW) \
    HEAD(CALL,     "", WRITTEN_OTHERWISE, 0, 0, NONE, 0) \
    /* a is a formula cell, and the rest are its arguments. */ \
    ROW(CALL_CELL, "", WRITTEN_OTHERWISE, 0, 0, NONE, 0)

#define OPS_DATA(HEAD, ROW) \
    /* The list of a table's rows. */ \
    HEAD(TABLE,   "",        WRITTEN_OTHERWISE, 0, 0, NONE,   TRAIT_READS_DATA) \
    /* A field of a, which is a row, a record or an either-or. */ \
    ROW(FIELD,    "",        WRITTEN_OTHERWISE, 0, 0, NONE,   0) \
    /* A field of each item of a, flattened. */ \
    ROW(PROJECT,  "",        WRITTEN_OTHERWISE, 0, 0, NONE,   0) \
    /* The row with this key: one argument for each of the key's fields. */ \
    ROW(LOOKUP,   "",        WRITTEN_OTHERWISE, 0, 0, NONE,   TRAIT_READS_DATA) \
    /* Whether a is a key of a table. */ \
    ROW(IN_TABLE, "in",      WRITTEN_OTHERWISE, 0, 0, NONE,   TRAIT_READS_DATA) \
    ROW(KEY,      "",        WRITTEN_OTHERWISE, 0, 0, NONE,   0) \
    /* a[b], from 0. */ \
    ROW(ITEM,     "",        WRITTEN_OTHERWISE, 0, 0, NONE,   0) \
    ROW(MAP_GET,  "",        WRITTEN_OTHERWISE, 0, 0, NONE,   0) \
    ROW(IN_LIST,  "in",      WRITTEN_OTHERWISE, 0, 0, NONE,   0) \
    ROW(LIST,     "",        WRITTEN_OTHERWISE, 0, 0, LIST,   TRAIT_HOLDS_ABSENT) \
    /* One argument for each field of its type, in order. Only an optional field holds absent. */ \
    ROW(RECORD,   "",        WRITTEN_OTHERWISE, 0, 0, RECORD, TRAIT_HOLDS_ABSENT) \
    /* The b highest or lowest of the numbers present in a, best first; b is clamped to 0..len. */ \
    ROW(HIGHEST,  "highest", WRITTEN_AS_CALL,   2, 2, KEEP,   0) \
    ROW(LOWEST,   "lowest",  WRITTEN_AS_CALL,   2, 2, KEEP,   0)

/* One value from a list, whatever the order of its items. LEN also takes text. */
#define OPS_REDUCER(HEAD, ROW) \
    HEAD(LEN,     "len", WRITTEN_AS_CALL,   1, 1, LEN,       0) \
    ROW(SUM,      "sum", WRITTEN_AS_CALL,   1, 1, REDUCTION, 0) \
    ROW(ANY,      "any", WRITTEN_AS_CALL,   1, 1, REDUCTION, 0) \
    ROW(ALL,      "all", WRITTEN_AS_CALL,   1, 1, REDUCTION, 0) \
    ROW(LIST_MIN, "min", WRITTEN_OTHERWISE, 0, 0, NONE,      0) \
    ROW(LIST_MAX, "max", WRITTEN_OTHERWISE, 0, 0, NONE,      0)

#define OPS_LOGIC(HEAD, ROW) \
    HEAD(NOT,  "not", WRITTEN_OTHERWISE, 0, 0, TRUTHS, 0)

/* On scaled integers, or on fractions when the arguments are TYPE_EXACT. Nothing wraps unasked. */
#define OPS_ARITHMETIC(HEAD, ROW) \
    HEAD(NEGATE,     "-",     WRITTEN_OTHERWISE, 0, 0,    SIGN,       TRAIT_FRACTIONS) \
    ROW(ADD,         "+",     INFIX_SUM,         0, 0,    ARITHMETIC, TRAIT_FRACTIONS | TRAIT_REGROUPS) \
    ROW(SUBTRACT,    "-",     INFIX_SUM,         0, 0,    ARITHMETIC, TRAIT_FRACTIONS) \
    /* The scales add up. */ \
    ROW(MULTIPLY,    "*",     INFIX_PRODUCT,     0, 0,    ARITHMETIC, TRAIT_FRACTIONS) \
    /* Rounds down; the scales subtract. */ \
    ROW(DIVIDE,      "/",     INFIX_PRODUCT,     0, 0,    ARITHMETIC, TRAIT_FRACTIONS | TRAIT_DIVIDES) \
    ROW(MODULO,      "%",     INFIX_PRODUCT,     0, 0,    ARITHMETIC, TRAIT_DIVIDES) \
    /* As C divides: toward zero. */ \
    ROW(QUOT,        "quot",  WRITTEN_AS_CALL,   2, 2,    WHOLES,     TRAIT_DIVIDES) \
    ROW(REM,         "rem",   WRITTEN_AS_CALL,   2, 2,    WHOLES,     TRAIT_DIVIDES) \
    /* Rounds down; fails below 0. */ \
    ROW(SQRT,        "sqrt",  WRITTEN_AS_CALL,   1, 1,    WHOLES,     0) \
    ROW(SHIFT_LEFT,  "<<",    INFIX_SHIFT,       0, 0,    WHOLES,     TRAIT_SHIFTS) \
    /* Rounds down. */ \
    ROW(SHIFT_RIGHT, ">>",    INFIX_SHIFT,       0, 0,    WHOLES,     TRAIT_SHIFTS) \
    /* In two's complement. */ \
    ROW(BIT_AND,     "&",     INFIX_BIT_AND,     0, 0,    WHOLES,     0) \
    ROW(BIT_XOR,     "^",     INFIX_BIT_XOR,     0, 0,    WHOLES,     0) \
    ROW(BIT_OR,      "|",     INFIX_BIT_OR,      0, 0,    WHOLES,     0) \
    /* Of two or more; of one, they become other operations. */ \
    ROW(MIN,         "min",   WRITTEN_AS_CALL,   1, MANY, EXTREME,    TRAIT_REGROUPS) \
    ROW(MAX,         "max",   WRITTEN_AS_CALL,   1, MANY, EXTREME,    TRAIT_REGROUPS) \
    /* max(b, min(a, c)) */ \
    ROW(CLAMP,       "clamp", WRITTEN_AS_CALL,   3, 3,    NUMBERS,    0) \
    ROW(ABS,         "abs",   WRITTEN_AS_CALL,   1, 1,    NUMBERS,    0) \
    ROW(FLOOR,       "floor", WRITTEN_AS_CALL,   1, 1,    FLOOR,      0) \
    ROW(U8,          "u8",    WRITTEN_AS_CALL,   1, 1,    WHOLES,     0) \
    ROW(U16,         "u16",   WRITTEN_AS_CALL,   1, 1,    WHOLES,     0) \
    /* a times 10^(this scale - a's), never less than 1. */ \
    ROW(SCALE,       "",      WRITTEN_OTHERWISE, 0, 0,    NONE,       0)

#define OPS_CONVERSION(HEAD, ROW) \
    /* A number as a fraction. */ \
    HEAD(EXACT,  "",    WRITTEN_OTHERWISE, 0, 0, NONE,       0) \
    /* Of a bool, an enum's member or a text. */ \
    ROW(INT,     "int", WRITTEN_AS_CALL,   1, 1, CONVERSION, 0)

#define OPS_COMPARISON(HEAD, ROW) \
    /* These two take any two values of one type. */ \
    HEAD(EQUAL,        "==", INFIX_COMPARE,     0, 0, COMPARISON, 0) \
    ROW(NOT_EQUAL,     "!=", INFIX_COMPARE,     0, 0, COMPARISON, 0) \
    ROW(LESS,          "<",  INFIX_COMPARE,     0, 0, COMPARISON, 0) \
    ROW(LESS_EQUAL,    "<=", INFIX_COMPARE,     0, 0, COMPARISON, 0) \
    ROW(GREATER,       ">",  INFIX_COMPARE,     0, 0, COMPARISON, 0) \
    ROW(GREATER_EQUAL, ">=", INFIX_COMPARE,     0, 0, COMPARISON, 0) \
    /* b <= a <= c */ \
    ROW(IN_RANGE,      "in", WRITTEN_OTHERWISE, 0, 0, NONE,       0)

#define OPS_DICE(HEAD, ROW) \
    /* Of a text or a whole number. */ \
    HEAD(DICE,         "dice",     WRITTEN_AS_CALL,   1, 1, CONVERSION, 0) \
    ROW(DICE_COUNT,    "count",    WRITTEN_OTHERWISE, 0, 0, NONE,       0) \
    ROW(DICE_FACES,    "faces",    WRITTEN_OTHERWISE, 0, 0, NONE,       0) \
    ROW(DICE_MODIFIER, "modifier", WRITTEN_OTHERWISE, 0, 0, NONE,       0) \
    ROW(DICE_MIN,      "min",      WRITTEN_OTHERWISE, 0, 0, NONE,       0) \
    ROW(DICE_MAX,      "max",      WRITTEN_OTHERWISE, 0, 0, NONE,       0) \
    /* Dice a with b more on their modifier, which must stay within bounds. */ \
    ROW(DICE_ADD,      "+",        WRITTEN_OTHERWISE, 0, 0, NONE,       0)

#define OPS_TEXT(HEAD, ROW) \
    /* Any value as messages show it. */ \
    HEAD(TEXT,    "",         WRITTEN_OTHERWISE, 0, 0,    NONE,       0) \
    /* The arguments' texts, joined. */ \
    ROW(TEMPLATE, "",         WRITTEN_OTHERWISE, 0, 0,    TEMPLATE,   0) \
    ROW(LOWER,    "lower",    WRITTEN_AS_CALL,   1, 1,    CONVERSION, 0) \
    ROW(CONTAINS, "contains", INFIX_COMPARE,     0, 0,    MEMBERSHIP, 0) \
    ROW(MATCHES,  "matches",  INFIX_COMPARE,     0, 0,    MATCHES,    0) \
    ROW(FIND,     "find",     WRITTEN_AS_CALL,   2, 2,    FIND,       0) \
    ROW(MENTIONS, "mentions", WRITTEN_AS_CALL,   3, MANY, MENTIONS,   0) \
    ROW(CLOSEST,  "closest",  WRITTEN_AS_CALL,   2, 2,    CLOSEST,    0) \
    /* Whether there is a file at a, from the rules file that this is written in. */ \
    ROW(EXISTS,   "exists",   WRITTEN_AS_CALL,   1, 1,    EXISTS,     TRAIT_READS_DATA)

/* Only before type checking. */
#define OPS_SYNTAX(HEAD, ROW) \
    HEAD(NAME,  "",   WRITTEN_OTHERWISE, 0, 0, NAME,       0) \
    /* a.name */ \
    ROW(MEMBER, "",   WRITTEN_OTHERWISE, 0, 0, MEMBER,     0) \
    /* a[b, ...] */ \
    ROW(INDEX,  "",   WRITTEN_OTHERWISE, 0, 0, INDEX,      0) \
    /* a(b, ...) */ \
    ROW(APPLY,  "",   WRITTEN_OTHERWISE, 0, 0, APPLY,      0) \
    ROW(IN,     "in", INFIX_COMPARE,     0, 0, MEMBERSHIP, 0) \
    /* +a */ \
    ROW(PLUS,   "+",  WRITTEN_OTHERWISE, 0, 0, SIGN,       0)

/* Each family, and whether it is strict. */
#define FAMILIES(FAMILY) \
    FAMILY(CONTROL, false) FAMILY(LOOP, false) FAMILY(ROLL, false) FAMILY(CALL, true) \
    FAMILY(DATA, true) FAMILY(REDUCER, true) FAMILY(LOGIC, true) FAMILY(ARITHMETIC, true) \
    FAMILY(CONVERSION, true) FAMILY(COMPARISON, true) FAMILY(DICE, true) FAMILY(TEXT, true) \
    FAMILY(SYNTAX, false)

#define OP_FIRST_LABEL(name, ...) OP_##name
#define OP_NEXT_LABEL(name, ...) : case OP_##name
/* `case OPS(DICE):` stands for a case for each row of that family. */
#define OPS(family) OPS_##family(OP_FIRST_LABEL, OP_NEXT_LABEL)

/* Likewise for every strict family, and for every family that is not. */
#define STRICT_OPS \
    OPS(CALL): case OPS(DATA): case OPS(REDUCER): case OPS(LOGIC): case OPS(ARITHMETIC): \
    case OPS(CONVERSION): case OPS(COMPARISON): case OPS(DICE): case OPS(TEXT)
#define LAZY_OPS OPS(CONTROL): case OPS(LOOP): case OPS(ROLL): case OPS(SYNTAX)

#define OP_ENUMERATOR(name, ...) OP_##name,
#define OP_ENUMERATORS(family, strict) OPS_##family(OP_ENUMERATOR, OP_ENUMERATOR)
typedef enum Op { FAMILIES(OP_ENUMERATORS) } Op;

#define FAMILY_ENUMERATOR(family, strict) FAMILY_##family,
typedef enum Family { FAMILIES(FAMILY_ENUMERATOR) } Family;
/* clang-format on */

typedef struct OpInfo {
    const char *spelling;
    Op op;
    Notation notation;
    uint8_t least, most;
    Typing typing;
    unsigned traits;
} OpInfo;

/* By Op. */
extern const OpInfo op_table[];
extern const size_t op_count;

static inline bool op_has(Op op, unsigned trait) {
    return op_table[op].traits & trait;
}

Family op_family(Op op);
/* Whether it is a function of its arguments' values: see eval_apply. */
bool op_is_strict(Op op);
/* The built-in function of this name, or NULL. */
const OpInfo *op_called(Str name);

#endif
