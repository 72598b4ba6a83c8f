#include "validators/read/archive.h"

#include <libxml/parser.h>
#include <pthread.h>
#include <zip.h>

#include "validators/base/library.h"
#include "validators/base/limits.h"

void archive_fail(Archive *archive, Rule rule, const char *message, const char *help) {
    if (!archive->failed)
        report_printf(archive->worker, rule, archive->place, "%s", message)->help =
            message_legacy(help);
    archive->failed = true;
}

void archive_damaged(Archive *archive, const char *detail) {
    archive_fail(archive, RULE_SYNTAX_ERROR,
                 format(&archive->worker->arena, "the workbook is damaged: %s", detail),
                 "open it in a spreadsheet program, and save it again as .xlsx");
}

bool archive_spend(Archive *archive, size_t bytes) {
    archive->unpacked += bytes;
    if (archive->unpacked > LIMIT_WORKBOOK_BYTES && !archive->failed)
        archive_fail(archive, RULE_LIMIT_EXCEEDED,
                     format(&archive->worker->arena,
                            "the workbook unpacks to more than the limit of %d MiB",
                            LIMIT_WORKBOOK_BYTES >> 20),
                     NULL);
    return !archive->failed;
}

static void refuse(Archive *archive, Str bytes) {
    if (str_starts_with(bytes, STR("PK")))
        archive_damaged(archive, "its zip container is cut short or corrupt");
    else if (str_starts_with(bytes, STR("\xD0\xCF\x11\xE0")))
        archive_fail(archive, RULE_SYNTAX_ERROR,
                     "this workbook has a password, or is in the old .xls format",
                     "save it as .xlsx, without a password");
    else if (str_starts_with(bytes, STR("version https://git-lfs")))
        archive_fail(archive, RULE_SYNTAX_ERROR, "this is a Git LFS pointer, not the workbook",
                     "run `git lfs pull`");
    else
        archive_fail(archive, RULE_SYNTAX_ERROR, "this file is not an .xlsx workbook",
                     "if it is text, name it .csv");
}

Archive archive_open(Worker *worker, const Source *source) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, LIBXML(xmlInitParser));
    Archive archive = {.worker = worker, .place = {source->id, 0, 0}};
    zip_error_t error;
    LIBZIP(zip_error_init)(&error);
    zip_source_t *bytes =
        LIBZIP(zip_source_buffer_create)(source->saved.ptr, source->saved.len, 0, &error);
    if (bytes && source->saved.len)
        archive.zip = LIBZIP(zip_open_from_source)(bytes, ZIP_RDONLY, &error);
    if (LIBZIP(zip_error_code_zip)(&error) == ZIP_ER_MEMORY)
        out_of_memory();
    LIBZIP(zip_error_fini)(&error);
    if (!archive.zip) {
        LIBZIP(zip_source_free)(bytes);
        refuse(&archive, source->saved);
    }
    return archive;
}

void archive_close(Archive *archive) {
    if (archive->zip)
        LIBZIP(zip_discard)(archive->zip);
    archive->zip = NULL;
}

typedef struct Stream {
    Archive *archive;
    const XmlHandler *handler;
    void *context;
    xmlParserCtxt *parser;
    int depth;
} Stream;

static void on_open(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int attribute_count,
                    int defaulted, const xmlChar **attributes) {
    Stream *stream = data;
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
    if (++stream->depth > LIMIT_NESTING)
        archive_damaged(stream->archive, "its XML is nested too deeply");
    if (stream->handler->open && !stream->archive->failed)
        stream->handler->open(stream->context,
                              &(Element){(const char *)name, attributes, attribute_count});
}

static void on_close(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    Stream *stream = data;
    (void)prefix, (void)uri;
    stream->depth--;
    if (stream->handler->close && !stream->archive->failed)
        stream->handler->close(stream->context, (const char *)name);
}

static void on_text(void *data, const xmlChar *text, int length) {
    Stream *stream = data;
    if (stream->handler->text && !stream->archive->failed)
        stream->handler->text(stream->context, (Str){(const char *)text, (size_t)length});
}

