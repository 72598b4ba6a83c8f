/* The names and keys within typed expressions. */
#include "compiler/session/symbol_walk.h"

#include "validators/rules/eval.h"
#include "validators/rules/lexer.h"

enum { MOST_CONSTS_DEEP = 3 };

typedef struct Local {
    size_t slot;
    Str name;
    Symbol symbol;
    const struct Local *outer;
} Local;

static void walk_expr(SymbolWalk *walk, const Expr *expr, const Local *locals);

/* The table whose keys, or whose rows, an expression gives. */
static const Table *keyed_table(const Expr *expr) {
    const Type *type = expr->type;
    while (type && type->kind == TYPE_LIST)
        type = type->list.item;
    if (type && type->kind == TYPE_ROW)
        return type->ref.table;
    if (expr->op == OP_FIELD || expr->op == OP_PROJECT) {
        const Field *field = expr->as.field;
        return field && field->owner && field->is_key ? field->owner->table : NULL;
    }
    bool converts = expr->op == OP_KEY || expr->op == OP_TEXT || expr->op == OP_FOR;
    return converts && expr->args.count ? keyed_table(expr->args.items[expr->args.count - 1])
                                        : NULL;
}

static Str unescaped(Arena *arena, Str text) {
    Buf plain = {0};
    for (size_t at = 0; at < text.len; at++) {
        at += text.ptr[at] == '\\' && at + 1 < text.len;
        buf_putc(&plain, text.ptr[at]);
    }
    return buf_finish(&plain, arena);
}

static bool starts_calculation(Str text, Token token, size_t end) {
    do
        token = lex_token(text, token);
    while (token.kind == TOKEN_SYMBOL && text.ptr[token.start] == ')');
    return token.kind == TOKEN_SYMBOL && token.end <= end && !strchr("],", text.ptr[token.start]);
}

/* Constants are folded away by now, so this reads what was written: keys, and consts of keys. */
static void walk_written_keys(SymbolWalk *walk, Span span, const Table *table, int depth) {
    const Source *source = sources_get(walk->sources, span.source);
    Token token = {.end = span.start};
    while (source && (token = lex_token(source->text, token)).kind != TOKEN_END &&
           token.end <= span.end) {
        size_t quotes = token.kind == TOKEN_STRING && token.end - token.start > 1;
        Str text = str_slice(source->text, token.start + quotes, token.end - quotes);
        const Declaration *declared =
            token.kind == TOKEN_WORD ? map_get(&walk->game->names, text) : NULL;
        if (token.kind != TOKEN_SYMBOL && starts_calculation(source->text, token, span.end))
            return;
        if (declared && declared->fn && declared->fn->is_const && declared->fn->body && depth) {
            walk_written_keys(walk, declared->fn->body->span, table, depth - 1);
        } else if (quotes || token.kind == TOKEN_NUMBER) {
            int64_t id = row_named(walk->arena, table, unescaped(walk->arena, text));
            Span place = {span.source, (uint32_t)(token.start + quotes),
                          (uint32_t)(token.end - quotes)};
            if (id != NOT_FOUND)
                walk_emit(walk, USE_REFERENCE, symbol_of_row(table, (size_t)id), place);
        } else if (token.kind != TOKEN_SYMBOL || !strchr("[](),", *text.ptr)) {
            return; /* a calculation, whose parts are no keys */
        }
    }
}

static void walk_keys(SymbolWalk *walk, const Expr *expr, const Table *table) {
    const Source *source = sources_get(walk->sources, expr->span.source);
    if (expr->op == OP_LITERAL && source && source->format != FORMAT_NONE) {
        /* In a cell, the quotes around a key have the file's own escapes. */
        Str key = value_show(walk->arena, &expr->as.value);
        int64_t id = row_named(walk->arena, table, key);
        if (id != NOT_FOUND)
            walk_emit(walk, USE_REFERENCE, symbol_of_row(table, (size_t)id),
                      name_within(walk->sources, expr->span, key));
    } else if (expr->op == OP_LITERAL || expr->op == OP_CONST) {
        walk_written_keys(walk, expr->span, table, MOST_CONSTS_DEEP);
    } else if (expr->op == OP_LIST || expr->op == OP_IF || expr->op == OP_DEFAULT) {
        for (size_t i = expr->op == OP_IF; i < expr->args.count; i++)
            walk_keys(walk, expr->args.items[i], table);
    }
}

static void walk_compared_keys(SymbolWalk *walk, const Expr *expr) {
    Expr *const *args = expr->args.items;
    if (expr_table(expr) && expr->args.count == 1)
        walk_keys(walk, args[0], expr_table(expr));
    Fields parts = expr->op == OP_LOOKUP ? expr->as.table->key_parts : (Fields){0};
    for (size_t i = 0; i < MIN(parts.count, expr->args.count); i++) {
        const Type *part = parts.items[i]->type;
        if (part->kind == TYPE_ROW && part->ref.table)
            walk_keys(walk, args[i], part->ref.table);
    }
    bool compares = expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL || expr->op == OP_IN_LIST;
    for (size_t i = 0; compares && expr->args.count == 2 && i < 2; i++) {
        const Table *table = keyed_table(args[i]);
        if (table)
            walk_keys(walk, args[1 - i], table);
    }
}

