/* Completion in a table. The checked value under the cursor says what belongs there; where the
   text is too unfinished to have one, the name or the column before the cursor does. */
#include "compiler/lsp/offers.h"

#include "validators/base/unicode.h"

typedef struct Cursor {
    Offers *offers;
    const Source *source;
    const char *text;
    uint32_t at, line_start;
    const Table *table;
    const Record *record; /* the innermost around the cursor */
} Cursor;

static bool is_json(const Source *source) {
    return source->format == FORMAT_JSON || source->format == FORMAT_JSONC ||
           source->format == FORMAT_JSON_LINES;
}

static bool is_among(char c, const char *set) {
    return c && strchr(set, c);
}

/* How much of a separator stands before the cursor, when the cursor is within it, or when only its
   last spaces are still to be typed. */
static size_t typed_part(const Cursor *self, Str separator) {
    Str rest = str_slice(self->source->text, self->at, self->offers->scalar.end);
    Str before = str_slice(self->source->text, self->offers->scalar.start, self->at);
    for (size_t typed = separator.len - 1; typed > 0; typed--) {
        Str head = str_slice(separator, 0, typed),
            tail = str_slice(separator, typed, separator.len);
        if (str_ends_with(before, head) &&
            (str_starts_with(rest, tail) ||
             (!rest.len && str_trim(head).len && !str_trim(tail).len)))
            return typed;
    }
    return 0;
}

/* Within a separator, the offers are for the item after it. Returns where that starts. */
static uint32_t pass_separator(const Cursor *self, const Type *type) {
    Offers *offers = self->offers;
    if (self->at < offers->scalar.start || self->at > offers->scalar.end)
        return self->at;
    for (; is_split(type); type = type->list.item) {
        EACH (separator, type->list.separators) {
            size_t typed = typed_part(self, *separator);
            if (!typed)
                continue;
            offers->lead = str_slice(*separator, typed, separator->len);
            offers->replaced = (Span){self->source->id, self->at, offers->scalar.end};
            return self->at + (uint32_t)offers->lead.len;
        }
    }
    return self->at;
}

/* Narrows the offers to the item of a typed list that the cursor is in. */
static void narrow_to_item(const Cursor *self, const Type *type) {
    Span *span = &self->offers->replaced;
    uint32_t item = pass_separator(self, type);
    for (; is_split(type); type = type->list.item) {
        EACH (separator, type->list.separators) {
            for (uint32_t at = span->start; at + separator->len <= span->end; at++) {
                if (memcmp(self->text + at, separator->ptr, separator->len) != 0)
                    continue;
                if (at + separator->len <= self->at)
                    span->start = at + (uint32_t)separator->len;
                else if (at >= item)
                    span->end = at;
            }
        }
    }
    while (span->start < self->at && self->text[span->start] == ' ')
        span->start++;
}

static void offer_for(const Cursor *self, const Type *type) {
    narrow_to_item(self, type);
    offer_values(self->offers, type);
}

static const Field *field_called(const Record *record, Str name, bool at_any_depth) {
    const Field *field = record_field(record, name);
    for (size_t i = 0; !field && at_any_depth && i < record->fields.count; i++) {
        const Type *type = record->fields.items[i]->type;
        while (item_of(type))
            type = item_of(type);
        field = record_of(type) ? field_called(record_of(type), name, true) : NULL;
    }
    return field;
}

static const Field *field_near(const Cursor *self, Str name) {
    const Field *field = field_called(self->record, name, false);
    if (!field && self->source->header.source)
        field = field_of_column(self->offers->arena, self->record, name);
    return field ? field : field_called(self->table->record, name, true);
}

