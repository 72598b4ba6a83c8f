/* Starts and ends libxml2's parser, set never to print or to use the network. */
#ifndef READ_XML_PARSER_H
#define READ_XML_PARSER_H

#include <libxml/parser.h>

/* It is fed with xmlParseChunk. */
xmlParserCtxt *xml_parser_new(xmlSAXHandler *events, void *context, int options);
void xml_parser_free(xmlParserCtxt *parser);
void xml_ignore_error(void *context, const char *message, ...);

#endif
