#include "validators/read/encoding.h"

#include "validators/base/messages/read.h"
#include "validators/base/unicode.h"
#include "validators/read/scan.h"

int32_t windows_1252(char byte) {
    static const uint16_t from_80[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    uint8_t code = (uint8_t)byte;
    return code >= 0x80 && code < 0xA0 ? from_80[code - 0x80] : code;
}

static void add_point(Buf *text, int32_t point) {
    char bytes[4];
    buf_add(text, utf8_encode(point, bytes));
}

static void set_converted(Worker *worker, Source *source, Buf *text, Encoding encoding) {
    source_set_text(&worker->arena, source, buf_str(text));
    source->encoding = encoding;
    buf_free(text);
}

static int32_t unit_at(Str bytes, size_t at, Encoding order) {
    if (at + 2 > bytes.len)
        return -1;
    const uint8_t *pair = (const uint8_t *)bytes.ptr + at;
    return order == ENCODING_UTF16LE ? pair[1] << 8 | pair[0] : pair[0] << 8 | pair[1];
}

static bool decode_utf16(Worker *worker, Source *source, Encoding order) {
    Str bytes = source->text;
    Buf text = {0};
    size_t first_fault = SIZE_MAX;
    for (size_t at = 0; at < bytes.len; at += 2) {
        int32_t point = unit_at(bytes, at, order), low = unit_at(bytes, at + 2, order);
        if (point >= 0xD800 && point < 0xDC00 && low >= 0xDC00 && low < 0xE000) {
            point = 0x10000 + ((point - 0xD800) << 10) + (low - 0xDC00);
            at += 2;
        } else if (point < 0 || (point >= 0xD800 && point < 0xE000)) {
            point = REPLACEMENT_CHARACTER;
            first_fault = MIN(first_fault, text.len);
        }
        add_point(&text, point);
    }
    set_converted(worker, source, &text, order);
    if (first_fault == SIZE_MAX)
        return true;
    Span span = {source->id, (uint32_t)first_fault, (uint32_t)first_fault + 3};
    report(worker, RULE_BAD_ENCODING, span, SAY(half_utf16_character));
    return false;
}

static bool refuse(Worker *worker, const Source *source, const Message *message,
                   const Message *help) {
    report(worker, RULE_BAD_ENCODING, (Span){source->id, 0, 0}, *message)->help = help;
    return false;
}

bool decode_unicode(Worker *worker, Source *source) {
    Str bytes = source->text;
    if (str_starts_with(bytes, STR("PK\3\4")))
        return refuse(worker, source, WORDS(file_is_zip), WORDS(name_workbook_xlsx));
    if (str_starts_with(bytes, STR("\xD0\xCF\x11\xE0")))
        return refuse(worker, source, WORDS(file_is_xls), WORDS(save_as_xlsx_or_csv));
    if (str_starts_with(bytes, STR("\x1F\x8B")))
        return refuse(worker, source, WORDS(file_is_gzip), WORDS(unpack_it));
    if (str_starts_with(bytes, STR("\xFF\xFE\0\0")) || str_starts_with(bytes, STR("\0\0\xFE\xFF")))
        return refuse(worker, source, WORDS(file_is_utf32), WORDS(save_it_as_utf8));
    /* Without a byte-order mark, the zero half of a first Latin letter tells. */
    bool even = bytes.len >= 2 && bytes.len % 2 == 0;
    if (str_starts_with(bytes, STR("\xFF\xFE")) || (even && bytes.ptr[0] && !bytes.ptr[1]))
        return decode_utf16(worker, source, ENCODING_UTF16LE);
    if (str_starts_with(bytes, STR("\xFE\xFF")) || (even && !bytes.ptr[0] && bytes.ptr[1]))
        return decode_utf16(worker, source, ENCODING_UTF16BE);
    return true;
}

/* Windows-1252 forms a UTF-8 sequence only by accident, as É does before a no-break space. */
static bool is_mostly_stray_bytes(Str text, size_t *first_valid) {
    size_t valid = 0, stray = 0;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        int32_t point = utf8_next(text, &at);
        stray += point < 0;
        bool accidental = point >= 0x180 && (point < 0x2000 || point > 0x20FF) && point != 0xFEFF;
        if (point >= 0x80 && !accidental) {
            *first_valid = start;
            return false;
        }
        if (point >= 0x80 && !valid++)
            *first_valid = start;
    }
    return stray > valid;
}

/* The first sign that 8-bit text is in some other code page, or its length: a byte that
   Windows-1252 lacks, a Mac or DOS é within a word, or a word of accented letters only. */
static size_t first_foreign_byte(Str text) {
    size_t accented = 0;
    for (size_t i = 0; i < text.len; i++) {
        int32_t point = windows_1252(text.ptr[i]);
        bool in_word = i && text.ptr[i - 1] >= 'a' && text.ptr[i - 1] <= 'z';
        bool is_rare = point == 0x17D || point == 0x201A || point == 0x192; /* Ž ‚ ƒ */
        accented = (point >= 0xC0 && point <= 0xFF) || is_rare ? accented + 1 : 0;
        if ((point >= 0x80 && point < 0xA0) || (is_rare && in_word) || accented == 5)
            return i;
    }
    return text.len;
}

/* utf8_valid_length, several times faster on text with padding. */
static size_t valid_length(Str text) {
    for (size_t at = 0;;) {
        size_t start = at = (size_t)(skip_usual(text.ptr + at, 0, 0) - text.ptr);
        if (at >= text.len || utf8_next(text, &at) < 0)
            return start;
    }
}

bool decode_any(Worker *worker, Source *source) {
    if (!decode_unicode(worker, source))
        return false;
    Str bytes = source->text;
    size_t stray = valid_length(bytes), valid = 0;
    if (stray == bytes.len)
        return true;
    if (!is_mostly_stray_bytes(bytes, &valid)) {
        const char *byte = format(&worker->arena, "0x%02X", (unsigned char)bytes.ptr[stray]);
        Finding *finding = report(worker, RULE_BAD_ENCODING,
                                  (Span){source->id, (uint32_t)stray, (uint32_t)stray + 1},
                                  SAY(mixed_encodings, byte));
        add_note(worker, finding, (Span){source->id, (uint32_t)valid, (uint32_t)valid},
                 SAY(this_is_utf8));
        finding->help = WORDS(retype_as_utf8);
        return false;
    }
    uint32_t foreign = (uint32_t)first_foreign_byte(bytes);
    if (foreign < bytes.len) {
        report(worker, RULE_BAD_ENCODING, (Span){source->id, foreign, foreign + 1},
               SAY(unknown_code_page))
            ->help = WORDS(save_as_utf8);
        return false;
    }
    Buf text = {0};
    for (size_t i = 0; i < bytes.len; i++)
        add_point(&text, windows_1252(bytes.ptr[i]));
    set_converted(worker, source, &text, ENCODING_WINDOWS_1252);
    return true;
}
