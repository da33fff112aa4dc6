// y = a * x + y, one element for each work-item.
kernel void saxpy(float a, global const float *x, global float *y) {
  size_t i = get_global_id(0);
  y[i] = fma(a, x[i], y[i]);
}
