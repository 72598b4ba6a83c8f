#include "compiler/session/symbol_walk.h"

#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/rules/eval.h"

typedef struct Mention {
    Span text, key;
    Str name;
} Mention;

static Str name_of(Arena *arena, const Value *value) {
    Str shown = value_show(arena, value);
    return (Str){str_copy(arena, shown), shown.len};
}

static void note_mention(Worker *worker, const Value *text, const Value *key, void *context) {
    Mentions *mentions = context;
    if (text->source && key->source && (text->source != key->source || text->start != key->start))
        PUSH(&worker->arena, mentions->by_worker[worker - worker->run->workers],
             (Mention){value_span(text), value_span(key), name_of(&worker->arena, text)});
}

Uses mentions_of(Arena *arena, const Mentions *mentions, Str name) {
    Uses uses = {0};
    for (size_t i = 0; i < MAX_JOBS; i++)
        EACH (mention, mentions->by_worker[i])
            if (str_equal(mention->name, name))
                PUSH(arena, uses,
                     (Use){USE_MENTION, .span = mention->text, .copies = mention->key});
    return uses;
}

void symbols_prepare(Worker *worker, Program *game, void *mentions) {
    (void)worker;
    game->on_key = note_mention;
    game->on_key_context = mentions;
}

static Str start_key(Arena *arena, Span span) {
    uint32_t parts[] = {span.source, span.start};
    return (Str){arena_copy(arena, parts, sizeof parts), sizeof parts};
}

static void *at_start(const Map *map, Span span) {
    uint32_t parts[] = {span.source, span.start};
    return map_get(map, (Str){(const char *)parts, sizeof parts});
}

bool walk_wants(const SymbolWalk *walk, uint32_t source) {
    const char *path = walk->query->path;
    return source && (!path || strcmp(sources_get(walk->sources, source)->path, path) == 0);
}

void walk_emit_use(SymbolWalk *walk, Use use) {
    if (!walk_wants(walk, use.span.source))
        return;
    if (use.symbol.kind != SYMBOL_ROW &&
        sources_get(walk->sources, use.span.source)->format == FORMAT_NONE)
        *map_slot(walk->arena, &walk->claimed, start_key(walk->arena, use.span)) = walk;
    walk->query->visit(&use, walk->query->context);
}

void walk_emit(SymbolWalk *walk, UseKind kind, Symbol symbol, Span span) {
    walk_emit_use(walk, (Use){kind, symbol, span, symbol.definition});
}

bool walk_has_claimed(const SymbolWalk *walk, Span span) {
    return at_start(&walk->claimed, span);
}

Span name_within(const Sources *sources, Span span, Str name) {
    Str text = span_text(sources, span);
    for (size_t end = text.len; name.len && end >= name.len; end--) {
        size_t start = end - name.len, after = end;
        if (memcmp(text.ptr + start, name.ptr, name.len) == 0 &&
            !(start && is_word_character(utf8_before(text, start))) &&
            !(end < text.len && is_word_character(utf8_next(text, &after))))
            return (Span){span.source, span.start + (uint32_t)start, span.start + (uint32_t)end};
    }
    return (Span){0};
}

static Span name_or_all(const Sources *sources, Span span, Str name) {
    Span found = name_within(sources, span, name);
    return found.source ? found : span;
}

Symbol symbol_of_field(const Sources *sources, const Field *field) {
    return (Symbol){SYMBOL_FIELD, name_or_all(sources, field->span, field->name), .field = field};
}

Symbol symbol_of_member(const Sources *sources, const Enum *enumeration, size_t position) {
    const Value *member = &enumeration->members.items[position];
    return (Symbol){SYMBOL_MEMBER, name_or_all(sources, value_span(member), value_text(member)),
                    .member = {enumeration, position}};
}

Symbol symbol_of_declared(const Sources *sources, const Declaration *declared) {
    return (Symbol){SYMBOL_DECLARED, name_or_all(sources, declared->span, declared->name),
                    .declared = declared};
}

