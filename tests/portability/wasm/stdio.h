/* The one function of the C library that the examples use. run.js supplies it. */
#ifndef WASM_STDIO_H
#define WASM_STDIO_H

int printf(const char *format, ...);

#endif
