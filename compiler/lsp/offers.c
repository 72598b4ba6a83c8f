#include "compiler/lsp/offers.h"

#include "compiler/assist/respell.h"
#include "validators/base/unicode.h"
#include "validators/rules/eval.h"
#include "validators/rules/lexer.h"

/* Of a table with more rows, only the keys that hold what has been typed are sent. */
enum { MOST_OFFERS = 2000 };

static cJSON *edit_of(const Offers *offers, Fix fix) {
    cJSON *edit = json_object();
    cJSON_AddItemToObject(edit, "range",
                          range_of(offers->request->server, offers->request->session, fix.span));
    json_set_text(edit, "newText", fix.text);
    return edit;
}

/* A quote that touches the offer goes with it, since editors differ on the order of such edits. */
static void add_edits(const Offers *offers, cJSON *item, Respelling spelt) {
    Fix word = spelt.edits[0];
    cJSON *others = NULL;
    for (size_t i = 1; i < spelt.count; i++) {
        Fix quote = spelt.edits[i];
        bool opens = i + 1 < spelt.count;
        if (quote.span.start == (opens ? word.span.start : word.span.end)) {
            word.text = format(offers->arena, "%s%s", opens ? quote.text : word.text,
                               opens ? word.text : quote.text);
            continue;
        }
        others = others ? others : cJSON_AddArrayToObject(item, "additionalTextEdits");
        cJSON_AddItemToArray(others, edit_of(offers, quote));
    }
    cJSON_AddItemToObject(item, "textEdit", edit_of(offers, word));
}

/* In the rules, a member or a field whose name is not one word goes in quotes. */
static bool is_odd_name(const Offers *offers, OfferKind kind, Str label) {
    const Source *source = offers->request->source;
    uint32_t start = offers->replaced.start;
    if (source->format != FORMAT_NONE || (kind != OFFER_MEMBER && kind != OFFER_FIELD) ||
        (start && source->text.ptr[start - 1] == '"'))
        return false;
    Token token = lex_token((Str){str_copy(offers->arena, label), label.len}, (Token){0});
    return token.kind != TOKEN_WORD || token.end - token.start != label.len;
}

static void add_offer(Offers *offers, OfferKind kind, Str label, Str detail, bool is_text) {
    void **seen = map_slot(offers->arena, &offers->labels, label);
    if (*seen || !label.len)
        return;
    *seen = offers;
    Respelling spelt = respell(
        offers->arena, offers->request->source,
        (Surroundings){offers->replaced, offers->scalar, false, offers->is_unclosed}, label);
    if (!spelt.count && kind == OFFER_FIELD) /* an element that has no end tag yet */
        spelt = (Respelling){{{offers->replaced, str_copy(offers->arena, label)}}, 1};
    if (!spelt.count)
        return;
    if ((is_text && offers->needs_quotes) || is_odd_name(offers, kind, label))
        spelt.edits[0].text = format(offers->arena, "\"%s\"", spelt.edits[0].text);
    spelt.edits[0].text =
        format(offers->arena, "%.*s%s", STR_ARG(offers->lead), spelt.edits[0].text);
    Span end = {offers->scalar.source, offers->scalar.end, offers->scalar.end};
    if (offers->closes)
        spelt.edits[spelt.count++] = (Fix){end, "\""};
    cJSON *item = json_append_object(offers->items);
    cJSON_AddItemToObject(item, "label", json_text(label));
    json_set_count(item, "kind", kind);
    if (detail.len)
        cJSON_AddItemToObject(item, "detail", json_text(detail));
    /* Editors do not fold accents, and authors often leave them out. */
    Str folded = text_fold(offers->arena, label);
    if (!str_equal(folded, text_lower(offers->arena, label)))
        json_set_text(item, "filterText",
                      format(offers->arena, "%.*s %.*s", STR_ARG(label), STR_ARG(folded)));
    add_edits(offers, item, spelt);
}

void offer_word(Offers *offers, OfferKind kind, Str label, Str detail) {
    add_offer(offers, kind, label, detail, false);
}

void offer_fields(Offers *offers, const Record *record) {
    EACH (field, record->fields) {
        const char *type = offers->game->broken ? "" : type_text(offers->arena, (*field)->type);
        if (!(*field)->made_of.count || offers->request->source->format == FORMAT_NONE)
            add_offer(offers, OFFER_FIELD, (*field)->name, str_of(type), true);
    }
}

static void offer_keys(Offers *offers, const Table *table, const Field *by) {
    Span before_cursor = {offers->replaced.source, offers->replaced.start,
                          offers->request->span.start};
    Str typed =
        text_fold(offers->arena, span_text(&offers->request->session->run.sources, before_cursor));
    bool is_large = table->row_count > MOST_OFFERS,
         is_text = key_type(by->type)->kind != TYPE_NUMBER;
    offers->cut_short |= is_large;
    for (size_t id = 0, offered = 0; id < table->row_count && offered < MOST_OFFERS; id++) {
        Value key = row_field(table, id, by);
        if (!value_known(&key))
            continue;
        ArenaMark mark = arena_mark(offers->arena);
        Str label = value_show(offers->arena, &key);
        if (is_large && typed.len && str_find(text_fold(offers->arena, label), typed) < 0) {
            arena_rewind(offers->arena, mark);
            continue;
        }
        Str title = row_title(offers->arena, table, id);
        add_offer(offers, OFFER_ROW, label, str_equal(title, label) ? table->name : title, is_text);
        offered++;
    }
}

static bool names_something(const Type *type) {
    return type->kind == TYPE_ROW || type->kind == TYPE_ENUM || type->kind == TYPE_EITHER;
}

void offer_values(Offers *offers, const Type *type) {
    if (type->kind == TYPE_ROW && type->ref.by) {
        offer_keys(offers, type->ref.table, type->ref.by);
    } else if (type->kind == TYPE_ENUM) {
        EACH (member, type->enumeration->members)
            add_offer(offers, OFFER_MEMBER, value_text(member), type->enumeration->name, true);
    } else if (type->kind == TYPE_BOOL) {
        offer_word(offers, OFFER_KEYWORD, STR("true"), STR(""));
        offer_word(offers, OFFER_KEYWORD, STR("false"), STR(""));
    } else if (type->kind == TYPE_LIST) {
        offer_values(offers, type->list.item);
    } else if (type->kind == TYPE_MAP) {
        offer_values(offers, type->list.item->record->fields.items[0]->type);
    } else if (type->kind == TYPE_EITHER || (type->kind == TYPE_RECORD && type->pattern)) {
        EACH (field, type->record->fields)
            if (type->kind == TYPE_EITHER || names_something((*field)->type))
                offer_values(offers, (*field)->type);
    }
}

cJSON *on_completion(Request *request) {
    if (!request->session->games.count)
        return NULL;
    Offers offers = {request,
                     request->session->games.items[0],
                     &request->server->scratch,
                     request->span,
                     request->span,
                     .lead = STR(""),
                     .items = json_array()};
    if (request->source->format == FORMAT_NONE)
        complete_rules(&offers);
    else
        complete_data(&offers);
    cJSON *list = json_object();
    cJSON_AddBoolToObject(list, "isIncomplete", offers.cut_short);
    cJSON_AddItemToObject(list, "items", offers.items);
    return list;
}
