#include "validators/read/read.h"

#include <strings.h>

#include "validators/read/format.h"

static const struct {
    const char *extension;
    Reader *read;
} FORMATS[] = {
    {".json", read_json},         {".jsonc", read_jsonc}, {".jsonl", read_json_lines},
    {".ndjson", read_json_lines}, {".csv", read_csv},     {".tsv", read_tsv},
    {".tab", read_tsv},           {".xlsx", read_xlsx},   {".xlsm", read_xlsx},
};

Reader *reader_for(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(FORMATS); i++)
        if (strcasecmp(extension, FORMATS[i].extension) == 0)
            return FORMATS[i].read;
    return NULL;
}

/* Games give JSON files all kinds of names; these say that a file is something else. */
static bool is_foreign(const char *path) {
    static const char *const extensions[] = {".xls", ".ods",  ".numbers", ".yaml",
                                             ".yml", ".toml", ".xml"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++)
        if (strcasecmp(extension, extensions[i]) == 0)
            return true;
    return false;
}

Rows read_rows(Worker *worker, Source *source, const ReadRequest *request) {
    Reader *read = reader_for(source->path);
    /* Excel saves its tab-separated "Unicode text" as .txt. */
    if (!read && str_ends_with(str_of(source->path), STR(".txt")))
        read = read_tsv;
    if (read || !is_foreign(source->path))
        return (read ? read : read_json)(worker, source, request);
    source_set_text(&worker->arena, source, STR(""));
    Finding *finding = report_printf(worker, RULE_SYNTAX_ERROR, (Span){source->id, 0, 0},
                                     "rulec does not read %s files", strrchr(source->path, '.'));
    add_help_printf(worker, finding, "save it as .json, .csv or .xlsx");
    return (Rows){.broken = true};
}

void report_too_many_faults(Worker *worker, Span span) {
    report_printf(worker, RULE_LIMIT_EXCEEDED, span,
                  "stopped reading at the limit of %d syntax errors", MOST_SYNTAX_ERRORS);
}

void report_too_many_cells(Worker *worker, Span span) {
    report_printf(worker, RULE_LIMIT_EXCEEDED, span, "the file has more than the limit of %d cells",
                  MOST_CELLS);
}
