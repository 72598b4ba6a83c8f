#include "validators/rules/program.h"

#include "validators/base/files.h"
#include "validators/rules/parser.h"
#include "validators/rules/typer.h"

Program *program_load(Worker *worker, const char *path) {
    Program *program = NEW(&worker->arena, Program);
    program->typed = !path;
    if (!path)
        return program;
    Str whole = str_of(str_copy(&worker->arena, str_of(path)));
    program->folder = path_folder(whole);
    program->name = path_name(whole);
    if (str_ends_with(program->name, STR(".rules")))
        program->name.len -= STR(".rules").len;
    size_t findings = worker->findings.count;
    parse_program(worker, program, path);
    if (!program->broken)
        type_program(worker, program);
    for (size_t i = findings; i < worker->findings.count; i++)
        program->broken |= worker->findings.items[i]->severity == SEVERITY_ERROR;
    program->typed = true;
    return program;
}

Table *program_table(const Program *program, Str name) {
    const Declaration *declared = map_get(&program->names, name);
    return declared ? declared->table : NULL;
}
