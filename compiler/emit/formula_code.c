/* C expressions: their types, conversions and parentheses. */
#include "compiler/emit/formula_writer.h"

static const char *const width_types[WIDTH_COUNT] = {"int", "int32_t", "int64_t"};

/* The narrower types are not given their lowest value, whose opposite and whose remainder by -1
   would overflow. */
Width width_of(const Range *range) {
    return range_within(range, -INT16_MAX, INT16_MAX)   ? WIDTH_INT
           : range_within(range, -INT32_MAX, INT32_MAX) ? WIDTH_32
                                                        : WIDTH_64;
}

const char *width_type(Width width) {
    return width_types[width];
}

static bool is_type(Code code, const char *type) {
    return strcmp(code.type, type) == 0;
}

/* WIDTH_COUNT for any other type. */
static Width width_named(const char *type) {
    Width width = WIDTH_INT;
    while (width < WIDTH_COUNT && strcmp(type, width_types[width]) != 0)
        width++;
    return width;
}

const char *node_type(Writer *writer, const Node *node) {
    const Type *type = node->expr->type;
    if (type->kind == TYPE_NUMBER)
        return width_type(width_of(&node->range));
    return type_is_scalar(type) ? c_type(writer->emitter, type) : "int";
}

Code code_new(Writer *writer, const char *type, Level level, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    Code code = {.text = format_list(writer->arena, pattern, args), .type = type, .level = level};
    va_end(args);
    return code;
}

Code code_number(Writer *writer, int64_t value) {
    Range range = range_between(value, value);
    return (Code){.text = c_integer(writer->emitter, value),
                  .type = width_type(width_of(&range)),
                  .is_constant = true};
}

Code code_truth(bool truth) {
    return (Code){.text = truth ? "true" : "false", .type = "bool", .is_constant = true};
}

Code code_constant(Writer *writer, const Type *type, int64_t value) {
    if (type->kind == TYPE_BOOL)
        return code_truth(value != 0);
    Code code = code_number(writer, value);
    if (type->kind == TYPE_ENUM)
        code.text = c_enum_member(writer->emitter, type->enumeration, (size_t)value);
    if (type->kind == TYPE_ENUM || type->kind == TYPE_ROW)
        code.type = c_type(writer->emitter, type);
    return code;
}

Code code_nothing(Writer *writer, const char *type) {
    if (strcmp(type, "bool") == 0)
        return code_truth(false);
    if (strchr(type, '*'))
        return dice_constant(writer, &(rulec_dice){.faces = 1});
    return code_fit(writer, code_number(writer, 0), type);
}

const char *code_within(Writer *writer, Code code, Level level) {
    return code.level <= level ? code.text : format(writer->arena, "(%s)", code.text);
}

Code code_cast(Writer *writer, Code code, const char *type) {
    if (is_type(code, type))
        return code;
    code.text = format(writer->arena, "(%s)%s", type, code_within(writer, code, LEVEL_UNARY));
    code.type = type;
    code.level = code.is_constant ? LEVEL_NAME : LEVEL_UNARY;
    return code;
}

Code code_fit(Writer *writer, Code code, const char *type) {
    Width wanted = width_named(type);
    bool widens = wanted < WIDTH_COUNT && width_named(code.type) <= wanted;
    return widens ? code : code_cast(writer, code, type);
}

static Code joined(Writer *writer, const char *type, Level level, Code a, Level left,
                   const char *op, Code b, Level right) {
    Code code = code_new(writer, type, level, "%s %s %s", code_within(writer, a, left), op,
                         code_within(writer, b, right));
    code.rolls = a.rolls || b.rolls;
    return code;
}

Code code_arithmetic(Writer *writer, Width width, Code a, const char *op, Code b) {
    const char *type = width_type(width);
    bool is_shift = *op == '<' || *op == '>';
    a = code_fit(writer, a, type);
    b = code_fit(writer, b, is_shift ? "int" : type);
    /* A constant's own type depends on the target, so it never sets the width. */
    bool b_sets_width = !is_shift && is_type(b, type) && !b.is_constant;
    if (!b_sets_width && a.is_constant && !is_shift && !b.is_constant)
        b = code_cast(writer, b, type);
    else if (!b_sets_width)
        a = code_cast(writer, a, type);
    if (strchr("*/%", *op))
        return joined(writer, type, LEVEL_PRODUCT, a, LEVEL_PRODUCT, op, b, LEVEL_UNARY);
    if (strchr("+-", *op))
        return joined(writer, type, LEVEL_SUM, a, LEVEL_SUM, op, b, LEVEL_PRODUCT);
    Code code = joined(writer, type, LEVEL_BITS, a, LEVEL_UNARY, op, b, LEVEL_UNARY);
    code.is_bitwise = true;
    return code;
}

