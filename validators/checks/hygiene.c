#include "validators/checks/hygiene.h"

#include "validators/base/messages/checks.h"
#include "validators/base/rewrite.h"
#include "validators/base/unicode.h"

enum { MOST_FINDINGS = 3, LONGEST_WORD = 200 };

/* The byte that Windows-1252 or Latin-1 shows as this character, or -1. */
static int legacy_byte(int32_t point) {
    static const uint16_t from_0x80[] = {
        0x20AC, 0,      0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0,      0x017D, 0,      0,      0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0,      0x017E, 0x0178,
    };
    if (point < 0x100)
        return point;
    for (size_t i = 0; i < COUNT_OF(from_0x80); i++)
        if (from_0x80[i] == point)
            return 0x80 + (int)i;
    return -1;
}

/* If the characters at *at are the UTF-8 bytes of one other, gives it and moves past them. */
static int32_t decode_again(Str text, size_t *at) {
    size_t end = *at;
    int lead = end < text.len ? legacy_byte(utf8_next(text, &end)) : -1;
    if (lead < 0xC2 || lead > 0xF4)
        return -1;
    char bytes[4] = {(char)lead};
    size_t len = 1, wanted = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4, read = 0;
    for (; len < wanted && end < text.len; len++) {
        int byte = legacy_byte(utf8_next(text, &end));
        if (byte < 0x80 || byte > 0xBF)
            return -1;
        bytes[len] = (char)byte;
    }
    int32_t point = utf8_next((Str){bytes, len}, &read);
    if (point >= 0)
        *at = end;
    return point;
}

/* Honest text can decode by chance: « Exténué » with no-break spaces ends in a Chinese character.
   So one that stands alone must be Latin, a symbol or an emoji, and must not end a word in
   capitals with a quote, as IRMÃ” does. */
static bool is_likely(Str text, size_t from, size_t to, int32_t point) {
    int32_t last = utf8_before(text, to);
    bool closes_quote = last == 0xBB || last == 0x2019 || last == 0x201C || last == 0x201D;
    size_t after = to;
    bool ends_word = to == text.len || !is_word_character(utf8_next(text, &after));
    if (point >= 0xC0 && point < 0x180)
        return !(closes_quote && ends_word && is_capital(utf8_before(text, from)));
    return point < 0xC0 || (point >= 0x2000 && point < 0x2C00) || point == 0xFEFF ||
           point == REPLACEMENT_CHARACTER || (point >= 0x1F000 && point < 0x20000);
}

/* The end of the doubly encoded characters at `from`; `from` when there are none. */
static size_t doubly_encoded_end(Str text, size_t from) {
    size_t end = from;
    int32_t first = decode_again(text, &end);
    if (first < 0)
        return from;
    size_t first_end = end;
    while (decode_again(text, &end) >= 0)
        continue;
    return end > first_end || is_likely(text, from, end, first) ? end : from;
}

static Str repaired(Arena *arena, Str text) {
    Buf buf = {0};
    for (size_t at = 0; at < text.len;) {
        char bytes[4];
        size_t end = doubly_encoded_end(text, at);
        if (end == at)
            buf_putc(&buf, text.ptr[at++]);
        while (at < end)
            buf_add(&buf, utf8_encode(decode_again(text, &at), bytes));
    }
    return buf_finish(&buf, arena);
}

static bool is_word_byte(char c) {
    return c & 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/* One finding covers a word, from its first doubly encoded character to its last. */
static size_t report_double_encoding(Worker *worker, const Value *value, size_t from) {
    Str text = value_text(value);
    size_t word = from, to = from, word_end = from;
    while (word > 0 && is_word_byte(text.ptr[word - 1]))
        word--;
    if (from - word > LONGEST_WORD)
        word = from;
    while (word_end < text.len && is_word_byte(text.ptr[word_end])) {
        size_t end = doubly_encoded_end(text, word_end);
        if (end > word_end)
            to = word_end = end;
        else
            word_end++;
    }
    Str written = str_slice(text, word, word_end);
    Finding *finding = report(
        worker, RULE_DOUBLE_ENCODING, text_span(value, from, to),
        SAY(looks_doubly_encoded, QUOTED(written), QUOTED(repaired(&worker->arena, written))));
    add_help(worker, finding, SAY(how_doubly_encoded));
    return to;
}

/* RULE_COUNT for a character that is fine. */
static Rule rule_against(int32_t point) {
    if (point == 0)
        return RULE_NUL_CHARACTER;
    if (point == REPLACEMENT_CHARACTER)
        return RULE_REPLACEMENT_CHARACTER;
    bool is_layout = point == '\t' || point == '\n' || point == '\r';
    return point > 0 && is_control(point) && !is_layout ? RULE_CONTROL_CHARACTER : RULE_COUNT;
}

static void report_character(Worker *worker, Span span, int32_t point) {
    Rule rule = rule_against(point);
    if (rule == RULE_NUL_CHARACTER)
        add_help(worker, report(worker, rule, span, SAY(holds_nul)), SAY(remove_nul));
    else if (rule == RULE_REPLACEMENT_CHARACTER)
        add_help(worker, report(worker, rule, span, SAY(holds_replacement)),
                 SAY(retype_lost_character));
    else
        add_help(worker,
                 report(worker, rule, span,
                        SAY(holds_control, format(&worker->arena, "%04X", (unsigned)point))),
                 point == '\b' || point == '\f' ? SAY(remove_or_escape) : SAY(just_remove_it));
}

/* Passes printable ASCII, eight bytes at a time where it can, and each of À to ÿ that ASCII
 * follows. */
static size_t skip_harmless(Str text, size_t at) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    for (uint64_t word; at < text.len;) {
        if (at + sizeof word <= text.len) {
            memcpy(&word, text.ptr + at, sizeof word);
            if (!((word | (word + ones) | (word - ones * ' ')) & ones * 0x80)) {
                at += sizeof word;
                continue;
            }
        }
        while (at < text.len && text.ptr[at] >= ' ' && text.ptr[at] <= '~')
            at++;
        if (at + 2 >= text.len || text.ptr[at] != '\xC3' || text.ptr[at + 2] & 0x80)
            break;
        at += 2;
    }
    return at;
}

void hygiene_check(Worker *worker, const Value *text) {
    Str bytes = value_text(text);
    size_t counts[RULE_COUNT] = {0};
    for (size_t at = 0; (at = skip_harmless(bytes, at)) < bytes.len;) {
        size_t start = at, end = doubly_encoded_end(bytes, at);
        if (end > at) {
            bool reports = counts[RULE_DOUBLE_ENCODING]++ < MOST_FINDINGS;
            at = reports ? report_double_encoding(worker, text, at) : end;
        } else {
            int32_t point = utf8_next(bytes, &at);
            Rule rule = rule_against(point);
            if (rule == RULE_COUNT)
                continue;
            for (end = at; end < bytes.len && rule_against(utf8_next(bytes, &end)) == rule;)
                at = end;
            if (counts[rule]++ < MOST_FINDINGS)
                report_character(worker, text_span(text, start, at), point);
        }
    }
}
