/* What the parts of the XML reader share. libxml2 judges whether a file is well formed, but gives
   no places; so the values are then taken from the file's own text.

   An element with only text is that text. Any other is an object: its attributes, then its children
   and the field `text`, with names repeated as they are written. */
#ifndef READ_XML_H
#define READ_XML_H

#include "validators/base/run.h"
#include "validators/base/value.h"
#include "validators/read/outline.h"

typedef struct XmlEntity {
    Str text;
    bool is_external;
    size_t size; /* once expanded; 0 until that is known */
} XmlEntity;

/* Reports the first fault. The entities that the file declares are put in the
   scratch arena. libxml2 expands none of them and loads nothing. */
void xml_check(Worker *worker, const Source *source, Map *entities);

/* Turns repeated children into lists, and text into records, as the outline wants. In place. */
void xml_fit(Worker *worker, Value *value, const Outline *outline);
/* An element with only text, as the record that has just that. */
Value xml_as_record(Arena *arena, const Value *value);
bool xml_is_childless(const Value *value);

static inline bool xml_is_attribute(const Value *value) {
    return value->flags & VALUE_QUOTED;
}

#endif
