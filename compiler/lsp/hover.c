/* What the editor shows for the name or the value under the pointer. */
#include "compiler/lsp/state.h"

#include "compiler/odds/odds.h"
#include "compiler/prove/prove.h"
#include "compiler/session/symbol_words.h"
#include "validators/base/language.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"
#include "validators/notation/dice.h"
#include "validators/rules/eval.h"

enum { MOST_FIELDS_SHOWN = 24, LONGEST_PHRASE = 80 };

typedef struct Hover {
    Request *request;
    Worker *worker;
    Program *game;
    Arena *arena;
    Buf text;
} Hover;

/* Indenting makes a block of code, which no text within it can end, as it could a fence. */
static void add_code(Hover *self, Str code) {
    bool is_markdown = self->request->server->takes_markdown;
    bool fenced = is_markdown && str_find(code, STR("```")) < 0;
    buf_puts(&self->text, self->text.len ? "\n\n" : "");
    buf_puts(&self->text, fenced ? "```rulec\n" : is_markdown ? "    " : "");
    for (size_t i = 0; i < code.len; i++) {
        buf_putc(&self->text, code.ptr[i]);
        if (is_markdown && !fenced && (code.ptr[i] == '\n' || code.ptr[i] == '\r'))
            buf_puts(&self->text, "    ");
    }
    buf_puts(&self->text, fenced ? "\n```" : "");
}

static void add_prose(Hover *self, Str prose) {
    buf_puts(&self->text, self->text.len && prose.len ? "\n\n" : "");
    for (size_t i = 0; i < prose.len; i++) {
        if (self->request->server->takes_markdown && prose.ptr[i] &&
            strchr("\\`*_[]<>#&~|", prose.ptr[i]))
            buf_putc(&self->text, '\\');
        buf_putc(&self->text, prose.ptr[i]);
    }
}

static void add_words(Hover *self, Message message) {
    add_prose(self, str_of(request_words(self->request, message)));
}

static void add_typed(Hover *self, const char *prefix, Str name, const Type *type) {
    bool is_known = type && type->kind != TYPE_ERROR && !self->game->broken;
    add_code(self,
             str_of(format(self->arena, "%s%.*s%s%s", prefix, STR_ARG(name), is_known ? ": " : "",
                           is_known ? type_text(self->arena, type) : "")));
}

static void describe_field(Hover *self, const Field *field) {
    add_typed(self, field->is_key ? "key " : "", field->name, field->type);
    if (field->default_expr)
        add_words(self, SAY(hover_default,
                            span_text(&self->worker->run->sources, field->default_expr->span)));
    else if (field->optional)
        add_words(self, SAY(hover_optional));
    add_prose(self, field->comment);
}

static Str shown_value(Hover *self, const Value *value) {
    Str written = span_text(&self->worker->run->sources, value_span(value));
    bool is_group = value->kind == VALUE_LIST || value->kind == VALUE_RECORD;
    Buf line = {0};
    Str text = is_group && written.len ? written : value_show(self->arena, value);
    for (size_t i = 0; i < text.len; i++)
        if ((unsigned char)text.ptr[i] > ' ' || (i && (unsigned char)text.ptr[i - 1] > ' '))
            buf_putc(&line, (char)((unsigned char)text.ptr[i] > ' ' ? text.ptr[i] : ' '));
    const char *brief =
        (value->kind == VALUE_TEXT ? text_quote : text_brief)(self->arena, buf_str(&line));
    buf_free(&line);
    return str_of(brief);
}

static void describe_row(Hover *self, const Table *table, size_t id) {
    add_words(self, SAY(hover_row, row_title(self->arena, table, id), table->name));
    Buf lines = {0};
    size_t shown = 0;
    EACH (field, table->record->fields) {
        Value value = row_field(table, id, *field);
        if (value_known(&value) && shown++ < MOST_FIELDS_SHOWN)
            buf_printf(&lines, "%s%.*s: %s", lines.len ? "\n" : "", STR_ARG((*field)->name),
                       shown_value(self, &value).ptr);
    }
    buf_puts(&lines, shown > MOST_FIELDS_SHOWN ? "\n…" : "");
    add_code(self, buf_str(&lines));
    buf_free(&lines);
}

/* With a column, `fn` is one of its cells. */
static void describe_proof(Hover *self, const Fn *fn, const Type *column) {
    if (self->game->broken || fn->broken || (!column && !fn_is_compiled(fn)) ||
        fn->body->type->kind != TYPE_NUMBER)
        return;
    Prover *prover = prover_new(self->worker, self->game, false);
    const Proof *proof = column ? prove_cell(prover, column, fn) : prove_fn(prover, fn);
    if (!proof->findings.count && !range_is_empty(&proof->result))
        add_words(self, SAY(hover_proved,
                            range_text(self->arena, &proof->result, scale_of(fn->body->type))));
    prover_free(prover);
}

static void describe_declared(Hover *self, const Declaration *declared) {
    Sources *sources = &self->worker->run->sources;
    Span line =
        source_line(sources, declared->span.source,
                    source_position(sources, declared->span.source, declared->span.start).line);
    Str heading = str_trim(span_text(sources, line));
    heading.len -= str_ends_with(heading, STR("{")) || str_ends_with(heading, STR("="));
    add_code(self, str_trim(heading));
    if (declared->table) {
        add_words(self, SAY(hover_rows, GROUPED(declared->table->row_count)));
        add_prose(self, declared->table->comment);
    } else if (declared->fn) {
        if (!declared->fn->is_const)
            describe_proof(self, declared->fn, NULL);
        add_prose(self, declared->fn->comment);
    }
}

