/* Where a game's tables are kept. Define these when compiling GAME.c; none changes its header.

   RULEC_SECTION         a section's name, in quotes, for every table
   RULEC_SECTION_PREFIX  the same, but each array gets a section of its own whose name starts so,
                         which lets the linker drop those that nothing reads
   RULEC_TEXT_IN_FLASH   on AVR, text stays in flash, and accessors return its address there */
#ifndef RULEC_PLACE_H
#define RULEC_PLACE_H

#include <stdint.h>

/* Qualifies what a pointer into a table points to. avr-gcc has __flash only in GNU C. */
#if defined(__AVR__) && defined(__FLASH) && !defined(__STRICT_ANSI__) && !defined(__cplusplus)
#define RULEC_ROM __flash
#define RULEC_ROM_IS_APART
/* Debian's avr-gcc takes two equal arrays, once it has merged them, for an empty one. And it
   crashes on widening a signed number from flash, unless one of its passes is off. */
#if __GNUC__ == 5
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC optimize "no-tree-ter"
#endif
#else
#define RULEC_ROM
#endif

#define RULEC_QUOTE_(number) #number
#define RULEC_QUOTE(number) RULEC_QUOTE_(number)

#if defined(RULEC_SECTION) && defined(_MSC_VER)
#pragma section(RULEC_SECTION, read)
#define RULEC_PLACED __declspec(allocate(RULEC_SECTION))
#elif defined(RULEC_SECTION)
#define RULEC_PLACED __attribute__((section(RULEC_SECTION)))
#elif defined(RULEC_SECTION_PREFIX)
#define RULEC_PLACED __attribute__((section(RULEC_SECTION_PREFIX RULEC_QUOTE(__COUNTER__))))
#else
#define RULEC_PLACED
#endif

/* In place of `const`, for data that only generated code reads. */
#define RULEC_TABLE RULEC_PLACED const RULEC_ROM

/* The same for data that is handed out by an ordinary pointer, as dice are. */
#ifdef RULEC_ROM_IS_APART
#define RULEC_SHARED const
#else
#define RULEC_SHARED RULEC_PLACED const
#endif

#if defined(RULEC_TEXT_IN_FLASH) && defined(RULEC_ROM_IS_APART)
#define RULEC_TEXT RULEC_TABLE
#define RULEC_TEXT_ROM RULEC_ROM
#define RULEC_TEXT_BYTES(text) ((const RULEC_ROM unsigned char *)(uintptr_t)(text))
#define RULEC_TEXT_AT(pool, offset) ((const char *)(uintptr_t)(&(pool)) + (offset))
#elif defined(RULEC_TEXT_IN_FLASH) && defined(__AVR__)
#error "RULEC_TEXT_IN_FLASH needs avr-gcc's __flash: compile this file with -std=gnu99 or later"
#else
#define RULEC_TEXT RULEC_SHARED
#define RULEC_TEXT_ROM
#define RULEC_TEXT_BYTES(text) ((const unsigned char *)(text))
#define RULEC_TEXT_AT(pool, offset) ((const char *)&(pool) + (offset))
#endif

/* Initialises a variable of any type to zero. */
#ifdef __cplusplus
#define RULEC_ZERO                                                                                 \
    {}
#else
#define RULEC_ZERO                                                                                 \
    { 0 }
#endif

#endif
