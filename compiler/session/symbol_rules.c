/* What the rules files define, and where they use it. */
#include "compiler/session/symbol_walk.h"

#include "compiler/session/symbol_words.h"

static void walk_type(SymbolWalk *walk, const Type *type);

static void define(SymbolWalk *walk, Symbol symbol) {
    walk_emit(walk, USE_DEFINITION, symbol, symbol.definition);
}

static void walk_enum(SymbolWalk *walk, const Enum *enumeration) {
    for (size_t i = 0; enumeration && i < enumeration->members.count; i++)
        define(walk, symbol_of_member(walk->sources, enumeration, i));
}

static void walk_field_name(SymbolWalk *walk, const Field *field, Span span) {
    if (field)
        walk_emit(walk, USE_REFERENCE, symbol_of_field(walk->sources, field),
                  name_within(walk->sources, span, field->name));
}

static void walk_policies(SymbolWalk *walk, const Policies *policies) {
    EACH (policy, *policies)
        walk_fn(walk, policy->message);
}

static void walk_record(SymbolWalk *walk, const Record *record, bool fields_are_written) {
    EACH (each, record->fields) {
        const Field *field = *each;
        if (fields_are_written)
            define(walk, symbol_of_field(walk->sources, field));
        walk_type(walk, field->type);
        walk_default(walk, field);
        walk_policies(walk, &field->policies);
    }
    EACH (unique, record->uniques)
        EACH (name, unique->names)
            walk_field_name(walk, record_field(record, name->name), name->span);
    EACH (check, record->checks)
        walk_check(walk, *check);
    walk_policies(walk, &record->policies);
}

static void walk_type(SymbolWalk *walk, const Type *type) {
    if (!type)
        return;
    if (type->kind == TYPE_ROW && type->ref.by_name.len)
        walk_field_name(walk, type->ref.by, type->ref.by_span);
    if (enum_of(type) && !enum_of(type)->name.len)
        walk_enum(walk, enum_of(type));
    if (record_of(type))
        walk_record(walk, record_of(type), type->kind == TYPE_RECORD);
    if (type->kind == TYPE_MAP)
        walk_record(walk, type->list.item->record, false);
    else
        walk_type(walk, item_of(type));
}

static void walk_waiver(SymbolWalk *walk, const Table *table, const Waiver *waiver) {
    const Source *source = sources_get(walk->sources, waiver->rule_span.source);
    int64_t id = row_named(walk->arena, table, waiver->key);
    if (!source || id == NOT_FOUND)
        return;
    Token key =
        lex_token(source->text, lex_token(source->text, (Token){.end = waiver->rule_span.end}));
    walk_emit(walk, USE_REFERENCE, symbol_of_row(table, (size_t)id),
              name_within(walk->sources, (Span){source->id, (uint32_t)key.start, (uint32_t)key.end},
                          waiver->key));
}

static void walk_table(SymbolWalk *walk, const Table *table) {
    if (table->record)
        walk_record(walk, table->record, true);
    EACH (binding, table->bindings)
        EACH (role, binding->roles)
            walk_fn(walk, *role);
    EACH (waiver, table->waivers)
        walk_waiver(walk, table, waiver);
}

static void walk_declaration(SymbolWalk *walk, const Declaration *declared) {
    define(walk, symbol_of_declared(walk->sources, declared));
    walk_enum(walk, declared->enumeration);
    walk_fn(walk, declared->fn);
    if (declared->fn)
        EACH (param, declared->fn->params)
            walk_type(walk, param->type);
    if (declared->table)
        walk_table(walk, declared->table);
}

static bool is_one_of(Str word, const char *const *words) {
    while (*words && !str_is(word, *words))
        words++;
    return *words != NULL;
}

/* Whether the word is a rule's name, a role or the like, whatever else has that name. */
static bool is_a_label(Str text, const Tokens *tokens, size_t at) {
    static const char *const naming[] = {".", "check", "warn", "on", "waive", "engine", NULL};
    static const char *const opening[] = {"{", ",", "(", NULL};
    const Token *token = &tokens->items[at];
    Str before = token_at(text, tokens, at - 1);
    size_t head = at;
    while (head >= 2 && !tokens->items[head].spaced && !tokens->items[head - 1].spaced &&
           str_is(token_at(text, tokens, head - 1), "-"))
        head -= 2;
    return is_one_of(token_at(text, tokens, head - 1), naming + (head != at)) ||
           (str_is(token_at(text, tokens, at + 1), ":") &&
            (token->first || is_one_of(before, opening)));
}

/* Types and constants leave no node behind, so any word not yet accounted for is looked up. */
static void walk_words(SymbolWalk *walk, const Source *source) {
    Tokens tokens = rules_tokens(walk->arena, source->text);
    for (size_t i = 0; i < tokens.count; i++) {
        Span span = {source->id, (uint32_t)tokens.items[i].start, (uint32_t)tokens.items[i].end};
        const Declaration *declared =
            map_get(&walk->game->names, token_at(source->text, &tokens, i));
        if (declared && !walk_has_claimed(walk, span) && !is_a_label(source->text, &tokens, i))
            walk_emit(walk, USE_REFERENCE, symbol_of_declared(walk->sources, declared), span);
    }
}

void walk_rules(SymbolWalk *walk) {
    const Program *game = walk->game;
    bool wanted = false;
    EACH (file, game->files)
        wanted |= walk_wants(walk, (*file)->source->id);
    if (!wanted)
        return;
    EACH (declared, game->declarations)
        walk_declaration(walk, *declared);
    EACH (expect, game->expects)
        walk_fn(walk, *expect);
    EACH (check, game->checks)
        walk_check(walk, *check);
    walk_policies(walk, &game->policies);
    EACH (file, game->files)
        if (walk_wants(walk, (*file)->source->id))
            walk_words(walk, (*file)->source);
}
