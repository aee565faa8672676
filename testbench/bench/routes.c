// Finds shortest paths through a graph of linked lists, with a binary heap.
#include <stdio.h>
#include <stdlib.h>

enum { towns = 20000, roads = 6 * towns };

struct Road {
  int to, length;
  struct Road* next;
};

struct Visit {
  int town, distance;
};

static struct Road* leaving[towns];
static struct Visit heap[roads];
static int distances[towns], waiting;

static void push(struct Visit visit) {
  int at = waiting++;
  for (; at > 0 && heap[(at - 1) / 2].distance > visit.distance; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = visit;
}

static struct Visit pop(void) {
  const struct Visit first = heap[0], last = heap[--waiting];
  int at = 0;
  for (int child = 1; child < waiting; at = child, child = 2 * at + 1) {
    if (child + 1 < waiting && heap[child + 1].distance < heap[child].distance) ++child;
    if (last.distance <= heap[child].distance) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return first;
}

int main(void) {
  for (int n = 0; n < roads; ++n) {
    struct Road* road = malloc(sizeof *road);
    const int from = rand() % towns;
    road->to = rand() % towns;
    road->length = 1 + rand() % 100;
    road->next = leaving[from];
    leaving[from] = road;
  }
  long long total = 0;
  for (int start = 0; start < 20; ++start) {
    for (int n = 0; n < towns; ++n) distances[n] = 1 << 30;
    distances[start] = 0;
    for (push((struct Visit){start, 0}); waiting > 0;) {
      const struct Visit here = pop();
      if (here.distance > distances[here.town]) continue;
      total += here.distance;
      for (const struct Road* road = leaving[here.town]; road != NULL; road = road->next) {
        const int distance = here.distance + road->length;
        if (distance < distances[road->to])
          push((struct Visit){road->to, distances[road->to] = distance});
      }
    }
  }
  printf("%lld\n", total);
}