/* The cell of a line that holds the offset, or the one of that number if it comes first. */
static Span cell_of(const Cursor *self, uint32_t line_start, uint32_t offset, size_t *column) {
    Span cell = {self->source->id, line_start, line_start};
    bool quoted = false;
    size_t number = 0;
    for (; cell.end < self->source->text.len && !is_among(self->text[cell.end], "\r\n");
         cell.end++) {
        quoted ^= self->text[cell.end] == '"';
        if (quoted || self->text[cell.end] != self->source->separator)
            continue;
        if (cell.end >= offset || number == *column)
            break;
        number++;
        cell.start = cell.end + 1;
    }
    *column = number;
    if (quoted) /* its quote is still open, so what follows may be other cells */
        cell.end = MIN(cell.end, offset);
    if (self->text[cell.start] == '"' && offset > cell.start && (quoted || offset != cell.end)) {
        cell.start++;
        cell.end -= !quoted && self->text[cell.end - 1] == '"';
    }
    return cell;
}

/* Whether the next quote ends a cell, as that of a cell of several lines does. */
static bool closes_later(const Cursor *self) {
    const char ends[] = {'\r', '\n', self->source->separator, '\0'};
    const char *quote = strchr(self->text + self->at, '"');
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote && !is_among(quote[-1], ends) && (!quote[1] || is_among(quote[1], ends));
}

/* A cell whose quote is open takes in the rest of the word at the cursor. */
static void mark_unclosed_cell(const Cursor *self) {
    Offers *offers = self->offers;
    Span *cell = &offers->scalar;
    if (cell->start == self->line_start || self->text[cell->start - 1] != '"' ||
        self->text[cell->end] == '"')
        return;
    Str text = self->source->text;
    for (size_t next = cell->end; next < text.len && is_word_character(utf8_next(text, &next));)
        cell->end = (uint32_t)next;
    offers->replaced = *cell;
    offers->is_unclosed = true;
    offers->closes = !closes_later(self);
}

static void complete_cell(const Cursor *self) {
    Offers *offers = self->offers;
    size_t column = SIZE_MAX;
    offers->replaced = offers->scalar = cell_of(self, self->line_start, self->at, &column);
    mark_unclosed_cell(self);
    Span header = self->source->header;
    if (!header.source || self->line_start <= header.start) {
        offer_fields(offers, self->table->record);
        return;
    }
    size_t found = column;
    Str title = str_trim(span_text(&offers->request->session->run.sources,
                                   cell_of(self, header.start, UINT32_MAX, &found)));
    const Field *field = NULL;
    for (ptrdiff_t dot = 0; dot >= 0 && found == column;
         title = str_slice(title, (size_t)dot + 1, title.len)) {
        dot = str_find(title, STR("."));
        const Field *named = field_near(self, dot < 0 ? title : str_slice(title, 0, (size_t)dot));
        field = named ? named : field;
    }
    if (field)
        offer_for(self, field->type);
}

/* The string or the word that the cursor is in. */
static void mark_typed(const Cursor *self) {
    Offers *offers = self->offers;
    Span *span = &offers->replaced;
    uint32_t open = 0;
    for (uint32_t at = self->line_start; at < self->at; at++) {
        if (self->text[at] == '"')
            open = open ? 0 : at + 1;
        at += open && self->text[at] == '\\';
    }
    Str text = self->source->text;
    while (span->start > self->line_start &&
           (open ? span->start > open : is_word_character(utf8_before(text, span->start))))
        while ((self->text[--span->start] & 0xC0) == 0x80 && span->start > self->line_start)
            continue;
    for (size_t next = span->end; next < text.len && is_word_character(utf8_next(text, &next));)
        span->end = (uint32_t)next;
    offers->scalar = *span;
    offers->needs_quotes = !open && is_json(self->source);
    offers->is_unclosed = open && self->source->format == FORMAT_YAML;
}

/* The name in `name: `, `"name": ["a", `, `name="` or `<name>` that leads up to the typed text. */
static Str name_in_front(const Cursor *self) {
    const char *text = self->text;
    uint32_t at = self->offers->replaced.start;
    for (uint32_t back = at; back > self->line_start && !is_among(text[back - 1], "]{}:<>=");
         back--)
        at = text[back - 1] == '[' ? back - 1 : at;
    while (at > self->line_start && is_among(text[at - 1], " \t\"'"))
        at--;
    if (at == self->line_start || !is_among(text[at - 1], ":=>"))
        return STR("");
    uint32_t end = at - 1;
    while (end > self->line_start && is_among(text[end - 1], " \"'"))
        end--;
    uint32_t start = end;
    while (start > self->line_start &&
           !is_among(text[start - 1], text[end] == '"' ? "\"" : " \t<{,'"))
        start--;
    return str_slice(self->source->text, start, end);
}

