/* Completion in a rules file. The line being typed seldom parses, so this goes by the words before
   the cursor, and by what the rest of the game declares. */
#include "compiler/lsp/offers.h"

#include "compiler/session/symbol_words.h"

typedef struct Context {
    Offers *offers;
    Str text;
    Tokens tokens; /* those before the word being typed */
    size_t start;  /* the first of the declaration that it is in */
} Context;

static Str word_at(const Context *self, size_t index) {
    return token_at(self->text, &self->tokens, index);
}

static const Declaration *declared_as(const Context *self, size_t index) {
    return map_get(&self->offers->game->names, word_at(self, index));
}

static const Table *table_at(const Context *self, size_t index) {
    return declared_as(self, index) ? declared_as(self, index)->table : NULL;
}

static const Table *enclosing_table(const Context *self) {
    size_t word = self->start + str_is(word_at(self, self->start), "optional");
    return str_is(word_at(self, word), "table") ? table_at(self, word + 1) : NULL;
}

static const Record *fields_of(const Type *type) {
    while (type && item_of(type))
        type = item_of(type);
    if (!type)
        return NULL;
    return type->kind == TYPE_ROW ? (type->ref.table ? type->ref.table->record : NULL)
                                  : record_of(type);
}

static const Type *type_ending_at(const Context *self, size_t index);

/* Follows `a.b.c` to its end. */
static size_t end_of_path(const Context *self, size_t index) {
    while (str_is(word_at(self, index + 1), ".") && index + 2 < self->tokens.count)
        index += 2;
    return index;
}

static const Type *written_type(const Context *self, size_t index) {
    index += str_is(word_at(self, index), "ref");
    const Declaration *declared = declared_as(self, index);
    if (declared && declared->enumeration)
        return arena_copy(self->offers->arena,
                          &(Type){.kind = TYPE_ENUM, .enumeration = declared->enumeration},
                          sizeof(Type));
    return declared && declared->table ? declared->table->row_type : NULL;
}

static const Type *type_of_name(const Context *self, size_t index) {
    Str name = word_at(self, index);
    const Table *table = enclosing_table(self);
    const Field *field = table && table->record ? record_field(table->record, name) : NULL;
    for (size_t at = index; at-- > self->start;) {
        Str after = word_at(self, at + 1), before = word_at(self, at - 1);
        if (!str_equal(word_at(self, at), name) || at + 2 >= index)
            continue;
        if (str_is(after, "in") ? str_is(before, "for") || str_is(before, "pick")
                                : str_is(after, "=") && str_is(before, "let"))
            return end_of_path(self, at + 2) < index
                       ? type_ending_at(self, end_of_path(self, at + 2))
                       : NULL;
        if (!field && str_is(after, ":") && written_type(self, at + 2))
            return written_type(self, at + 2);
    }
    const Declaration *owner = declared_as(self, self->start + 1);
    if (owner && owner->fn)
        EACH (param, owner->fn->params)
            if (str_equal(param->name, name))
                return param->type;
    if (field || (table && str_is(name, "this")))
        return field ? field->type : table->row_type;
    return written_type(self, index);
}

static const Type *type_ending_at(const Context *self, size_t index) {
    enum { LONGEST_PATH = 32 };
    const Type *type = NULL;
    size_t steps[LONGEST_PATH], count = 0;
    while (index < self->tokens.count && count < LONGEST_PATH && !type) {
        for (size_t depth = 0; index && (depth || str_is(word_at(self, index), "]")); index--)
            depth +=
                (size_t)(str_is(word_at(self, index), "]") - str_is(word_at(self, index), "["));
        if (!str_is(word_at(self, index - 1), ".")) {
            type = type_of_name(self, index);
            break;
        }
        steps[count++] = index;
        index -= 2;
    }
    while (type && count) {
        const Field *field =
            fields_of(type) ? record_field(fields_of(type), word_at(self, steps[--count])) : NULL;
        type = field ? field->type : NULL;
    }
    return type;
}

static void offer_words(Offers *offers, OfferKind kind, const char *words) {
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        offer_word(offers, kind, (Str){words, length}, STR(""));
    }
}

static void offer_after_dot(const Context *self) {
    const Type *type = type_ending_at(self, self->tokens.count - 2);
    if (fields_of(type))
        offer_fields(self->offers, fields_of(type));
    else if (type && type->kind == TYPE_ENUM)
        offer_values(self->offers, type);
    else if (type && type->kind == TYPE_DICE)
        offer_words(self->offers, OFFER_FIELD, "count faces modifier");
}

