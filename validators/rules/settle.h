/* What the parts that settle declarations share. Whatever they refuse sets the typer's `failed`. */
#ifndef RULES_SETTLE_H
#define RULES_SETTLE_H

#include "validators/base/messages/declarations.h"
#include "validators/rules/typer.h"

/* type_table.c */
Finding *refuse_declared(Typer *typer, Span span, Message message);
/* NULL after reporting that there is none. */
Field *field_named(Typer *typer, const Record *record, Str name, Span span);
/* Those that are found, each once. */
Fields fields_named(Typer *typer, const Record *record, Params names);

/* type_relation.c, in the order in which they run. Each is done for every table before the next. */
void find_key(Typer *typer, Table *table);
void check_key_chain(Typer *typer, Table *table);
void link_field(Typer *typer, Field *field);
void settle_relation(Typer *typer, Field *field);
bool can_be_key(const Field *field);

/* type_translation.c */
/* Before the key is found, since a row's language is no part of it. */
void settle_translations(Typer *typer, Table *table);

#endif
