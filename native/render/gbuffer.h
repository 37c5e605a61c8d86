/* The GBuffer; shaders/include/gbuffer.glsl has its layout. Views of every size share one, each
   using its top left corner, so that taking turns allocates nothing. */
#pragma once

#include "render/frame.h"

/* Begins the pass that fills it. */
void gbuffer_begin_pass(const frame_state *frame);
/* An RGBA8 image for the finished picture, with the GBuffer's depth to test against. */
gpu_framebuffer gbuffer_picture(const frame_state *frame);
/* Binds it for shaders/include/gbuffer_read.glsl. */
void gbuffer_bind(void);
void gbuffer_release(void);
