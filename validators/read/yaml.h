/* What the parts of the YAML reader share. libyaml finds a file's structure; the text of each
   scalar is then taken from the file itself, so that every character keeps its place. */
#ifndef READ_YAML_H
#define READ_YAML_H

#include "validators/base/value.h"

/* A copy of the text, of the same length, for libyaml to parse. It is ASCII, so that libyaml's
   marks count bytes, and what YAML 1.2 allows and libyaml refuses is covered over. The caller
   frees it. */
char *yaml_mask(const Source *source);

/* Where a node starts, after any anchor and tag at `at`. */
size_t yaml_skip_properties(Str text, size_t at);

/* Each gives the text of the scalar that starts at that offset. A plain or quoted one ends at
   `end`. */
Value yaml_flow_scalar(Arena *arena, const Source *source, size_t start, size_t end);
/* `parsed` is libyaml's reading, which shows the indent that the file asks for. */
Value yaml_block_scalar(Arena *arena, const Source *source, size_t start, Str parsed, bool is_root);

static inline bool yaml_is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline bool yaml_is_break(char c) {
    return c == '\n' || c == '\r';
}

/* Whether a line that starts here opens with "---" or "...". */
static inline bool yaml_is_marker(const char *line) {
    return (*line == '-' || *line == '.') && line[1] == *line && line[2] == *line &&
           (!line[3] || yaml_is_blank(line[3]) || yaml_is_break(line[3]));
}

#endif
