/* Runs a file through libyaml, libxml2, or libzip and libxml2, and keeps nothing: bare_pass FILE.
   Prints how many events it saw. */
#include <libxml/parser.h>
#include <stdio.h>
#include <string.h>
#include <yaml.h>
#include <zip.h>

static void on_element(void *count, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                       int namespace_count, const xmlChar **namespaces, int attribute_count,
                       int defaulted, const xmlChar **attributes) {
    (void)name, (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted,
        (void)attributes;
    *(long *)count += 1 + attribute_count;
}

static void on_text(void *count, const xmlChar *text, int length) {
    (void)text, (void)length;
    ++*(long *)count;
}

/* From the file, or else from the part of a zip file. */
static long pass_xml(FILE *file, zip_file_t *part) {
    xmlSAXHandler events = {
        .initialized = XML_SAX2_MAGIC, .startElementNs = on_element, .characters = on_text};
    long count = 0;
    xmlParserCtxt *parser = xmlCreatePushParserCtxt(&events, &count, NULL, 0, NULL);
    char block[16384];
    for (int size = 1; size > 0;) {
        size = file ? (int)fread(block, 1, sizeof block, file)
                    : (int)zip_fread(part, block, sizeof block);
        if (xmlParseChunk(parser, block, size, size <= 0))
            count = size = -1;
    }
    xmlFreeParserCtxt(parser);
    return count;
}

static long pass_workbook(const char *path) {
    zip_t *zip = zip_open(path, ZIP_RDONLY, NULL);
    long count = 0;
    for (zip_int64_t i = 0; zip && i < zip_get_num_entries(zip, 0); i++) {
        zip_file_t *part = zip_fopen_index(zip, (zip_uint64_t)i, 0);
        count += pass_xml(NULL, part);
        zip_fclose(part);
    }
    zip_discard(zip);
    return count;
}

static long pass_yaml(FILE *file) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_file(&parser, file);
    long count = 0;
    for (yaml_event_t event;
         yaml_parser_parse(&parser, &event) && event.type != YAML_STREAM_END_EVENT; count++)
        yaml_event_delete(&event);
    count = parser.error ? -1 : count;
    yaml_parser_delete(&parser);
    return count;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return 2;
    long count = strstr(argv[1], ".xlsx")  ? pass_workbook(argv[1])
                 : strstr(argv[1], ".xml") ? pass_xml(file, NULL)
                                           : pass_yaml(file);
    fclose(file);
    printf("%ld\n", count);
    return count <= 0;
}
