/* Takes the values from an XML file. They mean nothing unless libxml2 finds it well formed. */
#include "validators/read/xml.h"

#include <stdlib.h>

#include "validators/base/limits.h"
#include "validators/base/messages/read.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"
#include "validators/read/cell.h"
#include "validators/read/encoding.h"
#include "validators/read/format.h"
#include "validators/read/scan.h"

typedef struct XmlReader {
    Worker *worker;
    const Source *source;
    const char *at;
    Values stack; /* the pairs of every open element */
    Map entities;
    size_t expanded;
    bool failed;
} XmlReader;

static Span span_of(const XmlReader *reader, const char *start, const char *end) {
    const char *text = reader->source->text.ptr;
    return (Span){reader->source->id, (uint32_t)(start - text), (uint32_t)(end - text)};
}

static bool opens(const char *at, const char *opening) {
    return strncmp(at, opening, strlen(opening)) == 0;
}

/* Just past `closing`, or at the end of the text. */
static const char *past(const char *at, const char *closing) {
    while (*at && (*at != *closing || !opens(at, closing)))
        at++;
    return *at ? at + strlen(closing) : at;
}

static const char *skip_spaces(const char *at) {
    while (*at && (uint8_t)*at <= ' ')
        at++;
    return at;
}

/* The character of a reference such as "#233" or "amp", or 0. */
static int32_t character_named(Str name) {
    static const char *const names[] = {"&amp", "<lt", ">gt", "\"quot", "'apos"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_is(name, names[i] + 1))
            return *names[i];
    bool is_hex = str_starts_with(name, STR("#x"));
    long point = *name.ptr == '#' ? strtol(name.ptr + 1 + is_hex, NULL, is_hex ? 16 : 10) : 0;
    return point > 0 && point <= 0x10FFFF && (point < 0xD800 || point > 0xDFFF) ? (int32_t)point
                                                                                : 0;
}

/* The name between the & at `at` and its semicolon. */
static Str reference_at(const char *at) {
    return (Str){at + 1, strcspn(at + 1, ";&<\"' \t\r\n")};
}

static size_t refuse_entity(XmlReader *reader, Span span, Rule rule, Message message,
                            const Message *help) {
    if (!reader->failed)
        report(reader->worker, rule, span, message)->help = help;
    reader->failed = true;
    return 0;
}

/* Each entity is measured once, so that a file of nested ones is refused before any is expanded. */
static size_t measure_entity(XmlReader *reader, Str name, Span span, int depth) {
    XmlEntity *entity = map_get(&reader->entities, name);
    if (character_named(name))
        return 1;
    if (!entity)
        return refuse_entity(reader, span, RULE_SYNTAX_ERROR, SAY(xml_unknown_entity, name),
                             WORDS(xml_write_character));
    if (entity->is_external || memchr(entity->text.ptr, '<', entity->size ? 0 : entity->text.len))
        return refuse_entity(reader, span, RULE_SYNTAX_ERROR,
                             entity->is_external ? SAY(xml_external_entity, name)
                                                 : SAY(xml_markup_entity, name),
                             NULL);
    if (depth == LIMIT_NESTING)
        return refuse_entity(reader, span, RULE_LIMIT_EXCEEDED,
                             SAY(xml_entity_loop, name, LIMIT_NESTING), NULL);
    if (!entity->size) {
        size_t size = 1 + entity->text.len;
        for (const char *at = entity->text.ptr; !reader->failed && (at = strchr(at, '&')); at++) {
            size += measure_entity(reader, reference_at(at), span, depth + 1);
            size = MIN(size, (size_t)MOST_EXPANDED_BYTES + 1);
        }
        entity->size = size;
    }
    return entity->size;
}

