/* Gives each phrase of the catalogue its one definition. */
#define MESSAGE(id, arity, text) PLURAL(id, arity, text, NULL)
#define PLURAL(id, arity, text, plural)                                                            \
    const Phrase phrase_##id = {text, plural, #id};                                                     \
    const Message words_of_##id = {.phrase = &phrase_##id}

#include "validators/base/messages/assist.h"
#include "validators/base/messages/base.h"
#include "validators/base/messages/checks.h"
#include "validators/base/messages/cli.h"
#include "validators/base/messages/compare.h"
#include "validators/base/messages/declarations.h"
#include "validators/base/messages/editor.h"
#include "validators/base/messages/emit.h"
#include "validators/base/messages/engines.h"
#include "validators/base/messages/expressions.h"
#include "validators/base/messages/html.h"
#include "validators/base/messages/infer.h"
#include "validators/base/messages/odds.h"
#include "validators/base/messages/prove.h"
#include "validators/base/messages/read.h"
#include "validators/base/messages/report.h"
