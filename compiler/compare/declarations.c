/* The two versions' rules side by side: which tables, fields and formulas they share. */
#include "compiler/compare/comparer.h"

TablePair *pair_of(const Comparer *comparer, const Table *table) {
    return map_get(&comparer->pairs_by_name, table->name);
}

const Fn *fn_among(Fn *const *fns, size_t count, Str name) {
    for (size_t i = 0; i < count; i++)
        if (str_equal(fns[i]->name, name))
            return fns[i];
    return NULL;
}

/* What a broken rules file seems to lack may only be unread. */
static void add_declaration(Comparer *comparer, Change change) {
    const char *before = change.values[BEFORE], *after = change.values[AFTER];
    change.kind = !before ? CHANGE_DECLARED : !after ? CHANGE_UNDECLARED : CHANGE_REDECLARED;
    if (!comparer->is_broken && (!before || !after || strcmp(before, after) != 0))
        add_change(comparer, change);
}

static const char *field_path(Arena *arena, const Field *field) {
    const Field *outer = field->owner->within;
    return outer ? format(arena, "%s.%.*s", field_path(arena, outer), STR_ARG(field->name))
                 : str_copy(arena, field->name);
}

static const char *declared_type(Comparer *comparer, const Field *field) {
    if (!field)
        return NULL;
    return format(comparer->arena, "%s%s", type_text(comparer->arena, field->type),
                  field->optional ? " optional" : "");
}

static void compare_field(Comparer *comparer, const TablePair *pair, const Field *before,
                          const Field *after) {
    if (!comparer->rules_differ)
        return;
    const Field *field = after ? after : before;
    add_declaration(comparer, (Change){.table = pair->name,
                                       .field = field_path(comparer->arena, field),
                                       .values = {declared_type(comparer, before),
                                                  declared_type(comparer, after)},
                                       .span = field->span});
}

static PairingKind kind_of(const Comparer *comparer, const Type *before, const Type *after) {
    if (before->kind != after->kind)
        return PAIRING_PLAIN;
    if (after->kind == TYPE_ROW && before->ref.table && after->ref.table &&
        str_equal(before->ref.table->name, after->ref.table->name) &&
        pair_of(comparer, after->ref.table))
        return PAIRING_REF;
    if (is_flags(before) && is_flags(after))
        return PAIRING_FLAGS;
    if (after->kind == TYPE_LIST || after->kind == TYPE_MAP)
        return after->kind == TYPE_MAP ? PAIRING_MAP : PAIRING_LIST;
    if (after->kind == TYPE_RECORD || after->kind == TYPE_EITHER)
        return after->kind == TYPE_EITHER ? PAIRING_EITHER : PAIRING_RECORD;
    return PAIRING_PLAIN;
}

static void pair_fields(Comparer *comparer, TablePair *pair, Pairing *record, const Record *before,
                        const Record *after);

static Pairing *pair_types(Comparer *comparer, TablePair *pair, Pairing model) {
    Pairing *pairing = arena_copy(comparer->arena, &model, sizeof model);
    const Type *before = model.types[BEFORE], *after = model.types[AFTER];
    pairing->kind = kind_of(comparer, before, after);
    switch (pairing->kind) {
    case PAIRING_PLAIN: break;
    case PAIRING_REF: pairing->target = pair_of(comparer, after->ref.table); break;
    case PAIRING_LIST:
    case PAIRING_FLAGS:
    case PAIRING_MAP:
        pairing->item = pair_types(comparer, pair,
                                   (Pairing){.types = {before->list.item, after->list.item},
                                             .fields = {model.fields[BEFORE], model.fields[AFTER]},
                                             .parent = pairing});
        break;
    case PAIRING_RECORD:
    case PAIRING_EITHER: pair_fields(comparer, pair, pairing, before->record, after->record); break;
    }
    return pairing;
}

