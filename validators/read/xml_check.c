/* Has libxml2 judge an XML file, and puts its first complaint into our words. */

#include "validators/base/library.h"

#include "validators/base/messages/read.h"
#include "validators/read/format.h"
#include "validators/read/xml.h"
#include "validators/read/xml_parser.h"

typedef struct XmlJudge {
    Worker *worker;
    const Source *source;
    xmlParserCtxt *parser;
    Map *entities;
    xmlEntity stand_in; /* given for every entity, so that libxml2 has nothing to expand */
    bool in_doctype, failed;
} XmlJudge;

static Span here(const XmlJudge *judge) {
    long consumed = LIBXML(xmlByteConsumed)(judge->parser);
    Str text = judge->source->text;
    size_t at = MIN((size_t)MAX(consumed, 0) + source_bom(judge->source), text.len);
    while (at && (text.ptr[at] & 0xC0) == 0x80)
        at--;
    return (Span){judge->source->id, (uint32_t)at, (uint32_t)at};
}

/* Back to the latest `byte`, which libxml2 has gone past by the time that it complains. */
static Span back_to(const XmlJudge *judge, Span span, char byte) {
    uint32_t at = span.start;
    while (at && judge->source->text.ptr[at - 1] != byte)
        at--;
    return at ? (Span){span.source, at - 1, span.end} : span;
}

static Finding *fail(XmlJudge *judge, Span span, Message message) {
    judge->failed = true;
    return report(judge->worker, RULE_SYNTAX_ERROR, span, message);
}

static void report_error(XmlJudge *judge, const xmlError *error) {
    Span span = here(judge);
    const char *first = error->str1 ? error->str1 : "", *second = error->str2 ? error->str2 : "";
    bool at_end =
        !str_trim(str_slice(judge->source->text, span.start, judge->source->text.len)).len;
    int code = error->code;
    if (code == XML_ERR_TAG_NAME_MISMATCH) {
        fail(judge, back_to(judge, span, '<'), SAY(xml_wrong_end_tag, second, first, error->int1));
    } else if (code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
               (code == XML_ERR_NAME_REQUIRED && span.start &&
                judge->source->text.ptr[span.start - 1] == '&')) {
        fail(judge, back_to(judge, span, '&'), SAY(xml_stray_ampersand))->help =
            WORDS(xml_write_amp);
    } else if (code == XML_ERR_LT_IN_ATTRIBUTE || code == XML_ERR_ATTRIBUTE_NOT_FINISHED) {
        fail(judge, span, SAY(xml_open_attribute))->help = WORDS(xml_close_attribute);
    } else if (code == XML_ERR_ATTRIBUTE_REDEFINED) {
        fail(judge, back_to(judge, span, '<'), SAY(xml_attribute_twice, *second ? second : first));
    } else if (code == XML_ERR_ATTRIBUTE_NOT_STARTED || code == XML_ERR_ATTRIBUTE_WITHOUT_VALUE) {
        fail(judge, span, SAY(xml_bare_attribute));
    } else if (code == XML_ERR_DOCUMENT_EMPTY) {
        fail(judge, span, SAY(xml_no_element));
    } else if (code == XML_ERR_TAG_NOT_FINISHED || (code == XML_ERR_DOCUMENT_END && at_end)) {
        fail(judge, span, SAY(xml_cut_short));
    } else if (code == XML_ERR_DOCUMENT_END) {
        fail(judge, span, SAY(xml_second_root))->help = WORDS(xml_one_root);
    } else {
        Str reason = str_of(error->message ? error->message : "");
        fail(judge, span, SAY(xml_malformed, ((Str){reason.ptr, strcspn(reason.ptr, "\n")})));
    }
}

static void on_error(void *data, const char *message, ...) {
    XmlJudge *judge = data;
    (void)message;
    const xmlError *error = judge->failed ? NULL : LIBXML(xmlCtxtGetLastError)(judge->parser);
    if (error && error->code == XML_ERR_NO_MEMORY)
        out_of_memory();
    if (error && error->level == XML_ERR_FATAL)
        report_error(judge, error);
}