/* After `x ==`, `x in [`, `table[` and the like. */
static void offer_compared(const Context *self) {
    size_t at = self->tokens.count - 1;
    while (at > self->start + 2 && str_is(word_at(self, at), ","))
        at -= 2;
    bool is_list = str_is(word_at(self, at), "[") && str_is(word_at(self, at - 1), "in");
    at -= is_list ? 1 + (size_t)str_is(word_at(self, at - 2), "not") : 0;
    Str sign = word_at(self, at);
    const Type *type = is_list || str_is(sign, "==") || str_is(sign, "!=") || str_is(sign, "[")
                           ? type_ending_at(self, at - 1)
                           : NULL;
    if (!type)
        return;
    bool had_quotes =
        self->offers->replaced.start && self->text.ptr[self->offers->replaced.start - 1] == '"';
    self->offers->needs_quotes = !had_quotes && type->kind != TYPE_ENUM;
    offer_values(self->offers, type);
    self->offers->needs_quotes = false;
}

static void offer_declared(const Context *self, bool only_tables) {
    EACH (each, self->offers->game->declarations) {
        const Declaration *declared = *each;
        OfferKind kind = declared->table          ? OFFER_TABLE
                         : !declared->fn          ? OFFER_TYPE
                         : declared->fn->is_const ? OFFER_CONSTANT
                                                  : OFFER_FUNCTION;
        if (declared->table || !only_tables)
            offer_word(self->offers, kind, declared->name, STR(""));
    }
}

static void offer_anything(const Context *self) {
    Offers *offers = self->offers;
    offer_compared(self);
    if (enclosing_table(self) && enclosing_table(self)->record)
        offer_fields(offers, enclosing_table(self)->record);
    for (size_t at = self->start + 1; at < self->tokens.count; at++) {
        Str before = word_at(self, at - 1);
        bool is_bound = str_is(before, "for") || str_is(before, "let") || str_is(before, "fold") ||
                        str_is(before, "pick");
        bool is_param =
            str_is(word_at(self, at + 1), ":") && (str_is(before, "(") || str_is(before, ","));
        if (self->tokens.items[at].kind == TOKEN_WORD && (is_bound || is_param))
            offer_word(offers, OFFER_VARIABLE, word_at(self, at), STR(""));
    }
    offer_declared(self, false);
    EACH (enumeration, offers->game->enums)
        EACH (member, (*enumeration)->members)
            offer_word(offers, OFFER_MEMBER, value_text(member), (*enumeration)->name);
    for (size_t i = 0; i < op_count; i++)
        if (op_table[i].notation == WRITTEN_AS_CALL)
            offer_word(offers, OFFER_FUNCTION, str_of(op_table[i].spelling), STR(""));
    offer_words(offers, OFFER_KEYWORD,
                "import const enum type table from fn expect check warn key include unique "
                "optional default "
                "int decimal bool text html dice ref list map flags formula if then else let for");
}

/* Returns the token that the cursor is within or at the end of, if it is a word or a string. */
static Token cut_at_cursor(Context *self) {
    size_t cursor = self->offers->request->span.start, count = 0;
    while (count < self->tokens.count && self->tokens.items[count].start < cursor)
        count++;
    Token last = count ? self->tokens.items[count - 1] : (Token){0};
    bool is_closed = last.end - last.start > 1 && self->text.ptr[last.end - 1] == '"';
    bool is_typed = last.kind == TOKEN_WORD
                        ? last.end >= cursor
                        : last.kind == TOKEN_STRING && last.end >= cursor + is_closed;
    self->tokens.count = count - is_typed;
    for (size_t i = 0; i < self->tokens.count; i++)
        if (self->tokens.items[i].first && !self->tokens.items[i].indent &&
            self->tokens.items[i].kind == TOKEN_WORD)
            self->start = i;
    if (is_typed) {
        bool is_string = last.kind == TOKEN_STRING;
        self->offers->replaced.start = (uint32_t)(last.start + is_string);
        self->offers->replaced.end = (uint32_t)(!is_string  ? last.end
                                                : is_closed ? last.end - 1
                                                            : cursor);
    }
    return is_typed ? last : (Token){0};
}

static bool is_in_comment(const Context *self) {
    size_t from = self->tokens.count ? self->tokens.items[self->tokens.count - 1].end : 0;
    for (size_t at = self->offers->replaced.start; at > from && self->text.ptr[at - 1] != '\n';
         at--)
        if (self->text.ptr[at - 1] == '#')
            return true;
    return false;
}

void complete_rules(Offers *offers) {
    Str text = offers->request->source->text;
    Context self = {offers, text, rules_tokens(offers->arena, text), 0};
    Token typed = cut_at_cursor(&self);
    Str last = word_at(&self, self.tokens.count - 1);
    if (is_in_comment(&self))
        return;
    if (typed.kind == TOKEN_STRING && self.tokens.count)
        offer_compared(&self);
    else if (str_is(last, "."))
        offer_after_dot(&self);
    else if (str_is(last, "ref"))
        offer_declared(&self, true);
    else if (str_is(last, "by") && table_at(&self, self.tokens.count - 2) &&
             table_at(&self, self.tokens.count - 2)->record)
        offer_fields(offers, table_at(&self, self.tokens.count - 2)->record);
    else
        offer_anything(&self);
}
