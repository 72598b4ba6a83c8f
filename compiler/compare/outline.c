#include "compiler/compare/outline.h"

#include <math.h>
#include <stdlib.h>

#include "compiler/compare/words.h"
#include "validators/base/language.h"
#include "validators/base/messages/compare.h"
#include "validators/base/messages/odds.h"
#include "validators/base/unicode.h"
#include "validators/rules/exact.h"

enum {
    VALUE_CHARACTERS = 160,
    CONTEXT_CHARACTERS = 24,
    MOST_REWORDINGS = 12,
    RESULTS_FOR_A_FORMULA = 8
};

typedef struct Outliner {
    const Comparison *comparison;
    Arena *arena;
    Outline outline;
} Outliner;

const char *comparison_words(const Comparison *comparison, Message message) {
    return message_words(comparison->arena, comparison->versions[AFTER].worker->run->language,
                         &message);
}

Str take_stretch(const char **text, Ink *ink) {
    const char *start = *text;
    *ink = *start > 0 && *start <= INK_PLACE ? (Ink)*start++ : INK_PROSE;
    for (*text = start; (unsigned char)**text > INK_PLACE;)
        ++*text;
    return (Str){start, (size_t)(*text - start)};
}

static const char *say(const Outliner *out, Message message) {
    return comparison_words(out->comparison, message);
}

/* The offset after this many characters, or the end. */
static size_t after_characters(Str text, size_t count) {
    size_t at = 0;
    while (count-- && at < text.len)
        utf8_next(text, &at);
    return at;
}

static void add_inked(Buf *buf, Ink ink, Str text) {
    size_t end = after_characters(text, VALUE_CHARACTERS);
    buf_putc(buf, (char)ink);
    buf_add_printable(buf, str_slice(text, 0, end));
    buf_printf(buf, "%s%c", end < text.len ? "…" : "", INK_PROSE);
}

static const char *inked(const Outliner *out, Ink ink, const char *text) {
    if (!text)
        return say(out, SAY(diff_nothing));
    Buf buf = {0};
    add_inked(&buf, ink, str_of(*text ? text : "\"\""));
    return buf_finish(&buf, out->arena).ptr;
}

static void begin_section(Outliner *out, const char *title) {
    Outline *outline = &out->outline;
    if (outline->sections.count &&
        !outline->sections.items[outline->sections.count - 1].lines.count)
        outline->sections.count--;
    if (title)
        PUSH(out->arena, outline->sections, (Section){.title = title});
}

static OutlineLine *add_line(Outliner *out, int depth, int mark, const char *text) {
    Section *section = &out->outline.sections.items[out->outline.sections.count - 1];
    PUSH(out->arena, section->lines, (OutlineLine){depth, (char)mark, text, NULL});
    return &section->lines.items[section->lines.count - 1];
}

static const char *with_place(const Outliner *out, const char *text, const Change *change) {
    const char *place = change_place(out->comparison, change);
    return place ? format(out->arena, "%s  %s", text, inked(out, INK_PLACE, place)) : text;
}

static void add_context(Buf *buf, Str text, bool is_first, bool is_last) {
    size_t count = utf8_count(text), head = is_first ? 0 : CONTEXT_CHARACTERS,
           tail = is_last ? 0 : CONTEXT_CHARACTERS;
    Buf kept = {0};
    if (count > head + tail + 8) {
        buf_add(&kept, str_slice(text, 0, after_characters(text, head)));
        buf_puts(&kept, "…");
        text = str_slice(text, after_characters(text, count - tail), text.len);
    }
    buf_add(&kept, text);
    if (kept.len)
        add_inked(buf, INK_VALUE, buf_str(&kept));
    buf_free(&kept);
}

static const char *before_and_after(const Outliner *out, const char *const values[2]) {
    Rewordings parts = reworded(out->arena, values[BEFORE], values[AFTER]);
    if (!parts.count)
        return format(out->arena, "%s → %s", inked(out, INK_OLD, values[BEFORE]),
                      inked(out, INK_NEW, values[AFTER]));
    Buf text = {0};
    for (size_t i = 0; i < MIN(parts.count, MOST_REWORDINGS); i++) {
        const Rewording *part = &parts.items[i];
        if (part->same.len)
            add_context(&text, part->same, !i, !part->removed.len && !part->added.len);
        if (part->removed.len)
            add_inked(&text, INK_CUT, part->removed);
        if (part->added.len)
            add_inked(&text, INK_PUT, part->added);
    }
    buf_puts(&text, parts.count > MOST_REWORDINGS ? "…" : "");
    return buf_finish(&text, out->arena).ptr;
}

