/* Making C names, and seeing that no two things get the same one. */

#include "compiler/emit/parts.h"
#include "compiler/emit/spelling.h"
#include "validators/base/unicode.h"

/* What #include "NAME.h" cannot hold on every compiler. */
static bool fits_include(Str name) {
    for (size_t at = 0; at < name.len;) {
        int32_t point = utf8_next(name, &at);
        if (point < 0 || is_control(point) || point == '"' || point == '\\' || point == '?')
            return false;
    }
    return name.len && *name.ptr != '.';
}

static bool starts_like(const char *name, const char *start) {
    size_t len = strlen(start);
    return strlen(name) >= len && str_equal_caseless((Str){name, len}, (Str){start, len});
}

const char *game_prefix(Arena *arena, Str name) {
    const char *prefix = spelling(arena, name, false);
    return *prefix <= '9' ? format(arena, "rules_%s", prefix) : prefix;
}

bool name_game(Emitter *emitter) {
    Worker *worker = emitter->worker;
    Str name = emitter->program->name;
    const char *prefix = emitter->prefix = game_prefix(emitter->arena, name);

    const Message *fault = NULL;
    if (!fits_include(name))
        fault = KEEP(emitter->arena, c_file_not_includable, name);
    else if (hides_system_header(name))
        fault = KEEP(emitter->arena, c_file_hides_header, name);
    else if (starts_like(prefix, "rulec") && (!prefix[5] || prefix[5] == '_'))
        fault = KEEP(emitter->arena, c_file_like_runtime, name);
    if (!fault)
        return true;
    Span start = {emitter->program->files.items[0]->source->id, 0, 0};
    Finding *finding = report(worker, RULE_NAME_COLLISION, start, *fault);
    add_help(worker, finding, SAY(c_rename_file, name));
    return false;
}

static const char *join(Emitter *emitter, Str first, Str second, bool capitals) {
    Str words[] = {str_of(emitter->prefix), first, second};
    Arena *scratch = &emitter->worker->scratch;
    ArenaMark mark = arena_mark(scratch);
    Buf name = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!words[i].len)
            continue;
        buf_puts(&name, i ? "_" : "");
        buf_puts(&name, spelling(scratch, words[i], capitals));
    }
    arena_rewind(scratch, mark);
    return buf_finish(&name, emitter->arena).ptr;
}

const char *c_name(Emitter *emitter, Str first, Str second) {
    return join(emitter, first, second, false);
}

const char *c_constant(Emitter *emitter, Str first, Str second) {
    return join(emitter, first, second, true);
}

const char *c_private(Emitter *emitter, Str first, Str second) {
    const char *stem = c_name(emitter, first, second);
    const char *name = format(emitter->arena, "%s_", stem);
    size_t *uses = map_get(&emitter->privates, str_of(name));
    while (map_get(&emitter->privates, str_of(name)))
        name = format(emitter->arena, "%s_%zu_", stem, ++*uses + 1);
    *map_slot(emitter->arena, &emitter->privates, str_of(name)) = NEW(emitter->arena, size_t);
    return name;
}

const char *c_local(Emitter *emitter, Str name) {
    const char *local = spelling(emitter->arena, name, false);
    size_t len = strlen(emitter->prefix);
    bool like_ours = starts_like(local, emitter->prefix) && local[len] == '_';
    if (!like_ours && *local > '9' && !name_reserver(local))
        return local;
    bool the_is_ours = starts_like(emitter->prefix, "the");
    return format(emitter->arena, "%s_%s", the_is_ours ? "my" : "the", local);
}

Finding *report_collision(Worker *worker, const Claim *claim, const Claim *first) {
    const char *name = text_brief(&worker->arena, str_of(claim->name));
    Finding *finding = report(worker, RULE_NAME_COLLISION, claim->span,
                              SAY(c_same_name, first->what, claim->what, name));
    add_note(worker, finding, first->span, SAY(c_other_is_here, first->what));
    add_help(worker, finding, SAY(c_rename_one));
    return finding;
}

static bool same_place(Span a, Span b) {
    return a.source == b.source && a.start == b.start;
}

/* Two fields that meet do so in each of their accessors, which is one fault. */
static bool was_just_reported(const Worker *worker, Span span) {
    const Finding *last =
        worker->findings.count ? worker->findings.items[worker->findings.count - 1] : NULL;
    return last && same_place(last->span, span) &&
           strcmp(last->rule, rule_name(RULE_NAME_COLLISION)) == 0;
}

void claim_c_name(Emitter *emitter, const char *name, Span span, Message what) {
    Worker *worker = emitter->worker;
    Claim *claim = NEW(emitter->arena, Claim);
    *claim = (Claim){name, message_keep(emitter->arena, what), span};
    void **slot = map_slot(emitter->arena, &emitter->claimed, str_of(name));
    const Claim *first = *slot;
    const Message *reserver = name_reserver(name);
    if (!first) {
        *slot = claim;
        PUSH(emitter->arena, emitter->claims, claim);
    }
    if ((!first && !reserver) || was_just_reported(worker, span))
        return;
    if (first) {
        report_collision(worker, claim, first);
        return;
    }
    Finding *finding = report(worker, RULE_NAME_COLLISION, span,
                              SAY(c_reserved_name, claim->what, name, reserver));
    add_help(worker, finding, SAY(c_rename_it_or_file, emitter->program->name));
}

static bool is_taken(Emitter *emitter, const char *name) {
    return map_get(&emitter->claimed, str_of(name)) || names_a_row(emitter, name);
}

bool claim_if_free(Emitter *emitter, const char *name) {
    bool taken = name_reserver(name) || is_taken(emitter, name);
    EACH (neighbour, emitter->neighbours)
        taken = taken || is_taken(neighbour, name);
    if (taken) {
        buf_printf(&emitter->header, "/* %s is not generated here: its name is taken. */\n", name);
        return false;
    }
    Claim *claim = NEW(emitter->arena, Claim);
    claim->name = name;
    *map_slot(emitter->arena, &emitter->claimed, str_of(name)) = claim;
    return true;
}
