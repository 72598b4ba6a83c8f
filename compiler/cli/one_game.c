#include "compiler/cli/one_game.h"

#include "compiler/cli/verdict.h"
#include "compiler/session/symbols.h"
#include "validators/base/messages/assist.h"

const Program *open_readable(Worker *worker, const Args *args, size_t operand, Depth depth,
                             Status *status) {
    const char *path = args->operands.count > operand ? args->operands.items[operand].ptr : ".";
    Program *game = project_open_one(worker, path, depth);
    *status = STATUS_TROUBLE;
    if (!game)
        return NULL;
    if (game_is_read(game))
        return game;
    if (verdict(worker, args, &(Games){.items = &game, .count = 1}, FOR_EVAL) != STATUS_TROUBLE)
        *status = STATUS_FAULTS;
    return NULL;
}

const Table *table_asked_for(Worker *worker, const Program *game, Str name) {
    const Table *table = program_table(game, name);
    if (table)
        return table;
    Strs names = {0};
    EACH (each, game->tables)
        PUSH(&worker->arena, names, (*each)->name);
    Suggestion guess = closest_name(worker, name, names.items, names.count);
    report_trouble(worker, guess.found ? SAY(assist_no_such_table_but, name, guess.name)
                                       : SAY(assist_no_such_table, name));
    return NULL;
}
