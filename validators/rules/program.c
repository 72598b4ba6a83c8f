#include "validators/rules/program.h"

#include "validators/base/path.h"
#include "validators/rules/exists.h"
#include "validators/rules/parser.h"
#include "validators/rules/typer.h"

Program *program_load(Worker *worker, const char *path) {
    Program *program = NEW(&worker->arena, Program);
    program->typed = !path;
    program->file_tests = file_tests_new(&worker->arena);
    if (!path)
        return program;
    Str whole = str_of(str_copy(&worker->arena, str_of(path)));
    program->folder = path_folder(whole);
    program->name = path_name(whole);
    if (str_ends_with(program->name, STR(".rules")))
        program->name.len -= STR(".rules").len;
    size_t findings = worker->findings.count;
    parse_program(worker, program, path);
    if (!program->cut_short)
        type_program(worker, program);
    program->cut_short |= program->broken;
    program->broken |= program->cut_short;
    for (size_t i = findings; i < worker->findings.count; i++)
        program->broken |= worker->findings.items[i]->severity == SEVERITY_ERROR;
    forgive_lost_names(worker, program, findings);
    program->typed = true;
    return program;
}

size_t program_language(Arena *arena, Program *program, Str name) {
    void **number = map_slot(arena, &program->language_numbers, name);
    if (!*number) {
        *number = arena_copy(arena, &program->languages.count, sizeof(size_t));
        PUSH(arena, program->languages, name);
    }
    return *(size_t *)*number;
}

Table *program_table(const Program *program, Str name) {
    const Declaration *declared = map_get(&program->names, name);
    return declared ? declared->table : NULL;
}
