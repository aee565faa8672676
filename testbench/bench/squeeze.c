// Compresses text by looking for repeats through a hash table, and checks it with a CRC.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { size = 1 << 18, window = 4096 };
static uint8_t text[size], packed[2 * size], unpacked[size + 32];
static int newest[4096], older[size];

static int pack(void) {
  int out = 0;
  for (int n = 0; n < 4096; ++n) newest[n] = -window;
  for (int at = 0; at < size - 20;) {
    const int hash = (text[at] * 33 * 33 + text[at + 1] * 33 + text[at + 2]) % 4096;
    int best = 0, from = 0;
    for (int other = newest[hash], tries = 8; at - other < window && tries-- > 0;
         other = older[other]) {
      int length = 0;
      while (length < 18 && text[other + length] == text[at + length]) ++length;
      if (length > best) best = length, from = at - other;
    }
    older[at] = newest[hash];
    newest[hash] = at;
    if (best < 3) {
      packed[out++] = text[at++];
    } else {
      packed[out++] = 0x80 | (best - 3);
      packed[out++] = from >> 8;
      packed[out++] = from;
      at += best;
    }
  }
  return out;
}

static int unpack(int end) {
  int out = 0;
  for (int at = 0; at < end; ++at) {
    if (packed[at] < 0x80) {
      unpacked[out++] = packed[at];
      continue;
    }
    const int from = packed[at + 1] << 8 | packed[at + 2];
    for (int n = packed[at] % 16 + 3; n > 0; --n, ++out) unpacked[out] = unpacked[out - from];
    at += 2;
  }
  return out;
}

int main(void) {
  static const char* const words[] = {"stall ",  "the ",   "pipeline ", "forward ", "a ",
                                      "branch ", "cache ", "miss\n",    "load ",    "and "};
  uint32_t crc = ~0U, table[256];
  for (uint32_t n = 0; n < 256; ++n) {
    table[n] = n;
    for (int bit = 0; bit < 8; ++bit) table[n] = table[n] >> 1 ^ (table[n] & 1 ? 0xedb88320 : 0);
  }
  for (int round = 0; round < 16; ++round) {
    for (int at = 0; at < size;) {
      for (const char* word = words[rand() % 10]; *word != 0 && at < size;) text[at++] = *word++;
    }
    const int end = unpack(pack());
    for (int at = 0; at < end; ++at) crc = table[(crc ^ unpacked[at]) % 256] ^ crc >> 8;
  }
  printf("%08x\n", (unsigned)crc);
}
