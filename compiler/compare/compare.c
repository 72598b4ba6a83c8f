#include "compiler/compare/comparer.h"
#include "compiler/compare/formulas.h"

Change *add_change(Comparer *comparer, Change change) {
    Comparison *comparison = comparer->comparison;
    PUSH(comparer->arena, comparison->changes, change);
    return &comparison->changes.items[comparison->changes.count - 1];
}

void leave_out(Comparer *comparer, Message what) {
    const Message *kept = message_keep(comparer->arena, what);
    PUSH(comparer->arena, comparer->comparison->left_out, kept);
}

const char *kept_text(Comparer *comparer, Str text) {
    return str_copy(comparer->arena, text);
}

Str address_key(const void *pointer_at) {
    return (Str){pointer_at, sizeof(void *)};
}

const char *change_place(const Comparison *comparison, const Change *change) {
    bool is_gone = change->kind == CHANGE_REMOVED || change->kind == CHANGE_UNDECLARED ||
                   change->kind == CHANGE_MENDED_FINDING;
    Sources *sources = &comparison->versions[is_gone ? BEFORE : AFTER].worker->run->sources;
    const Source *source = sources_get(sources, change->span.source);
    if (!source)
        return NULL;
    unsigned line = source_position(sources, source->id, change->span.start).line;
    return source->sheet ? format(comparison->arena, "%s[%s]:%u", source->path, source->sheet, line)
                         : format(comparison->arena, "%s:%u", source->path, line);
}

static bool rules_differ(const Program *before, const Program *after) {
    if (before->files.count != after->files.count)
        return true;
    for (size_t i = 0; i < before->files.count; i++)
        if (!str_equal(before->files.items[i]->source->text, after->files.items[i]->source->text))
            return true;
    return false;
}

static bool builds(Version version) {
    EACH (finding, version.worker->findings)
        if ((*finding)->blocking)
            return false;
    return !version.game->broken && version.game->files.count;
}

Comparison compare_games(Version before, Version after, bool one_name) {
    Comparison comparison = {.versions = {before, after}, .arena = &after.worker->arena};
    Arena scratch = {0};
    Comparer comparer = {.comparison = &comparison,
                         .versions = comparison.versions,
                         .arena = comparison.arena,
                         .scratch = &scratch,
                         .rules_differ = rules_differ(before.game, after.game),
                         .is_broken = before.game->broken || after.game->broken,
                         .builds = {builds(before), builds(after)}};
    /* Working out odds may add findings that are no fault of either version. */
    size_t found[] = {before.worker->findings.count, after.worker->findings.count};
    if (comparer.is_broken)
        leave_out(&comparer, SAY(diff_rules_broken));
    compare_declarations(&comparer);
    pair_rows(&comparer);
    EACH (pair, comparer.pairs) {
        compare_rows(&comparer, *pair);
        compare_saves(&comparer, *pair);
    }
    find_referrers(&comparer);
    ReachedFormulas formulas = reached_formulas(&comparer);
    if (!one_name && before.game->files.count && !str_equal(before.game->name, after.game->name))
        add_change(&comparer, (Change){.kind = CHANGE_SIGNATURE,
                                       .breaking = true,
                                       .values = {kept_text(&comparer, before.game->name),
                                                  kept_text(&comparer, after.game->name)},
                                       .remark = WORDS(diff_game_renamed)});
    before.game->name = after.game->name; /* so that the other names can be compared */
    compare_c(&comparer, formulas.count > 0);
    before.worker->findings.count = found[BEFORE];
    after.worker->findings.count = found[AFTER];
    compare_findings(&comparer);
    compare_results(&comparer, formulas);
    arena_free(&scratch);
    return comparison;
}