/* Where the name on a line of YAML starts, after any dashes. */
static size_t name_column(Str line) {
    size_t column = 0;
    while (column < line.len &&
           (line.ptr[column] == ' ' ||
            (line.ptr[column] == '-' &&
             (column + 1 == line.len || is_among(line.ptr[column + 1], " \r\n")))))
        column++;
    return column;
}

/* The names that a line of YAML is indented under, the innermost first. One that already has its
 * value is empty. */
static Strs names_around(const Cursor *self, size_t column) {
    Strs names = {0};
    for (uint32_t end = self->line_start, start; end > source_bom(self->source) && column;
         end = start) {
        for (start = end - 1;
             start > source_bom(self->source) && !is_among(self->text[start - 1], "\r\n");)
            start--;
        Str line = str_slice(self->source->text, start, end);
        size_t own = name_column(line);
        ptrdiff_t colon = str_find(line, STR(":"));
        if (own >= column || colon < (ptrdiff_t)own || line.ptr[own] == '#')
            continue;
        column = own;
        Str name = str_trim(str_slice(line, own, (size_t)colon));
        bool is_quoted = name.len > 1 && is_among(*name.ptr, "\"'");
        Str value = str_trim(str_slice(line, (size_t)colon + 1, line.len));
        name = is_quoted ? str_slice(name, 1, name.len - 1) : name;
        PUSH(self->offers->arena, names,
             !value.len || is_among(*value.ptr, "#&![{") ? name : STR(""));
    }
    return names;
}

/* How many names lead to a row: those of `under`, and its own in a keyed table. */
static size_t depth_of_rows(const TableFrom *from) {
    size_t depth = from->keyed;
    for (size_t at = 0; at < from->under.len; at++)
        depth +=
            (!at || from->under.ptr[at - 1] == '.') && !is_among(from->under.ptr[at], "0123456789");
    return depth;
}

/* A YAML block ends with its last value, so only its indentation says which record a new line is
   in. After a dash, finds the record that has the list, and returns the list's name. */
static Str follow_indent(Cursor *self) {
    Str before = str_slice(self->source->text, self->line_start, self->offers->replaced.start);
    Strs names = names_around(self, name_column(before));
    names.count -= MIN(names.count, depth_of_rows(&self->table->from));
    bool is_item = names.count && str_is(str_trim(before), "-");
    const Record *record = self->table->record;
    const Type *type = NULL;
    for (size_t i = names.count; i-- > (is_item ? 1 : 0);) {
        const Field *field = type && type->kind == TYPE_MAP
                                 ? type->list.item->record->fields.items[1]
                                 : record_field(record, names.items[i]);
        type = field ? field->type : NULL;
        while (type && type->kind == TYPE_LIST)
            type = type->list.item;
        record = type && type->kind == TYPE_RECORD ? type->record : record;
    }
    self->record = record;
    return is_item ? names.items[0] : STR("");
}

/* The record whose fields may be named here. Within an XML tag, the tag says which. */
static const Record *record_here(const Cursor *self, const Type *group, Str name) {
    uint32_t open = self->at;
    while (self->source->format == FORMAT_XML && open && !is_among(self->text[open - 1], "<>"))
        open--;
    if (open && self->text[open - 1] == '<')
        name = (Str){self->text + open, strcspn(self->text + open, " \t\r\n/>")};
    const Field *field = field_near(self, name);
    const Type *type = field ? field->type : group;
    while (type && type->kind == TYPE_LIST)
        type = type->list.item;
    return type && type->kind == TYPE_RECORD ? type->record : self->record;
}

static bool holds_records(const Type *type) {
    while (type->kind == TYPE_LIST)
        type = type->list.item;
    return type->kind == TYPE_RECORD && !type->pattern;
}

