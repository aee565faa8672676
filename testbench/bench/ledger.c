// Writes, parses, matches, sorts and sums records. Nearly all of its time is in the C library, and
// in far more code than an instruction cache holds.
#define _GNU_SOURCE
#include <fnmatch.h>
#include <math.h>
#include <regex.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { records = 1000 };

static int by_text(const void* a, const void* b) {
  return strcasecmp(*(char* const*)a, *(char* const*)b);
}
static int by_name(const void* a, const void* b) { return strcmp(a, b); }

int main(void) {
  static char* lines[records];
  regex_t pattern;
  regcomp(&pattern, "^([a-z]+)-([0-9]*[13579]) +([0-9]{4})-(0[1-6]|1[12])", REG_EXTENDED);
  double sum = 0;
  int matches = 0;
  for (int round = 0; round < 6; ++round) {
    for (int n = 0; n < records; ++n) {
      char date[32];
      strftime(date, sizeof date, "%F %T %a", gmtime(&(time_t){rand()}));
      const double amount = pow(1.01, rand() % 900);
      if (asprintf(&lines[n], "%s-%-5d %s %.4f %#x", n % 3 ? "sale" : "refund", rand() % 5000, date,
                   amount, n) < 0)
        return 1;
    }
    qsort(lines, records, sizeof *lines, by_text);

    void* names = NULL;
    for (int n = 0; n < records; ++n) {
      regmatch_t parts[4];
      char name[32];
      struct tm when = {0};
      double amount;
      int used = 0;
      matches += regexec(&pattern, lines[n], 4, parts, 0) == 0;
      matches += fnmatch("*[MT]?? *0x?[a-f]*", lines[n], 0) == 0;
      sscanf(lines[n], "%31s %n", name, &used);
      sscanf(strptime(lines[n] + used, "%F %T %a", &when), "%lf", &amount);
      sum += log(amount) + (double)(timegm(&when) % 100);
      if (tfind(name, &names, by_name) == NULL) tsearch(strdup(name), &names, by_name);
      free(lines[n]);
    }
    tdestroy(names, free);
  }
  printf("%d %.6f\n", matches, sum);
}
