#include "validators/rules/ops.h"

#define INFO(name, spelling, notation, least, most, typing, traits)                                \
    {spelling, OP_##name, notation, least, most, TYPING_##typing, traits},
#define INFOS(family, strict) OPS_##family(INFO, INFO)
const OpInfo op_table[] = {FAMILIES(INFOS)};
const size_t op_count = COUNT_OF(op_table);

Family op_family(Op op) {
#define FAMILY_CASES(family, strict)                                                               \
    case OPS_##family(OP_FIRST_LABEL, OP_NEXT_LABEL): return FAMILY_##family;
    switch (op) { FAMILIES(FAMILY_CASES) }
    return FAMILY_SYNTAX;
}

bool op_is_strict(Op op) {
#define STRICTNESS(family, strict) strict,
    static const bool strict[] = {FAMILIES(STRICTNESS)};
    return strict[op_family(op)];
}

const OpInfo *op_called(Str name) {
    for (size_t i = 0; i < op_count; i++)
        if (op_table[i].notation == WRITTEN_AS_CALL && str_is(name, op_table[i].spelling))
            return &op_table[i];
    return NULL;
}
