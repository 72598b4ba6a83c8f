/* A pattern starts out interpreted, and gets a second, machine-code copy once it has seen enough
   text to repay the compiling. The two count their steps differently, so the interpreter never
   gives the verdict "too costly": it stops far short of the limit and hands the match over. */
#include "validators/base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

#include "validators/base/limits.h"
#include "validators/base/messages/checks.h"

enum {
    BYTES_BEFORE_JIT = 16 << 10,
    BYTES_A_CALL = 32, /* what starting the interpreter costs, in bytes of text */
    TRIAL_STEPS = 5000,
    FIRST_STACK_BYTES = 32 << 10,
    STACK_BYTES = PATTERN_STACK_MIB << 20,
};

typedef struct PatternCode {
    pcre2_code *interpreted;
    _Atomic(pcre2_code *) compiled; /* interpreted too, where the system forbids machine code */
    atomic_size_t bytes_seen;
} PatternCode;

typedef struct Matcher {
    pcre2_match_data *data;
    size_t pairs;
    pcre2_match_context *trial, *full;
    pcre2_jit_stack *stack;
    bool filled_stack; /* in the last match */
} Matcher;

static void *allocated(void *block) {
    if (!block)
        out_of_memory();
    return block;
}

static void free_code(void *resource) {
    PatternCode *code = resource;
    pcre2_code_free(code->interpreted);
    pcre2_code_free(code->compiled);
}

static void free_matcher(void *resource) {
    Matcher *matcher = resource;
    pcre2_match_data_free(matcher->data);
    pcre2_match_context_free(matcher->trial);
    pcre2_match_context_free(matcher->full);
    pcre2_jit_stack_free(matcher->stack);
}

static size_t info(const pcre2_code *code, uint32_t what) {
    uint32_t number = 0;
    pcre2_pattern_info(code, what, &number);
    return number;
}

static int by_number(const void *a, const void *b) {
    const PatternGroup *left = a, *right = b;
    return (left->number > right->number) - (left->number < right->number);
}

static void list_groups(Arena *arena, Pattern *pattern, const pcre2_code *code) {
    const uint8_t *entry = NULL;
    pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, (void *)&entry);
    for (size_t left = info(code, PCRE2_INFO_NAMECOUNT); left; left--) {
        PatternGroup group = {str_of((const char *)entry + 2), entry[0] * 256U + entry[1]};
        PUSH(arena, pattern->named, group);
        entry += info(code, PCRE2_INFO_NAMEENTRYSIZE);
    }
    if (pattern->named.count)
        qsort(pattern->named.items, pattern->named.count, sizeof(PatternGroup), by_number);
    pattern->group_count = info(code, PCRE2_INFO_CAPTURECOUNT);
}

/* PCRE2 gives the offset just past most faults, so the character before it is shown. */
static void report_malformed(Worker *worker, Str text, Span span, int error, size_t offset) {
    if (error == PCRE2_ERROR_HEAP_FAILED)
        out_of_memory();
    if (text.len && span.end - span.start == text.len) {
        size_t start = offset ? MIN(offset, text.len) - 1 : 0;
        while (start && (text.ptr[start] & 0xC0) == 0x80)
            start--;
        size_t end = start + 1;
        while (end < text.len && (text.ptr[end] & 0xC0) == 0x80)
            end++;
        span = (Span){span.source, span.start + (uint32_t)start, span.start + (uint32_t)end};
    }
    PCRE2_UCHAR reason[256] = "";
    pcre2_get_error_message(error, reason, sizeof reason);
    report(worker, RULE_RULES_SYNTAX, span,
           error == PCRE2_ERROR_BACKSLASH_C_CALLER_DISABLED
               ? SAY(pattern_malformed, WORDS(pattern_cuts_character))
               : SAY(pattern_malformed, (const char *)reason));
}

const Pattern *pattern_compile(Worker *worker, Str text, bool ignore_case, Span span) {
    uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_DOLLAR_ENDONLY | PCRE2_NEVER_BACKSLASH_C |
                       (ignore_case ? PCRE2_CASELESS : 0);
    int error = 0;
    size_t offset = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)(text.len ? text.ptr : ""), text.len, options,
                                     &error, &offset, NULL);
    if (!code) {
        report_malformed(worker, text, span, error, offset);
        return NULL;
    }
    Pattern *pattern = NEW(&worker->arena, Pattern);
    pattern->text = text;
    pattern->ignore_case = ignore_case;
    pattern->code = NEW(&worker->arena, PatternCode);
    pattern->code->interpreted = code;
    run_defer(worker, free_code, pattern->code);
    list_groups(&worker->arena, pattern, code);
    return pattern;
}

