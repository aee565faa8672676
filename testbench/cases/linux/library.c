// What a course's programs ask of the C library: text, numbers, memory, files and the like.
#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64  // or QEMU cannot list a folder
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define SHOW(value) (errno = 0, show(#value, (long)(value)))

static void show(const char* what, long value) {
  printf("%s = %ld%s%s\n", what, value, value < 0 ? ", " : "", value < 0 ? strerror(errno) : "");
}

static _Thread_local int own = 41;
static jmp_buf escape;

static int by_value(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }
static void goodbye(void) { puts("goodbye"); }
static void first_time(void) { puts("once"); }

static void numbers(void) {
  volatile double third = 3, zero = 0;
  for (int mode = 0; mode < 4; ++mode) {
    fesetround(mode);
    printf("%a %.3f %ld %a\n", 1 / third, -2 / third, lrint(third / 2 + 1),
           fma(1 / third, third, -1));
  }
  fesetround(FE_TONEAREST);
  feclearexcept(FE_ALL_EXCEPT);
  printf("%g %g %g ", 1 / zero, zero / zero, pow(1, zero / zero));
  SHOW(fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW));
  printf("%.15g %.15g %.15g %.15g\n", sin(third), exp(third), lgamma(third * 5),
         strtod("1e-310", NULL));
  printf("%lld %g\n", 1234567890123456789LL / (long long)(third * 1000),
         (double)(1ULL << (int)(third * 21)));
}

static void memory(void) {
  char* large = malloc(256 << 20);
  large[0] = large[(256 << 20) - 1] = 7;
  free(large);
  large = calloc(256, 1 << 20);
  SHOW(large[0] + large[(256 << 20) - 1]);
  free(large);

  int* grown = NULL;
  long sum = 0;
  for (int size = 1; size <= 40 << 20; size *= 3) {
    grown = realloc(grown, size * sizeof *grown);
    grown[size - 1] = size;
    free(calloc(1, 600000));
  }
  for (int size = 1; size <= 40 << 20; size *= 3) sum += grown[size - 1];
  SHOW(sum);
  free(grown);

  char* pages = mmap(NULL, 3 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memset(pages, 1, 3 * 4096);
  munmap(pages + 4096, 4096);
  mmap(pages + 4096, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  SHOW(pages[4095] * 100 + pages[4096] * 10 + pages[8192]);

  int values[600];
  for (int n = 0; n < 600; ++n) values[n] = rand() % 1000;
  qsort(values, 600, sizeof *values, by_value);
  SHOW(values[300]);
}

static void files(void) {
  char text[64] = "";
  struct stat status;
  SHOW(mkdir("folder", 0777));
  SHOW(mkdir("folder", 0777));
  FILE* file = fopen("folder/a.txt", "w+");
  fprintf(file, "first\nsecond\n");
  fseek(file, -7, SEEK_END);
  printf("%s", fgets(text, sizeof text, file));
  SHOW(ftell(file));
  fclose(file);
  file = fopen("folder/a.txt", "a");
  fputs("third\n", file);
  fclose(file);
  SHOW(rename("folder/a.txt", "folder/b.txt"));
  SHOW(access("folder/a.txt", R_OK));
  SHOW(open("missing/a.txt", O_RDONLY));
  SHOW(open("folder/b.txt", O_WRONLY | O_CREAT | O_EXCL, 0666));
  SHOW(open("folder", O_WRONLY));
  SHOW(stat("folder/b.txt", &status) + status.st_size + 100 * S_ISREG(status.st_mode));

  const int one = open("folder/b.txt", O_RDWR), other = dup(one);
  struct iovec parts[] = {{text, 2}, {text + 2, 4}};
  SHOW(readv(one, parts, 2));
  SHOW(lseek(other, 0, SEEK_CUR));
  SHOW(pwrite(one, "S", 1, 6) + pread(other, text + 6, 3, 6));
  SHOW(close(one) + ftruncate(other, 12));
  SHOW(write(one, "x", 1));
  SHOW(write(other, (void*)1, 1));
  printf("%.9s %s\n", text, (char*)mmap(NULL, 100, PROT_READ, MAP_PRIVATE, other, 0));

  struct dirent** entries;
  for (int count = scandir("folder", &entries, NULL, alphasort), n = 0; n < count; ++n)
    printf("%s %d\n", entries[n]->d_name, entries[n]->d_type);
  SHOW(rmdir("folder"));
  SHOW(remove("folder/b.txt") + remove("folder"));

  file = tmpfile();
  fputs("kept", file);
  rewind(file);
  puts(fgets(text, sizeof text, file));
  SHOW(fputs("lost", fopen("/dev/null", "w")) > 0);
}

int main(int count, char** words) {
  atexit(goodbye);
  setlocale(LC_ALL, "C");
  for (int n = 1; n <= count; ++n) printf("[%s]", words[n] != NULL ? words[n] : "end");
  int a, b;
  SHOW(scanf("%d %d", &a, &b) == 2 ? a * b + ++own : 0);
  SHOW(getchar() + getchar() + getchar() + 10);
  if (setjmp(escape) == 0) longjmp(escape, 1);
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, first_time);
  signal(SIGTERM, SIG_IGN);
  raise(SIGTERM);

  char date[40];
  strftime(date, sizeof date, "%F %T", gmtime(&(time_t){1000000000}));
  puts(date);
  numbers();
  memory();
  files();
  fputs("to standard error\n", stderr);
  return 300;
}
