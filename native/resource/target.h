/* Drawing into a target, and sampling one. Both start the GPU layer, and fail with no window. */
#pragma once

#include "gpu/gpu.h"

/* What a pass on the target (0: the window) draws to. Shaders write sRGB-encoded values to it. */
ll_status target_framebuffer(ll_target target, gpu_framebuffer *framebuffer);

/* Binds the target, to be sampled like an undecoded sRGB texture: linear filter, clamped. */
ll_status target_bind(uint32_t binding, ll_target target);
