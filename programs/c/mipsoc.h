// A minimal C runtime for mipsoc. There is no C library behind it.
#pragma once

#include <stddef.h>
#include <stdint.h>

_Noreturn void exit(int status);

void print_string(const char* text);
void print_char(char c);
void print_int(int value);
void print_hex(unsigned value);
void print_float(float value);
int read_int(void);

void sleep_ms(int ms);
int random_below(int bound);

// The key that was pressed, or 0. It never waits.
char poll_key(void);

// The display of --bitmap 512x256:8@0x10010000. A colour is 0xRRGGBB.
enum { display_columns = 64, display_rows = 32 };
void set_pixel(int column, int row, uint32_t color);

// The compiler calls these by itself, to copy and clear structs and arrays.
void* memcpy(void* to, const void* from, size_t size);
void* memset(void* to, int byte, size_t size);
