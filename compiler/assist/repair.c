#include "compiler/assist/repair.h"

#include <stdlib.h>

#include "validators/base/files.h"
#include "validators/base/input.h"
#include "validators/base/limits.h"
#include "validators/base/messages/assist.h"
#include "validators/base/os/process.h"
#include "validators/base/unicode.h"
#include "validators/read/encoding.h"

static void add_utf16_unit(Buf *out, int32_t unit, Encoding order) {
    char high = (char)(unit >> 8), low = (char)(unit & 0xFF);
    buf_add(out, (Str){order == ENCODING_UTF16LE ? (char[]){low, high} : (char[]){high, low}, 2});
}

static bool add_encoded_point(Buf *out, int32_t point, Encoding encoding) {
    if (encoding == ENCODING_WINDOWS_1252) {
        int32_t byte = point < 0x80 ? point : 0x80;
        while (byte <= 0xFF && windows_1252((char)byte) != point)
            byte++;
        buf_putc(out, (char)byte);
        return byte <= 0xFF;
    }
    if (point >= 0x10000) {
        add_utf16_unit(out, 0xD800 + ((point - 0x10000) >> 10), encoding);
        point = 0xDC00 + (point & 0x3FF);
    }
    add_utf16_unit(out, point, encoding);
    return true;
}

/* False when the encoding has no way to write the text. */
static bool add_encoded(Buf *out, Str text, Encoding encoding) {
    if (encoding == ENCODING_UTF8) {
        buf_add(out, text);
        return true;
    }
    for (size_t at = 0; at < text.len;) {
        int32_t point = utf8_next(text, &at);
        if (point < 0 || !add_encoded_point(out, point, encoding))
            return false;
    }
    return true;
}

static bool can_write(const Source *source, const Fix *fix) {
    Buf trial = {0};
    bool can = add_encoded(&trial, str_of(fix->text), source->encoding);
    buf_free(&trial);
    return can;
}

/* Only then is every byte outside the fixes sure to stay. A workbook never is. */
static bool text_is_the_file(const Source *source) {
    Buf again = {0};
    bool same = !source->sheet && add_encoded(&again, source->text, source->encoding) &&
                str_equal(buf_str(&again), source->saved);
    buf_free(&again);
    return same;
}

static int by_place(const void *left, const void *right) {
    const Fix *a = left, *b = right;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    if (a->span.end != b->span.end)
        return a->span.end < b->span.end ? -1 : 1;
    return strcmp(a->text, b->text);
}

static void drop_clashes(Repair *repair) {
    Fix *fixes = repair->fixes.items;
    size_t count = repair->fixes.count, kept = 0;
    if (count)
        qsort(fixes, count, sizeof *fixes, by_place);
    for (size_t first = 0, end = 0; first < count; first = end) {
        Fix fix = fixes[first];
        while (end < count && fixes[end].span.start == fix.span.start &&
               fixes[end].span.end == fix.span.end)
            end++;
        bool agreed = strcmp(fix.text, fixes[end - 1].text) == 0;
        if (agreed && (!kept || fixes[kept - 1].span.end <= fix.span.start))
            fixes[kept++] = fix;
    }
    repair->fixes.count = kept;
}

/* What is known of one path. */
typedef struct Known {
    Repair **repair; /* shared by every path to the file */
    const Source *judged;
    bool writable;
} Known;

static Known *known_of(Worker *worker, Repairs *repairs, const Source *source) {
    Arena *arena = &worker->arena;
    void **slot = map_slot(arena, &repairs->by_path, str_of(source->path));
    if (!*slot) {
        const char *real = input_real(worker, source->path);
        void **shared = map_slot(arena, &repairs->by_real_path, str_of(real ? real : source->path));
        *shared = *shared ? *shared : NEW(arena, Repair *);
        *slot = arena_copy(arena, &(Known){.repair = *shared}, sizeof(Known));
    }
    return *slot;
}

static Repair *repair_for(Worker *worker, Repairs *repairs, const Source *source) {
    Repair **repair = known_of(worker, repairs, source)->repair;
    if (!*repair) {
        *repair = arena_copy(&worker->arena, &(Repair){.source = source}, sizeof(Repair));
        PUSH(&worker->arena, repairs->files, *repair);
    }
    return *repair;
}

bool repairs_add(Worker *worker, Repairs *repairs, Fix fix) {
    const Source *source = sources_get(&worker->run->sources, fix.span.source);
    if (!source || !can_write(source, &fix))
        return false;
    Known *known = known_of(worker, repairs, source);
    if (known->judged != source) {
        known->judged = source;
        known->writable =
            text_is_the_file(source) &&
            (!*known->repair || str_equal((*known->repair)->source->text, source->text));
    }
    if (known->writable) {
        Repair *repair = repair_for(worker, repairs, source);
        PUSH(&worker->arena, repair->fixes, fix);
    }
    return known->writable;
}

