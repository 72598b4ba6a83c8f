/* The shapes of numbers and of text. */
#include "compiler/infer/guesser.h"
#include "validators/base/limits.h"
#include "validators/base/messages/infer.h"
#include "validators/base/number.h"
#include "validators/base/rewrite.h"
#include "validators/read/cell.h"

Shape *new_shape(Guesser guesser, ShapeKind kind, const Message *remark) {
    return arena_copy(guesser.arena, &(Shape){.kind = kind, .remark = remark}, sizeof(Shape));
}

Str composed_text(Arena *arena, const Value *text) {
    Value value = text->flags & VALUE_UNUSUAL ? text_nfc(arena, text) : *text;
    return value_text(&value);
}

/* A cell is read as the field checks will read it; what they would report does not fit. */
static NumberStatus read_number(Worker *worker, Value value, NumberWanted wanted, int64_t *scaled) {
    Str text = value_text(&value);
    if (value.kind == VALUE_TEXT && text.len > 1 && text.ptr[0] == '0' && text.ptr[1] >= '0' &&
        text.ptr[1] <= '9')
        return NUMBER_MALFORMED; /* a code, such as 007 */
    if (!wanted.scale && (*scaled = small_number(text)) >= 0)
        return NUMBER_OK;
    if (value.kind == VALUE_TEXT) {
        size_t before = worker->findings.count;
        cell_as_number(worker, &value, wanted);
        worker->findings.count = before;
    }
    return value.kind == VALUE_NUMERAL ? number_parse(value_text(&value), wanted.scale, scaled)
           : value.kind == VALUE_TEXT  ? NUMBER_MALFORMED
                                       : NUMBER_TOO_PRECISE;
}

static NumberStatus fit_scale(Guesser guesser, Values values, Shape *shape) {
    NumberWanted wanted = {shape->scale, INT64_MIN, INT64_MAX};
    if (shape->is_percentage && shape->scale)
        wanted.high = shape->scale <= 16 ? 100 * power_of_ten(shape->scale) : 0;
    shape->low = INT64_MAX;
    shape->high = INT64_MIN;
    shape->words = (Words){.are_numbers = true};
    for (size_t i = 0; i < values.count; i++) {
        Word word = {.first = value_span(&values.items[i])};
        NumberStatus status = read_number(guesser.worker, values.items[i], wanted, &word.number);
        if (status != NUMBER_OK || word.number > wanted.high)
            return status == NUMBER_OK ? NUMBER_TOO_LARGE : status;
        shape->low = MIN(shape->low, word.number);
        shape->high = MAX(shape->high, word.number);
        uint32_t code = shape->scale ? 0 : words_add(guesser.scratch, &shape->words, word);
        if (shape->codes)
            shape->codes[i] = code;
    }
    shape->words = words_keep(guesser.arena, &shape->words);
    return NUMBER_OK;
}

static uint32_t *new_codes(Guesser guesser, size_t count) {
    return guesser.wants_codes ? arena_alloc(&guesser.worker->arena, count * sizeof(uint32_t))
                               : NULL;
}

Shape *number_shape(Guesser guesser, Values values) {
    Shape shape = {.kind = SHAPE_NUMBER, .codes = new_codes(guesser, values.count)};
    EACH (value, values)
        shape.is_percentage |= value->len && value_text(value).ptr[value->len - 1] == '%';
    NumberStatus status = NUMBER_TOO_PRECISE;
    for (; status == NUMBER_TOO_PRECISE && shape.scale <= LIMIT_DECIMAL_DIGITS; shape.scale++)
        if ((status = fit_scale(guesser, values, &shape)) == NUMBER_OK)
            return arena_copy(guesser.arena, &shape, sizeof shape);
    return new_shape(guesser, SHAPE_UNTYPED, WORDS(draft_too_many_digits));
}