static void pair_fields(Comparer *comparer, TablePair *pair, Pairing *record, const Record *before,
                        const Record *after) {
    EACH (field, before->fields)
        if (!record_field(after, (*field)->name))
            compare_field(comparer, pair, *field, NULL);
    EACH (it, after->fields) {
        const Field *field = *it, *old = record_field(before, field->name);
        compare_field(comparer, pair, old, field);
        if (!old || old->faulty || field->faulty)
            continue;
        Pairing *part = pair_types(
            comparer, pair,
            (Pairing){.types = {old->type, field->type}, .fields = {old, field}, .parent = record});
        PUSH(comparer->arena, record->parts, part);
        *map_slot(comparer->arena, &comparer->pairings, address_key(&part->fields[AFTER])) = part;
    }
}

/* Without a key, a `dense` field tells rows apart as well. */
static bool identifies(const Table *table, const Field *field) {
    Fields key = table_key_fields(table);
    EACH (part, key)
        if (*part == field)
            return true;
    return !key.count && table->dense == field;
}

static void find_keys(TablePair *pair) {
    size_t shared = 0;
    EACH (it, pair->row->parts) {
        Pairing *part = *it;
        part->is_key = identifies(pair->tables[BEFORE], part->fields[BEFORE]) &&
                       identifies(pair->tables[AFTER], part->fields[AFTER]);
        shared += part->is_key;
    }
    pair->is_keyed = shared > 0 && shared >= table_key_fields(pair->tables[BEFORE]).count &&
                     shared >= table_key_fields(pair->tables[AFTER]).count;
    EACH (part, pair->row->parts)
        (*part)->is_key &= pair->is_keyed;
}

static void add_lone_table(Comparer *comparer, const Table *table, Side side) {
    Change change = {.table = kept_text(comparer, table->name),
                     .span = table->span,
                     .remark = KEEP(comparer->arena, diff_row_count, table->row_count)};
    change.values[side] = format(comparer->arena, "table %s", change.table);
    add_declaration(comparer, change);
}

static void pair_tables(Comparer *comparer) {
    const Program *before = comparer->versions[BEFORE].game,
                  *after = comparer->versions[AFTER].game;
    EACH (table, before->tables)
        if (!program_table(after, (*table)->name))
            add_lone_table(comparer, *table, BEFORE);
    EACH (it, after->tables) {
        const Table *table = *it, *old = program_table(before, table->name);
        if (!old)
            add_lone_table(comparer, table, AFTER);
        if (!old || old->faulty || table->faulty || !old->record || !table->record ||
            pair_of(comparer, table))
            continue;
        TablePair *pair = NEW(comparer->arena, TablePair);
        *pair = (TablePair){.tables = {old, table},
                            .name = kept_text(comparer, table->name),
                            .row = NEW(comparer->arena, Pairing),
                            .is_partial = old->broken || table->broken};
        PUSH(comparer->arena, comparer->pairs, pair);
        *map_slot(comparer->arena, &comparer->pairs_by_name, table->name) = pair;
    }
    EACH (it, comparer->pairs) {
        TablePair *pair = *it;
        pair_fields(comparer, pair, pair->row, pair->tables[BEFORE]->record,
                    pair->tables[AFTER]->record);
        find_keys(pair);
    }
}

/* On one line, so that another layout is no change. */
static const char *one_line(Comparer *comparer, Str written) {
    Buf text = {0};
    for (size_t at = 0; at < written.len; at++) {
        char c = written.ptr[at];
        bool is_space = c == ' ' || c == '\t' || c == '\n' || c == '\r';
        if (!is_space || (text.len && text.data[text.len - 1] != ' '))
            buf_add(&text, is_space ? STR(" ") : (Str){&c, 1});
    }
    return buf_finish(&text, comparer->arena).ptr;
}

static const char *enum_text(Comparer *comparer, const Enum *enumeration) {
    if (!enumeration)
        return NULL;
    Buf text = {0};
    buf_printf(&text, "enum %.*s {", STR_ARG(enumeration->name));
    for (size_t i = 0; i < enumeration->members.count; i++) {
        buf_printf(&text, "%s %.*s", i ? "," : "",
                   STR_ARG(value_text(&enumeration->members.items[i])));
        if (enumeration->values)
            buf_printf(&text, " = %lld", (long long)enumeration->values[i]);
    }
    buf_puts(&text, " }");
    return buf_finish(&text, comparer->arena).ptr;
}