static bool is_in_braces(const Cursor *self, const Slot *slot) {
    return memchr(self->text + self->line_start, '{', self->at - self->line_start) ||
           (slot && self->text[slot->value.start] == '{' && self->at < slot->value.end);
}

/* `slot` is NULL where no value holds the cursor. */
static void complete_unread(Cursor *self, const Slot *slot) {
    const Type *group = slot ? slot->type : NULL;
    mark_typed(self);
    Str name = name_in_front(self);
    bool is_value = name.len && self->source->format != FORMAT_XML;
    if (self->source->format == FORMAT_YAML && !is_in_braces(self, slot)) {
        Str list = follow_indent(self);
        name = name.len ? name : list;
        group = group && holds_records(group) ? NULL : group;
    }
    const Field *field = name.len ? field_near(self, name) : NULL;
    if (field && !holds_records(field->type))
        offer_for(self, field->type);
    else if (!field && group && item_of(group) && !holds_records(group))
        offer_values(self->offers, group);
    else if (!is_value)
        offer_fields(self->offers, record_here(self, group, name));
}

/* Of several tables in one file, the one whose `under` was named last. */
static const Table *table_reading(const Offers *offers, const Source *source) {
    const Request *request = offers->request;
    const Table *best = NULL;
    uint32_t named_at = 0;
    EACH (table, offers->game->tables) {
        bool reads = false;
        EACH (file, (*table)->files)
            reads |= strcmp((*file)->path, source->path) == 0;
        Str under = (*table)->from.under;
        ptrdiff_t dot = str_find(under, STR("."));
        under.len = dot < 0 ? under.len : (size_t)dot;
        uint32_t at = reads ? name_within(&request->session->run.sources,
                                          (Span){source->id, 0, request->span.start}, under)
                                  .end
                            : 0;
        if (reads && (!best || at > named_at)) {
            best = *table;
            named_at = at;
        }
    }
    return best;
}

/* Whether the value is one cell or string on the cursor's line, which an offer can replace. */
static bool is_replaceable(const Cursor *self, const Slot *slot) {
    const Value *value = &slot->value;
    if (!slot->field || !slot->scalar.source || holds_records(slot->type) ||
        value->start < self->line_start ||
        memchr(self->text + value->start, '\n', value->end - value->start))
        return false;
    if (self->source->header.source && slot->scalar.start &&
        self->text[slot->scalar.start - 1] == '"')
        return self->text[slot->scalar.end] == '"';
    if (is_json(self->source))
        return slot->scalar.start && self->text[slot->scalar.start - 1] == '"' &&
               self->text[slot->scalar.end] == '"';
    return value->kind != VALUE_ABSENT && !is_among(self->text[slot->scalar.start], "[{");
}

void complete_data(Offers *offers) {
    const Request *request = offers->request;
    const Source *source = request->source;
    Slot slot;
    bool is_read = slot_at(request->session, source->path, request->span.start, &slot);
    Cursor self = {offers,
                   source,
                   source->text.ptr,
                   request->span.start,
                   request->span.start,
                   is_read ? slot.table : table_reading(offers, source),
                   NULL};
    if (!self.table)
        return;
    while (self.line_start > source_bom(source) &&
           !is_among(self.text[self.line_start - 1], "\r\n"))
        self.line_start--;
    self.record = !is_read                         ? self.table->record
                  : slot.type->kind == TYPE_RECORD ? slot.type->record
                  : slot.field                     ? slot.field->owner
                                                   : self.table->record;
    if (is_read && is_replaceable(&self, &slot)) {
        offers->replaced = value_span(&slot.value);
        offers->scalar = slot.scalar;
        bool is_between = pass_separator(&self, slot.field->type) != self.at;
        offer_for(&self, is_between ? slot.field->type : slot.type);
    } else if (source->format == FORMAT_CSV || source->format == FORMAT_TSV) {
        complete_cell(&self);
    } else {
        complete_unread(&self, is_read ? &slot : NULL);
    }
}