static Matcher *matcher_for(Worker *worker, const Pattern *pattern) {
    Matcher *matcher = worker->matcher;
    if (!matcher) {
        matcher = worker->matcher = NEW(&worker->arena, Matcher);
        matcher->trial = allocated(pcre2_match_context_create(NULL));
        pcre2_set_match_limit(matcher->trial, TRIAL_STEPS);
        pcre2_set_heap_limit(matcher->trial, STACK_BYTES / 16 / 1024);
        run_defer(worker, free_matcher, matcher);
    }
    if (matcher->pairs <= pattern->group_count) {
        pcre2_match_data_free(matcher->data);
        matcher->pairs = pattern->group_count + 8;
        matcher->data = allocated(pcre2_match_data_create((uint32_t)matcher->pairs, NULL));
    }
    return matcher;
}

static pcre2_match_context *full_context(Matcher *matcher) {
    if (!matcher->full) {
        matcher->full = allocated(pcre2_match_context_create(NULL));
        pcre2_set_match_limit(matcher->full, LIMIT_PATTERN_STEPS);
        pcre2_set_heap_limit(matcher->full, STACK_BYTES * 4 / 1024);
        matcher->stack = pcre2_jit_stack_create(FIRST_STACK_BYTES, STACK_BYTES, NULL);
        pcre2_jit_stack_assign(matcher->full, NULL, matcher->stack);
    }
    return matcher->full;
}

/* Compiling changes the code, so it is done on a copy that no other thread can see yet. */
static const pcre2_code *compiled_code(PatternCode *code) {
    pcre2_code *published = code->compiled;
    if (published)
        return published;
    pcre2_code *copy = allocated(pcre2_code_copy(code->interpreted));
    pcre2_jit_compile(copy, PCRE2_JIT_COMPLETE);
    if (atomic_compare_exchange_strong(&code->compiled, &published, copy))
        return copy;
    pcre2_code_free(copy);
    return published;
}

static bool deserves_jit(PatternCode *code, size_t bytes) {
    return code->compiled ||
           atomic_fetch_add(&code->bytes_seen, bytes + BYTES_A_CALL) + bytes > BYTES_BEFORE_JIT;
}

MatchStatus pattern_match(Worker *worker, const Pattern *pattern, Str text, size_t from,
                          Match *match) {
    if (from > text.len)
        return MATCH_NONE;
    while (from < text.len && (text.ptr[from] & 0xC0) == 0x80)
        from++;
    Matcher *matcher = matcher_for(worker, pattern);
    PCRE2_SPTR subject = (PCRE2_SPTR)(text.len ? text.ptr : "");
    int result = PCRE2_ERROR_MATCHLIMIT;
    if (!deserves_jit(pattern->code, text.len - from))
        result = pcre2_match(pattern->code->interpreted, subject, text.len, from,
                             PCRE2_NO_UTF_CHECK, matcher->data, matcher->trial);
    if (result < PCRE2_ERROR_NOMATCH)
        result = pcre2_match(compiled_code(pattern->code), subject, text.len, from,
                             PCRE2_NO_UTF_CHECK, matcher->data, full_context(matcher));
    if (result == PCRE2_ERROR_NOMEMORY)
        out_of_memory();
    matcher->filled_stack = result == PCRE2_ERROR_JIT_STACKLIMIT || result == PCRE2_ERROR_HEAPLIMIT;
    if (result < 0)
        return result == PCRE2_ERROR_NOMATCH ? MATCH_NONE : MATCH_TOO_COSTLY;
    if (match) {
        size_t *offsets = pcre2_get_ovector_pointer(matcher->data);
        for (size_t i = 2 * (size_t)result; i < 2 * (pattern->group_count + 1); i++)
            offsets[i] = SIZE_MAX;
        match->offsets = offsets;
    }
    return MATCH_FOUND;
}

bool pattern_filled_stack(const Worker *worker) {
    return worker->matcher && worker->matcher->filled_stack;
}
