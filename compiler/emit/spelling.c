#include "compiler/emit/spelling.h"

#include "validators/base/messages/emit.h"
#include <stdio.h>
#include <utf8proc.h>

#include "validators/base/unicode.h"

enum { MOST_PER_BYTE = 8, MOST_PARTS = 8 };

typedef struct Pen {
    char *start, *next;
    bool capitals;
    bool gap; /* a word has ended */
} Pen;

static bool is_digit(int32_t c) {
    return c >= '0' && c <= '9';
}

static bool is_alphanumeric(int32_t c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline void put(Pen *pen, int32_t c) {
    if (pen->gap && pen->next != pen->start)
        *pen->next++ = '_';
    pen->gap = false;
    *pen->next++ = (char)(pen->capitals && c >= 'a' ? c - ('a' - 'A') : c);
}

static void put_word(Pen *pen, const char *word) {
    pen->gap = true;
    while (*word)
        put(pen, *word++);
    pen->gap = true;
}

static void put_code_point(Pen *pen, int32_t point) {
    char word[16];
    snprintf(word, sizeof word, "U%04X", (unsigned)(point < 0 ? REPLACEMENT_CHARACTER : point));
    put_word(pen, word);
}

/* Latin letters that Unicode does not take apart. */
static const char *latin_letters(int32_t point) {
    static const struct {
        int32_t point;
        const char *letters;
    } known[] = {{0xC6, "AE"}, {0xD0, "D"},   {0xD8, "O"},  {0xDE, "TH"}, {0xDF, "ss"},
                 {0xE6, "ae"}, {0xF0, "d"},   {0xF8, "o"},  {0xFE, "th"}, {0x110, "D"},
                 {0x111, "d"}, {0x126, "H"},  {0x127, "h"}, {0x131, "i"}, {0x141, "L"},
                 {0x142, "l"}, {0x152, "OE"}, {0x153, "oe"}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].point == point)
            return known[i].letters;
    return NULL;
}

/* Only what folds to ASCII loses its marks: in other scripts they tell words apart. */
static bool put_folded(Pen *pen, int32_t point) {
    int32_t parts[MOST_PARTS];
    int boundary = 0;
    utf8proc_ssize_t count = utf8proc_decompose_char(
        point, parts, MOST_PARTS, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK,
        &boundary);
    if (count < 1 || count > MOST_PARTS)
        return false;
    for (utf8proc_ssize_t i = 0; i < count; i++)
        if (!is_alphanumeric(parts[i]))
            return false;
    for (utf8proc_ssize_t i = 0; i < count; i++)
        put(pen, parts[i]);
    return true;
}

static void put_beyond_ascii(Pen *pen, int32_t point) {
    bool is_accent = point >= 0x300 && point <= 0x36F;
    if (is_accent || put_folded(pen, point))
        return;
    const char *letters = latin_letters(point);
    utf8proc_category_t category = utf8proc_category(point);
    if (letters)
        while (*letters)
            put(pen, *letters++);
    else if ((category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO) ||
             (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CF))
        pen->gap = true;
    else
        put_code_point(pen, point);
}

size_t spelling_limit(size_t len) {
    return (len + 1) * MOST_PER_BYTE;
}

size_t spell(char *out, Str text, bool capitals) {
    Pen pen = {.capitals = capitals};
    pen.start = pen.next = out;
    for (size_t at = 0; at < text.len;) {
        int32_t c = (unsigned char)text.ptr[at];
        if (c >= 0x80) {
            c = utf8_next(text, &at);
            put_beyond_ascii(&pen, c < 0 ? REPLACEMENT_CHARACTER : c);
            continue;
        }
        bool opens_word = at == 0 || text.ptr[at - 1] == ' ' || text.ptr[at - 1] == '(';
        at++;
        if (is_alphanumeric(c))
            put(&pen, c);
        else if (c == '+')
            put_word(&pen, "PLUS");
        else if (c == '-' && opens_word && at < text.len && is_digit(text.ptr[at]))
            put_word(&pen, "MINUS");
        else
            pen.gap = true;
    }
    if (!text.len)
        put_word(&pen, "EMPTY");
    else if (pen.next == out)
        for (size_t at = 0; at < text.len;)
            put_code_point(&pen, utf8_next(text, &at));
    return (size_t)(pen.next - out);
}

