/* Copying pixels without a shader, which in software is several times faster. */
#pragma once

#include "gpu/gpu.h"

/* Copies all of `source`, which is not the window, to a place in the current pass, within its
   scissor. */
void gpu_copy(const gpu_framebuffer *source, int32_t x, int32_t y);
