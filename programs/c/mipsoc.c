// mipsoc.h includes this itself when there is a C library.
#ifndef MIPSOC_C
#define MIPSOC_C

#include "mipsoc.h"

struct mipsoc_results {
  int v0, a0;
};

static inline struct mipsoc_results mipsoc_syscall(int service, int first, int second) {
  register int v0 __asm__("$2") = service;
  register int a0 __asm__("$4") = first;
  register int a1 __asm__("$5") = second;
  __asm__ volatile("syscall" : "+r"(v0), "+r"(a0) : "r"(a1) : "memory");
  const struct mipsoc_results results = {v0, a0};
  return results;
}

// What printf has kept in its buffer must come out first.
static inline struct mipsoc_results mipsoc_console(int service, int first) {
#if __STDC_HOSTED__
  fflush(stdout);
#endif
  return mipsoc_syscall(service, first, 0);
}

void print_string(const char* text) { mipsoc_console(4, (int)text); }
void print_char(char c) { mipsoc_console(11, c); }
void print_int(int value) { mipsoc_console(1, value); }
void print_hex(unsigned value) { mipsoc_console(34, (int)value); }
int read_int(void) { return mipsoc_console(5, 0).v0; }
void sleep_ms(int ms) { mipsoc_console(32, ms); }
int random_below(int bound) { return mipsoc_syscall(42, 0, bound).a0; }

void print_float(float value) {
#if __STDC_HOSTED__
  fflush(stdout);
#endif
  register float f12 __asm__("$f12") = value;
  __asm__ volatile("li $2, 2\n\tsyscall" : : "f"(f12) : "$2");
}

char poll_key(void) {
  const volatile uint32_t* const keyboard = (volatile uint32_t*)0xffff0000;
  return (keyboard[0] & 1) != 0 ? (char)keyboard[1] : 0;
}

void set_pixel(int column, int row, uint32_t color) {
  volatile uint32_t* const display = (volatile uint32_t*)0x10010000;
  display[row * display_columns + column] = color;
}

#if !__STDC_HOSTED__
_Noreturn void exit(int status) {
  for (;;) mipsoc_syscall(17, status, 0);
}

void* memcpy(void* to, const void* from, size_t size) {
  for (size_t i = 0; i < size; ++i) ((char*)to)[i] = ((const char*)from)[i];
  return to;
}

void* memset(void* to, int byte, size_t size) {
  for (size_t i = 0; i < size; ++i) ((char*)to)[i] = (char)byte;
  return to;
}
#endif

#endif
