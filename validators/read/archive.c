#include "validators/read/archive.h"

#include <zip.h>

#include "validators/base/library.h"
#include "validators/base/limits.h"
#include "validators/base/messages/read.h"
#include "validators/base/number.h"
#include "validators/read/xml_parser.h"

void archive_fail(Archive *archive, Rule rule, Message message, const Message *help) {
    if (!archive->failed)
        report(archive->worker, rule, archive->place, message)->help = help;
    archive->failed = true;
}

void archive_damaged(Archive *archive, const Message *detail) {
    archive_fail(archive, RULE_SYNTAX_ERROR, SAY(workbook_damaged, detail),
                 WORDS(save_again_as_xlsx));
}

bool archive_spend(Archive *archive, size_t bytes) {
    archive->unpacked += bytes;
    if (archive->unpacked > LIMIT_WORKBOOK_BYTES && !archive->failed)
        archive_fail(archive, RULE_LIMIT_EXCEEDED,
                     SAY(workbook_too_large, LIMIT_WORKBOOK_BYTES >> 20), NULL);
    return !archive->failed;
}

static void refuse(Archive *archive, const Source *source) {
    Str bytes = source->saved;
    if (str_starts_with(bytes, STR("PK")))
        archive_damaged(archive, WORDS(workbook_zip_corrupt));
    else if (str_starts_with(bytes, STR("\xD0\xCF\x11\xE0")))
        archive_fail(archive, RULE_SYNTAX_ERROR, SAY(workbook_locked),
                     WORDS(save_without_password));
    else if (str_starts_with(bytes, STR("version https://git-lfs")))
        archive_fail(archive, RULE_SYNTAX_ERROR, SAY(workbook_is_pointer), WORDS(run_lfs_pull));
    else
        archive_fail(archive, RULE_SYNTAX_ERROR,
                     SAY(workbook_is_not, source->format == FORMAT_ODS ? ".ods" : ".xlsx"),
                     WORDS(name_it_csv));
}

Archive archive_open(Worker *worker, const Source *source) {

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
        refuse(&archive, source);
    }
    return archive;
}

void archive_close(Archive *archive) {
    if (archive->zip)
        LIBZIP(zip_discard)(archive->zip);
    archive->zip = NULL;
}

enum { BLOCK = 32 << 10 };

typedef struct Stream {
    Archive *archive;
    const XmlHandler *handler;
    void *context;
    xmlParserCtxt *parser;
    int depth;
    bool has_just_closed; /* an element of the name that a shortcut follows */
    __typeof__(&xmlParseChunk) parse;
} Stream;

static void on_open(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int attribute_count,
                    int defaulted, const xmlChar **attributes) {
    Stream *stream = data;
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
    stream->has_just_closed = false;
    if (++stream->depth > LIMIT_NESTING)
        archive_damaged(stream->archive, WORDS(workbook_too_deep));
    if (stream->handler->open && !stream->archive->failed)
        stream->handler->open(stream->context,
                              &(Element){(const char *)name, attributes, attribute_count});
}

static void on_close(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    Stream *stream = data;
    (void)prefix, (void)uri;
    stream->depth--;
    const char *end_tag = stream->handler->end_tag;
    stream->has_just_closed =
        end_tag && strncmp((const char *)name, end_tag + 2, strlen(end_tag) - 3) == 0;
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
    archive_fail(stream->archive, RULE_SYNTAX_ERROR, SAY(workbook_has_doctype),
                 WORDS(save_again_as_xlsx));
    LIBXML(xmlStopParser)(stream->parser);
}

/* A parser that has halted says so in its result. At the end, that may be a mere warning. */
static bool parse_block(const Stream *stream, const char *block, int count) {
    int error = stream->parse(stream->parser, block, count, !count);
    return stream->parser->wellFormed && !(error && count);
}

static void report_malformed(Archive *archive, const char *part) {
    archive_damaged(archive, KEEP(&archive->worker->arena, workbook_part_malformed, part));
}

