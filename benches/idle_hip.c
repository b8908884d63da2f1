// A HIP runtime whose launch does nothing. All else comes from the simulator's runtime, which it is linked with.

int hipModuleLaunchKernel(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                          unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream, void **arguments,
                          void **extra) {
  return 0;
}
