/* The small functions, dice and arrays that formulas share. */
#include "compiler/emit/formula_printer.h"

enum { LINE_WIDTH = 96 };

/* In each text, @ is the function's name, $ its type, and ~ that type's highest even bit. */
static const struct {
    const char *name, *text;
} helpers[] = {
    [CALL_MIN] = {"min", "static inline $ @($ a, $ b) {\n    return a < b ? a : b;\n}\n"},
    [CALL_MAX] = {"max", "static inline $ @($ a, $ b) {\n    return a > b ? a : b;\n}\n"},
    [CALL_CLAMP] = {"clamp", "static inline $ @($ a, $ low, $ high) {\n"
                             "    a = a < high ? a : high;\n"
                             "    return a > low ? a : low;\n}\n"},
    [CALL_LIMIT] = {"limit", "static inline $ @($ a, $ low, $ high) {\n"
                             "    bool outside = (u$)a - (u$)low > (u$)high - (u$)low;\n"
                             "#ifdef __GNUC__\n"
                             "    if (__builtin_expect(outside, 0))\n"
                             "#else\n"
                             "    if (outside)\n"
                             "#endif\n"
                             "        return a < low ? low : high;\n"
                             "    return a;\n}\n"},
    [CALL_MODIFIER] =
        {"modifier",
         "static inline $ @(const rulec_dice *dice) {\n"
         "    $ most = RULEC_DICE_MAX_MODIFIER, modifier = dice ? dice->modifier : 0;\n"
         "    return modifier < -most ? -most : modifier > most ? most : modifier;\n}\n"},
    [CALL_TIMES] = {"times",
                    "/* Inlined, sdcc 4.2 gets the product of two signed 16-bit numbers wrong. */\n"
                    "#ifndef __SDCC\ninline\n#endif\n"
                    "static $ @($ a, $ b) {\n    return a * b;\n}\n"},
    [CALL_ABS] = {"abs", "static inline $ @($ a) {\n    return a < 0 ? -a : a;\n}\n"},
    [CALL_DIVIDE] = {"divide", "/* Rounds toward minus infinity. */\n"
                               "static inline $ @($ a, $ b) {\n"
                               "    if (b > 0)\n"
                               "        return a < 0 ? -1 - (-1 - a) / b : a / b;\n"
                               "    return a > 0 ? -1 + (a - 1) / b : a / b;\n}\n"},
    [CALL_MODULO] = {"modulo", "/* Has the sign of b. */\n"
                               "static inline $ @($ a, $ b) {\n"
                               "    $ rest = b == -1 ? 0 : a % b;\n"
                               "    return (b > 0 ? rest < 0 : rest > 0) ? rest + b : rest;\n}\n"},
    [CALL_REMAINDER] = {"remainder",
                        "static inline $ @($ a, $ b) {\n    return b == -1 ? 0 : a % b;\n}\n"},
    [CALL_SHIFT] = {"shift", "/* Shifts right, rounding toward minus infinity. */\n"
                             "static inline $ @($ a, $ count) {\n"
                             "    return a < 0 ? -1 - ((-1 - a) >> count) : a >> count;\n}\n"},
    [CALL_ROOT] = {"root", "/* The square root, rounded down, a bit at a time. */\n"
                           "static inline $ @($ a) {\n"
                           "    $ root = 0;\n"
                           "    for ($ bit = ($)1 << ~; bit; bit >>= 2) {\n"
                           "        $ next = root + bit;\n"
                           "        root >>= 1;\n"
                           "        if (a >= next) {\n"
                           "            a -= next;\n"
                           "            root += bit;\n"
                           "        }\n"
                           "    }\n"
                           "    return root;\n}\n"},
#define KEEP_BEST(worse)                                                                           \
    "/* Puts a number among the best, which are in order. Returns how many there now are. */\n"    \
    "static int @($ *best, int count, int room, $ number) {\n"                                     \
    "    for (int i = 0; i < count; i++) {\n"                                                      \
    "        if (best[i] " worse " number) {\n"                                                    \
    "            $ beaten = best[i];\n"                                                            \
    "            best[i] = number;\n"                                                              \
    "            number = beaten;\n"                                                               \
    "        }\n"                                                                                  \
    "    }\n"                                                                                      \
    "    if (count < room)\n"                                                                      \
    "        best[count++] = number;\n"                                                            \
    "    return count;\n}\n"
    [CALL_KEEP_HIGHEST] = {"highest", KEEP_BEST("<")},
    [CALL_KEEP_LOWEST] = {"lowest", KEEP_BEST(">")},
};

