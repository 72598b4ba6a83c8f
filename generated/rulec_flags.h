/* Sets of an enum's members, such as kinds of test or circumstances, as the bits of a uint32_t. */
#ifndef RULEC_FLAGS_H
#define RULEC_FLAGS_H

#include <stdint.h>

#define RULEC_FLAGS_MAX 32

/* The set that holds one member. Join sets with `|`, and test them with `&`. */
#define RULEC_FLAG(member) ((uint32_t)1 << ((unsigned)(member) % RULEC_FLAGS_MAX))

#endif
