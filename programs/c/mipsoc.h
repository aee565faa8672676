// MARS's syscalls, the keyboard and the display, for C and C++. It goes with the C library, or, as
// the Makefile builds it, is a minimal runtime in place of one.
#ifndef MIPSOC_H
#define MIPSOC_H

#include <stddef.h>
#include <stdint.h>

#if __STDC_HOSTED__
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define MIPSOC_FUNCTION static inline
#else
#define MIPSOC_FUNCTION
_Noreturn void exit(int status);

// The compiler calls these by itself, to copy and clear structs and arrays.
void* memcpy(void* to, const void* from, size_t size);
void* memset(void* to, int byte, size_t size);
#endif

MIPSOC_FUNCTION void print_string(const char* text);
MIPSOC_FUNCTION void print_char(char c);
MIPSOC_FUNCTION void print_int(int value);
MIPSOC_FUNCTION void print_hex(unsigned value);
MIPSOC_FUNCTION void print_float(float value);
MIPSOC_FUNCTION int read_int(void);

MIPSOC_FUNCTION void sleep_ms(int ms);
MIPSOC_FUNCTION int random_below(int bound);

// The key that was pressed, or 0. It never waits.
MIPSOC_FUNCTION char poll_key(void);

// The display of --bitmap 512x256:8@0x10010000. A colour is 0xRRGGBB.
enum { display_columns = 64, display_rows = 32 };
MIPSOC_FUNCTION void set_pixel(int column, int row, uint32_t color);

#if __STDC_HOSTED__
#include "mipsoc.c"
#endif

#endif
