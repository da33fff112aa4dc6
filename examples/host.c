// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Runs the kernel of saxpy.cl, once it has been read for this CPU.

#include <stdio.h>

void saxpy(float A, const float *X, float *Y);

static size_t Item;
size_t current_item(void) { return Item; }

int main(void) {
  float X[] = {1, 2, 3}, Y[] = {10, 20, 30};
  for (Item = 0; Item < 3; ++Item)
    saxpy(2, X, Y);
  printf("%g %g %g\n", Y[0], Y[1], Y[2]);
  return 0;
}
