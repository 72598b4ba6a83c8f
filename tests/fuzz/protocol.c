/* The language server's reader of messages, and what it does with them. */
#include "tests/fuzz/fuzz.h"

#include "compiler/lsp/server.h"
#include "compiler/lsp/uri.h"
#include "compiler/lsp/wire.h"

#define FOLDER "file:///rulec-fuzz/"

/* Whatever comes in, only whole messages of valid JSON go out. */
static void promise_well_formed(Str output) {
    Inflow inflow = {0};
    inflow_add(&inflow, output);
    size_t framed = 0;
    for (Str body; inflow_next(&inflow, &body); framed = inflow.taken) {
        promise_utf8(body);
        cJSON *message = wire_parse(body);
        PROMISE(wire_string(message, "jsonrpc"));
        cJSON_Delete(message);
    }
    PROMISE(framed == output.len);
    buf_free(&inflow.bytes);
}

/* The bodies in a stream, each followed by a NUL, when it arrives `step` bytes at a time. */
static Str bodies_of(Arena *arena, Str stream, size_t step) {
    Inflow inflow = {0};
    Buf bodies = {0};
    for (size_t at = 0; at < stream.len; at += step) {
        inflow_add(&inflow, str_slice(stream, at, MIN(at + step, stream.len)));
        for (Str body; inflow_next(&inflow, &body); buf_putc(&bodies, '\0'))
            buf_add(&bodies, body);
    }
    buf_free(&inflow.bytes);
    return buf_finish(&bodies, arena);
}

/* The server must be told of no place on the real disk. */
static bool stays_in_folder(const cJSON *node) {
    const char *text = cJSON_GetStringValue(node);
    if (text && str_starts_with(str_of(text), STR("file:")) &&
        (!str_starts_with(str_of(text), STR(FOLDER)) || strpbrk(text + strlen(FOLDER), "/%\\") ||
         strstr(text, "..")))
        return false;
    for (const cJSON *child = node ? node->child : NULL; child; child = child->next)
        if (!stays_in_folder(child))
            return false;
    return true;
}

static void deliver(Worker *worker, Server *server, Str body) {
    cJSON *message = wire_parse(body);
    const char *method = wire_string(message, "method");
    bool edits_rules = method && str_starts_with(str_of(method), STR("textDocument/did")) &&
                       wire_string(message, "params.textDocument.uri") &&
                       strstr(wire_string(message, "params.textDocument.uri"), "rules");
    if (stays_in_folder(message) && !edits_rules) {
        server_receive(server,
                       str_of(format(&worker->arena, "Content-Length: %zu\r\n\r\n", body.len)));
        server_receive(server, body);
    }
    cJSON_Delete(message);
}

/* The input is tried as a raw stream, then each of its lines as a message about a small game that
   exists only in the editor. Its rules stay as they are, since a path in them could lead anywhere.
 */
void fuzz_protocol(Worker *worker, Str input) {
    static const char
        opening[] = "{\"id\":0,\"method\":\"initialize\",\"params\":{\"rootUri\":\"" FOLDER "\"}}",
        rules[] =
            "{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{\"uri\":\"" FOLDER
            "g.rules\",\"text\":\"table t from \\\"t.*\\\" {\\n key k: text, to: list of ref t "
            "split \\\";\\\" optional\\n"
            " e: enum { a, b } optional, d: dice optional, m: map ref t to { n: 0..9 } "
            "optional\\n}\\n\"}}}";
    Arena *arena = &worker->arena;
    PROMISE(str_equal(bodies_of(arena, input, 7), bodies_of(arena, input, input.len)));
    path_of_uri(arena, str_copy(arena, input), true);

    Server *server = server_new(&(SessionOptions){.jobs = 1});
    for (const char *body = opening; body; body = body == opening ? rules : NULL)
        server_receive(server,
                       str_of(format(arena, "Content-Length: %zu\r\n\r\n%s", strlen(body), body)));
    while (input.len) {
        ptrdiff_t end = str_find(input, STR("\n"));
        Str line = str_slice(input, 0, end < 0 ? input.len : (size_t)end);
        deliver(worker, server, line);
        input = str_slice(input, MIN(line.len + 1, input.len), input.len);
    }
    server_catch_up(server);
    promise_well_formed(buf_str(server_output(server)));
    server_free(server);
}
