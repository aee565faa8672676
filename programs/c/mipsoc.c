#include "mipsoc.h"

struct Results {
  int v0, a0;
};

static struct Results syscall(int service, int first, int second) {
  register int v0 __asm__("$2") = service;
  register int a0 __asm__("$4") = first;
  register int a1 __asm__("$5") = second;
  __asm__ volatile("syscall" : "+r"(v0), "+r"(a0) : "r"(a1) : "memory");
  return (struct Results){v0, a0};
}

_Noreturn void exit(int status) {
  for (;;) syscall(17, status, 0);
}

void print_string(const char* text) { syscall(4, (int)text, 0); }
void print_char(char c) { syscall(11, c, 0); }
void print_int(int value) { syscall(1, value, 0); }
void print_hex(unsigned value) { syscall(34, (int)value, 0); }
int read_int(void) { return syscall(5, 0, 0).v0; }
void sleep_ms(int ms) { syscall(32, ms, 0); }
int random_below(int bound) { return syscall(42, 0, bound).a0; }

void print_float(float value) {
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

void* memcpy(void* to, const void* from, size_t size) {
  for (size_t i = 0; i < size; ++i) ((char*)to)[i] = ((const char*)from)[i];
  return to;
}

void* memset(void* to, int byte, size_t size) {
  for (size_t i = 0; i < size; ++i) ((char*)to)[i] = (char)byte;
  return to;
}
