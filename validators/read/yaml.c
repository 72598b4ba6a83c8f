/* Builds values from libyaml's events: documents, anchors and merge keys. */
#include "validators/read/yaml.h"

#include <stdlib.h>
#include <yaml.h>

#include "validators/base/limits.h"
#include "validators/base/messages/read.h"
#include "validators/read/encoding.h"
#include "validators/read/format.h"

/* How much an alias to a node adds. */
typedef struct Extent {
    size_t bytes, depth;
} Extent;

typedef struct Anchored {
    Value value;
    Extent extent;
} Anchored;

typedef struct OpenNode {
    size_t first; /* of its items on the stack */
    uint32_t start;
    Str anchor;
    Extent extent;
    bool is_mapping, is_flow, has_merge;
} OpenNode;

typedef struct YamlReader {
    Worker *worker;
    const Source *source;
    Values stack;
    OpenNode open[LIMIT_NESTING + 1]; /* the first is the list of documents */
    size_t depth;
    Map anchors;
    size_t expanded;
    uint32_t last_start, last_end; /* of the latest node that is written out */
    bool failed;
} YamlReader;

static Span span_of(const YamlReader *reader, size_t start, size_t end) {
    size_t len = reader->source->text.len;
    return (Span){reader->source->id, (uint32_t)MIN(start, len), (uint32_t)MIN(end, len)};
}

static Finding *fail(YamlReader *reader, Rule rule, Span span, Message message) {
    reader->failed = true;
    return report(reader->worker, rule, span, message);
}

/* libyaml's copy of the name has lost what is not ASCII. */
static Str anchor_name(const YamlReader *reader, const yaml_event_t *event,
                       const yaml_char_t *name) {
    Str rest = str_slice(reader->source->text, event->start_mark.index, reader->source->text.len);
    size_t at = 0, len = name ? strlen((const char *)name) : 0;
    while (len && at + len < rest.len && rest.ptr[at] != '*' &&
           (rest.ptr[at] != '&' || (at && (uint8_t)rest.ptr[at - 1] > ' ')))
        at++;
    return len && at + len < rest.len ? str_slice(rest, at + 1, at + 1 + len) : STR("");
}

static bool expects_key(const YamlReader *reader) {
    const OpenNode *node = &reader->open[reader->depth];
    return node->is_mapping && (reader->stack.count - node->first) % 2 == 0;
}

static bool is_merge_key(const Value *key) {
    return key->len == 2 && !(key->flags & VALUE_QUOTED) && str_is(value_text(key), "<<");
}

static void add_node(YamlReader *reader, Value value, Extent extent, Str anchor) {
    Worker *worker = reader->worker;
    OpenNode *outer = &reader->open[reader->depth];
    if (anchor.len)
        *map_slot(&worker->scratch, &reader->anchors, anchor) =
            arena_copy(&worker->scratch, &(Anchored){value, extent}, sizeof(Anchored));
    if (expects_key(reader) && value.kind != VALUE_TEXT) {
        fail(reader, RULE_SYNTAX_ERROR, value_span(&value), SAY(yaml_key_not_scalar))->help =
            WORDS(yaml_quote_brackets);
        return;
    }
    outer->has_merge |= expects_key(reader) && is_merge_key(&value);
    outer->extent.bytes += extent.bytes;
    outer->extent.depth = MAX(outer->extent.depth, extent.depth + 1);
    PUSH(&worker->scratch, reader->stack, value);
    if (!outer->is_mapping && value.kind == VALUE_OBJECT &&
        reader->stack.count - outer->first > LIMIT_ROWS) {
        report_too_many_items(worker, span_of(reader, outer->start, outer->start));
        reader->failed = true;
    }
}

static bool spells_null(Str text) {
    return text.len <= 4 && (!text.len || str_is(text, "~") || str_is(text, "null") ||
                             str_is(text, "Null") || str_is(text, "NULL"));
}

