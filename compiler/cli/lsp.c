/* rulec lsp */
#include <stdio.h>

#include "compiler/cli/project.h"
#include "compiler/lsp/server.h"
#include "validators/base/messages/editor.h"
#include "validators/base/os/process.h"

enum { READ_BYTES = 1 << 16, REST_MS = 300 };

static const Flag flags[] = {
    {.name = "stdio", .meaning = WORDS(lsp_flag_stdio)},
    {0},
};

static bool flush_output(Server *server) {
    Buf *output = server_output(server);
    bool sent = !output->len ||
                (fwrite(output->data, 1, output->len, stdout) == output->len && !fflush(stdout));
    buf_free(output);
    return sent;
}

static bool goes_on(const Server *server) {
    return server_phase(server) != PHASE_EXITED && server_phase(server) != PHASE_ABANDONED;
}

/* Edits that arrive together are checked once, so that fast typing never builds a queue. */
static Status run(Worker *worker, const Args *args) {
    (void)args;
    Server *server = server_new(&session_of(worker)->options);
    char *bytes = arena_alloc(&worker->arena, READ_BYTES);
    for (unsigned pause = REST_MS; flush_output(server) && goes_on(server);) {
        if (!os_input_ready(0)) {
            server_catch_up(server);
            if (flush_output(server) && !os_input_ready(pause)) {
                pause = server_idle(server);
                continue;
            }
        }
        size_t count = os_read_input(bytes, READ_BYTES);
        if (!count) {
            server_catch_up(server);
            flush_output(server);
            break;
        }
        server_receive(server, (Str){bytes, count});
        pause = REST_MS;
    }
    bool was_shut_down =
        server_phase(server) == PHASE_EXITED || server_phase(server) == PHASE_SHUT_DOWN;
    server_free(server);
    return was_shut_down ? STATUS_OK : STATUS_FAULTS;
}

const Command lsp_command = {
    .name = "lsp",
    .operands = "",
    .purpose = WORDS(lsp_command_summary),
    .description = WORDS(lsp_command_details),
    .flags = {flags, project_flags},
    .run = run,
};
