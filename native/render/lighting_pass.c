/* Shades the GBuffer with all the frame's lights in one pass, and fills in the background. */
#include "render/gbuffer.h"
#include "render/passes.h"
#include "render/variants.h"
#include "resource/texture.h"

enum {
  EXTRAS = 1 << LIGHTING_FEATURE_COUNT,
  HDR = EXTRAS << 1,
  SKY_FEATURES = LIGHTING_SUN | LIGHTING_GRADIENT | LIGHTING_PANORAMA | LIGHTING_FOG | HDR
};
#define FEATURES                                                                                   \
  { LIGHTING_FEATURE_NAMES, "EXTRAS", "HDR" }

static const shader_family LIGHTING_SHADER = {"lighting.vert", "lighting.frag", FEATURES};
static const shader_family SKY_SHADER = {"lighting.vert", "lighting_sky.frag", FEATURES};

static const shader_family BUFFER_SHADER = {
    "lighting.vert",
    "lighting_buffers.frag",
    {"LAMPS", "ALBEDO", "NORMALS", "DEPTH", "ROUGHNESS_METAL", "LIGHT_COUNT", "ALBEDO"}};

static float srgb_to_linear(float value) {
  return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static void begin_pass(const frame_state *frame, bool clear) {
  bool hdr = frame->sheet == SHEET_LIGHT;
  gpu_pass pass = {.framebuffer = sheet_framebuffer(frame, frame->sheet),
                   .clear_color = clear,
                   .color[3] = !hdr};
  float alpha = frame->transparent ? 1 - glm_clamp_zo(frame->view->clear_transparency) : 1;
  for (int channel = 0; channel < 3; channel++) {
    float value = glm_clamp_zo(frame->view->clear_color[channel]);
    pass.color[channel] = hdr ? srgb_to_linear(value) * alpha : value;
  }
  gpu_begin_pass(&pass);
}

/* Both triangles lie on the far plane, so the depth test parts surfaces from the background. */
ll_status lighting_pass(frame_state *frame) {
  uint32_t features =
      frame->lighting | (frame->extras ? EXTRAS : 0) | (frame->sheet == SHEET_LIGHT ? HDR : 0);
  bool sky = frame_shows_sky(frame);
  bool overlay = frame->view->background == LL_BACKGROUND_NONE;
  if (overlay && backdrop_pass(frame) != LL_OK) {
    return LL_FAILED;
  }
  begin_pass(frame, !sky && !overlay);

  if (frame->queue->solid.count) {
    if (variant_use(&LIGHTING_SHADER, features) != LL_OK) {
      return LL_FAILED;
    }
    gbuffer_bind();
    frame_cover(frame, (gpu_state){.depth_test = GPU_DEPTH_LESS});
  }
  if (sky) {
    uint32_t wanted = frame->view->fog.spares_sky ? SKY_FEATURES & ~LIGHTING_FOG : SKY_FEATURES;
    if (variant_use(&SKY_SHADER, features & wanted) != LL_OK) {
      return LL_FAILED;
    }
    if (features & LIGHTING_PANORAMA) {
      texture_bind(IMAGE_SOURCE, frame->view->sky.panorama, TEXTURE_LINEAR);
    }
    frame_cover(frame, (gpu_state){.depth_test = GPU_DEPTH_GREATER_EQUAL});
  }
  return LL_OK;
}

/* Object ids are drawn as albedo, and LL_BUFFER_PICTURE's bit is free to stand for lamps. */
ll_status buffer_pass(frame_state *frame) {
  uint32_t features = 1U << frame->view->buffer | ((frame->lighting & LIGHTING_LAMPS) != 0);
  if (variant_use(&BUFFER_SHADER, features) != LL_OK) {
    return LL_FAILED;
  }
  frame->sheet = SHEET_PICTURE;
  gpu_begin_pass(&(gpu_pass){
      .framebuffer = sheet_framebuffer(frame, frame->sheet), .clear_color = true, .color[3] = 1});
  gbuffer_bind();
  frame_cover(frame, (gpu_state){.depth_test = GPU_DEPTH_LESS});
  return LL_OK;
}
