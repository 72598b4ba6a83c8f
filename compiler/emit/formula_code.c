/* Lowered expressions as C: their spelling and their parentheses. */
#include "compiler/emit/formula_printer.h"

/* How tightly a C expression binds, tightest first. */
enum { POSTFIX, UNARY, PRODUCT, SUM, BITS, COMPARISON, AND, OR, CHOICE };

/* How an operator binds, and the loosest operands that it takes bare. That is stricter than C asks
   wherever compilers would warn. */
typedef struct Spelling {
    const char *sign;
    int level, left, right;
} Spelling;

static Spelling spelling_of(Operator operation) {
    switch (operation) {
    case DO_ADD: return (Spelling){"+", SUM, SUM, PRODUCT};
    case DO_SUBTRACT: return (Spelling){"-", SUM, SUM, PRODUCT};
    case DO_MULTIPLY: return (Spelling){"*", PRODUCT, PRODUCT, UNARY};
    case DO_DIVIDE: return (Spelling){"/", PRODUCT, PRODUCT, UNARY};
    case DO_REMAINDER: return (Spelling){"%", PRODUCT, PRODUCT, UNARY};
    case DO_SHIFT_LEFT: return (Spelling){"<<", BITS, UNARY, UNARY};
    case DO_SHIFT_RIGHT: return (Spelling){">>", BITS, UNARY, UNARY};
    case DO_BIT_AND: return (Spelling){"&", BITS, UNARY, UNARY};
    case DO_BIT_XOR: return (Spelling){"^", BITS, UNARY, UNARY};
    case DO_BIT_OR: return (Spelling){"|", BITS, UNARY, UNARY};
    case DO_EQUAL: return (Spelling){"==", COMPARISON, SUM, SUM};
    case DO_NOT_EQUAL: return (Spelling){"!=", COMPARISON, SUM, SUM};
    case DO_LESS: return (Spelling){"<", COMPARISON, SUM, SUM};
    case DO_LESS_EQUAL: return (Spelling){"<=", COMPARISON, SUM, SUM};
    case DO_GREATER: return (Spelling){">", COMPARISON, SUM, SUM};
    case DO_GREATER_EQUAL: return (Spelling){">=", COMPARISON, SUM, SUM};
    case DO_AND: return (Spelling){"&&", AND, COMPARISON, COMPARISON};
    case DO_OR: break;
    }
    return (Spelling){"||", OR, COMPARISON, COMPARISON};
}

static int level_of(const Ir *ir) {
    switch (ir->kind) {
    case IR_BINARY: return spelling_of(ir->as.operation).level;
    case IR_CHOICE: return CHOICE;
    case IR_CAST:
    case IR_NOT:
    case IR_NEGATE:
    case IR_ADDRESS:
    case IR_TARGET: return UNARY;
    case IR_CONSTANT:
    case IR_ROW_COUNT:
    case IR_VARIABLE:
    case IR_CONSTANTS:
    case IR_MEMBER:
    case IR_ITEM:
    case IR_CALL: break;
    }
    return POSTFIX;
}

static const char *text_within(Printer *printer, const Ir *ir, int level) {
    const char *text = ir_text(printer, ir);
    return level_of(ir) <= level ? text : format(printer->arena, "(%s)", text);
}

const char *operand_text(Printer *printer, const Ir *ir) {
    return text_within(printer, ir, UNARY);
}

static const char *binary_text(Printer *printer, const Ir *ir) {
    Spelling spelling = spelling_of(ir->as.operation);
    const Ir *a = ir->args[0], *b = ir->args[1];
    bool chains = spelling.level == AND || spelling.level == OR;
    int left = spelling.level == COMPARISON && a->kind == IR_NOT ? POSTFIX
               : chains && level_of(a) == spelling.level         ? spelling.level
                                                                 : spelling.left;
    const char *first = text_within(printer, a, left);
    return format(
        printer->arena, "%s %s %s", first, spelling.sign,
        text_within(printer, b,
                    chains && level_of(b) == spelling.level ? spelling.level : spelling.right));
}

static const char *constant_text(Printer *printer, const Ir *ir) {
    int64_t value = ir->as.value;
    if (ir->sort.kind == SORT_BOOL)
        return value ? "true" : "false";
    if (ir->sort.kind == SORT_MEMBER)
        return c_enum_member(printer->emitter, ir->sort.type->enumeration, (size_t)value);
    return format(printer->arena, "%s%s", c_integer(printer->emitter, value),
                  ir->sort.kind == SORT_UINT32 ? "u" : "");
}

