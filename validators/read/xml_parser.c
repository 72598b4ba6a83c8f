#include "validators/read/xml_parser.h"

#include "validators/base/arena.h"
#include "validators/base/library.h"
#include "validators/base/os/thread.h"

void xml_ignore_error(void *context, const char *message, ...) {
    (void)context, (void)message;
}

xmlParserCtxt *xml_parser_new(xmlSAXHandler *events, void *context, int options) {
    static OsOnce once;
    os_once(&once, LIBXML(xmlInitParser));
    xmlParserCtxt *parser = LIBXML(xmlCreatePushParserCtxt)(events, context, NULL, 0, NULL);
    if (!parser)
        out_of_memory();
    LIBXML(xmlSetGenericErrorFunc)(NULL, xml_ignore_error);
    LIBXML(xmlCtxtUseOptions)(parser, XML_PARSE_NONET | options);
    return parser;
}

void xml_parser_free(xmlParserCtxt *parser) {
    LIBXML(xmlFreeDoc)(parser->myDoc);
    LIBXML(xmlFreeParserCtxt)(parser);
    LIBXML(xmlResetLastError)();
}