static Span written_name(const SymbolWalk *walk, const Expr *expr, Str name) {
    return name_within(walk->sources, expr->name_span.source ? expr->name_span : expr->span, name);
}

static void walk_declared(SymbolWalk *walk, const Expr *expr, Str name) {
    const Declaration *declared = map_get(&walk->game->names, name);
    if (declared)
        walk_emit(walk, USE_REFERENCE, symbol_of_declared(walk->sources, declared),
                  written_name(walk, expr, name));
}

static void walk_name(SymbolWalk *walk, const Expr *expr, const Local *locals) {
    if ((expr->op == OP_FIELD || expr->op == OP_PROJECT) && expr->as.field) {
        walk_emit(walk, USE_REFERENCE, symbol_of_field(walk->sources, expr->as.field),
                  written_name(walk, expr, expr->as.field->name));
    } else if (expr->op == OP_LITERAL && expr->as.value.kind == VALUE_ENUM) {
        const Enum *enumeration = expr->as.value.as.enumeration;
        walk_emit(
            walk, USE_REFERENCE, symbol_of_member(walk->sources, enumeration, expr->as.value.len),
            written_name(walk, expr, value_text(&enumeration->members.items[expr->as.value.len])));
    } else if (expr->op == OP_CALL || expr->op == OP_TABLE) {
        walk_declared(walk, expr, expr->name); /* also in a cell, whose words nothing else reads */
    } else if (expr->op == OP_LOCAL) {
        while (locals && (locals->slot != expr->as.slot || !str_equal(locals->name, expr->name)))
            locals = locals->outer;
        if (locals)
            walk_emit(walk, USE_REFERENCE, locals->symbol, written_name(walk, expr, expr->name));
    }
}

static const Local *bind(SymbolWalk *walk, Local local, Span span, const Type *type) {
    span = name_within(walk->sources, span, local.name);
    if (!span.source)
        return local.outer;
    local.symbol = (Symbol){SYMBOL_LOCAL, span, .type = type};
    walk_emit(walk, USE_DEFINITION, local.symbol, span);
    return arena_copy(walk->arena, &local, sizeof local);
}

static const Local *bind_item(SymbolWalk *walk, const Expr *binder, const Local *outer) {
    const Type *type = binder->args.items[0]->type;
    if (type && binder->op != OP_LET)
        type = type->kind == TYPE_RANGE ? plain_type(TYPE_NUMBER) : item_of(type);
    return bind(walk, (Local){binder->as.slot, binder->name, .outer = outer}, binder->name_span,
                type);
}

/* Its name stands before the fold's last argument, which is where it starts from. */
static const Local *bind_carried(SymbolWalk *walk, const Expr *fold, const Local *outer) {
    Span head = {fold->span.source, fold->span.start, fold->args.items[3]->span.start};
    head.end = MAX(head.start, head.end);
    return bind(walk, (Local){fold->as.slot + 1, fold->carried, .outer = outer}, head, fold->type);
}

static void walk_expr(SymbolWalk *walk, const Expr *expr, const Local *locals) {
    if (!expr)
        return;
    walk_name(walk, expr, locals);
    walk_compared_keys(walk, expr);
    for (size_t i = 0; i < expr->args.count; i++) {
        walk_expr(walk, expr->args.items[i], locals);
        if (!i && op_has(expr->op, TRAIT_BINDS))
            locals = bind_item(walk, expr, locals);
        if (!i && expr->op == OP_FOLD)
            locals = bind_carried(walk, expr, locals);
    }
}

static const Local *bind_params(SymbolWalk *walk, const Fn *fn) {
    const Local *locals = NULL;
    for (size_t i = 0; i < fn->params.count; i++) {
        const Param *param = &fn->params.items[i];
        locals = bind(walk, (Local){i, param->name, .outer = locals}, param->span, param->type);
    }
    return locals;
}

void walk_fn(SymbolWalk *walk, const Fn *fn) {
    if (fn)
        walk_expr(walk, fn->body, bind_params(walk, fn));
}

void walk_check(SymbolWalk *walk, const Check *check) {
    const Local *locals = bind_params(walk, &check->fn);
    walk_expr(walk, check->fn.body, locals);
    /* The messages see the names of the leading clauses. */
    for (const Expr *clause = check->fn.body;
         clause && (clause->op == OP_LET || clause->op == OP_FOR) && clause->args.count;
         clause = clause->args.items[clause->args.count - 1])
        locals = bind_item(walk, clause, locals);
    walk_expr(walk, check->at, locals);
    walk_expr(walk, check->message, locals);
    walk_expr(walk, check->help, locals);
    EACH (note, check->notes) {
        walk_expr(walk, note->place, locals);
        walk_expr(walk, note->message, locals);
    }
}

void walk_default(SymbolWalk *walk, const Field *field) {
    walk_expr(walk, field->default_expr, NULL);
    if (field->default_expr && field->type->kind == TYPE_ROW && field->type->ref.by &&
        field->type->ref.by->is_key)
        walk_written_keys(walk, field->default_expr->span, field->type->ref.table,
                          MOST_CONSTS_DEEP);
}
