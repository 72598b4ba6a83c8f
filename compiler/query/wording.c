#include "compiler/query/wording.h"

#include "validators/base/messages/report.h"
#include "validators/base/unicode.h"

Wording wording_for(const Query *query, bool for_page) {
    return (Wording){&query->worker->arena, query->worker->run->language, for_page};
}

const char *worded(Wording wording, Message message) {
    return message_words(wording.arena, wording.language, &message);
}

const char *figure_text(Wording wording, const char *number) {
    Buf text = {0};
    const char *digits = number + (*number == '-'), *end = digits + strspn(digits, "0123456789");
    for (const char *at = number; *at; at++) {
        if (wording.for_page && end - digits > 4 && at > digits && at < end && (end - at) % 3 == 0)
            buf_add_message(&text, wording.language, WORDS(thousands_separator));
        if (*at == '.')
            buf_add_message(&text, wording.language, WORDS(decimal_mark));
        else
            buf_putc(&text, *at);
    }
    return buf_finish(&text, wording.arena).ptr;
}

const char *percent_text(Wording wording, mpz_srcptr weight, mpz_srcptr total) {
    if (mpz_sgn(weight) == 0 || mpz_cmp(weight, total) == 0)
        return worded(wording, SAY(figure_percent, mpz_sgn(weight) ? "100" : "0"));
    mpq_t percent;
    mpq_init(percent);
    mpz_mul_ui(mpq_numref(percent), weight, 100);
    mpz_set(mpq_denref(percent), total);
    const char *text = fraction_fixed(wording.arena, percent, 2);
    mpq_clear(percent);
    if (strcmp(text, "0.00") == 0 || strcmp(text, "100.00") == 0)
        text = *text == '0' ? "<0.01" : ">99.99";
    return worded(wording, SAY(figure_percent, figure_text(wording, text)));
}

static const char *fraction_in_words(Wording wording, mpq_srcptr fraction) {
    enum { DIGITS = 6 };
    if (mpz_cmp_ui(mpq_denref(fraction), 1) == 0)
        return figure_text(wording, fraction_text(wording.arena, fraction));
    const char *decimal = figure_text(wording, fraction_decimal(wording.arena, fraction, DIGITS));
    if (!fraction_is_readable(fraction))
        return worded(wording, SAY(figure_about, decimal));
    return format(wording.arena, "%s (%s)", fraction_text(wording.arena, fraction), decimal);
}

static const char *record_text(Wording wording, const Record *record, const Value *value) {
    Buf text = {0};
    EACH (field, record->fields)
        buf_printf(&text, "%s%.*s: %s", text.len ? worded(wording, SAY(field_separator)) : "{ ",
                   STR_ARG((*field)->name),
                   outcome_text(wording, (*field)->type, &value->as.items[(*field)->slot]));
    buf_puts(&text, " }");
    return buf_finish(&text, wording.arena).ptr;
}

const char *outcome_text(Wording wording, const Type *type, const Value *value) {
    if (value->kind == VALUE_ABSENT)
        return worded(wording, SAY(outcome_absent));
    if (value->kind == VALUE_BOOL)
        return worded(wording, value->as.integer ? SAY(outcome_true) : SAY(outcome_false));
    if (value->kind == VALUE_EXACT)
        return fraction_in_words(wording, value->as.exact->fraction);
    if (value->kind == VALUE_ROW && !table_key_fields(value->as.table).count)
        return worded(wording, SAY(outcome_row, value->len));
    if (shows_fields(type, value))
        return record_text(wording, type->record, value);
    Buf text = {0};
    buf_add_valid(&text, value_show(wording.arena, value));
    const char *shown = buf_finish(&text, wording.arena).ptr;
    return value->kind == VALUE_NUMBER ? figure_text(wording, shown) : shown;
}

const char *series_name(Wording wording, const Query *query, size_t expression) {
    char letter = (char)('A' + expression % 26);
    if (wording.for_page)
        return str_copy(wording.arena, query->texts.items[expression]);
    return expression < 26 ? format(wording.arena, "%c", letter)
                           : format(wording.arena, "%c%zu", letter, expression / 26 + 1);
}
