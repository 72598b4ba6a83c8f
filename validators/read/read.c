#include "validators/read/read.h"

#include <strings.h>

#include "validators/read/format.h"

static const struct {
    const char *extension;
    Reader *read;
} FORMATS[] = {
    {".json", read_json},
    {".jsonc", read_jsonc},
    {".jsonl", read_json_lines},
    {".ndjson", read_json_lines},
};

static Reader *reader_for(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(FORMATS); i++)
        if (strcasecmp(extension, FORMATS[i].extension) == 0)
            return FORMATS[i].read;
    return NULL;
}

Rows read_rows(Worker *worker, Source *source, const ReadRequest *request) {
    Reader *read = reader_for(source->path);
    return (read ? read : read_json)(worker, source, request);
}
