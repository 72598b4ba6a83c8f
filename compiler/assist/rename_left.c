/* Where the old name still stands after a renaming, for its author to judge. */
#include "compiler/assist/rename.h"

#include "validators/base/unicode.h"

static bool is_whole_word(Str text, size_t start, size_t end) {
    bool follows_escape = start >= 2 && text.ptr[start - 2] == '\\';
    return (!start || follows_escape || !is_word_character(utf8_before(text, start))) &&
           (end == text.len || !is_word_character(utf8_next(text, &end)));
}

static void keep_use(const Use *use, void *context) {
    Renamer *self = context;
    Str text = span_text(&self->session->run.sources, use->span);
    if (str_find(text, self->old) >= 0)
        PUSH(&self->worker->arena, self->others, *use);
}

static bool is_within_a_use(const Renamer *self, const Uses *uses, Span span) {
    size_t after = uses_from(self->session, uses, (Span){span.source, span.start + 1, span.end});
    if (!after)
        return false;
    Span use = uses->items[after - 1].span;
    return use.end >= span.end &&
           !compare_places(self->session, use, (Span){span.source, use.start, use.end});
}

static void search(Renamer *self, const Source *source) {
    Str text = source->text;
    ptrdiff_t skipped;
    for (size_t at = 0; (skipped = str_find(str_slice(text, at, text.len), self->old)) >= 0;
         at += self->old.len) {
        at += (size_t)skipped;
        Span span = {source->id, (uint32_t)at, (uint32_t)(at + self->old.len)};
        if (is_whole_word(text, span.start, span.end) &&
            !is_within_a_use(self, &self->uses, span) &&
            !is_within_a_use(self, &self->others, span))
            PUSH(&self->worker->arena, self->result->unproved, span);
    }
}

void rename_find_unproved(Renamer *self) {
    Arena *arena = &self->worker->arena;
    /* A number stands everywhere, for every reason. */
    if (!self->old.len || key_type(self->symbol.row.table->key->type)->kind == TYPE_NUMBER)
        return;
    symbols_visit(&(UseQuery){self->session, NULL, NULL, keep_use, self});
    uses_settle(self->session, &self->others);
    Map searched = {0};
    EACH (source, self->session->run.sources.all) {
        void **seen = map_slot(arena, &searched,
                               place_key(arena, self->session, (Span){(*source)->id, 0, 0}));
        if (!*seen)
            search(self, *source);
        *seen = *source;
    }
}

void rename_follow(Worker *worker, Repairs *repairs, Span *places, size_t count) {
    Sources *sources = &worker->run->sources;
    const Repair *last = NULL;
    uint32_t edited = 0;
    for (size_t i = 0; i < count; i++) {
        Span *place = &places[i];
        const Repair *repair = repairs_of(worker, repairs, sources_get(sources, place->source));
        if (!repair)
            continue;
        if (repair != last) {
            Buf text = {0};
            const Source *old = repair->source;
            buf_add_fixed(&text, old->text, 0, old->text.len, repair->fixes.items,
                          repair->fixes.count);
            edited = sources_add_text(sources, repair->moved_to ? repair->moved_to : old->path,
                                      buf_str(&text))
                         ->id;
            buf_free(&text);
            last = repair;
        }
        Span moved = {edited, place->start, place->end};
        EACH (fix, repair->fixes) {
            uint32_t growth = (uint32_t)strlen(fix->text) - (fix->span.end - fix->span.start);
            if (fix->span.end <= place->start)
                moved = (Span){edited, moved.start + growth, moved.end + growth};
        }
        *place = moved;
    }
}
