#include "validators/read/number_style.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MINUTE = 60, HOUR = 3600, DAY = 86400 };

static void add_unit(NumberStyle *style, char letter, size_t width) {
    style->smallest = letter == 'h' ? HOUR : letter == 'm' ? MINUTE : 1;
    if (!style->largest) {
        style->largest = style->smallest;
        style->width = width > 1 ? 2 : 1;
    }
}

/* What stands in quotes or brackets, or after \ _ or *, is not part of the number; but [h], [m] and
   [s] are units that do not wrap around. */
NumberStyle style_of_code(Str code) {
    NumberStyle style = {.kind = STYLE_PLAIN};
    bool is_elapsed = false;
    for (size_t i = 0; i < code.len && code.ptr[i] != ';'; i++) {
        char c = code.ptr[i], letter = (char)(c | ' ');
        size_t run = 1;
        while (i + run < code.len && code.ptr[i + run] == (c == '['   ? code.ptr[i + 1]
                                                           : c == '.' ? '0'
                                                                      : c))
            run++;
        if (c == '[' && run > 1 && i + run < code.len && code.ptr[i + run] == ']' &&
            strchr("hmsHMS", code.ptr[i + 1])) {
            is_elapsed = true;
        } else if (c == '"' || c == '[') {
            while (++i < code.len && code.ptr[i] != (c == '[' ? ']' : '"'))
                continue;
        } else if (c == '\\' || c == '_' || c == '*') {
            i++;
        } else if (c == '%' || letter == 'd' || letter == 'y') {
            return (NumberStyle){.kind = c == '%' ? STYLE_PERCENT : STYLE_DATE};
        } else if (c == '.' && style.smallest == 1) {
            style.decimals = (int)MIN(run - 1, 3U);
        } else if ((letter == 'a' || letter == 'p') && style.largest) {
            break; /* AM/PM */
        } else if (letter == 'h' || letter == 'm' || letter == 's') {
            add_unit(&style, letter, run);
            i += run - 1;
        }
    }
    if (style.largest)
        style.kind = is_elapsed || (style.largest < HOUR && style.smallest == 1) ? STYLE_DURATION
                     : style.largest == HOUR                                     ? STYLE_TIME
                                                                                 : STYLE_DATE;
    return style;
}

NumberStyle built_in_style(long id) {
    static const char *const durations[] = {"mm:ss", "[h]:mm:ss", "mm:ss.0"};
    if (id >= 45 && id <= 47)
        return style_of_code(str_of(durations[id - 45]));
    if (id >= 18 && id <= 21)
        return style_of_code(STR("h:mm:ss"));
    bool is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return (NumberStyle){.kind = is_date               ? STYLE_DATE
                                 : id == 9 || id == 10 ? STYLE_PERCENT
                                                       : STYLE_PLAIN};
}

static Str duration_text(Arena *arena, double days, NumberStyle style) {
    int64_t left = llround(fabs(days) * DAY * 1000);
    if (style.largest == style.smallest && !style.decimals)
        return str_of(format(arena, "%.15g", copysign((double)left, days) / 1000 / style.largest));
    Buf text = {0};
    buf_puts(&text, days < 0 ? "-" : "");
    for (int64_t unit = style.largest; unit && (unit >= style.smallest || left); unit /= 60) {
        bool is_first = unit == style.largest;
        buf_printf(&text, "%s%0*" PRId64, is_first ? "" : ":", is_first ? style.width : 2,
                   left / (unit * 1000));
        left %= unit * 1000;
    }
    int decimals = 3;
    for (; decimals > style.decimals && left % 10 == 0; decimals--)
        left /= 10;
    if (decimals)
        buf_printf(&text, ".%0*" PRId64, decimals, left);
    return buf_finish(&text, arena);
}

static int days_in(int year, int month) {
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 ? 28 + is_leap : 30 + (month + month / 8) % 2;
}

static Str date_text(Arena *arena, double days, bool from_1904) {
    enum { DAYS_IN_400_YEARS = 146097 };
    int64_t seconds = llround(days * DAY);
    const char *time = format(arena, "%02d:%02d:%02d", (int)(seconds % DAY / HOUR),
                              (int)(seconds % HOUR / MINUTE), (int)(seconds % MINUTE));
    if (days < 1)
        return str_of(time);
    /* From March 1900 a serial number counts a 29 February that never was. */
    int day = (int)(seconds / DAY) - (from_1904 ? 0 : days < 60 ? 1 : 2), month = 1;
    int year = (from_1904 ? 1904 : 1900) + 400 * (day / DAYS_IN_400_YEARS);
    for (day %= DAYS_IN_400_YEARS; day >= 337 + days_in(year, 2); year++)
        day -= 337 + days_in(year, 2);
    for (; day >= days_in(year, month); month++)
        day -= days_in(year, month);
    return str_of(format(arena, "%04d-%02d-%02d%s%s", year, month, day + 1,
                         seconds % DAY ? " " : "", seconds % DAY ? time : ""));
}

/* A spreadsheet stores 17 digits and shows 15: what was typed as 60.565 is 60.564999999999998. */
Str number_as_shown(Arena *arena, Str stored, NumberStyle style, bool dates_from_1904) {
    enum { LAST_DAY = 2958465 };
    size_t whole = 0;
    while (stored.ptr[whole] == '-' || (stored.ptr[whole] >= '0' && stored.ptr[whole] <= '9'))
        whole++;
    bool is_short = stored.len <= 15 && stored.ptr[whole] == '.' &&
                    stored.ptr[stored.len - 1] > '0' &&
                    whole + 1 + strspn(stored.ptr + whole + 1, "0123456789") == stored.len;
    if (style.kind == STYLE_PLAIN && (whole == stored.len || is_short))
        return stored;
    char *end = NULL;
    double number = strtod(stored.ptr, &end);
    if (end != stored.ptr + stored.len || !isfinite(number))
        return stored;
    bool is_date =
        style.kind == STYLE_DATE || (style.kind == STYLE_TIME && number < 1 && !style.decimals);
    if (is_date && number >= 0 && number <= LAST_DAY)
        return date_text(arena, number, dates_from_1904);
    if ((style.kind == STYLE_TIME || style.kind == STYLE_DURATION) && fabs(number) <= LAST_DAY)
        return duration_text(arena, number, style);
    bool percent = style.kind == STYLE_PERCENT;
    return str_of(format(arena, "%.15g%s", percent ? number * 100 : number, percent ? "%" : ""));
}