static const char *row_list(const Outliner *out, const RowList *list, const char *own_table) {
    Buf text = {0};
    size_t named = MIN(list->count, MOST_NAMED_ROWS);
    for (size_t i = 0; i < named; i++) {
        const char *table = list->first[i].table, *row = list->first[i].row;
        buf_printf(&text, "%s%s", i ? ", " : "",
                   inked(out, INK_VALUE,
                         own_table && strcmp(table, own_table) == 0
                             ? row
                             : format(out->arena, "%s[%s]", table, row)));
    }
    const char *first = buf_finish(&text, out->arena).ptr;
    return list->count > named ? say(out, SAY(diff_and_more, first, list->count - named)) : first;
}

static const char *row_title(const Outliner *out, const Change *change) {
    const char *name = inked(out, INK_NAME, change->row);
    return change->note->label
               ? format(out->arena, "%s (%s)", name, inked(out, INK_VALUE, change->note->label))
               : name;
}

static void add_edit(Outliner *out, const Change *change) {
    const char *text = say(out, SAY(diff_labelled, inked(out, INK_NAME, change->field),
                                    before_and_after(out, change->values)));
    if (change->remark && !change->is_outlier)
        text = format(out->arena, "%s (%s)", text, say(out, *change->remark));
    add_line(out, 1, 0, text);
    if (change->remark && change->is_outlier)
        add_line(out, 2, '!', say(out, *change->remark));
    if (change->heirs)
        add_line(out, 2, 0,
                 say(out, SAY(diff_inherited_by, change->heirs->count,
                              row_list(out, change->heirs, change->table))));
}

static bool is_about_a_row(const Change *change) {
    return change->note != NULL;
}

static void add_row_change(Outliner *out, const Change *change, bool opens, bool closes) {
    const char *title = opens ? row_title(out, change) : NULL;
    if (change->kind == CHANGE_RENAMED)
        title = say(out, SAY(diff_renamed, inked(out, INK_OLD, change->values[BEFORE]),
                             row_title(out, change)));
    if (title)
        add_line(out, 0,
                 change->kind == CHANGE_ADDED     ? '+'
                 : change->kind == CHANGE_REMOVED ? '-'
                                                  : '~',
                 with_place(out, title, change));
    if (change->kind == CHANGE_CHANGED)
        add_edit(out, change);
    if (change->kind == CHANGE_ADDED && *change->note->summary)
        add_line(out, 1, 0, inked(out, INK_VALUE, change->note->summary));
    const RowList *referrers = &change->note->referrers;
    if (closes && referrers->count) {
        const char *list = row_list(out, referrers, change->table);
        add_line(out, 1, 0,
                 say(out, change->kind == CHANGE_REMOVED ? SAY(diff_was_used_by, list)
                                                         : SAY(diff_used_by, list)));
    }
}

static void add_tables(Outliner *out) {
    const char *table = NULL;
    const RowNote *note = NULL;
    EACH (change, out->comparison->changes) {
        if (!is_about_a_row(change))
            continue;
        if (change->table != table)
            begin_section(out, inked(out, INK_NAME, table = change->table));
        bool closes = change + 1 == change_end || change[1].note != change->note;
        add_row_change(out, change, change->note != note, closes);
        note = change->note;
    }
}

static long long move_of(const Change *change) {
    return strtoll(change->values[AFTER], NULL, 10) - strtoll(change->values[BEFORE], NULL, 10);
}

/* One line for all of a table's. Returns the last of them. */
static const Change *add_moves(Outliner *out, const Change *first, const Change *end) {
    const Change *last = first;
    bool together = true;
    for (; last + 1 < end && last[1].kind == CHANGE_ID_MOVED && last[1].table == first->table;
         last++)
        together &= move_of(last + 1) == move_of(first);
    const char *table = inked(out, INK_NAME, first->table),
               *row = inked(out, INK_VALUE, first->row);
    size_t count = (size_t)(last - first) + 1;
    if (count == 1)
        add_line(
            out, 0, '!',
            say(out, SAY(diff_id_moves, table, row, first->values[BEFORE], first->values[AFTER])));
    else if (together)
        add_line(out, 0, '!',
                 say(out, SAY(diff_ids_shift, table, count,
                              format(out->arena, "%+lld", move_of(first)), row)));
    else
        add_line(out, 0, '!', say(out, SAY(diff_ids_move, table, count, row)));
    return last;
}

