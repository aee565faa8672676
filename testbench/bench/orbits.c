// Moves bodies under gravity, with the mathematical library for their start and their sum.
#include <math.h>
#include <stdio.h>

enum { bodies = 48 };
static struct {
  double at[3], speed[3], mass;
} body[bodies];

int main(void) {
  for (int n = 0; n < bodies; ++n) {
    for (int axis = 0; axis < 3; ++axis) body[n].at[axis] = (n + 3) * sin(n * 7 + axis * 2);
    body[n].mass = exp(-n / 16.0);
  }
  double sum = 0;
  for (int step = 0; step < 1500; ++step) {
    for (int n = 0; n < bodies; ++n) {
      for (int other = 0; other < n; ++other) {
        double apart[3], square = 0.01;
        for (int axis = 0; axis < 3; ++axis) {
          apart[axis] = body[n].at[axis] - body[other].at[axis];
          square += apart[axis] * apart[axis];
        }
        const double pull = 0.01 / (square * sqrt(square));
        for (int axis = 0; axis < 3; ++axis) {
          body[n].speed[axis] -= apart[axis] * body[other].mass * pull;
          body[other].speed[axis] += apart[axis] * body[n].mass * pull;
        }
      }
    }
    for (int n = 0; n < bodies; ++n) {
      for (int axis = 0; axis < 3; ++axis) body[n].at[axis] += 0.01 * body[n].speed[axis];
      sum += atan2(body[n].at[0], body[n].at[1]) * cos(body[n].at[2]);
    }
  }
  printf("%.9f\n", sum);
}