static void on_doctype(void *data, const xmlChar *name, const xmlChar *public,
                       const xmlChar *system) {
    Stream *stream = data;
    (void)name, (void)public, (void)system;
    archive_fail(stream->archive, RULE_SYNTAX_ERROR,
                 "the workbook's XML has a DOCTYPE, which rulec does not load",
                 "open it in a spreadsheet program, and save it again as .xlsx");
    LIBXML(xmlStopParser)(stream->parser);
}

/* libxml2 would print these itself. */
static void on_error(void *data, const char *message, ...) {
    (void)data, (void)message;
}

/* A parser that has halted says so in its result. At the end, that may be a mere warning. */
static bool parse_block(const Stream *stream, const char *block, int count) {
    int error = LIBXML(xmlParseChunk)(stream->parser, block, count, !count);
    return stream->parser->wellFormed && !(error && count);
}

static void feed(Stream *stream, zip_file_t *file, const char *part) {
    Archive *archive = stream->archive;
    char block[16384];
    for (zip_int64_t count = 1; count && !archive->failed;) {
        count = LIBZIP(zip_fread)(file, block, sizeof block);
        if (count < 0 ||
            (archive_spend(archive, (size_t)count) && !parse_block(stream, block, (int)count)))
            archive_damaged(archive, format(&archive->worker->arena, "%s is %s", part,
                                            count < 0 ? "corrupt" : "not well-formed XML"));
    }
}

void archive_parse(Archive *archive, const char *part, const XmlHandler *handler, void *context) {
    if (archive->failed)
        return;
    zip_stat_t stat;
    bool found = LIBZIP(zip_stat)(archive->zip, part, ZIP_FL_NOCASE, &stat) == 0;
    /* The stated size can lie, so the bytes are counted too. */
    if (found && stat.size > LIMIT_WORKBOOK_BYTES &&
        !archive_spend(archive, LIMIT_WORKBOOK_BYTES + 1U))
        return;
    zip_file_t *file = found ? LIBZIP(zip_fopen_index)(archive->zip, stat.index, 0) : NULL;
    if (!file) {
        archive_damaged(archive, format(&archive->worker->arena, "%s is %s", part,
                                        found ? "corrupt" : "missing"));
        return;
    }
    xmlSAXHandler events = {.initialized = XML_SAX2_MAGIC,
                            .internalSubset = on_doctype,
                            .startElementNs = on_open,
                            .endElementNs = on_close,
                            .characters = on_text,
                            .ignorableWhitespace = on_text,
                            .cdataBlock = on_text,
                            .warning = on_error,
                            .error = on_error};
    Stream stream = {.archive = archive, .handler = handler, .context = context};
    stream.parser = LIBXML(xmlCreatePushParserCtxt)(&events, &stream, NULL, 0, NULL);
    if (!stream.parser)
        out_of_memory();
    LIBXML(xmlSetGenericErrorFunc)(NULL, on_error);
    /* With no DOCTYPE, NOENT only has &amp; decoded in attributes as it is in text. */
    LIBXML(xmlCtxtUseOptions)(stream.parser, XML_PARSE_NONET | XML_PARSE_NOENT);
    feed(&stream, file, part);
    LIBXML(xmlFreeDoc)(stream.parser->myDoc);
    LIBXML(xmlFreeParserCtxt)(stream.parser);
    LIBZIP(zip_fclose)(file);
}

Str element_attribute(const Element *element, const char *name) {
    /* Five pointers each: name, prefix, namespace, and the two ends of the value. */
    for (int i = 0; i < element->attribute_count; i++) {
        const unsigned char **attribute = element->attributes + (ptrdiff_t)5 * i;
        if (strcmp((const char *)attribute[0], name) == 0)
            return (Str){(const char *)attribute[3], (size_t)(attribute[4] - attribute[3])};
    }
    return STR("");
}

long small_number(Str digits) {
    long number = 0;
    if (!digits.len || digits.len > 9)
        return -1;
    for (size_t i = 0; i < digits.len; i++) {
        if (digits.ptr[i] < '0' || digits.ptr[i] > '9')
            return -1;
        number = number * 10 + (digits.ptr[i] - '0');
    }
    return number;
}

long element_number(const Element *element, const char *name) {
    return small_number(element_attribute(element, name));
}
