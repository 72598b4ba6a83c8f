#include "compiler/compare/revision.h"

#include <stdlib.h>

#include "validators/base/files.h"
#include "validators/base/messages/compare.h"
#include "validators/base/os/child.h"
#include "validators/base/path.h"

typedef struct Repository {
    const char *top;
    OsChild *reader; /* git cat-file --batch, once a file is wanted */
} Repository;

typedef struct Blob {
    Repository *repository;
    const char *id, *path;
} Blob;

/* A status of -1 when git cannot be run. */
static ChildResult git(Arena *arena, const char *folder, const char *const *args) {
    const char *words[12] = {"git", "-C", folder};
    for (size_t i = 0; args[i]; i++)
        words[3 + i] = args[i];
    ChildResult result;
    return os_run(arena, words, STR(""), &result) ? (ChildResult){.status = -1} : result;
}

#define GIT(arena, folder, ...) git(arena, folder, (const char *const[]){__VA_ARGS__, NULL})

static Str take_until(Str *text, char mark) {
    const char *found = memchr(text->ptr, mark, text->len);
    Str taken = str_slice(*text, 0, found ? (size_t)(found - text->ptr) : text->len);
    *text = str_slice(*text, MIN(taken.len + 1, text->len), text->len);
    return taken;
}

static bool read_exactly(OsChild *child, char *into, size_t size) {
    for (size_t done = 0, more; done < size; done += more)
        if (!(more = os_child_read(child, into + done, size - done)))
            return false;
    return true;
}

/* The answer to an id is its size on one line, then the bytes and a line break. */
static int read_blob(const Blob *blob, Arena *arena, Str *bytes) {
    Repository *repository = blob->repository;
    const char *const words[] = {"git", "-C", repository->top, "cat-file", "--batch=%(objectsize)",
                                 NULL};
    int error = repository->reader ? 0 : os_child_start(words, &repository->reader);
    if (error ||
        (error = os_child_write(repository->reader, str_of(format(arena, "%s\n", blob->id)))))
        return error;
    char line[100] = {0}, *end = NULL;
    for (size_t at = 0; at < sizeof line - 1 && (!at || line[at - 1] != '\n'); at++)
        if (!read_exactly(repository->reader, &line[at], 1))
            return EIO;
    size_t size = (size_t)strtoull(line, &end, 10);
    if (*end != '\n')
        return ENOENT;
    char *text = arena_alloc(arena, size + 1);
    *bytes = (Str){text, size};
    return read_exactly(repository->reader, text, size + 1) ? 0 : EIO;
}

/* Git LFS keeps only a pointer in the repository, which its filter turns into the file. */
static int load_blob(void *context, const void *handle, Arena *scratch, Str *bytes) {
    (void)context;
    const Blob *blob = handle;
    int error = read_blob(blob, scratch, bytes);
    if (error || !str_starts_with(*bytes, STR("version https://git-lfs.")))
        return error;
    ChildResult filtered = GIT(scratch, blob->repository->top, "cat-file", "--filters",
                               format(scratch, "--path=%s", blob->path), blob->id);
    *bytes = filtered.output;
    return filtered.status ? EIO : 0;
}

static bool add_tree(Revision *revision, const char *top, const char *tree, Str *errors);

/* MODE TYPE ID, a tab, and the path. */
static void add_entry(Revision *revision, Repository *repository, Str entry) {
    Arena *arena = &revision->arena;
    Str mode = take_until(&entry, ' '), type = take_until(&entry, ' '),
        id = take_until(&entry, ' ');
    uint64_t size = strtoull(take_until(&entry, '\t').ptr, NULL, 10);
    Blob *blob =
        arena_copy(arena, &(Blob){repository, str_copy(arena, id), entry.ptr}, sizeof *blob);
    const char *path = path_join(arena, str_of(repository->top), entry);
    Str text;
    if (str_is(type, "commit"))
        add_tree(revision, path, blob->id, &text); /* one that is not checked out has no files */
    else if (!str_is(mode, "120000"))
        file_set_add_lazy(&revision->files, path, size, blob);
    else if (!read_blob(blob, arena, &text))
        file_set_add_link(&revision->files, path, str_copy(arena, text));
}

static bool add_tree(Revision *revision, const char *top, const char *tree, Str *errors) {
    ChildResult listing =
        GIT(&revision->arena, top, "ls-tree", "-r", "-l", "-z", "--full-tree", tree);
    *errors = listing.errors;
    if (listing.status)
        return false;
    Repository *repository =
        arena_copy(&revision->arena, &(Repository){.top = top}, sizeof *repository);
    PUSH(&revision->arena, revision->repositories, repository);
    while (listing.output.len)
        add_entry(revision, repository, take_until(&listing.output, '\0'));
    return true;
}

static bool refuse(Worker *worker, Message why) {
    report_trouble(worker, why);
    return false;
}

bool revision_open(Revision *revision, Worker *worker, const char *folder, const char *name) {
    Arena *arena = &revision->arena;
    ChildResult found =
        GIT(arena, folder, "rev-parse", "--is-shallow-repository", "--show-toplevel");
    if (found.status < 0)
        return refuse(worker, SAY(diff_no_git));
    if (found.status)
        return refuse(worker, SAY(diff_no_repository, folder, take_until(&found.errors, '\n')));
    bool is_shallow = str_is(take_until(&found.output, '\n'), "true");
    const char *top =
        str_copy(arena, str_slice(found.output, 0, found.output.len - (found.output.len > 0)));
    /* A name that starts with a dash would be an option. */
    ChildResult tree = *name == '-' ? (ChildResult){.status = 1}
                                    : GIT(arena, top, "rev-parse", "--quiet", "--verify",
                                          format(arena, "%s^{tree}", name));
    if (tree.status)
        return refuse(worker, is_shallow ? SAY(diff_shallow_clone, QUOTED(str_of(name)))
                                         : SAY(diff_no_revision, QUOTED(str_of(name))));
    revision->files.load = load_blob;
    file_set_seal(&revision->files, top);
    Str errors;
    return add_tree(revision, top, str_copy(arena, str_trim(tree.output)), &errors) ||
           refuse(worker, SAY(diff_git_failed, QUOTED(str_of(name)), take_until(&errors, '\n')));
}

void revision_close(Revision *revision) {
    EACH (repository, revision->repositories)
        if ((*repository)->reader)
            os_child_finish((*repository)->reader, NULL);
    file_set_free(&revision->files);
    arena_free(&revision->arena);
    *revision = (Revision){0};
}
