/* Writes a survey as a rules file that a person would be content to edit. */
#include "compiler/infer/shape.h"
#include "validators/base/messages/infer.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"

enum { WIDTH = 100, MOST_LEFT_OUT = 40 };

typedef struct Drafter {
    Arena *arena;
    const Language *language;
    Buf out;
    int indent;
    bool one_line; /* a record's fields stand between commas */
} Drafter;

static void write_type(Drafter *writer, const Shape *shape, const Member *member);

static size_t column(const Drafter *writer) {
    size_t start = writer->out.len;
    while (start && writer->out.data[start - 1] != '\n')
        start--;
    return utf8_count(str_slice(buf_str(&writer->out), start, writer->out.len));
}

static void new_line(Drafter *writer) {
    buf_printf(&writer->out, "\n%*s", writer->indent, "");
}

static void write_quoted(Buf *out, Str text, bool keeps_braces) {
    buf_putc(out, '"');
    for (const char *c = text.ptr; c < text.ptr + text.len; c++) {
        if (strchr("\"\\\n\t", *c) || (*c == '{' && !keeps_braces))
            buf_putc(out, '\\');
        buf_putc(out, (char)(*c == '\n' ? 'n' : *c == '\t' ? 't' : *c));
    }
    buf_putc(out, '"');
}

static void write_list(Buf *out, const char *opening, Strs texts) {
    for (size_t i = 0; i < texts.count; i++) {
        buf_puts(out, i ? ", " : opening);
        write_quoted(out, texts.items[i], false);
    }
}

static void write_name(Buf *out, Str name) {
    /* d6 would read as dice. */
    size_t first = name.len > 1 && (*name.ptr == 'd' || *name.ptr == 'D');
    bool is_word = name.len && !(name.ptr[first] >= '0' && name.ptr[first] <= '9');
    for (size_t at = 0; at < name.len;)
        is_word &= is_word_character(utf8_next(name, &at));
    if (is_word)
        buf_add(out, name);
    else
        write_quoted(out, name, false);
}

/* On lines of its own, wrapped. */
static void write_comment(Drafter *writer, const Message *text) {
    Buf safe = {0};
    buf_add_printable(&safe, str_of(message_words(writer->arena, writer->language, text)));
    if (writer->out.len)
        new_line(writer);
    buf_putc(&writer->out, '#');
    for (const char *word = buf_str(&safe).ptr; *word; word += *word == ' ') {
        const char *code_end = *word == '`' ? strchr(word + 1, '`') : NULL;
        Str piece = {word, code_end ? (size_t)(code_end - word) + strcspn(code_end, " ")
                                    : strcspn(word, " ")};
        if (column(writer) + 1 + utf8_count(piece) > WIDTH) {
            new_line(writer);
            buf_putc(&writer->out, '#');
        }
        buf_printf(&writer->out, " %.*s", STR_ARG(piece));
        word += piece.len;
    }
    buf_free(&safe);
}

/* The next of 10, 20, 50, 100..., so that the next row added is unlikely to be refused. */
static int64_t round_up(int64_t size, int64_t unit) {
    for (int64_t power = unit; power <= INT64_MAX / 10; power *= 10)
        for (int64_t step = 1; step <= 5; step += step == 2 ? 3 : 1)
            if (size <= step * power)
                return step * power;
    return MAX(size, unit);
}

static void write_number(Drafter *writer, const Shape *shape, const Member *member) {
    int64_t one = power_of_ten(shape->scale), unit = shape->scale ? one : 10;
    int64_t low = shape->low >= 0           ? 0
                  : shape->low == INT64_MIN ? shape->low
                                            : -round_up(-shape->low, unit);
    int64_t high = round_up(shape->high, shape->is_percentage ? 100 * one : unit);
    if (member && member->dense)
        low = shape->low;
    buf_printf(&writer->out, "%s %s..%s", shape->scale ? "decimal" : "int",
               number_text(writer->arena, low, shape->scale),
               member && (member->unique || is_foreign_id_name(member->name))
                   ? ""
                   : number_text(writer->arena, high, shape->scale));
}

static void write_enum(Drafter *writer, const Shape *shape) {
    const char *separator = "enum {";
    writer->indent += 4;
    EACH (word, shape->words.all) {
        if (!word->text.len)
            continue;
        buf_puts(&writer->out, separator);
        if (!writer->one_line && column(writer) + word->text.len + 5 > WIDTH)
            new_line(writer);
        else
            buf_putc(&writer->out, ' ');
        write_name(&writer->out, word->text);
        separator = ",";
    }
    writer->indent -= 4;
    buf_puts(&writer->out, " }");
}

static void write_remarks(Drafter *writer, const Shape *shape) {
    if (shape->remark)
        write_comment(writer, shape->remark);
    EACH (part, shape->parts)
        write_remarks(writer, *part);
}