/* Returns how much of the text is dealt with; the start of an element may be left for later. */
static size_t feed_text(Stream *stream, const char *text, bool is_last, size_t size,
                        const char *part) {
    const XmlHandler *handler = stream->handler;
    size_t done = 0;
    while (done < size && !stream->archive->failed) {
        if (stream->has_just_closed)
            done += handler->shortcut(stream->context, text + done);
        const char *end = handler->end_tag ? strstr(text + done, handler->end_tag) : NULL;
        if (done == size || (!end && handler->end_tag && !is_last && size - done < BLOCK))
            break;
        size_t count = end ? (size_t)(end - text) + strlen(handler->end_tag) - done : size - done;
        stream->has_just_closed = false;
        if (!parse_block(stream, text + done, (int)count))
            report_malformed(stream->archive, part);
        /* An end tag within a comment or CDATA is none, and leaves the parser with text in hand. */
        const xmlParserInput *input = stream->parser->input;
        stream->has_just_closed &= end && !stream->archive->failed && input->cur == input->end;
        done += count;
    }
    return done;
}

static void feed(Stream *stream, zip_file_t *file, const char *part) {
    Archive *archive = stream->archive;
    __typeof__(&zip_fread) read_some = LIBZIP(zip_fread);
    char text[2 * BLOCK + 1];
    size_t size = 0;
    for (zip_int64_t count = 1; count && !archive->failed;) {
        count = read_some(file, text + size, BLOCK);
        if (count < 0)
            archive_damaged(archive, KEEP(&archive->worker->arena, workbook_part_corrupt, part));
        if (count < 0 || !archive_spend(archive, (size_t)count))
            return;
        text[size += (size_t)count] = '\0';
        size_t done = feed_text(stream, text, !count, size, part);
        memmove(text, text + done, size -= done);
    }
    if (!archive->failed && !parse_block(stream, text, 0))
        report_malformed(archive, part);
}

/* Some Windows programs part the folders in a zip file with backslashes. */
static bool find_part(const Archive *archive, const char *part, zip_stat_t *stat) {
    if (LIBZIP(zip_stat)(archive->zip, part, ZIP_FL_NOCASE, stat) == 0)
        return true;
    char *other = str_copy(&archive->worker->arena, str_of(part));
    for (char *slash = other; (slash = strchr(slash, '/'));)
        *slash = '\\';
    return LIBZIP(zip_stat)(archive->zip, other, ZIP_FL_NOCASE, stat) == 0;
}

bool archive_has(const Archive *archive, const char *part) {
    zip_stat_t stat;
    return !archive->failed && find_part(archive, part, &stat);
}

void archive_parse(Archive *archive, const char *part, const XmlHandler *handler, void *context) {
    if (archive->failed)
        return;
    zip_stat_t stat;
    bool found = find_part(archive, part, &stat);
    /* The stated size can lie, so the bytes are counted too. */
    if (found && stat.size > LIMIT_WORKBOOK_BYTES &&
        !archive_spend(archive, LIMIT_WORKBOOK_BYTES + 1U))
        return;
    zip_file_t *file = found ? LIBZIP(zip_fopen_index)(archive->zip, stat.index, 0) : NULL;
    if (!file) {
        archive_damaged(archive, found
                                     ? KEEP(&archive->worker->arena, workbook_part_corrupt, part)
                                     : KEEP(&archive->worker->arena, workbook_part_missing, part));
        return;
    }
    xmlSAXHandler events = {.initialized = XML_SAX2_MAGIC,
                            .internalSubset = on_doctype,
                            .startElementNs = on_open,
                            .endElementNs = on_close,
                            .characters = on_text,
                            .ignorableWhitespace = on_text,
                            .cdataBlock = on_text,
                            .warning = xml_ignore_error,
                            .error = xml_ignore_error};
    Stream stream = {
        .archive = archive, .handler = handler, .context = context, .parse = LIBXML(xmlParseChunk)};
    /* With no DOCTYPE, NOENT only has &amp; decoded in attributes as it is in text. */
    stream.parser = xml_parser_new(&events, &stream, XML_PARSE_NOENT);
    feed(&stream, file, part);
    xml_parser_free(stream.parser);
    LIBZIP(zip_fclose)(file);
}

Str element_attribute(const Element *element, const char *name) {
    for (int i = 0; i < element->attribute_count; i++) {
        Str value;
        const char *found = element_attribute_at(element, i, &value);
        if (*found == *name && strcmp(found, name) == 0)
            return value;
    }
    return STR("");
}

long element_number(const Element *element, const char *name) {
    return small_number(element_attribute(element, name));
}