const char *spelling(Arena *arena, Str text, bool capitals) {
    char *out = arena_alloc(arena, spelling_limit(text.len) + 1);
    out[spell(out, text, capitals)] = '\0';
    return out;
}

/* `words` has a space before and after each. */
static bool is_among(Str word, const char *words) {
    for (Str rest = str_of(words); word.len;) {
        ptrdiff_t at = str_find(rest, word);
        if (at < 0)
            break;
        const char *found = rest.ptr + at;
        if (found > words && found[-1] == ' ' && found[word.len] == ' ')
            return true;
        rest = str_slice(rest, (size_t)at + 1, rest.len);
    }
    return false;
}

static const char keywords[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval"
    " constexpr constinit continue decltype default delete do double dynamic_cast else enum"
    " explicit export extern false float for friend goto if inline int long mutable namespace new"
    " noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires restrict return short signed sizeof static static_assert"
    " static_cast struct switch template this thread_local throw true try typedef typeid typename"
    " typeof typeof_unqual union unsigned using virtual void volatile wchar_t while xor xor_eq ";

/* Those of the headers that we include, and macros that programs commonly have. */
static const char library_names[] =
    " EOF I NULL PTRDIFF_MAX PTRDIFF_MIN PTRDIFF_WIDTH SIG_ATOMIC_MAX SIG_ATOMIC_MIN"
    " SIG_ATOMIC_WIDTH SIZE_MAX SIZE_WIDTH WCHAR_MAX WCHAR_MIN WCHAR_WIDTH WINT_MAX WINT_MIN"
    " WINT_WIDTH CHAR_BIT CHAR_MAX CHAR_MIN LONG_MAX LONG_MIN RAND_MAX EXIT_FAILURE EXIT_SUCCESS"
    " complex errno far i386 imaginary linux max_align_t near noreturn nullptr_t offsetof"
    " ptrdiff_t size_t stderr stdin stdout unix ";

static bool skip(Str *name, const char *lower, const char *upper) {
    bool found = str_starts_with(*name, str_of(lower)) || str_starts_with(*name, str_of(upper));
    if (found)
        *name = str_slice(*name, strlen(lower), name->len);
    return found;
}

/* uint8_t, INT_LEAST16_MAX, UINTMAX_C and their kin. */
static bool is_stdint_name(Str name) {
    if (!skip(&name, "int", "INT") && !skip(&name, "uint", "UINT"))
        return false;
    if (!skip(&name, "_least", "_LEAST") && !skip(&name, "_fast", "_FAST") &&
        !skip(&name, "max", "MAX"))
        skip(&name, "ptr", "PTR");
    while (name.len && is_digit(*name.ptr))
        name = str_slice(name, 1, name.len);
    return is_among(name, " _t _C _MAX _MIN _WIDTH ");
}

const Message *name_reserver(const char *name) {
    Str text = str_of(name);
    if (is_among(text, keywords))
        return WORDS(c_reserver_language);
    if (is_stdint_name(text) || is_among(text, library_names))
        return WORDS(c_reserver_library);
    return skip(&text, "rulec_", "RULEC_") ? WORDS(c_reserver_runtime) : NULL;
}

bool hides_system_header(Str name) {
    return is_among(name, " alloca assert complex ctype endian errno features fenv float inttypes"
                          " iso646 limits locale math setjmp signal stdalign stdarg stdatomic"
                          " stdbool stdc-predef stddef stdint stdio stdlib stdnoreturn string"
                          " strings tgmath threads time uchar unistd wchar wctype ");
}