static void write_member(Drafter *writer, Member *member, const Draft *table) {
    bool is_key = table && table->key.count == 1 && *table->key.items == member;
    Buf *out = &writer->out;
    const Shape *shape = member->shape;
    member->start = out->len;
    buf_puts(out, is_key ? "key " : "");
    write_name(out, member->name);
    buf_puts(out, ": ");
    write_type(writer, shape, member);
    write_list(out, " null ", shape->nulls);
    buf_puts(out, member->optional && !shape->nulls.count ? " optional" : "");
    buf_puts(out, member->inherit ? " inherit" : is_key && table->unnamed ? " unnamed" : "");
    buf_puts(out, member->dense ? " dense" : member->unique && !is_key ? " unique" : "");
    buf_puts(out, member->omit ? " omit" : "");
    member->end = out->len;
}

/* The language that a field of text is in, by its name: "fr" or "name_fr". Sets what is left of the
   name. */
static Str language_of(const Member *member, Str *stem) {
    Str name = member->name;
    size_t start =
        is_language_code(name) || name.len < 4 || name.ptr[name.len - 3] != '_' ? 0 : name.len - 2;
    *stem = start ? str_slice(name, 0, start - 1) : STR("text");
    name = str_slice(name, start, name.len);
    return member->shape->kind == SHAPE_TEXT && !member->shape->meaning && !member->omit &&
                   is_language_code(name)
               ? name
               : STR("");
}

/* Columns in several languages, of which the first is always filled and so can be the source. */
static void write_translations(Drafter *writer, const Shape *record) {
    Map done = {0};
    EACH (source, record->members) {
        Str stem, other;
        void **slot = language_of(*source, &stem).len ? map_slot(writer->arena, &done, stem) : NULL;
        if (!slot || *slot)
            continue;
        *slot = *source;
        size_t start = writer->out.len, count = 0;
        bool is_taken = false;
        new_line(writer);
        buf_puts(&writer->out, "translate ");
        write_name(&writer->out, stem);
        EACH (member, record->members) {
            Str language = language_of(*member, &other);
            is_taken |= str_equal((*member)->name, stem);
            if (!language.len || !str_equal(other, stem))
                continue;
            buf_puts(&writer->out, count++ ? ", " : " { ");
            write_name(&writer->out, language);
            if (language.len == (*member)->name.len)
                continue;
            buf_puts(&writer->out, ": ");
            write_name(&writer->out, (*member)->name);
        }
        buf_puts(&writer->out, " }");
        writer->out.len = count > 1 && !is_taken && !(*source)->optional ? writer->out.len : start;
    }
}

static void write_table_items(Drafter *writer, const Draft *table) {
    for (size_t i = 0; table->key.count > 1 && i < table->key.count; i++) {
        if (!i)
            new_line(writer);
        buf_puts(&writer->out, i ? ", " : "key ");
        write_name(&writer->out, table->key.items[i]->name);
    }
    write_translations(writer, table->record);
    if (table->language.len) {
        new_line(writer);
        buf_puts(&writer->out, "translate text by lang from ");
        write_quoted(&writer->out, table->language, false);
        write_comment(writer, WORDS(draft_unused_texts));
        new_line(writer);
        buf_puts(&writer->out, "on unused-text ignore");
    }
}

/* `table` is NULL for a record within one. */
static void write_body(Drafter *writer, const Shape *record, const Draft *table) {
    bool is_open = !record->members.count;
    buf_putc(&writer->out, '{');
    writer->indent += 2;
    EACH (item, record->members) {
        Member *member = *item;
        if (member->shape->kind == SHAPE_UNTYPED) {
            write_comment(writer, KEEP(writer->arena, draft_not_declared, QUOTED(member->name),
                                       member->shape->remark));
            is_open = true;
            continue;
        }
        write_remarks(writer, member->shape);
        if (member->omit)
            write_comment(writer, WORDS(draft_omitted));
        new_line(writer);
        write_member(writer, member, table);
    }
    if (table)
        write_table_items(writer, table);
    if (is_open) {
        new_line(writer);
        buf_puts(&writer->out, "...");
    }
    writer->indent -= 2;
    new_line(writer);
    buf_putc(&writer->out, '}');
}

/* Has no remark, no list of nulls and no record within it. */
static bool is_simple(const Shape *shape) {
    bool simple = !shape->remark && !shape->members.count && !shape->nulls.count;
    EACH (part, shape->parts)
        simple &= is_simple(*part);
    return simple;
}