Symbol symbol_of_row(const Table *table, size_t id) {
    Value row = row_value(table, id);
    return (Symbol){SYMBOL_ROW, row.source ? value_span(&row) : row_span(table, id),
                    .row = {table, id}};
}

Str symbol_name(Arena *arena, const Session *session, const Symbol *symbol) {
    Value key;
    switch (symbol->kind) {
    case SYMBOL_DECLARED: return symbol->declared->name;
    case SYMBOL_FIELD: return symbol->field->name;
    case SYMBOL_MEMBER:
        return value_text(&symbol->member.enumeration->members.items[symbol->member.position]);
    case SYMBOL_ROW:
        key = row_key(symbol->row.table, symbol->row.id);
        return value_known(&key) ? value_show(arena, &key) : STR("");
    case SYMBOL_LOCAL: break;
    }
    return span_text(&session->run.sources, symbol->definition);
}

Str row_title(Arena *arena, const Table *table, size_t id) {
    Value key = row_key(table, id);
    Str title =
        value_known(&key) ? value_show(arena, &key) : str_of(number_text(arena, (int64_t)id, 0));
    if (value_known(&key) && key.kind != VALUE_NUMBER)
        return title;
    EACH (field, table->record->fields) {
        Value label = row_field(table, id, *field);
        if (label.kind == VALUE_TEXT && !is_html((*field)->type))
            return str_of(
                format(arena, "%s (%.*s)", text_brief(arena, value_text(&label)), STR_ARG(title)));
    }
    return title;
}

bool game_is_read(const Program *game) {
    bool is_read = !game->broken;
    EACH (table, game->tables)
        is_read &= !(*table)->broken;
    return is_read;
}

int64_t row_named(Arena *arena, const Table *table, Str key) {
    if (!table->key || !table->key->index)
        return NOT_FOUND;
    const Type *type = key_type(table->key->type);
    Value value = value_of_text(key, (Span){0});
    value = text_nfc(arena, &value);
    int64_t number = NOT_FOUND;
    if (type->kind == TYPE_NUMBER) {
        if (number_parse(key, 0, &number) != NUMBER_OK)
            return NOT_FOUND;
        value = value_number(number, 0, (Span){0});
    } else if (type->kind == TYPE_ENUM) {
        if ((number = index_find(type->enumeration->index, &value)) == NOT_FOUND)
            return NOT_FOUND;
        value = (Value){
            .kind = VALUE_ENUM, .len = (uint32_t)number, .as.enumeration = type->enumeration};
    }
    return table_find(table, &value);
}

/* A check may match a text with any list of texts. Only those that are keys name a row. */
static void walk_mentions(SymbolWalk *walk) {
    VEC(const Mention *) wanted = {0};
    Map rows = {0};
    for (size_t i = 0; i < MAX_JOBS; i++) {
        EACH (mention, walk->query->mentions->by_worker[i]) {
            if (!walk_wants(walk, mention->text.source))
                continue;
            PUSH(walk->arena, wanted, mention);
            if (!at_start(&rows, mention->key))
                *map_slot(walk->arena, &rows, start_key(walk->arena, mention->key)) =
                    NEW(walk->arena, Symbol);
        }
    }
    EACH (table, walk->game->tables) {
        for (size_t id = 0; wanted.count && (*table)->key && id < (*table)->row_count; id++) {
            Symbol row = symbol_of_row(*table, id), *sought = at_start(&rows, row.definition);
            if (sought)
                *sought = row;
        }
    }
    EACH (mention, wanted) {
        const Symbol *row = at_start(&rows, (*mention)->key);
        if (row->kind == SYMBOL_ROW)
            walk_emit(walk, USE_MENTION, *row, (*mention)->text);
    }
}

void symbols_visit(const UseQuery *query) {
    EACH (game, query->session->games) {
        Arena arena = {0};
        SymbolWalk walk = {query, *game, &arena, &query->session->run.sources, {0}};
        walk_rules(&walk);
        walk_rows(&walk);
        if (query->mentions)
            walk_mentions(&walk);
        arena_free(&arena);
    }
}
