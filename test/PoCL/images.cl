// RUN: %{compile}
// RUN: %{run} --image | FileCheck %s --match-full-lines
// CHECK: out: 201 205 209 213

// PoCL does use the command that it is given.
// RUN: not %{run-without-translator} --image 2>&1 | FileCheck %s --check-prefix=WITHOUT
// WITHOUT: {{clCreateProgramWithIL|clBuildProgram}} failed

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void k(global int *out, read_only image2d_t image) {
  int i = get_global_id(0);
  out[i] = read_imagef(image, nearest, (int2)(i % 2, i / 2)).y + 100 * get_image_width(image);
}