static void add_scalar(YamlReader *reader, const yaml_event_t *event) {
    Arena *arena = &reader->worker->arena;
    const Source *source = reader->source;
    yaml_scalar_style_t style = event->data.scalar.style;
    const char *tag = (const char *)event->data.scalar.tag;
    Str parsed = {(const char *)event->data.scalar.value, event->data.scalar.length};
    size_t end = MIN(event->end_mark.index, source->text.len), start = end;
    if (style != YAML_PLAIN_SCALAR_STYLE || parsed.len)
        start = yaml_skip_properties(str_slice(source->text, 0, end), event->start_mark.index);
    Value value = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE
                      ? yaml_block_scalar(arena, source, start, parsed, !reader->depth)
                      : yaml_flow_scalar(arena, source, start, end);
    if (start < end) {
        reader->last_start = (uint32_t)start;
        reader->last_end = value.end + (value.flags & VALUE_QUOTED ? 1 : 0);
    }
    bool is_null = tag ? strcmp(tag, YAML_NULL_TAG) == 0
                       : style == YAML_PLAIN_SCALAR_STYLE && spells_null(value_text(&value));
    if (is_null && !expects_key(reader))
        value = value_at(VALUE_ABSENT, value_span(&value));
    add_node(reader, value, (Extent){sizeof value + value.len, 0},
             anchor_name(reader, event, event->data.scalar.anchor));
}

/* The copy keeps the places of the original, which is where a fault in it must be mended. */
static void add_alias(YamlReader *reader, const yaml_event_t *event) {
    Span span = span_of(reader, event->start_mark.index, event->end_mark.index);
    Str name = anchor_name(reader, event, event->data.alias.anchor);
    const Anchored *original = map_get(&reader->anchors, name);
    reader->last_start = span.start;
    reader->last_end = span.end;
    if (!original) {
        fail(reader, RULE_SYNTAX_ERROR, span, SAY(yaml_unknown_alias, name))->help =
            WORDS(yaml_quote_star);
    } else if ((reader->expanded += original->extent.bytes) > MOST_EXPANDED_BYTES) {
        fail(reader, RULE_LIMIT_EXCEEDED, span,
             SAY(yaml_aliases_too_large, MOST_EXPANDED_BYTES >> 20));
    } else if (reader->depth + original->extent.depth > LIMIT_NESTING) {
        report_too_deep(reader->worker, span);
        reader->failed = true;
    } else {
        add_node(reader, value_deep_copy(&reader->worker->arena, &original->value),
                 original->extent, STR(""));
    }
}

static void open_node(YamlReader *reader, const yaml_event_t *event, const yaml_char_t *anchor,
                      bool is_flow) {
    /* A lone pair in a list, as in [a: 1], has no bracket of its own. */
    bool has_bracket = is_flow && event->end_mark.index > event->start_mark.index;
    size_t start = event->end_mark.index - has_bracket;
    if (!is_flow && start && reader->source->text.ptr[start - 1] == '-')
        start--; /* a list that is not indented */
    Span span = span_of(reader, start, start + 1);
    if (reader->depth == LIMIT_NESTING) {
        report_too_deep(reader->worker, span);
        reader->failed = true;
        return;
    }
    reader->open[++reader->depth] =
        (OpenNode){.first = reader->stack.count,
                   .start = span.start,
                   .anchor = anchor_name(reader, event, anchor),
                   .extent = {sizeof(Value), 1},
                   .is_mapping = event->type == YAML_MAPPING_START_EVENT,
                   .is_flow = is_flow};
}

static void merge_from(YamlReader *reader, const Value *mapping, Map *seen) {
    Arena *scratch = &reader->worker->scratch;
    if (mapping->kind != VALUE_OBJECT) {
        fail(reader, RULE_SYNTAX_ERROR, value_span(mapping), SAY(yaml_bad_merge));
        return;
    }
    for (Value *pair = mapping->as.items; pair < mapping->as.items + 2 * (size_t)mapping->len;
         pair += 2) {
        void **slot = map_slot(scratch, seen, value_text(pair));
        if (*slot && *slot != mapping) /* a key that it has twice is left to be reported */
            continue;
        *slot = (void *)mapping;
        PUSH(scratch, reader->stack, pair[0]);
        PUSH(scratch, reader->stack, pair[1]);
    }
}