/* The name of the definition that has `before`, its name and `after`. */
static const char *define(Printer *printer, Str first, const char *second, const char *before,
                          Buf *after) {
    size_t length = after->len;
    buf_puts(after, before);
    Str key = buf_finish(after, printer->arena);
    void **slot = map_slot(printer->arena, &printer->formulas->statics, key);
    if (!*slot) {
        const char *name = c_private(printer->emitter, first, str_of(second));
        buf_printf(&printer->emitter->source, "\n%s%s%.*s", before, name, (int)length, key.ptr);
        *slot = (void *)name;
    }
    return *slot;
}

static const char *position_name(Printer *printer, const Ir *call) {
    const Type *type = call->args[0]->args[0]->sort.type; /* under its cast */
    const Enum *enumeration = type->enumeration;
    Buf text = {0};
    buf_puts(&text, "(int32_t value) {\n    switch (value) {\n");
    for (size_t i = 0; i < enumeration->members.count; i++)
        buf_printf(&text, "    case %s: return %zu;\n",
                   c_integer(printer->emitter, enum_value(enumeration, i)), i);
    buf_printf(&text, "    default: return %zu;\n    }\n}\n", enumeration->members.count);
    return define(printer, enumeration->name, "position",
                  format(printer->arena, "static %s ", sort_name(printer->formulas, call->sort)),
                  &text);
}

const char *helper_name(Printer *printer, const Ir *call) {
    Routine routine = call->as.callee.routine;
    if (routine == CALL_POSITION)
        return position_name(printer, call);
    Sort sort = routine == CALL_KEEP_HIGHEST || routine == CALL_KEEP_LOWEST ? call->args[0]->sort
                                                                            : call->sort;
    int bits = sort.kind == SORT_INT64 ? 64 : sort.kind == SORT_INT32 ? 32 : 16;
    const char *before = "";
    Buf text = {0};
    for (const char *c = helpers[routine].text; *c; c++) {
        if (*c == '@')
            before = buf_finish(&text, printer->arena).ptr;
        else if (*c == '~')
            buf_printf(&text, "%d", bits - 2);
        else
            buf_add(&text, *c == '$' ? str_of(sort_name(printer->formulas, sort)) : (Str){c, 1});
    }
    const char *name = bits == 16 ? helpers[routine].name
                                  : format(printer->arena, "%s%d", helpers[routine].name, bits);
    return define(printer, STR(""), name, before, &text);
}

static const char *dice_fields(Printer *printer, const rulec_dice *dice) {
    return format(printer->arena, "{%d, %d, %d, %d}", dice->count, dice->faces, dice->keep,
                  dice->modifier);
}

const char *constants_name(Printer *printer, const Constants *constants) {
    static const char of_dice[] = "static RULEC_SHARED rulec_dice ";
    const rulec_dice *dice = constants->dice;
    Buf text = {0};
    if (dice)
        emit_include(printer->emitter, "rulec_dice.h");
    if (dice && !constants->count) {
        buf_printf(&text, " = %s;\n", dice_fields(printer, dice));
        return define(printer, STR("dice"),
                      format(printer->arena, "%dd%d", dice->count, dice->faces), of_dice, &text);
    }
    int64_t low = 0, high = 0;
    size_t line_start = 0;
    buf_puts(&text, "[] = {");
    for (size_t i = 0; i < constants->count; i++) {
        int64_t number = dice ? 0 : constants->numbers[i];
        const char *item =
            dice ? dice_fields(printer, &dice[i]) : c_integer(printer->emitter, number);
        low = MIN(low, number);
        high = MAX(high, number);
        if (!i || text.len - line_start + strlen(item) > LINE_WIDTH) {
            line_start = text.len;
            buf_puts(&text, "\n   ");
        }
        buf_printf(&text, " %s,", item);
    }
    buf_puts(&text, "\n};\n");
    return define(printer, printer->owner, "table",
                  dice
                      ? of_dice
                      : format(printer->arena, "static RULEC_TABLE %s ", c_integer_type(low, high)),
                  &text);
}