static void describe_symbol(Hover *self, const Symbol *symbol) {
    Str name = symbol_name(self->arena, self->request->session, symbol);
    switch (symbol->kind) {
    case SYMBOL_DECLARED: describe_declared(self, symbol->declared); break;
    case SYMBOL_FIELD: describe_field(self, symbol->field); break;
    case SYMBOL_ROW: describe_row(self, symbol->row.table, symbol->row.id); break;
    case SYMBOL_LOCAL: add_typed(self, "", name, symbol->type); break;
    case SYMBOL_MEMBER:
        add_code(
            self,
            str_of(format(
                self->arena, "%.*s%s%.*s = %s", STR_ARG(symbol->member.enumeration->name),
                symbol->member.enumeration->name.len ? "." : "", STR_ARG(name),
                number_text(self->arena,
                            enum_value(symbol->member.enumeration, symbol->member.position), 0))));
        break;
    }
}

/* False when the odds are beyond the usual limits. */
static bool find_mean(Hover *self, const rulec_dice *dice, double *mean) {
    *mean = ((double)rulec_dice_min(dice) + rulec_dice_max(dice)) / 2;
    if (!rulec_dice_keep(dice) && rulec_dice_kind(dice) != RULEC_DICE_EXPLODING)
        return true;
    Expr literal = {OP_LITERAL, .type = plain_type(TYPE_DICE),
                    .as.value = {.kind = VALUE_DICE, .as.dice = *dice}, .closed = true};
    Expr *args[] = {&literal};
    Expr roll = {OP_ROLL_DICE, .type = plain_type(TYPE_NUMBER), .args = {args, 1, 1},
                 .rolls = true};
    ArenaMark mark = arena_mark(&self->worker->scratch);
    Eval eval = eval_begin(self->worker, self->game);
    Distribution *odds = odds_of(&eval, &roll, NULL);
    if (odds) {
        mpq_t exact;
        mpq_init(exact);
        distribution_mean(exact, odds);
        *mean = mpq_get_d(exact);
        mpq_clear(exact);
    }
    distribution_release(odds);
    arena_rewind(&self->worker->scratch, mark);
    return odds != NULL;
}

static void describe_dice(Hover *self, rulec_dice dice) {
    double mean;
    add_code(self, str_of(dice_text(self->arena, dice)));
    if (!find_mean(self, &dice, &mean)) {
        add_words(self, SAY(hover_dice_range, rulec_dice_min(&dice), rulec_dice_max(&dice)));
        return;
    }
    Str digits =
        str_of(number_text(self->arena, (int64_t)(mean * 100 + (mean < 0 ? -0.5 : 0.5)), 2));
    digits.len -= str_ends_with(digits, STR(".00")) ? 3 : str_ends_with(digits, STR("0"));
    add_words(self, SAY(hover_dice, rulec_dice_min(&dice), rulec_dice_max(&dice),
                        language_figure(self->arena, self->worker->run->language,
                                        str_copy(self->arena, digits))));
}

static Span describe_written_dice(Hover *self) {
    const Request *request = self->request;
    Tokens tokens = rules_tokens(self->arena, request->source->text);
    for (size_t i = 0; i < tokens.count; i++) {
        Token token = tokens.items[i];
        rulec_dice dice;
        if (token.kind != TOKEN_NUMBER && token.start <= request->span.start &&
            token.end >= request->span.start &&
            !dice_read(token_at(request->source->text, &tokens, i), &dice)) {
            describe_dice(self, dice);
            return (Span){request->source->id, (uint32_t)token.start, (uint32_t)token.end};
        }
    }
    return (Span){0};
}

/* Returns the place that it is about. */
static Span describe(Hover *self) {
    const Request *request = self->request;
    const char *path = request->source->path;
    Use use;
    Slot slot;
    if (symbols_at(request->session, &request->game->mentions, path, request->span.start, &use)) {
        describe_symbol(self, &use.symbol);
        return use.span;
    }
    if (request->source->format == FORMAT_NONE)
        return describe_written_dice(self);
    if (!slot_at(request->session, path, request->span.start, &slot) || !slot.field ||
        !slot.scalar.source)
        return (Span){0};
    if (slot.value.kind == VALUE_TEXT && slot.value.len > LONGEST_PHRASE)
        return (Span){0}; /* it would only hide the prose that is being read */
    if (slot.value.kind == VALUE_DICE)
        describe_dice(self, slot.value.as.dice);
    if (slot.value.kind == VALUE_FORMULA)
        describe_proof(self, slot.value.as.formula, slot.type);
    describe_field(self, slot.field);
    return value_span(&slot.value);
}

cJSON *on_hover(Request *request) {
    Session *session = request->session;
    if (!session->games.count)
        return NULL;
    Hover self = {
        request, session->worker, session->games.items[0], &request->server->scratch, {0}};
    size_t findings = self.worker->findings.count;
    Span span = describe(&self);
    self.worker->findings.count = findings; /* a proof reports again what it cannot prove */
    cJSON *hover = self.text.len ? json_object() : NULL;
    if (hover) {
        cJSON *contents = cJSON_AddObjectToObject(hover, "contents");
        json_set_text(contents, "kind", request->server->takes_markdown ? "markdown" : "plaintext");
        cJSON_AddItemToObject(contents, "value", json_text(buf_str(&self.text)));
        cJSON_AddItemToObject(hover, "range", range_of(request->server, session, span));
    }
    buf_free(&self.text);
    return hover;
}