static void expand(XmlReader *reader, Str name, Buf *out, Span span, int depth) {
    int32_t point = character_named(name);
    if (point) {
        buf_add(out, utf8_encode(point, (char[4]){0}));
        return;
    }
    if (depth == LIMIT_NESTING)
        refuse_entity(reader, span, RULE_LIMIT_EXCEEDED, SAY(xml_entity_loop, name, LIMIT_NESTING),
                      NULL);
    const char *at = ((const XmlEntity *)map_get(&reader->entities, name))->text.ptr;
    while (*at && !reader->failed) {
        Str piece = *at == '&' ? reference_at(at) : (Str){at, strcspn(at, "&")};
        if (*at == '&')
            expand(reader, piece, out, span, depth + 1);
        else
            buf_add(out, piece);
        at = piece.ptr + piece.len + (*at == '&' && piece.ptr[piece.len] == ';');
    }
}

static const char *replace_reference(XmlReader *reader, Rewrite *rewrite, const char *at) {
    Str name = reference_at(at);
    const char *start = rewrite->parent.as.text,
               *end = name.ptr + name.len + (name.ptr[name.len] == ';');
    end = MIN(end, start + rewrite->parent.len);
    Span span = span_of(reader, at, end);
    if (!character_named(name) &&
        (reader->expanded += measure_entity(reader, name, span, 0)) > MOST_EXPANDED_BYTES)
        refuse_entity(reader, span, RULE_LIMIT_EXCEEDED,
                      SAY(xml_entities_too_large, MOST_EXPANDED_BYTES >> 20), NULL);
    Buf text = {0};
    if (!reader->failed)
        expand(reader, name, &text, span, 0);
    rewrite_replace(rewrite, (size_t)(at - start), (size_t)(end - start), buf_str(&text));
    buf_free(&text);
    return end;
}

/* Past the comment or the processing instruction at `at`; `at` itself for anything else. */
static const char *skip_aside(const char *at) {
    if (at[0] != '<' || (at[1] != '?' && at[1] != '!'))
        return at;
    return at[1] == '?' ? past(at + 2, "?>") : opens(at, "<!--") ? past(at + 4, "-->") : at;
}

static Value decode(XmlReader *reader, Value raw, bool is_attribute) {
    Rewrite rewrite = rewrite_begin(&raw);
    const char *start = raw.as.text, *end = start + raw.len;
    bool in_cdata = false;
    for (const char *at = start; at < end && !reader->failed;) {
        const char *next = at + 1;
        Str with = STR("");
        if (*at == '&' && !in_cdata) {
            at = replace_reference(reader, &rewrite, at);
            continue;
        }
        if (*at == '\r' || (is_attribute && (*at == '\n' || *at == '\t'))) {
            next += at[0] == '\r' && at[1] == '\n';
            with = is_attribute ? STR(" ") : STR("\n");
        } else if (opens(at, in_cdata ? "]]>" : "<![CDATA[")) {
            next = at + (in_cdata ? strlen("]]>") : strlen("<![CDATA["));
            in_cdata = !in_cdata;
        } else if (in_cdata || (next = skip_aside(at)) == at) {
            at++;
            continue;
        }
        rewrite_replace(&rewrite, (size_t)(at - start), (size_t)(MIN(next, end) - start), with);
        at = next;
    }
    Value text = rewrite_finish(&rewrite, &reader->worker->arena);
    text.flags |= unusual_flag(value_text(&text)) & VALUE_UNUSUAL;
    return text;
}

static inline Value cell_between(const XmlReader *reader, const char *start, const char *end) {
    Value value = value_at(VALUE_TEXT, span_of(reader, start, end));
    value.flags = VALUE_CELL | CELL_DECIMAL_POINT;
    value.len = (uint32_t)(end - start);
    value.as.text = start;
    return value;
}

static inline Value read_name(XmlReader *reader) {
    const char *start = reader->at, *at = start;
    unsigned bits = 0;
    while ((uint8_t)*at > ' ' && *at != '=' && *at != '>' && *at != '/')
        bits |= (uint8_t)*at++;
    Value name = cell_between(reader, start, reader->at = at);
    name.flags = bits & 0x80 ? VALUE_UNUSUAL : 0;
    return name;
}

static inline void push_pair(XmlReader *reader, Value name, Value value) {
    PUSH(&reader->worker->scratch, reader->stack, name);
    PUSH(&reader->worker->scratch, reader->stack, value);
}