void repairs_move(Worker *worker, Repairs *repairs, const Source *source, const char *to) {
    repair_for(worker, repairs, source)->moved_to = to;
}

void repairs_settle(Repairs *repairs) {
    size_t kept = 0;
    EACH (repair, repairs->files) {
        drop_clashes(*repair);
        if ((*repair)->fixes.count || (*repair)->moved_to)
            repairs->files.items[kept++] = *repair;
    }
    repairs->files.count = kept;
}

const Repair *repairs_of(Worker *worker, Repairs *repairs, const Source *source) {
    return *known_of(worker, repairs, source)->repair;
}

size_t repairs_count(const Repairs *repairs) {
    size_t count = 0;
    EACH (repair, repairs->files)
        count += (*repair)->fixes.count;
    return count;
}

void buf_add_fixed(Buf *out, Str text, size_t from, size_t to, const Fix *fixes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buf_add(out, str_slice(text, from, fixes[i].span.start));
        buf_puts(out, fixes[i].text);
        from = fixes[i].span.end;
    }
    buf_add(out, str_slice(text, from, to));
}

Str repair_bytes(Arena *arena, const Repair *repair) {
    const Source *source = repair->source;
    if (!repair->fixes.count)
        return source->saved;
    Buf text = {0}, bytes = {0};
    buf_add_fixed(&text, source->text, 0, source->text.len, repair->fixes.items,
                  repair->fixes.count);
    add_encoded(&bytes, buf_str(&text), source->encoding);
    buf_free(&text);
    return buf_finish(&bytes, arena);
}

/* Each of these three returns NULL, or why it failed. */
static const Message *check_unchanged(Worker *worker, const Source *source) {
    Arena arena = {0};
    Str now;
    int error = file_load(&arena, source->path, LIMIT_FILE_BYTES, &now);
    bool changed = error == OS_TOO_LARGE || (!error && !str_equal(now, source->saved));
    arena_free(&arena);
    return changed ? WORDS(repair_file_changed) : error ? error_words(&worker->arena, error) : NULL;
}

static const Message *prepare(Worker *worker, const Repair *repair, FileDraft *draft) {
    Arena *arena = &worker->arena;
    if (!repair->fixes.count)
        return NULL;
    const Message *failure = check_unchanged(worker, repair->source);
    int error =
        failure ? 0 : draft_write(arena, repair->source->path, repair_bytes(arena, repair), draft);
    return error ? error_words(arena, error) : failure;
}

static const Message *commit(Worker *worker, const Repair *repair, FileDraft *draft) {
    Arena *arena = &worker->arena;
    const char *path = repair->source->path;
    int error = repair->fixes.count ? draft_commit(draft) : 0;
    if (error || !repair->moved_to)
        return error ? error_words(arena, error) : NULL;
    error = folder_make(str_copy(arena, path_folder(str_of(repair->moved_to))));
    error = error ? error : file_move(path, repair->moved_to);
    if (error && repair->fixes.count)
        file_save(path, repair->source->saved);
    return error ? KEEP(arena, repair_cannot_move, repair->moved_to, error_words(arena, error))
                 : NULL;
}

static void undo(const Repair *repair) {
    if (repair->moved_to)
        file_move(repair->moved_to, repair->source->path);
    if (repair->fixes.count)
        file_save(repair->source->path, repair->source->saved);
}

bool repairs_save(Worker *worker, const Repairs *repairs) {
    Repair *const *files = repairs->files.items;
    size_t count = repairs->files.count, prepared = 0, done = 0;
    FileDraft *drafts = NEW_ARRAY(&worker->arena, FileDraft, count);
    const Message *failure = NULL;
    os_hold_interrupts();
    while (prepared < count && !(failure = prepare(worker, files[prepared], &drafts[prepared])))
        prepared++;
    while (!failure && done < count && !(failure = commit(worker, files[done], &drafts[done])))
        done++;
    for (size_t i = 0; failure && i < prepared; i++) {
        if (i < done)
            undo(files[i]);
        else if (files[i]->fixes.count)
            draft_discard(&drafts[i]);
    }
    os_release_interrupts();
    if (failure)
        report_trouble(
            worker,
            SAY(cannot_repair, files[prepared < count ? prepared : done]->source->path, failure));
    return !failure;
}
