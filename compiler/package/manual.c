/* Prints the file that its argument names. */
#include "compiler/package/manual.h"

static const struct {
    const char *name;
    void (*print)(Worker *worker);
} pages[] = {
    {"rulec.1", print_man_page},
    {"rulec.bash", print_bash_completion},
    {"_rulec", print_zsh_completion},
    {"rulec.fish", print_fish_completion},
};

int main(int count, char **words) {
    for (size_t i = 0; count == 2 && i < COUNT_OF(pages); i++) {
        if (strcmp(words[1], pages[i].name) != 0)
            continue;
        Run run;
        pages[i].print(run_begin(&run, 1));
        run_end(&run);
        return fflush(stdout) != 0 || ferror(stdout);
    }
    fputs("Usage: manual rulec.1|rulec.bash|_rulec|rulec.fish\n", stderr);
    return STATUS_TROUBLE;
}