static const char *accessor_name(Printer *printer, const Callee *callee) {
    const Column *column = column_of(printer->emitter, callee->column.field);
    for (size_t i = 0; i < callee->column.nesting; i++)
        column = column->item;
    return callee->routine == CALL_GET   ? column->get
           : callee->routine == CALL_HAS ? column->has
                                         : column->len;
}

static const char *callee_name(Printer *printer, const Ir *call) {
    const Callee *callee = &call->as.callee;
    switch (callee->routine) {
    case CALL_ROLL_RANGE: return "rulec_rng_range";
    case CALL_ROLL_DICE: return "rulec_dice_roll";
    case CALL_COPY_DICE: return "rulec_dice_clamp";
    case CALL_DICE_MIN: return "rulec_dice_min";
    case CALL_DICE_MAX: return "rulec_dice_max";
    case CALL_GET:
    case CALL_HAS:
    case CALL_LENGTH: return accessor_name(printer, callee);
    case CALL_FIND: return c_name(printer->emitter, callee->table->name, STR("find"));
    case CALL_INNER:
        return map_get(&printer->formulas->inners, pointer_key(printer->arena, callee->fn));
    case CALL_MIN:
    case CALL_MAX:
    case CALL_CLAMP:
    case CALL_LIMIT:
    case CALL_TIMES:
    case CALL_ABS:
    case CALL_DIVIDE:
    case CALL_MODULO:
    case CALL_REMAINDER:
    case CALL_SHIFT:
    case CALL_ROOT:
    case CALL_MODIFIER:
    case CALL_KEEP_HIGHEST:
    case CALL_KEEP_LOWEST:
    case CALL_POSITION: break;
    }
    return helper_name(printer, call);
}

static const char *call_text(Printer *printer, const Ir *call) {
    Buf text = {0};
    buf_printf(&text, "%s(", callee_name(printer, call));
    for (size_t i = 0; i < call->count; i++)
        buf_printf(&text, "%s%s", i ? ", " : "", ir_text(printer, call->args[i]));
    buf_putc(&text, ')');
    return buf_finish(&text, printer->arena).ptr;
}

static const char *member_word(Printer *printer, Member member) {
    switch (member.kind) {
    case MEMBER_COUNT: return "count";
    case MEMBER_FACES: return "faces";
    case MEMBER_MODIFIER: return "modifier";
    case MEMBER_FIELD:
    case MEMBER_PRESENCE: break;
    }
    return member_name(printer->formulas, member.field, member.kind == MEMBER_PRESENCE);
}

static const char *choice_text(Printer *printer, const Ir *ir) {
    const char *test = text_within(printer, ir->args[0], OR),
               *yes = text_within(printer, ir->args[1], SUM);
    return format(printer->arena, "%s ? %s : %s", test, yes, ir_text(printer, ir->args[2]));
}

/* Two minus signs would make one operator. */
static const char *negation_text(Printer *printer, const Ir *a) {
    bool is_signed = a->kind == IR_NEGATE || (a->kind == IR_CONSTANT && a->as.value < 0);
    return format(printer->arena, is_signed ? "-(%s)" : "-%s", operand_text(printer, a));
}

const char *ir_text(Printer *printer, const Ir *ir) {
    Arena *arena = printer->arena;
    const Ir *const *args = ir->args;
    switch (ir->kind) {
    case IR_CONSTANT: return constant_text(printer, ir);
    case IR_ROW_COUNT: return c_count(printer->emitter, ir->sort.type->ref.table);
    case IR_VARIABLE: return variable_name(printer, ir->as.variable);
    case IR_CONSTANTS: return constants_name(printer, ir->as.constants);
    case IR_CAST:
        return format(arena, "(%s)%s", sort_name(printer->formulas, ir->sort),
                      operand_text(printer, args[0]));
    case IR_NOT: return format(arena, "!%s", operand_text(printer, args[0]));
    case IR_NEGATE: return negation_text(printer, args[0]);
    case IR_BINARY: return binary_text(printer, ir);
    case IR_CHOICE: return choice_text(printer, ir);
    case IR_ADDRESS: return format(arena, "&%s", operand_text(printer, args[0]));
    case IR_TARGET: return format(arena, "*%s", operand_text(printer, args[0]));
    case IR_MEMBER:
        return format(arena, "%s%s%s", text_within(printer, args[0], POSTFIX),
                      args[0]->sort.access == BY_VALUE ? "." : "->",
                      member_word(printer, ir->as.member));
    case IR_ITEM: {
        const char *array = ir_text(printer, args[0]);
        return format(arena, "%s[%s]", array, ir_text(printer, args[1]));
    }
    case IR_CALL: break;
    }
    return call_text(printer, ir);
}