/* Namespaces and the places of schemas are no fields. */
static bool is_plumbing(Str name) {
    return *name.ptr == 'x' && (str_is(name, "xmlns") || str_starts_with(name, STR("xmlns:")) ||
                                str_is(name, "xsi:nil") || str_is(name, "xml:space") ||
                                str_ends_with(name, STR("chemaLocation")));
}

static void read_attributes(XmlReader *reader) {
    while (*(reader->at = skip_spaces(reader->at)) && *reader->at != '>' && *reader->at != '/') {
        Value name = read_name(reader);
        const char *quote = reader->at;
        while (*quote && *quote != '"' && *quote != '\'')
            quote++;
        const char *stop = *quote ? skip_usual(quote + 1, *quote, '&') : quote, *close = stop;
        while (*close && *close != *quote)
            close++;
        reader->at = close + (*close != 0);
        if (!*close || is_plumbing(value_text(&name)))
            continue;
        Value value = cell_between(reader, quote + 1, close);
        value.flags |= VALUE_QUOTED;
        push_pair(reader, name, stop == close ? value : decode(reader, value, true));
    }
}

/* Reads up to the next tag. The white space and the comments around the text are left out. */
static Value read_text(XmlReader *reader) {
    const char *start = skip_spaces(reader->at);
    for (const char *next; (next = skip_aside(start)) != start;)
        start = skip_spaces(next);
    const char *at = start, *end = start;
    bool is_plain = true;
    while (*at && (*at != '<' || at[1] == '!' || at[1] == '?')) {
        const char *next = skip_usual(at, '<', '&');
        if (next == at) {
            is_plain = false;
            next = skip_aside(at);
            if (next > at) {
                at = next;
                continue;
            }
            next = *at == '<' ? past(at, "]]>") : at + 1;
        }
        for (const char *last = next; last > at; last--) {
            if ((uint8_t)last[-1] > ' ') {
                end = last;
                break;
            }
        }
        at = next;
    }
    reader->at = at;
    Value text = cell_between(reader, start, end);
    return is_plain ? text : decode(reader, text, false);
}

static void read_element(XmlReader *reader, int depth);

/* Returns the element's text, if it has nothing else. */
static Value read_content(XmlReader *reader, size_t first, int depth) {
    for (size_t records = 0;;) {
        Value text = read_text(reader);
        bool ends = !*reader->at || reader->at[1] == '/' || reader->failed;
        if (ends && reader->stack.count == first)
            return text;
        if (text.end > text.start)
            push_pair(reader, value_of_text(STR("text"), value_span(&text)), text);
        if (ends)
            return (Value){0};
        read_element(reader, depth + 1);
        if (!reader->failed && reader->stack.items[reader->stack.count - 1].kind == VALUE_OBJECT &&
            ++records > LIMIT_ROWS) {
            report_too_many_items(reader->worker, span_of(reader, reader->at, reader->at));
            reader->failed = true;
        }
    }
}

static void read_element(XmlReader *reader, int depth) {
    const char *start = reader->at++;
    if (depth > LIMIT_NESTING) {
        report_too_deep(reader->worker, span_of(reader, start, start + 1));
        reader->failed = true;
        return;
    }
    size_t first = reader->stack.count;
    Value name = read_name(reader);
    read_attributes(reader);
    Value value = cell_between(reader, reader->at, reader->at);
    if (*reader->at == '>') {
        reader->at++;
        value = read_content(reader, first, depth);
    }
    while (*reader->at && *reader->at++ != '>')
        continue;
    size_t count = reader->stack.count - first;
    if (count)
        value = value_of_items(
            VALUE_OBJECT,
            arena_copy(&reader->worker->arena, reader->stack.items + first, count * sizeof value),
            count / 2, span_of(reader, start, reader->at));
    reader->stack.count = first;
    push_pair(reader, name, value);
}

static const char *skip_prologue(const char *at) {
    for (int brackets = 0; *(at = skip_spaces(at));) {
        const char *next = skip_aside(at);
        if (next == at && *at == '<' && at[1] != '!' && !brackets)
            break;
        brackets += (*at == '[') - (*at == ']');
        at = next > at     ? next
             : *at == '"'  ? past(at + 1, "\"")
             : *at == '\'' ? past(at + 1, "'")
                           : at + 1;
    }
    return at;
}

