/* Prints the processor seconds that the exact distribution of some dice takes, then its weights. */
#include <stdio.h>
#include <time.h>

#include "compiler/odds/odds.h"

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    enum { RUNS = 200 };
    if (argc != 2)
        return 2;
    static Run run;
    Worker *worker = run_begin(&run, 1);
    Program *program = program_load(worker, NULL);
    const Source *source = sources_add_text(&run.sources, "dice", str_of(argv[1]));
    Value text = value_of_text(source->text, (Span){source->id, 0, (uint32_t)source->text.len});
    const Fn *fn = program_expression(worker, program, &text, (Params){0});
    Distribution *distribution = NULL;
    double start = now();
    for (int i = 0; fn && i < RUNS; i++) {
        Eval eval = eval_begin(worker, program);
        distribution_release(distribution);
        distribution = odds_of(&eval, fn->body, eval_frame(&eval, fn, NULL));
    }
    printf("%.9f\n", (now() - start) / RUNS);
    for (size_t i = 0; distribution && i < distribution->count; i++)
        gmp_printf("%Zd\n", distribution->outcomes[i].weight);
    distribution_release(distribution);
    run_end(&run);
    return 0;
}
