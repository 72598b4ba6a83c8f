/* Writes a survey as a rules file that a person would be content to edit. */
#include "compiler/infer/shape.h"
#include "validators/base/number.h"
#include "validators/base/unicode.h"

enum { WIDTH = 100 };

typedef struct Writer {
    Arena *arena;
    Buf out;
    int indent;
    bool one_line; /* a record's fields stand between commas */
} Writer;

static void write_type(Writer *writer, const Shape *shape, const Member *member);

static size_t column(const Writer *writer) {
    size_t start = writer->out.len;
    while (start && writer->out.data[start - 1] != '\n')
        start--;
    return utf8_count(str_slice(buf_str(&writer->out), start, writer->out.len));
}

static void new_line(Writer *writer) {
    buf_printf(&writer->out, "\n%*s", writer->indent, "");
}

static void write_quoted(Buf *out, Str text) {
    buf_putc(out, '"');
    for (const char *c = text.ptr; c < text.ptr + text.len; c++) {
        if (strchr("\"\\{\n\t", *c))
            buf_putc(out, '\\');
        buf_putc(out, (char)(*c == '\n' ? 'n' : *c == '\t' ? 't' : *c));
    }
    buf_putc(out, '"');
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
        write_quoted(out, name);
}

/* On lines of its own, wrapped. */
static void write_comment(Writer *writer, const char *text) {
    Buf safe = {0};
    buf_add_printable(&safe, str_of(text));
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
    return size;
}

static void write_number(Writer *writer, const Shape *shape, const Member *member) {
    int64_t one = power_of_ten(shape->scale), unit = shape->scale ? one : 10;
    int64_t low = shape->low >= 0           ? 0
                  : shape->low == INT64_MIN ? shape->low
                                            : -round_up(-shape->low, unit);
    int64_t high = round_up(shape->high, shape->is_percentage ? 100 * one : unit);
    if (member && member->dense)
        low = shape->low;
    buf_printf(&writer->out, "%s %s..%s", shape->scale ? "decimal" : "int",
               number_text(writer->arena, low, shape->scale),
               member && member->unique ? "" : number_text(writer->arena, high, shape->scale));
}

static void write_enum(Writer *writer, const Shape *shape) {
    const char *separator = "enum {";
    writer->indent += 4;
    EACH (word, shape->words.all) {
        if (!(*word)->text.len)
            continue;
        buf_puts(&writer->out, separator);
        if (!writer->one_line && column(writer) + (*word)->text.len + 5 > WIDTH)
            new_line(writer);
        else
            buf_putc(&writer->out, ' ');
        write_name(&writer->out, (*word)->text);
        separator = ",";
    }
    writer->indent -= 4;
    buf_puts(&writer->out, " }");
}

static void write_remarks(Writer *writer, const Shape *shape) {
    if (shape->remark)
        write_comment(writer, shape->remark);
    EACH (part, shape->parts)
        write_remarks(writer, *part);
}

static void write_member(Writer *writer, Member *member, bool is_key) {
    Buf *out = &writer->out;
    const Shape *shape = member->shape;
    member->start = out->len;
    buf_puts(out, is_key ? "key " : "");
    write_name(out, member->name);
    buf_puts(out, ": ");
    write_type(writer, shape, member);
    Strs nulls = shape->nulls.count ? shape->nulls : shape->blanks;
    for (size_t i = 0; i < nulls.count + (shape->nulls.count ? shape->blanks.count : 0); i++) {
        buf_puts(out, i ? ", " : " null ");
        write_quoted(out, i < nulls.count ? nulls.items[i] : shape->blanks.items[i - nulls.count]);
    }
    buf_puts(out, member->optional && !nulls.count ? " optional" : "");
    buf_puts(out, member->dense ? " dense" : member->unique && !is_key ? " unique" : "");
    buf_puts(out, member->omit ? " omit" : "");
    member->end = out->len;
}

static void write_body(Writer *writer, const Shape *record, const Member *key) {
    bool is_open = !record->members.count;
    buf_putc(&writer->out, '{');
    writer->indent += 2;
    EACH (item, record->members) {
        Member *member = *item;
        if (member->shape->kind == SHAPE_UNTYPED) {
            write_comment(writer,
                          format(writer->arena, "%s is not declared: %s.",
                                 text_quote(writer->arena, member->name), member->shape->remark));
            is_open = true;
            continue;
        }
        write_remarks(writer, member->shape);
        if (member->omit)
            write_comment(writer, "Left out of the C, where its name would clash with another.");
        new_line(writer);
        write_member(writer, member, member == key);
    }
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
    bool simple =
        !shape->remark && !shape->members.count && !shape->nulls.count && !shape->blanks.count;
    EACH (part, shape->parts)
        simple &= is_simple(*part);
    return simple;
}

static void write_record(Writer *writer, const Shape *record) {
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
            write_member(writer, *member, false);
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
static void write_either(Writer *writer, const Shape *either) {
    for (size_t i = 0; i < either->parts.count; i++) {
        const Shape *part = either->parts.items[i];
        bool grouped = part->parts.count && i + 1 < either->parts.count;
        buf_printf(&writer->out, "%s%s", i ? " or " : "", grouped ? "(" : "");
        write_type(writer, part, NULL);
        buf_puts(&writer->out, grouped ? ")" : "");
    }
}

static void write_meaning(Writer *writer, const Shape *shape) {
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

static void write_type(Writer *writer, const Shape *shape, const Member *member) {
    if (shape->meaning) {
        write_meaning(writer, shape);
        return;
    }
    switch (shape->kind) {
    case SHAPE_NUMBER: write_number(writer, shape, member); break;
    case SHAPE_RECORD: write_record(writer, shape); break;
    case SHAPE_EITHER: write_either(writer, shape); break;
    case SHAPE_LIST:
    case SHAPE_MAP:
        buf_puts(&writer->out, shape->kind == SHAPE_LIST ? "list of " : "map text to ");
        write_type(writer, shape->parts.items[0], NULL);
        break;
    default: buf_puts(&writer->out, shape->kind == SHAPE_BOOL ? "bool" : "text");
    }
}

static void write_table(Writer *writer, const Draft *table) {
    Buf *out = &writer->out;
    new_line(writer);
    if (!table->key && table->rows.count > 1)
        write_comment(writer,
                      "No field gives each row a name of its own, so this table has no key.");
    buf_printf(out, "\ntable %s from ", table->name.ptr);
    write_quoted(out, table->path);
    if (table->under.len || table->sheet.len) {
        buf_puts(out, table->under.len ? " under " : " sheet ");
        write_quoted(out, table->under.len ? table->under : table->sheet);
    }
    buf_puts(out, table->keyed ? " keyed " : " ");
    write_body(writer, table->record, table->key);
}

Str survey_rules(Worker *worker, const Survey *survey) {
    Writer writer = {.arena = &worker->arena};
    buf_puts(&writer.out,
             "# A first draft by `rulec init`. It describes the data as it is today, mistakes "
             "included,\n"
             "# with ranges rounded outwards. Tighten it to say what the data should be, and add "
             "checks:\n"
             "#\n"
             "#   check needs-power: category == status or power > 0 else \"{name} has no power\"\n"
             "#\n"
             "# The name of this file starts every name in the generated C.");
    if (survey->left_out.count)
        new_line(&writer);
    EACH (sentence, survey->left_out)
        write_comment(&writer, sentence->ptr);
    EACH (table, survey->tables)
        write_table(&writer, *table);
    new_line(&writer);
    return buf_finish(&writer.out, writer.arena);
}