/* The bytes decide between UTF-8, UTF-16 and Windows-1252, so only another claim matters. */
static bool accept_encoding(Worker *worker, const Source *source) {
    static const char *const known[] = {"utf",          "iso-8859-1", "latin1",
                                        "windows-1252", "cp1252",     "us-ascii"};
    Str text = source->text;
    Str head = {text.ptr, opens(text.ptr, "<?xml") ? strcspn(text.ptr, ">") : 0};
    ptrdiff_t at = str_find(head, STR("encoding"));
    if (at < 0 || source->encoding == ENCODING_UTF8)
        return true;
    const char *start = text.ptr + at + strlen("encoding");
    start += strspn(start, " \t\r\n=\"'");
    Str name = {start, strcspn(start, "\"'")}, lower = text_lower(&worker->scratch, name);
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (i ? str_is(lower, known[i]) : str_starts_with(lower, str_of(known[i])))
            return true;
    Span span = {source->id, (uint32_t)(start - text.ptr), (uint32_t)(start + name.len - text.ptr)};
    report(worker, RULE_BAD_ENCODING, span, SAY(xml_other_encoding, QUOTED(name)))->help =
        WORDS(save_as_utf8);
    return false;
}

/* The two passes over a file, each with its own findings. */
typedef struct XmlPasses {
    const Source *source;
    const char *root;
    Map entities;
    Value trees;
    Findings faults[2];
} XmlPasses;

static Value scan(Worker *worker, const XmlPasses *passes) {
    Span start = {passes->source->id, 0, 0};
    ArenaMark mark = arena_mark(&worker->scratch);
    XmlReader reader = {worker, passes->source, passes->root, .entities = passes->entities};
    Value trees = value_at(VALUE_LIST, start);
    if (*reader.at)
        read_element(&reader, 1);
    if (!reader.failed && reader.stack.count) {
        Value *root = arena_copy(&worker->arena, reader.stack.items, 2 * sizeof *root);
        Value tree = value_of_items(VALUE_OBJECT, root, 1, value_span(root));
        trees =
            value_of_items(VALUE_LIST, arena_copy(&worker->arena, &tree, sizeof tree), 1, start);
    }
    arena_rewind(&worker->scratch, mark);
    return trees;
}

static void run_pass(Worker *worker, size_t index, void *context) {
    XmlPasses *passes = context;
    Findings others = worker->findings;
    worker->findings = (Findings){0};
    if (index)
        passes->trees = scan(worker, passes);
    else
        xml_check(worker, passes->source, &passes->entities);
    passes->faults[index] = worker->findings;
    worker->findings = others;
}

Value xml_trees(Worker *worker, Source *source, bool *broken) {
    Value none = value_at(VALUE_LIST, (Span){source->id, 0, 0});
    *broken = !decode_any(worker, source) || !accept_encoding(worker, source) ||
              refuse_conflict(worker, source);
    if (*broken)
        return none;
    ArenaMark mark = arena_mark(&worker->scratch);
    XmlPasses passes = {source, .root = skip_prologue(source->text.ptr + source_bom(source))};
    /* Without entities to wait for, the two can run side by side. */
    bool has_doctype = str_find((Str){source->text.ptr, (size_t)(passes.root - source->text.ptr)},
                                STR("<!DOCTYPE")) >= 0;
    if (!has_doctype && source->text.len >= LARGE_FILE_BYTES && run_can_share(worker->run)) {
        run_tasks(worker->run, WORDS(stage_parsing), 2, run_pass, &passes);
    } else {
        run_pass(worker, 0, &passes);
        run_pass(worker, 1, &passes);
    }
    arena_rewind(&worker->scratch, mark);
    Findings faults = passes.faults[!passes.faults[0].count];
    EACH (fault, faults)
        PUSH(&worker->arena, worker->findings, *fault);
    *broken = faults.count;
    return *broken ? none : passes.trees;
}
