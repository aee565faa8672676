// The sieve of Eratosthenes, with a pixel for each number. Then a key quits.
#include "mipsoc.h"

enum { limit = display_columns * display_rows };

static char composite[limit];

static void mark(int number, uint32_t color) {
  set_pixel(number % display_columns, number / display_columns, color);
}

__attribute__((noinline)) static int sieve(void) {
  int count = 0;
  for (int n = 2; n < limit; ++n) {
    if (composite[n]) continue;
    ++count;
    mark(n, 0xffd23f);
    for (int multiple = n * n; multiple < limit; multiple += n) {
      composite[multiple] = 1;
      mark(multiple, 0x1f2a44);
    }
  }
  return count;
}

int main(void) {
  const int count = sieve();
  print_int(count);
  print_string(" primes, one number in ");
  print_float((float)limit / (float)count);
  print_string("\nPress a key.\n");
  while (poll_key() == 0) sleep_ms(30);
  return 0;
}
