/* What the walks over rules, expressions and rows share. */
#ifndef SESSION_SYMBOL_WALK_H
#define SESSION_SYMBOL_WALK_H

#include "compiler/session/symbols.h"

typedef struct SymbolWalk {
    const UseQuery *query;
    const Program *game;
    Arena *arena; /* freed after the walk */
    const Sources *sources;
    Map claimed; /* the words of the rules that already stand for something */
} SymbolWalk;

/* symbols.c */
bool walk_wants(const SymbolWalk *walk, uint32_t source);
void walk_emit(SymbolWalk *walk, UseKind kind, Symbol symbol, Span span);
void walk_emit_use(SymbolWalk *walk, Use use);
bool walk_has_claimed(const SymbolWalk *walk, Span span);
Symbol symbol_of_field(const Sources *sources, const Field *field);
Symbol symbol_of_member(const Sources *sources, const Enum *enumeration, size_t position);
Symbol symbol_of_declared(const Sources *sources, const Declaration *declared);

/* symbol_rules.c */
void walk_rules(SymbolWalk *walk);

/* symbol_exprs.c */
/* `fn` may be NULL, or broken. */
void walk_fn(SymbolWalk *walk, const Fn *fn);
void walk_check(SymbolWalk *walk, const Check *check);
void walk_default(SymbolWalk *walk, const Field *field);

/* symbol_rows.c */
void walk_rows(SymbolWalk *walk);

#endif
