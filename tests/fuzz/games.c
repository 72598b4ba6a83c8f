/* The targets for rules files, alone and with their tables all the way to C. An input is the text
   of game.rules, then any number of files, each after a line "=== NAME". */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "compiler/emit/emit.h"
#include "compiler/odds/odds.h"
#include "tests/fuzz/fuzz.h"
#include "validators/base/files.h"
#include "validators/validate.h"

typedef struct Folder {
    char *path;
    Strs files;
} Folder;

/* So that no input names a file outside its own folder. */
static bool stays_inside(Str input) {
    static const char *const ways_out[] = {"\"/", "../", "/..", "\"..\""};
    for (size_t i = 0; i < COUNT_OF(ways_out); i++)
        if (str_find(input, str_of(ways_out[i])) >= 0)
            return false;
    return true;
}

static void add_file(Arena *arena, Folder *folder, Str name, Str text) {
    if (!name.len || name.len > 100 || *name.ptr == '.' || memchr(name.ptr, '/', name.len) ||
        !*name.ptr)
        return;
    char *path = path_join(arena, str_of(folder->path), name);
    FILE *file = fopen(path, "wb");
    PROMISE(file);
    fwrite(text.ptr, 1, text.len, file);
    PROMISE(fclose(file) == 0);
    PUSH(arena, folder->files, str_of(path));
}

static Folder unpack(Arena *arena, Str input) {
    const char *parent = getenv("TMPDIR");
    Folder folder = {.path = format(arena, "%s/rulec-fuzz-XXXXXX", parent ? parent : "/tmp")};
    PROMISE(mkdtemp(folder.path));
    for (Str name = STR("game.rules");;) {
        ptrdiff_t end = str_find(input, STR("\n=== "));
        add_file(arena, &folder, name, end < 0 ? input : str_slice(input, 0, (size_t)end + 1));
        if (end < 0)
            return folder;
        input = str_slice(input, (size_t)end + 5, input.len);
        end = str_find(input, STR("\n"));
        if (end < 0)
            return folder;
        name = str_slice(input, 0, (size_t)end);
        input = str_slice(input, (size_t)end + 1, input.len);
    }
}

static bool is_blocked(const Worker *worker) {
    EACH (finding, worker->findings)
        if ((*finding)->blocking || (*finding)->severity == SEVERITY_ERROR)
            return true;
    return worker->io_error;
}

static void compile(Worker *worker, Program *program) {
    program->odds = odds_eval;
    validate(worker, program);
    compile_check(worker, program);
    apply_policies(worker, program, 0);
    if (is_blocked(worker))
        return;
    size_t before = worker->findings.count;
    GameFiles files = compile_game(worker, program);
    PROMISE(worker->findings.count == before); /* `check` reports all that stops `build` */
    promise_utf8(files.header);
    promise_utf8(files.source);
    PROMISE(!memchr(files.header.ptr, 0, files.header.len) &&
            !memchr(files.source.ptr, 0, files.source.len));
}

static void open_game(Worker *worker, Str input, bool to_c) {
    if (!stays_inside(input))
        return;
    Folder folder = unpack(&worker->arena, input);
    PROMISE(folder.files.items);
    Program *program = program_load(worker, folder.files.items[0].ptr);
    PROMISE(!program->broken || is_blocked(worker));
    if (to_c)
        compile(worker, program);
    EACH (file, folder.files)
        unlink(file->ptr);
    rmdir(folder.path);
}

void fuzz_rules(Worker *worker, Str input) {
    open_game(worker, input, false);
}

void fuzz_game(Worker *worker, Str input) {
    open_game(worker, input, true);
}