static const char *declaration_text(Comparer *comparer, const Declaration *declared) {
    if (!declared)
        return NULL;
    return declared->fn ? one_line(comparer, declared->fn->text)
                        : enum_text(comparer, declared->enumeration);
}

static void compare_named(Comparer *comparer, const Declaration *before, const Declaration *after) {
    const char *values[] = {declaration_text(comparer, before), declaration_text(comparer, after)};
    const Declaration *declared = values[AFTER] ? after : before;
    if (!values[BEFORE] && !values[AFTER])
        return;
    add_declaration(comparer,
                    (Change){.fn = declared->fn ? kept_text(comparer, declared->name) : NULL,
                             .values = {values[BEFORE], values[AFTER]},
                             .span = declared->span});
}

/* A role of an engine, a check or an `expect`: a part of the rules without a name of the game's. */
typedef struct Clause {
    Str key;
    const char *table, *role, *text;
    Span span;
} Clause;

typedef struct Clauses {
    VEC(Clause *) all;
    Map by_key;
} Clauses;

/* Checks may share a name, and are then paired in order. */
static void add_clause(Comparer *comparer, Clauses *clauses, Clause clause) {
    while (map_get(&clauses->by_key, clause.key))
        clause.key = str_of(format(comparer->arena, "%.*s+", STR_ARG(clause.key)));
    Clause *kept = arena_copy(comparer->arena, &clause, sizeof clause);
    *map_slot(comparer->arena, &clauses->by_key, clause.key) = kept;
    PUSH(comparer->arena, clauses->all, kept);
}

static void add_roles(Comparer *comparer, Clauses *clauses, const Sources *sources,
                      const Table *table) {
    EACH (binding, table->bindings) {
        EACH (role, binding->roles) {
            const char *name = format(comparer->arena, "%.*s.%.*s", STR_ARG(binding->name),
                                      STR_ARG((*role)->name));
            add_clause(
                comparer, clauses,
                (Clause){str_of(format(comparer->arena, "%.*s.%s", STR_ARG(table->name), name)),
                         kept_text(comparer, table->name), name,
                         one_line(comparer, span_text(sources, (*role)->body->span)),
                         (*role)->span});
        }
    }
}

static Clauses clauses_of(Comparer *comparer, const Version *version) {
    Clauses clauses = {0};
    EACH (table, version->game->tables)
        if (pair_of(comparer, *table))
            add_roles(comparer, &clauses, &version->worker->run->sources, *table);
    EACH (check, version->game->all_checks) {
        const Fn *fn = &(*check)->fn;
        add_clause(comparer, &clauses,
                   (Clause){fn->name, .text = one_line(comparer, fn->text), fn->span});
    }
    EACH (expect, version->game->expects) {
        const char *text =
            format(comparer->arena, "expect %s", one_line(comparer, (*expect)->text));
        add_clause(comparer, &clauses, (Clause){str_of(text), .text = text, (*expect)->span});
    }
    return clauses;
}

static void compare_clause(Comparer *comparer, const Clause *before, const Clause *after) {
    const Clause *clause = after ? after : before;
    add_declaration(comparer,
                    (Change){.table = clause->table,
                             .field = clause->role,
                             .values = {before ? before->text : NULL, after ? after->text : NULL},
                             .span = clause->span});
}

static void compare_clauses(Comparer *comparer) {
    Clauses before = clauses_of(comparer, &comparer->versions[BEFORE]);
    Clauses after = clauses_of(comparer, &comparer->versions[AFTER]);
    EACH (old, before.all)
        if (!map_get(&after.by_key, (*old)->key))
            compare_clause(comparer, *old, NULL);
    EACH (clause, after.all)
        compare_clause(comparer, map_get(&before.by_key, (*clause)->key), *clause);
}

void compare_declarations(Comparer *comparer) {
    pair_tables(comparer);
    if (!comparer->rules_differ || comparer->is_broken)
        return;
    const Program *before = comparer->versions[BEFORE].game,
                  *after = comparer->versions[AFTER].game;
    EACH (old, before->declarations)
        if (!map_get(&after->names, (*old)->name))
            compare_named(comparer, *old, NULL);
    EACH (declared, after->declarations)
        compare_named(comparer, map_get(&before->names, (*declared)->name), *declared);
    compare_clauses(comparer);
}