/* A mapping's own keys win, then those of the first mapping that it merges. */
static void apply_merges(YamlReader *reader, size_t first) {
    Arena *scratch = &reader->worker->scratch;
    Values merged = {0};
    Map seen = {0};
    size_t kept = first;
    for (size_t i = first; i < reader->stack.count; i += 2) {
        Value key = reader->stack.items[i], value = reader->stack.items[i + 1];
        if (!is_merge_key(&key)) {
            *map_slot(scratch, &seen, value_text(&key)) = reader;
            reader->stack.items[kept++] = key;
            reader->stack.items[kept++] = value;
            continue;
        }
        for (size_t j = 0; j < (value.kind == VALUE_LIST ? value.len : 1); j++)
            PUSH(scratch, merged, value.kind == VALUE_LIST ? value.as.items[j] : value);
    }
    reader->stack.count = kept;
    EACH (mapping, merged)
        merge_from(reader, mapping, &seen);
}

static Value collect(YamlReader *reader, const OpenNode *node, Span span) {
    size_t count = reader->stack.count - node->first;
    Value *items = arena_copy(&reader->worker->arena, reader->stack.items + node->first,
                              count * sizeof(Value));
    reader->stack.count = node->first;
    return value_of_items(node->is_mapping ? VALUE_OBJECT : VALUE_LIST, items,
                          node->is_mapping ? count / 2 : count, span);
}

static void close_node(YamlReader *reader, const yaml_event_t *event) {
    OpenNode node = reader->open[reader->depth--];
    if (node.has_merge)
        apply_merges(reader, node.first);
    if (node.is_flow && event->end_mark.index > event->start_mark.index)
        reader->last_end = span_of(reader, 0, event->end_mark.index).end;
    Span span = span_of(reader, node.start, MAX(node.start, reader->last_end));
    add_node(reader, collect(reader, &node, span), node.extent, node.anchor);
}