static void on_doctype(void *data, const xmlChar *name, const xmlChar *public,
                       const xmlChar *system) {
    (void)name, (void)public, (void)system;
    ((XmlJudge *)data)->in_doctype = true;
}

static void on_doctype_end(void *data, const xmlChar *name, const xmlChar *public,
                           const xmlChar *system) {
    (void)name, (void)public, (void)system;
    ((XmlJudge *)data)->in_doctype = false;
}

// NOLINTNEXTLINE(readability-non-const-parameter): libxml2 sets the signature
static void on_entity(void *data, const xmlChar *name, int type, const xmlChar *public,
                      const xmlChar *system, xmlChar *content) {
    XmlJudge *judge = data;
    Arena *scratch = &judge->worker->scratch;
    (void)public, (void)system;
    if (type == XML_INTERNAL_PARAMETER_ENTITY || type == XML_EXTERNAL_PARAMETER_ENTITY) {
        if (!judge->failed)
            fail(judge, back_to(judge, here(judge), '<'), SAY(xml_parameter_entity));
        LIBXML(xmlStopParser)(judge->parser);
        return;
    }
    XmlEntity entity = {str_of(str_copy(scratch, str_of(content ? (const char *)content : ""))),
                        type != XML_INTERNAL_GENERAL_ENTITY, 0};
    void **slot =
        map_slot(scratch, judge->entities, str_of(str_copy(scratch, str_of((const char *)name))));
    if (!*slot)
        *slot = arena_copy(scratch, &entity, sizeof entity);
}

static xmlEntity *on_reference(void *data, const xmlChar *name) {
    XmlJudge *judge = data;
    (void)name;
    return judge->in_doctype ? NULL : &judge->stand_in;
}

/* To pass over a default would change the rows without a word. */
static void on_attribute_rule(void *data, const xmlChar *element, const xmlChar *name, int type,
                              int use, const xmlChar *fallback, xmlEnumeration *values) {
    XmlJudge *judge = data;
    (void)element, (void)type, (void)use;
    LIBXML(xmlFreeEnumeration)(values);
    if (fallback && !judge->failed)
        fail(judge, back_to(judge, here(judge), '<'),
             SAY(xml_attribute_default, (const char *)name))
            ->help = WORDS(xml_default_in_rules);
}

/* Without it, libxml2 would fall back on its first, slower interface. */
static void on_element(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                       int namespace_count, const xmlChar **namespaces, int attribute_count,
                       int defaulted, const xmlChar **attributes) {
    (void)data, (void)name, (void)prefix, (void)uri, (void)namespace_count, (void)namespaces;
    (void)attribute_count, (void)defaulted, (void)attributes;
}

void xml_check(Worker *worker, const Source *source, Map *entities) {
    enum { BLOCK = 64 << 10 };
    xmlSAXHandler events = {.initialized = XML_SAX2_MAGIC,
                            .internalSubset = on_doctype,
                            .externalSubset = on_doctype_end,
                            .entityDecl = on_entity,
                            .getEntity = on_reference,
                            .attributeDecl = on_attribute_rule,
                            .startElementNs = on_element,
                            .warning = on_error,
                            .error = on_error};
    xmlChar letter[] = "x";
    XmlJudge judge = {worker, source, .entities = entities,
                      .stand_in = {.type = XML_ENTITY_DECL,
                                   .name = letter,
                                   .content = letter,
                                   .length = 1,
                                   .etype = XML_INTERNAL_PREDEFINED_ENTITY}};
    judge.parser = xml_parser_new(&events, &judge, XML_PARSE_IGNORE_ENC);
    Str text = source->text;
    for (size_t at = source_bom(source), count = 1; count && !judge.failed; at += count) {
        count = MIN(text.len - at, (size_t)BLOCK);
        LIBXML(xmlParseChunk)(judge.parser, text.ptr + at, (int)count, !count);
        if (!judge.failed && !judge.parser->wellFormed)
            fail(&judge, here(&judge), SAY(xml_no_element));
    }
    xml_parser_free(judge.parser);
}
