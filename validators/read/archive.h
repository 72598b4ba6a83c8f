/* The container of a workbook: XML parts in a zip file, read as streams of events. */
#ifndef READ_ARCHIVE_H
#define READ_ARCHIVE_H

#include "validators/base/number.h"
#include "validators/base/run.h"

typedef struct Archive {
    Worker *worker;
    Span place; /* where faults of the whole file are shown */
    struct zip *zip;
    size_t unpacked;
    bool failed; /* reported; nothing more is read */
} Archive;

/* Its name has no namespace prefix. */
typedef struct Element {
    const char *name;
    const unsigned char **attributes;
    int attribute_count;
} Element;

/* Any part may be NULL. */
typedef struct XmlHandler {
    void (*open)(void *context, const Element *element);
    void (*text)(void *context, Str text);
    void (*close)(void *context, const char *name);
    /* After each end tag that is written so, `shortcut` may read whole elements by itself. It takes
       NUL-terminated text, and returns how much it has read. */
    const char *end_tag;
    size_t (*shortcut)(void *context, const char *text);
} XmlHandler;

Archive archive_open(Worker *worker, const Source *source);
void archive_close(Archive *archive);
/* Reports the first fault only. */
void archive_fail(Archive *archive, Rule rule, Message message, const Message *help);
void archive_damaged(Archive *archive, const Message *detail);
bool archive_has(const Archive *archive, const char *part);
/* Counts bytes against the limit on a workbook's unpacked size. */
bool archive_spend(Archive *archive, size_t bytes);

/* A part with a DOCTYPE is refused, so no entity is ever declared, expanded or fetched. */
void archive_parse(Archive *archive, const char *part, const XmlHandler *handler, void *context);
/* Empty when it is not there. Valid during the event. */
Str element_attribute(const Element *element, const char *name);
/* The attribute as a whole number of at most nine digits, or -1. */
long element_number(const Element *element, const char *name);

/* The name and the value of an attribute. libxml2 gives five pointers for each: its name, prefix,
   namespace, and the two ends of its value. */
static inline const char *element_attribute_at(const Element *element, int index, Str *value) {
    const unsigned char **attribute = element->attributes + (ptrdiff_t)5 * index;
    *value = (Str){(const char *)attribute[3], (size_t)(attribute[4] - attribute[3])};
    return (const char *)attribute[0];
}

#endif
