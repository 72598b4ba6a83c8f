/* child.h on Linux and macOS. */
#include "validators/base/os/child.h"

#ifndef _WIN32
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "validators/base/os/disk.h"

extern char **environ;

struct OsChild {
    pid_t id;
    int input, output;
    FILE *errors; /* a file, which never fills as a pipe that nobody reads would */
};

static int open_pipe(int ends[2]) {
    if (pipe(ends) != 0)
        return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return 0;
}

static void shut(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static int spawn(OsChild *child, const char *const *words, int input, int output) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (child->errors)
        posix_spawn_file_actions_adddup2(&actions, fileno(child->errors), STDERR_FILENO);
    error = posix_spawnp(&child->id, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void release(OsChild *child) {
    shut(&child->input);
    shut(&child->output);
    if (child->errors)
        fclose(child->errors);
    free(child);
}

int os_child_start(const char *const *words, OsChild **child) {
    OsChild *made = heap_resize(NULL, sizeof *made);
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    int error = open_pipe(input);
    error = error ? error : open_pipe(output);
    *made = (OsChild){.input = input[1], .output = output[0], .errors = tmpfile()};
    error = error ? error : spawn(made, words, input[0], output[1]);
    shut(&input[0]);
    shut(&output[1]);
    *child = error ? NULL : made;
    if (error)
        release(made);
    return error;
}

int os_child_write(OsChild *child, Str bytes) {
    return os_write((OsFile){child->input}, bytes);
}

void os_child_end_input(OsChild *child) {
    shut(&child->input);
}

size_t os_child_read(OsChild *child, char *into, size_t size) {
    ssize_t count;
    while ((count = read(child->output, into, size)) < 0 && errno == EINTR)
        continue;
    return count > 0 ? (size_t)count : 0;
}

int os_child_finish(OsChild *child, Buf *errors) {
    shut(&child->input);
    shut(&child->output);
    int status = 0;
    pid_t ended;
    while ((ended = waitpid(child->id, &status, 0)) < 0 && errno == EINTR)
        continue;
    if (errors && child->errors) {
        char block[1 << 12];
        rewind(child->errors);
        for (size_t size; (size = fread(block, 1, sizeof block, child->errors));)
            buf_add(errors, (Str){block, size});
    }
    release(child);
    return ended >= 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
#endif
