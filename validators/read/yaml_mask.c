/* Makes the copy of a YAML file that libyaml parses. No scalar's text comes from it, so a change
   that falls within a scalar does no harm, and none needs to know where it stands. */
#include "validators/read/yaml.h"

typedef struct Masker {
    char *text, *end;
    bool in_prologue;   /* before a document, where directives stand */
    bool at_root;       /* before its first node */
    bool after_header;  /* the last line that was not empty may have opened a block scalar */
    char *document_end; /* the "..." that no "---" has followed yet */
} Masker;

static char *line_end(char *at) {
    return at + strcspn(at, "\r\n");
}

/* libyaml takes no tab after "-", "?" or ":" at the start of a line. */
static void cover_tabs(char *at) {
    while ((*at == '-' || *at == '?' || *at == ':') && yaml_is_blank(at[1]))
        for (at++; yaml_is_blank(*at); at++)
            *at = ' ';
}

/* Within brackets, libyaml takes the colon that opens "::name" for an indicator. It also refuses a
   character that is escaped as JSON does it, in two halves. */
static void cover_within(const char *first, char *end) {
    for (char *at = end - 1; at > first; at--) {
        if (at[-1] == '\\' && *at == 'u' && (at[1] | ' ') == 'd')
            at[1] = '0';
        if (*at != ':' || at + 1 == end || strchr(" \t,[]{}", at[1]))
            continue;
        const char *before = at - 1;
        while (before > first && yaml_is_blank(*before))
            before--;
        if (strchr("[{,:", *before))
            *at = 'x';
    }
}

static bool ends_in_header(const char *first, const char *end) {
    while (end > first && strchr(" \t+-123456789", end[-1]))
        end--;
    return end > first && (end[-1] == '|' || end[-1] == '>');
}

/* A document that is one block scalar need not indent it, as libyaml demands. */
static char *cover_root_scalar(const Masker *masker, char *at) {
    for (; at < masker->end && !(yaml_is_break(at[-1]) && yaml_is_marker(at)); at++)
        if (!yaml_is_break(*at))
            *at = ' ';
    return at;
}

/* Returns where the line's content starts, or NULL if it has none. */
static char *mask_opening(Masker *masker, char *line) {
    char *first = line + strspn(line, " ");
    if (*line == '%' && masker->in_prologue) {
        /* Other directives, and other versions, are to be passed over. */
        *line = strncmp(line, "%TAG", 4) == 0 && yaml_is_blank(line[4]) ? '%' : '#';
        return NULL;
    }
    if (*line == '%') {
        *line = 'x';
    } else if (yaml_is_marker(line)) {
        masker->in_prologue = *line == '.';
        masker->document_end = *line == '.' ? line : NULL;
        masker->at_root = true;
        first = line + 3;
    } else if (*first == '\t' && first > line && masker->after_header) {
        *first = 'x';
    }
    char *content = first + strspn(first, " \t");
    if (*content && *content != '#' && !yaml_is_break(*content))
        return content;
    memset(first, ' ', masker->after_header ? 0 : (size_t)(content - first));
    return NULL;
}

static char *mask_line(Masker *masker, char *line) {
    char *end = line_end(line), *content = mask_opening(masker, line);
    if (!content)
        return end + 1;
    if (masker->document_end) /* libyaml wants each further document announced */
        memcpy(masker->document_end, "---", 3);
    masker->document_end = NULL;
    masker->in_prologue = false;
    if (masker->at_root) {
        const char *node =
            content + yaml_skip_properties((Str){content, (size_t)(end - content)}, 0);
        masker->at_root = node == end;
        if (*node == '|' || *node == '>')
            return cover_root_scalar(masker, end);
    }
    cover_tabs(content);
    cover_within(content, end);
    masker->after_header = ends_in_header(content, end);
    return end + 1;
}

char *yaml_mask(const Source *source) {
    size_t len = source->text.len, bom = source_bom(source);
    char *text = heap_resize(NULL, len + SOURCE_PADDING);
    memcpy(text, source->text.ptr, len);
    for (char *at = text, *end = text + len; at < end; at++)
        if ((uint8_t)(*at - ' ') >= 95 && *at != '\t' && !yaml_is_break(*at))
            *at = 'x';
    memset(text, '\n', bom);
    memset(text + len, 0, SOURCE_PADDING);
    Masker masker = {text, text + len, .in_prologue = true, .at_root = true};
    for (char *line = text + bom; line < masker.end;)
        line = mask_line(&masker, line);
    return text;
}