/* Returns false at the end of the file. */
static bool follow(YamlReader *reader, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT: add_scalar(reader, event); break;
    case YAML_ALIAS_EVENT: add_alias(reader, event); break;
    case YAML_SEQUENCE_START_EVENT:
        open_node(reader, event, event->data.sequence_start.anchor,
                  event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
        break;
    case YAML_MAPPING_START_EVENT:
        open_node(reader, event, event->data.mapping_start.anchor,
                  event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
        break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: close_node(reader, event); break;
    case YAML_DOCUMENT_START_EVENT: reader->anchors = (Map){0}; break;
    case YAML_STREAM_START_EVENT:
    case YAML_DOCUMENT_END_EVENT: break;
    case YAML_NO_EVENT:
    case YAML_STREAM_END_EVENT: return false;
    }
    return true;
}

static void report_problem(YamlReader *reader, const yaml_parser_t *parser) {
    static const struct {
        const char *problem;
        const Message *message, *help;
    } known[] = {
        {"mapping values are not allowed", WORDS(yaml_stray_colon), WORDS(yaml_check_colon)},
        {"could not find expected ':'", WORDS(yaml_missing_colon), WORDS(yaml_write_colon)},
        {"did not find expected key", WORDS(yaml_expected_key), WORDS(yaml_check_indent)},
        {"did not find expected '-'", WORDS(yaml_expected_item), WORDS(yaml_check_indent)},
        {"did not find expected <document start>", WORDS(yaml_after_document),
         WORDS(yaml_check_indent)},
        {"block sequence entries are not allowed", WORDS(yaml_stray_dash),
         WORDS(yaml_quote_symbol)},
        {"did not find expected ',' or ']'", WORDS(yaml_open_list), NULL},
        {"did not find expected ',' or '}'", WORDS(yaml_open_mapping), NULL},
        {"found unexpected end of stream", WORDS(yaml_open_quote), NULL},
        {"found unexpected document indicator", WORDS(yaml_open_quote), NULL},
        {"found unknown escape", WORDS(yaml_bad_escape), WORDS(yaml_write_backslash)},
        {"did not find expected hexdecimal", WORDS(yaml_bad_escape), WORDS(yaml_write_backslash)},
        {"found character that cannot start", WORDS(yaml_bad_start), WORDS(yaml_quote_symbol)},
    };
    size_t at = parser->problem_mark.index, context = parser->context_mark.index, i = 0;
    Str problem = str_of(parser->problem ? parser->problem : "");
    while (i < COUNT_OF(known) && !str_starts_with(problem, str_of(known[i].problem)))
        i++;
    const Message *message = i < COUNT_OF(known) ? known[i].message : NULL;
    if (message == WORDS(yaml_open_quote) || message == WORDS(yaml_missing_colon))
        at = context;
    Span span = span_of(reader, at, at);
    if (reader->source->text.ptr[span.start] == '\t') {
        fail(reader, RULE_SYNTAX_ERROR, span, SAY(yaml_tab_indent))->help = WORDS(yaml_use_spaces);
        return;
    }
    Finding *finding =
        fail(reader, RULE_SYNTAX_ERROR, span, message ? *message : SAY(yaml_malformed, problem));
    finding->help = message ? known[i].help : NULL;
    if (parser->context && context < at && parser->error == YAML_PARSER_ERROR)
        add_note(reader->worker, finding, span_of(reader, context, context), SAY(yaml_starts_here));
}

/* Between braces YAML 1.2 lets a key span lines, and libyaml does not. */
static bool join_key(const YamlReader *reader, const yaml_parser_t *parser, char *mask) {
    const OpenNode *node = &reader->open[reader->depth];
    size_t colon = MIN(parser->problem_mark.index, reader->source->text.len);
    bool joined = false;
    if (!node->is_flow || !node->is_mapping || mask[colon] != ':' ||
        reader->last_start < node->start || reader->stack.count < node->first + 2 ||
        value_outer_span(&reader->stack.items[reader->stack.count - 2]).start != reader->last_start)
        return false;
    for (size_t at = reader->last_start; at < colon; at++) {
        joined |= yaml_is_break(mask[at]);
        if (yaml_is_break(mask[at]) || at >= reader->last_end)
            mask[at] = ' ';
    }
    return joined;
}

/* Returns false after changing the mask, for another try. */
static bool parse(YamlReader *reader, char *mask, bool may_retry) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        out_of_memory();
    yaml_parser_set_input_string(&parser, (const unsigned char *)mask, reader->source->text.len);
    yaml_event_t event;
    for (bool more = true; more && !reader->failed && yaml_parser_parse(&parser, &event);) {
        more = follow(reader, &event);
        yaml_event_delete(&event);
    }
    if (parser.error == YAML_MEMORY_ERROR)
        out_of_memory();
    bool retries = parser.error && may_retry && join_key(reader, &parser, mask);
    if (parser.error && !retries)
        report_problem(reader, &parser);
    yaml_parser_delete(&parser);
    return !retries;
}

Value yaml_trees(Worker *worker, Source *source, bool *broken) {
    enum { MOST_TRIES = 20 };
    Value trees = value_at(VALUE_LIST, (Span){source->id, 0, 0});
    *broken = !decode_any(worker, source) || refuse_conflict(worker, source);
    if (*broken)
        return trees;
    char *mask = yaml_mask(source);
    for (int tries = 1, done = false; !done; tries++) {
        ArenaMark mark = arena_mark(&worker->scratch);
        YamlReader reader = {.worker = worker, .source = source};
        reader.stack.items =
            vec_grow(&worker->scratch, NULL, &reader.stack.capacity, sizeof(Value));
        done = parse(&reader, mask, tries < MOST_TRIES);
        *broken = reader.failed;
        if (done && !reader.failed)
            trees = collect(&reader, reader.open, value_span(&trees));
        arena_rewind(&worker->scratch, mark);
    }
    free(mask);
    return trees;
}
