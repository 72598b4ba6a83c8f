#include "compiler/emit/emit.h"

#include <inttypes.h>

#include "compiler/emit/engines.h"
#include "compiler/emit/formula.h"

#include "compiler/emit/parts.h"
#include "runtime/rulec_version.h"

void add_once(Arena *arena, Strs *names, Str name) {
    EACH (known, *names)
        if (str_equal(*known, name))
            return;
    PUSH(arena, *names, name);
}

void emit_include(Emitter *emitter, const char *name) {
    add_once(emitter->arena, &emitter->includes, str_of(name));
}

/* They come after the enums and the id types, which their own declarations may then use. */
static void include_own_headers(Emitter *emitter) {
    if (!emitter->own_headers.count)
        return;
    Buf *out = &emitter->header;
    buf_puts(out, "\n#ifdef __cplusplus\n}\n#endif\n");
    EACH (name, emitter->own_headers)
        buf_printf(out, *name->ptr == '<' ? "#include %.*s\n" : "#include \"%.*s\"\n",
                   STR_ARG(*name));
    buf_puts(out, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
}

/* Claims every name but the rows'. Returns false if the game itself cannot be named. */
static bool claim_all(Emitter *emitter, Worker *worker, Program *program) {
    *emitter = (Emitter){.worker = worker, .arena = &worker->arena, .program = program};
    if (!name_game(emitter))
        return false;
    claim_constants(emitter);
    claim_tables(emitter);
    claim_formulas(emitter);
    claim_engines(emitter);
    return true;
}

void compile_check(Worker *worker, Program *program) {
    if (program->broken || !program->files.count)
        return;
    Emitter emitter;
    if (claim_all(&emitter, worker, program))
        check_row_names(&emitter, 1);
    prove_formulas(worker, program);
}

/* Two games' names can meet only when one's prefix starts the other's. */
static bool prefixes_overlap(const Emitter *a, const Emitter *b) {
    size_t len = MIN(strlen(a->prefix), strlen(b->prefix));
    return str_equal_caseless((Str){a->prefix, len}, (Str){b->prefix, len});
}

static void check_pair(Emitter pair[2]) {
    Worker *worker = pair->worker;
    if (str_equal_caseless(str_of(pair[0].prefix), str_of(pair[1].prefix))) {
        Claim claims[2];
        for (size_t i = 0; i < 2; i++) {
            const Source *root = pair[i].program->files.items[0]->source;
            claims[i] = (Claim){pair[i].prefix,
                                message_verbatim(&worker->arena, str_of(root->path)),
                                {root->id, 0, 0}};
        }
        add_help(worker, report_collision(worker, &claims[1], &claims[0]),
                 SAY(c_rename_or_part_games));
        return;
    }
    EACH (claim, pair[1].claims) {
        const Claim *first = map_get(&pair[0].claimed, str_of((*claim)->name));
        if (first)
            report_collision(worker, *claim, first);
    }
    check_row_names(pair, 2);
}

void compile_check_together(Worker *worker, Program *const *programs, size_t count) {
    if (count < 2)
        return;
    Emitter *games = NEW_ARRAY(&worker->arena, Emitter, count);
    size_t named = 0, reported = worker->findings.count;
    for (size_t i = 0; i < count; i++)
        named += !programs[i]->broken && claim_all(&games[named], worker, programs[i]);
    worker->findings.count = reported; /* compile_check made those already */
    for (size_t i = 0; i < named; i++)
        for (size_t k = 0; k < i; k++)
            if (prefixes_overlap(&games[k], &games[i]))
                check_pair((Emitter[]){games[k], games[i]});
}

/* The include guard has the fingerprint for its value. */
static Str finish_header(Emitter *emitter, const char *guard, uint64_t fingerprint) {
    Buf out = {0};
    buf_printf(&out, "#ifndef %s\n#define %s 0x%016" PRIX64 " /* this header's fingerprint */\n\n",
               guard, guard, fingerprint);
    buf_puts(&out, "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n\n");
    EACH (name, emitter->includes)
        buf_printf(&out, "#include \"%s\"\n", name->ptr);
    buf_printf(&out,
               "\n#if RULEC_RUNTIME_VERSION != %d\n"
               "#error \"generated for another version of the runtime: run rulec build again\"\n"
               "#endif\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n",
               RULEC_RUNTIME_VERSION);
    buf_add(&out, buf_str(&emitter->header));
    buf_puts(&out, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
    buf_free(&emitter->header);
    return buf_finish(&out, emitter->arena);
}

static Str finish_source(Emitter *emitter, const char *guard, uint64_t fingerprint) {
    Buf out = {0};
    buf_printf(&out, "#include \"%.*s.h\"\n#include \"rulec_place.h\"\n%s\n",
               STR_ARG(emitter->program->name),
               emitter->uses_find ? "#include \"rulec_find.h\"\n" : "");
    buf_printf(&out,
               "#if %s != 0x%016" PRIX64 "\n"
               "#error \"the header comes from another build: run rulec build again\"\n#endif\n",
               guard, fingerprint);
    buf_add(&out, buf_str(&emitter->source));
    buf_free(&emitter->source);
    return buf_finish(&out, emitter->arena);
}

/* Byte by byte (FNV-1a), so that machines of either byte order write the same files. */
static uint64_t fingerprint_of(Str text) {
    uint64_t hash = 0xCBF29CE484222325U + RULEC_RUNTIME_VERSION;
    for (size_t i = 0; i < text.len; i++)
        hash = (hash ^ (unsigned char)text.ptr[i]) * 0x100000001B3U;
    return hash;
}

static void emit_game(Emitter *emitter) {
    emit_include(emitter, "rulec_rng.h"); /* which brings the version */
    emit_constants(emitter);
    emit_enums(emitter);
    emit_id_types(emitter);
    include_own_headers(emitter);
    EACH (row, emitter->rows)
        emit_table(emitter, *row);
    if (emitter->skips_formulas)
        return;
    emit_formulas(emitter);
    emit_engines(emitter);
}

Str declare_game(Emitter *emitter, Worker *worker, Program *program, bool builds) {
    if (!claim_all(emitter, worker, program))
        return STR("");
    emitter->declares_only = true;
    emitter->skips_formulas = !builds;
    emit_game(emitter);
    buf_free(&emitter->source);
    return buf_finish(&emitter->header, emitter->arena);
}

GameFiles compile_game(Worker *worker, Program *program) {
    return compile_game_among(worker, program, NULL, 0);
}

static void meet_neighbours(Emitter *emitter, Program *const *programs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Emitter other = {
            .worker = emitter->worker, .arena = emitter->arena, .program = programs[i]};
        if (programs[i] == emitter->program || !name_game(&other) ||
            !prefixes_overlap(emitter, &other))
            continue;
        claim_all(&other, emitter->worker, programs[i]);
        PUSH(emitter->arena, emitter->neighbours, other);
    }
}

GameFiles compile_game_among(Worker *worker, Program *program, Program *const *programs,
                             size_t count) {
    Emitter emitter;
    claim_all(&emitter, worker, program);
    meet_neighbours(&emitter, programs, count);
    emit_game(&emitter);

    const char *guard =
        format(emitter.arena, "RULEC_GAME_%s_H", c_constant(&emitter, STR(""), STR("")));
    uint64_t fingerprint = fingerprint_of(buf_str(&emitter.header));
    Str header = finish_header(&emitter, guard, fingerprint);
    return (GameFiles){header, finish_source(&emitter, guard, fingerprint), emitter.left_out};
}
