/* The small functions, dice and arrays that formulas share. */
#include "compiler/emit/formula_writer.h"

enum { LINE_WIDTH = 96 };

/* In each text, @ is the function's name and $ its type. */
static const struct {
    const char *name;
    size_t arity;
    const char *text;
} helpers[] = {
    [HELPER_MIN] = {"min", 2, "static inline $ @($ a, $ b) {\n    return a < b ? a : b;\n}\n"},
    [HELPER_MAX] = {"max", 2, "static inline $ @($ a, $ b) {\n    return a > b ? a : b;\n}\n"},
    [HELPER_CLAMP] = {"clamp", 3,
                      "static inline $ @($ a, $ low, $ high) {\n"
                      "    a = a < high ? a : high;\n"
                      "    return a > low ? a : low;\n}\n"},
    [HELPER_LIMIT] = {"limit", 3,
                      "static inline $ @($ a, $ low, $ high) {\n"
                      "    bool outside = (u$)a - (u$)low > (u$)high - (u$)low;\n"
                      "#ifdef __GNUC__\n"
                      "    if (__builtin_expect(outside, 0))\n"
                      "#else\n"
                      "    if (outside)\n"
                      "#endif\n"
                      "        return a < low ? low : high;\n"
                      "    return a;\n}\n"},
    [HELPER_MODIFIER] =
        {"modifier", 1,
         "static inline $ @(const rulec_dice *dice) {\n"
         "    $ most = RULEC_DICE_MAX_MODIFIER, modifier = dice ? dice->modifier : 0;\n"
         "    return modifier < -most ? -most : modifier > most ? most : modifier;\n}\n"},
    [HELPER_TIMES] =
        {"times", 2,
         "/* Inlined, sdcc 4.2 gets the product of two signed 16-bit numbers wrong. */\n"
         "#ifndef __SDCC\ninline\n#endif\n"
         "static $ @($ a, $ b) {\n    return a * b;\n}\n"},
    [HELPER_ABS] = {"abs", 1, "static inline $ @($ a) {\n    return a < 0 ? -a : a;\n}\n"},
    [HELPER_DIVIDE] = {"divide", 2,
                       "/* Rounds toward minus infinity. */\n"
                       "static inline $ @($ a, $ b) {\n"
                       "    if (b > 0)\n"
                       "        return a < 0 ? -1 - (-1 - a) / b : a / b;\n"
                       "    return a > 0 ? -1 + (a - 1) / b : a / b;\n}\n"},
    [HELPER_MODULO] = {"modulo", 2,
                       "/* Has the sign of b. */\n"
                       "static inline $ @($ a, $ b) {\n"
                       "    $ rest = b == -1 ? 0 : a % b;\n"
                       "    return (b > 0 ? rest < 0 : rest > 0) ? rest + b : rest;\n}\n"},
    [HELPER_SHIFT] = {"shift", 2,
                      "/* Shifts right, rounding toward minus infinity. */\n"
                      "static inline $ @($ a, $ count) {\n"
                      "    return a < 0 ? ~(~a >> count) : a >> count;\n}\n"},
};

/* The name of the definition with this text, in which @ stands for the name. */
static const char *define(Writer *writer, Str first, const char *second, Buf *text) {
    Str key = buf_finish(text, writer->arena);
    void **slot = map_slot(writer->arena, &writer->formulas->definitions, key);
    if (!*slot) {
        Definition *definition = NEW(writer->arena, Definition);
        definition->name = c_private(writer->emitter, first, str_of(second));
        definition->text = key.ptr;
        *slot = definition;
    }
    Definition *definition = *slot;
    PUSH(writer->arena, writer->wanted, definition);
    return definition->name;
}

void write_statics(Writer *writer) {
    Buf *out = &writer->emitter->source;
    EACH (item, writer->wanted) {
        Definition *definition = *item;
        if (definition->written || !is_live(writer, definition->name))
            continue;
        definition->written = true;
        const char *name = strchr(definition->text, '@');
        buf_printf(out, "\n%.*s%s%s", (int)(name - definition->text), definition->text,
                   definition->name, name + 1);
    }
}

Code call_helper(Writer *writer, Helper helper, Width width, const Code *args) {
    static const char *const suffixes[WIDTH_COUNT] = {"", "32", "64"};
    const char *type = width_type(width);
    Buf text = {0};
    for (const char *c = helpers[helper].text; *c; c++)
        buf_add(&text, *c == '$' ? str_of(type) : (Str){c, 1});
    const char *name = format(writer->arena, "%s%s", helpers[helper].name, suffixes[width]);
    Code fitted[3];
    for (size_t i = 0; i < helpers[helper].arity; i++)
        fitted[i] = helper == HELPER_MODIFIER ? args[i] : code_fit(writer, args[i], type);
    return code_call(writer, type, define(writer, STR(""), name, &text), fitted,
                     helpers[helper].arity);
}

static const char *dice_fields(Writer *writer, const rulec_dice *dice) {
    return format(writer->arena, "{%d, %d, %d, %d}", dice->count, dice->faces, dice->keep,
                  dice->modifier);
}

Code dice_constant(Writer *writer, const rulec_dice *dice) {
    Buf text = {0};
    buf_printf(&text, "static const rulec_dice @ = %s;\n", dice_fields(writer, dice));
    const char *name = format(writer->arena, "%dd%d", dice->count, dice->faces);
    return code_new(writer, c_type(writer->emitter, plain_type(TYPE_DICE)), LEVEL_NAME, "&%s",
                    define(writer, STR("dice"), name, &text));
}

static void add_item(Buf *text, size_t *line_start, const char *item) {
    if (!*line_start || text->len - *line_start + strlen(item) > LINE_WIDTH) {
        *line_start = text->len;
        buf_puts(text, "\n   ");
    }
    buf_printf(text, " %s,", item);
}

static Code indexed(Writer *writer, const char *type, const char *sign, Buf *text, Code index) {
    buf_puts(text, "\n};\n");
    Code code = code_new(writer, type, LEVEL_UNARY, "%s%s[%s]", sign,
                         define(writer, writer->name, "table", text), index.text);
    code.rolls = index.rolls;
    return code;
}

Code array_item(Writer *writer, const int64_t *numbers, size_t count, Code index) {
    int64_t low = 0, high = 0;
    for (size_t i = 0; i < count; i++) {
        low = MIN(low, numbers[i]);
        high = MAX(high, numbers[i]);
    }
    const char *type = c_integer_type(low, high);
    Buf text = {0};
    size_t line_start = 0;
    buf_printf(&text, "static const %s @[] = {", type);
    for (size_t i = 0; i < count; i++)
        add_item(&text, &line_start, c_integer(writer->emitter, numbers[i]));
    return indexed(writer, type, "", &text, index);
}

Code dice_array_item(Writer *writer, const Value *values, size_t count, Code index) {
    static const rulec_dice none = {.faces = 1};
    Buf text = {0};
    size_t line_start = 0;
    buf_puts(&text, "static const rulec_dice @[] = {");
    for (size_t i = 0; i < count; i++)
        add_item(&text, &line_start,
                 dice_fields(writer, value_known(&values[i]) ? &values[i].as.dice : &none));
    return indexed(writer, c_type(writer->emitter, plain_type(TYPE_DICE)), "&", &text, index);
}