/* NULL for one that is told in another section. */
static const char *break_text(const Outliner *out, const Change *change) {
    const char *name = inked(out, INK_NAME, change->name),
               *table = inked(out, INK_NAME, change->table);
    switch (change->kind) {
    case CHANGE_REMOVED:
        return say(out, change->name ? SAY(diff_name_gone, name)
                                     : SAY(diff_id_gone, table, row_title(out, change)));
    case CHANGE_RENAMED:
    case CHANGE_NAME_GONE: return say(out, SAY(diff_name_gone, name));
    case CHANGE_SIGNATURE:
        return change->remark
                   ? say(out, SAY(diff_labelled, say(out, *change->remark),
                                  before_and_after(out, change->values)))
                   : format(out->arena, "%s → %s", inked(out, INK_OLD, change->values[BEFORE]),
                            inked(out, INK_NEW, change->values[AFTER]));
    case CHANGE_FINGERPRINT: return say(out, SAY(diff_fingerprint, table));
    case CHANGE_CODE_LOST:
        return say(out, SAY(diff_code_lost, table, inked(out, INK_VALUE, change->row)));
    case CHANGE_ADDED:
    case CHANGE_CHANGED:
    case CHANGE_ID_MOVED:
    case CHANGE_RESULT:
    case CHANGE_DECLARED:
    case CHANGE_UNDECLARED:
    case CHANGE_REDECLARED:
    case CHANGE_NEW_FINDING:
    case CHANGE_MENDED_FINDING: break;
    }
    return NULL;
}

static void add_breaks(Outliner *out) {
    if (!out->comparison->changes.count)
        return;
    begin_section(out, say(out, SAY(diff_title_breaks)));
    const Change *end = out->comparison->changes.items + out->comparison->changes.count;
    size_t findings = 0;
    for (const Change *change = out->comparison->changes.items; change < end; change++) {
        findings += change->breaking && change->finding;
        const char *text = change->breaking ? break_text(out, change) : NULL;
        if (text)
            add_line(out, 0, '!', text);
        if (change->kind == CHANGE_ID_MOVED)
            change = add_moves(out, change, end);
    }
    if (findings)
        add_line(out, 0, '!', say(out, SAY(diff_build_stops, findings)));
}

static const char *figure_in_words(const Outliner *out, const char *figure) {
    return language_figure(out->arena, out->comparison->versions[AFTER].worker->run->language,
                           figure);
}

static const char *mean_text(const Outliner *out, const Result *result, Side side, int digits) {
    mpq_t figure;
    mpq_init(figure);
    mpq_set_ui(figure, result->is_chance ? 100 : 1, 1);
    mpq_mul(figure, figure, result->figures[side].mean.as.exact->fraction);
    const char *text = fraction_decimal(out->arena, figure, digits);
    mpq_clear(figure);
    return figure_in_words(out, result->is_chance ? format(out->arena, "%s%%", text) : text);
}

static const char *result_text(const Outliner *out, const Result *result) {
    int digits = 2;
    while (digits < 8 && result->growth != 0 &&
           strcmp(mean_text(out, result, BEFORE, digits), mean_text(out, result, AFTER, digits)) ==
               0)
        digits++;
    const char *text =
        say(out, SAY(diff_from_to, inked(out, INK_OLD, mean_text(out, result, BEFORE, digits)),
                     inked(out, INK_NEW, mean_text(out, result, AFTER, digits))));
    double percent = result->growth * 100;
    if (isfinite(percent) && percent != 0)
        text = format(
            out->arena, "%s%s%s", text, say(out, SAY(field_separator)),
            figure_in_words(
                out, format(out->arena, fabs(percent) < 10 ? "%+.2g%%" : "%+.0f%%", percent)));
    const Figures *figures = result->figures;
    if (!result->is_certain && !result->is_chance)
        text = say(out, SAY(diff_with_range, text,
                            format(out->arena, "%s..%s", figures[BEFORE].low, figures[BEFORE].high),
                            format(out->arena, "%s..%s", figures[AFTER].low, figures[AFTER].high)));
    const char *call = inked(out, INK_NAME, result->call);
    if (result->outcome)
        call = say(out, SAY(diff_gives, call,
                            inked(out, INK_VALUE, *result->outcome ? result->outcome : NULL)));
    return say(out, SAY(diff_labelled, call, text));
}

static void add_results(Outliner *out) {
    begin_section(out, say(out, SAY(diff_title_play)));
    Map counts = {0};
    Strs crowded = {0};
    EACH (change, out->comparison->changes) {
        if (!change->result)
            continue;
        void **slot = map_slot(out->arena, &counts, str_of(change->fn));
        size_t *count = *slot = *slot ? *slot : NEW(out->arena, size_t);
        if (++*count <= RESULTS_FOR_A_FORMULA)
            add_line(out, 0, 0, result_text(out, change->result))->result = change->result;
        else if (*count == RESULTS_FOR_A_FORMULA + 1)
            PUSH(out->arena, crowded, str_of(change->fn));
    }
    EACH (fn, crowded)
        add_line(out, 0, 0,
                 say(out, SAY(diff_more_results, inked(out, INK_NAME, fn->ptr),
                              *(size_t *)map_get(&counts, *fn) - RESULTS_FOR_A_FORMULA)));
}

