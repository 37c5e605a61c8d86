/* The sky's numbers, and probes: a panorama as surfaces of rising roughness reflect it.
   shaders/include/sky_probe.glsl has a probe's layout. */
#include "render/sky.h"

#include "render/variants.h"
#include "resource/texture.h"

#include <string.h>

enum {
  PROBE_SIZE = 256,
  PROBE_LEVELS = 5,
  KEPT_PROBES = 4
};

static const shader_family PROBE_SHADER = {"sky_probe.vert", "sky_probe.frag", {0}};

typedef struct probe {
  uint64_t revision; /* of its texture */
  uint64_t last_use;
  gpu_image image;
} probe;

static probe probes[KEPT_PROBES];
static uint64_t uses;

static ll_status fill(probe *self, frame_state *frame) {
  if (variant_use(&PROBE_SHADER, 0) != LL_OK) {
    return LL_FAILED;
  }
  if (!self->image.id) {
    self->image = gpu_image_create(2 * PROBE_SIZE, PROBE_SIZE, GPU_RGBA16F, false);
  }
  gpu_framebuffer framebuffer = gpu_framebuffer_create(&self->image, 1, NULL);
  texture_bind(IMAGE_SOURCE, frame->view->sky.panorama, TEXTURE_BY_LEVEL);
  gpu_painting painting = gpu_set_painting(GPU_PAINT); /* Later frames use it. */
  gpu_begin_pass(&(gpu_pass){.framebuffer = framebuffer, .clear_color = true});
  gpu_set_state((gpu_state){0});
  for (uint32_t level = 0; level < PROBE_LEVELS; level++) {
    int32_t size = PROBE_SIZE >> level;
    gpu_set_viewport((gpu_rectangle){2 * (PROBE_SIZE - size), 0, size, size});
    frame_draw(frame, &(gpu_draw_desc){.first = 3 * level, .count = 3});
  }
  gpu_set_painting(painting);
  gpu_framebuffer_release(&framebuffer);
  return LL_OK;
}

static ll_status bind_probe(frame_state *frame, uint64_t revision) {
  probe *chosen = probes;
  for (probe *each = probes; each < probes + KEPT_PROBES && chosen->revision != revision; each++) {
    chosen = each->revision == revision || each->last_use < chosen->last_use ? each : chosen;
  }
  if (chosen->revision != revision && fill(chosen, frame) != LL_OK) {
    return LL_FAILED;
  }
  chosen->revision = revision;
  chosen->last_use = ++uses;
  gpu_bind_image(IMAGE_SKY_PROBE, &chosen->image, gpu_clamped(LL_FILTER_LINEAR));
  return LL_OK;
}

ll_status sky_prepare(frame_state *frame, sky_setup *sky, fog_setup *fog) {
  const ll_view *view = frame->view;
  *fog = (fog_setup){.density = view->fog.density, .start = view->fog.start};
  memcpy(fog->color, view->fog.color, sizeof fog->color);
  frame->lighting |= fog->density > 0 ? LIGHTING_FOG : 0;

  ll_sky given = view->sky;
  *sky = (sky_setup){
      .lighting = given.lighting, .cosine = cosf(given.rotation), .sine = sinf(given.rotation)};
  const texture_data *panorama = texture_find(given.panorama);
  if (given.kind == LL_SKY_PANORAMA && panorama) {
    glm_vec3_broadcast(given.brightness, sky->top);
    frame->lighting |= LIGHTING_PANORAMA;
    return bind_probe(frame, panorama->revision);
  }
  if (given.kind != LL_SKY_NONE) {
    glm_vec3_scale(given.top, given.brightness, sky->top);
    glm_vec3_scale(given.horizon, given.brightness, sky->horizon);
    glm_vec3_scale(given.ground, given.brightness, sky->ground);
    frame->lighting |= LIGHTING_GRADIENT;
  }
  return LL_OK;
}

void sky_release(void) {
  for (int index = 0; index < KEPT_PROBES; index++) {
    gpu_image_release(&probes[index].image);
  }
  memset(probes, 0, sizeof probes);
}