/* A column of just "N" or "O" is more likely a direction or a letter. */
static bool are_truths(Worker *worker, Values cells) {
    bool seen[2] = {false}, has_word = false;
    EACH (cell, cells) {
        Value truth = *cell;
        cell_as_bool(worker, &truth);
        if (truth.kind != VALUE_BOOL)
            return false;
        seen[truth.as.integer] = true;
        has_word |= cell->len > 1;
    }
    return has_word || (seen[0] && seen[1]);
}

/* Returns false for text that is prose rather than items. */
static bool cut(Guesser guesser, const Value *text, Shape *list, Values *items) {
    enum { LONGEST_ITEM = 40, MOST_COMPARED = 64 };
    Str whole = value_text(text);
    size_t first = items->count;
    for (size_t start = 0, end = 0; start < whole.len; start = ++end) {
        size_t spaces = 0;
        for (; end < whole.len && whole.ptr[end] != list->separator; end++) {
            spaces += whole.ptr[end] == ' ';
            if (strchr("()[]{}<>!?\n#/", whole.ptr[end]) || end - start > LONGEST_ITEM ||
                spaces > 3)
                return false;
        }
        Str piece = str_trim(str_slice(whole, start, end));
        if (!piece.len || str_ends_with(piece, STR(".")))
            return false;
        Value item = value_of_text(piece, value_span(text));
        item.flags =
            (VALUE_CELL | (text->flags & (VALUE_UNUSUAL | VALUE_HINT | VALUE_HINT_2))) & 0x7F;
        for (size_t i = first; i < MIN(items->count, first + MOST_COMPARED); i++)
            list->has_repeats |= value_equal(&items->items[i], &item);
        PUSH(guesser.scratch, *items, item);
    }
    return true;
}

/* "Fire,Targeted" is a list. With a space after the comma, the items must recur to show it. */
static Shape *split_shape(Guesser guesser, Values values, const Words *words, char separator) {
    size_t cut_count = 0;
    bool is_spaced = false;
    EACH (word, words->all) {
        const char *at = memchr(word->text.ptr, separator, word->text.len);
        cut_count += at ? word->count : 0;
        is_spaced |= memchr(word->text.ptr, ' ', word->text.len) != NULL;
    }
    if (!cut_count || (is_spaced && 10 * cut_count < values.count))
        return NULL;
    Shape list = {.kind = SHAPE_LIST, .separator = separator};
    Values items = {0};
    EACH (value, values)
        if (!cut(guesser, value, &list, &items))
            return NULL;
    guesser.wants_codes = false;
    Shape *item = text_shape(guesser, items, false);
    if (is_spaced && item->kind == SHAPE_TEXT && item->words.all.count > words->all.count)
        return NULL;
    PUSH(guesser.arena, list.parts, item);
    return arena_copy(guesser.arena, &list, sizeof list);
}

Shape *text_shape(Guesser guesser, Values values, bool is_field) {
    bool from_cells = values.count && values.items->flags & VALUE_CELL;
    if (from_cells) {
        Shape *number = number_shape(guesser, values);
        if (number->kind == SHAPE_NUMBER)
            return number;
        if (are_truths(guesser.worker, values))
            return new_shape(guesser, SHAPE_BOOL, NULL);
    }
    Words words = {0};
    uint32_t *codes = new_codes(guesser, values.count);
    for (size_t i = 0; i < values.count; i++) {
        Word word = {.text = composed_text(guesser.scratch, &values.items[i]),
                     .first = value_span(&values.items[i])};
        uint32_t code = words_add(guesser.scratch, &words, word);
        if (codes)
            codes[i] = code;
    }
    for (const char *separator = ",|;"; is_field && *separator; separator++) {
        Shape *list = split_shape(guesser, values, &words, *separator);
        if (list)
            return list;
    }
    Shape *shape = new_shape(guesser, SHAPE_TEXT, NULL);
    shape->from_cells = from_cells;
    shape->words = words_keep(guesser.arena, &words);
    shape->codes = codes;
    return shape;
}