static void write_record(Drafter *writer, const Shape *record) {
    size_t start = writer->out.len;
    bool simple = true;
    EACH (member, record->members)
        simple &= is_simple((*member)->shape) && !(*member)->omit;
    if (simple) {
        bool within_one_line = writer->one_line;
        writer->one_line = true;
        buf_puts(&writer->out, record->members.count ? "{ " : "{ ...");
        EACH (member, record->members) {
            buf_puts(&writer->out, member == record->members.items ? "" : ", ");
            write_member(writer, *member, NULL);
        }
        buf_puts(&writer->out, " }");
        writer->one_line = within_one_line;
        if (within_one_line || column(writer) + sizeof " optional" <= WIDTH)
            return;
        writer->out.len = start;
    }
    write_body(writer, record, NULL);
}

/* `list of` and `map` take all that follows them, so before an `or` they need parentheses. */
static void write_either(Drafter *writer, const Shape *either) {
    for (size_t i = 0; i < either->parts.count; i++) {
        const Shape *part = either->parts.items[i];
        bool grouped = part->parts.count && i + 1 < either->parts.count;
        buf_printf(&writer->out, "%s%s", i ? " or " : "", grouped ? "(" : "");
        write_type(writer, part, NULL);
        buf_puts(&writer->out, grouped ? ")" : "");
    }
}

static void write_meaning(Drafter *writer, const Shape *shape) {
    if (shape->meaning == MEANS_ENUM) {
        write_enum(writer, shape);
    } else if (shape->meaning == MEANS_REF) {
        buf_printf(&writer->out, "ref %s%s", shape->target->name.ptr, shape->by ? " by " : "");
        if (shape->by)
            write_name(&writer->out, shape->by->name);
    } else {
        buf_puts(&writer->out, shape->meaning == MEANS_HTML ? "html" : "dice");
    }
}

static void write_items(Drafter *writer, const Shape *shape) {
    const Shape *item = *shape->parts.items;
    bool is_flags = shape->separator && item->meaning == MEANS_ENUM && !shape->has_repeats;
    buf_puts(&writer->out, is_flags                    ? "flags of "
                           : shape->kind == SHAPE_LIST ? "list of "
                                                       : "map text to ");
    write_type(writer, item, NULL);
    if (shape->separator)
        buf_printf(&writer->out, " split \"%c\"", shape->separator);
}

static void write_type(Drafter *writer, const Shape *shape, const Member *member) {
    if (shape->meaning) {
        write_meaning(writer, shape);
        return;
    }
    switch (shape->kind) {
    case SHAPE_NUMBER: write_number(writer, shape, member); break;
    case SHAPE_RECORD: write_record(writer, shape); break;
    case SHAPE_EITHER: write_either(writer, shape); break;
    case SHAPE_LIST:
    case SHAPE_MAP: write_items(writer, shape); break;
    case SHAPE_BOOL: buf_puts(&writer->out, "bool"); break;
    case SHAPE_TEXT:
    case SHAPE_UNTYPED: buf_puts(&writer->out, "text"); break;
    }
}

static void write_table(Drafter *writer, const Draft *table) {
    Buf *out = &writer->out;
    const TableFrom *from = &table->from;
    new_line(writer);
    if (!table->key.count && table->row_count > 1)
        write_comment(writer, table->remark ? table->remark : WORDS(draft_no_key));
    buf_printf(out, "\ntable %s from ", table->name.ptr);
    write_quoted(out, table->path, table->path_field.len);
    if (from->format)
        buf_printf(out, " as %s", format_name(from->format));
    if (from->under.len) {
        buf_puts(out, " under ");
        write_quoted(out, from->under, table->path_field.len);
    }
    EACH (filter, from->filters) {
        buf_puts(out, " where ");
        write_name(out, value_text(&filter->field));
        buf_puts(out, " == ");
        write_quoted(out, value_text(&filter->literal), false);
    }
    write_list(out, " sheet ", from->sheets);
    buf_puts(out, from->transposed ? " transposed" : "");
    write_list(out, " comments ", from->comments);
    if (from->skip)
        buf_printf(out, " skip %zu", from->skip);
    buf_puts(out, from->keyed ? " keyed " : " ");
    write_body(writer, table->record, table);
}

Str survey_rules(Worker *worker, const Survey *survey) {
    Drafter writer = {.arena = &worker->arena, .language = worker->run->language};
    write_comment(&writer, WORDS(draft_preface));
    buf_puts(&writer.out, "\n#\n#   check needs-power: category == status or power > 0 else "
                          "\"{name} has no power\"\n#");
    write_comment(&writer, WORDS(draft_file_name));
    if (survey->left_out.count)
        new_line(&writer);
    for (size_t i = 0; i < MIN(survey->left_out.count, (size_t)MOST_LEFT_OUT); i++)
        write_comment(&writer, survey->left_out.items[i]);
    if (survey->left_out.count > MOST_LEFT_OUT)
        write_comment(&writer, KEEP(writer.arena, draft_more_left_out,
                                    survey->left_out.count - MOST_LEFT_OUT));
    EACH (table, survey->tables)
        write_table(&writer, *table);
    new_line(&writer);
    return buf_finish(&writer.out, writer.arena);
}