static void add_declarations(Outliner *out) {
    begin_section(out, say(out, SAY(diff_title_rules)));
    EACH (change, out->comparison->changes) {
        bool added = change->kind == CHANGE_DECLARED, removed = change->kind == CHANGE_UNDECLARED;
        if (!added && !removed && change->kind != CHANGE_REDECLARED)
            continue;
        const char *text = added || removed ? inked(out, INK_VALUE, change->values[added])
                                            : before_and_after(out, change->values);
        if (change->field)
            text = say(out, SAY(diff_labelled,
                                inked(out, INK_NAME,
                                      format(out->arena, "%s.%s", change->table, change->field)),
                                text));
        if (change->remark)
            text = format(out->arena, "%s (%s)", text, say(out, *change->remark));
        add_line(out, 0, added ? '+' : removed ? '-' : '~', with_place(out, text, change));
    }
}

static void add_findings(Outliner *out, ChangeKind kind, Message title) {
    begin_section(out, say(out, title));
    EACH (change, out->comparison->changes) {
        if (change->kind != kind)
            continue;
        const char *text =
            say(out, SAY(diff_labelled, inked(out, INK_NAME, change->finding->rule),
                         inked(out, INK_VALUE, say(out, *change->finding->message))));
        add_line(out, 0, kind == CHANGE_NEW_FINDING ? '!' : '-', with_place(out, text, change));
    }
}

static void add_count(const Outliner *out, Buf *text, size_t count, Message message) {
    if (count)
        buf_printf(text, "%s%s", text->len ? ", " : "", say(out, message));
}

static const char *headline_of(const Outliner *out) {
    size_t counts[CHANGE_MENDED_FINDING + 1] = {0}, breaking = 0;
    const RowNote *last = NULL;
    EACH (change, out->comparison->changes) {
        counts[change->kind] += change->kind != CHANGE_CHANGED || change->note != last;
        last = change->kind == CHANGE_CHANGED ? change->note : NULL;
        breaking += change->breaking;
    }
    Buf text = {0};
    add_count(out, &text, counts[CHANGE_CHANGED], SAY(diff_count_changed, counts[CHANGE_CHANGED]));
    add_count(out, &text, counts[CHANGE_ADDED], SAY(diff_count_added, counts[CHANGE_ADDED]));
    add_count(out, &text, counts[CHANGE_REMOVED], SAY(diff_count_removed, counts[CHANGE_REMOVED]));
    add_count(out, &text, counts[CHANGE_RENAMED], SAY(diff_count_renamed, counts[CHANGE_RENAMED]));
    add_count(out, &text, counts[CHANGE_ID_MOVED], SAY(diff_count_moved, counts[CHANGE_ID_MOVED]));
    size_t rules = counts[CHANGE_DECLARED] + counts[CHANGE_UNDECLARED] + counts[CHANGE_REDECLARED];
    add_count(out, &text, rules, SAY(diff_count_rules, rules));
    add_count(out, &text, counts[CHANGE_NEW_FINDING],
              SAY(diff_count_new, counts[CHANGE_NEW_FINDING]));
    add_count(out, &text, counts[CHANGE_MENDED_FINDING],
              SAY(diff_count_mended, counts[CHANGE_MENDED_FINDING]));
    add_count(out, &text, text.len ? 0 : out->comparison->changes.count,
              SAY(diff_count_other, out->comparison->changes.count));
    const char *list = buf_finish(&text, out->arena).ptr;
    return say(out, !*list     ? SAY(diff_no_change)
                    : breaking ? SAY(diff_breaking, list)
                               : SAY(diff_harmless, list));
}

Outline outline_of(const Comparison *comparison) {
    Outliner out = {.comparison = comparison, .arena = comparison->arena};
    out.outline.headline = headline_of(&out);
    add_breaks(&out);
    add_results(&out);
    add_findings(&out, CHANGE_NEW_FINDING, SAY(diff_title_new));
    add_declarations(&out);
    add_tables(&out);
    add_findings(&out, CHANGE_MENDED_FINDING, SAY(diff_title_mended));
    begin_section(&out, say(&out, SAY(diff_title_left_out)));
    EACH (what, comparison->left_out) {
        Buf text = {0};
        buf_add_printable(&text, str_of(say(&out, **what)));
        add_line(&out, 0, 0, buf_finish(&text, out.arena).ptr);
    }
    begin_section(&out, NULL);
    return out.outline;
}