static Code as_unsigned(Writer *writer, Code code, const char *type, bool sets_type) {
    if (!code.is_constant || sets_type)
        return code_cast(writer, code, type);
    /* Above INT32_MAX, a plain constant would widen the operation. */
    if (is_type(code, "int64_t") && strcmp(type, "uint32_t") == 0)
        code.text = format(writer->arena, "%su", code.text);
    return code;
}

Code code_unsigned(Writer *writer, Width width, Code a, const char *op, Code b) {
    const char *type = width == WIDTH_64 ? "uint64_t" : "uint32_t";
    a = as_unsigned(writer, a, type, b.is_constant);
    b = as_unsigned(writer, b, type, false);
    if (strchr("+-", *op))
        return joined(writer, type, LEVEL_SUM, a, LEVEL_SUM, op, b, LEVEL_PRODUCT);
    return joined(writer, type, LEVEL_PRODUCT, a, LEVEL_PRODUCT, op, b, LEVEL_UNARY);
}

bool code_is_unsigned(Code code) {
    return is_type(code, "uint32_t") || is_type(code, "uint64_t");
}

Code code_compare(Writer *writer, Code a, const char *op, Code b) {
    if (!a.rolls && strcmp(a.text, b.text) == 0)
        return code_truth(*op != '!' && op[1] == '=');
    if (*a.text == '!')
        a.level = LEVEL_CHOICE;
    return joined(writer, "bool", LEVEL_COMPARISON, a, LEVEL_SUM, op, b, LEVEL_SUM);
}

Code code_not(Writer *writer, Code a) {
    Code code = code_new(writer, "bool", LEVEL_UNARY, "!%s", code_within(writer, a, LEVEL_UNARY));
    code.rolls = a.rolls;
    return code;
}

Code code_logic(Writer *writer, Code a, Level level, Code b) {
    const char *neutral = level == LEVEL_AND ? "true" : "false";
    if (strcmp(a.text, neutral) == 0 || strcmp(b.text, neutral) == 0)
        return strcmp(a.text, neutral) == 0 ? b : a;
    return joined(writer, "bool", level, a, a.level == level ? level : LEVEL_COMPARISON,
                  level == LEVEL_AND ? "&&" : "||", b, b.level == level ? level : LEVEL_COMPARISON);
}

Code code_choice(Writer *writer, const char *type, Code test, Code yes, Code no) {
    yes = code_fit(writer, yes, type);
    no = code_fit(writer, no, type);
    Width width = MAX(width_named(yes.type), width_named(no.type));
    Code code =
        code_new(writer, width < WIDTH_COUNT ? width_type(width) : type, LEVEL_CHOICE,
                 "%s ? %s : %s", code_within(writer, test, LEVEL_OR),
                 code_within(writer, yes, LEVEL_SUM), code_within(writer, no, LEVEL_CHOICE));
    code.rolls = test.rolls || yes.rolls || no.rolls;
    /* C has promoted an id to int. */
    if (width == WIDTH_COUNT && !is_type(code, "bool") && !strchr(type, '*')) {
        code.type = "int";
        code = code_cast(writer, code, type);
    }
    return code;
}

Code code_call(Writer *writer, const char *type, const char *name, const Code *args, size_t count) {
    Buf list = {0};
    bool rolls = false;
    for (size_t i = 0; i < count; i++) {
        buf_printf(&list, "%s%s", i ? ", " : "", args[i].text);
        rolls |= args[i].rolls;
    }
    Code code = code_new(writer, type, LEVEL_UNARY, "%s(%.*s)", name, STR_ARG(buf_str(&list)));
    buf_free(&list);
    code.rolls = rolls;
    return code;
}

const Code *both_present(Writer *writer, const Code *a, const Code *b) {
    if (!a && !b)
        return NULL;
    Code both = a && b && strcmp(a->text, b->text) != 0 ? code_logic(writer, *a, LEVEL_AND, *b)
                : a                                     ? *a
                                                        : *b;
    return arena_copy(writer->arena, &both, sizeof both);
}
