/* The canvas's state, and its draws. */
#include "render/canvas_batch.h"

#include "base/error.h"
#include "gpu/copy.h"
#include "gpu/first_draws.h"
#include "platform/window.h"
#include "render/variants.h"
#include "resource/target.h"
#include "resource/texture.h"
#include "text/atlas.h"

#include <math.h>
#include <string.h>

enum {
  QUAD_VERTICES = 6,
  MAX_VERTICES = 8192 * QUAD_VERTICES,
  MAX_BATCHES = 1024
};

typedef struct canvas_batch {
  canvas_mode mode;
  ll_handle image;
  gpu_rectangle clip;
  uint32_t first, count;
} canvas_batch;

typedef struct transform {
  float xx, xy, yx, yy, dx, dy;
} transform;

static const shader_family CANVAS_SHADER = {
    "canvas.vert", "canvas.frag", {"SHAPES", "MOVED", "IMAGE_PART", "IMAGE"}};

enum {
  SHAPES = 1 << 0,
  MOVED = 1 << 1,
  IMAGE_PART = 1 << 2,
  IMAGE = 1 << 3
};

static const struct {
  variant_key features;
  gpu_blend blend;
} MODES[CANVAS_MODE_COUNT] = {
    [CANVAS_SHAPES] = {SHAPES, GPU_BLEND_ALPHA},
    [CANVAS_MOVED_SHAPES] = {SHAPES | MOVED, GPU_BLEND_ALPHA},
    [CANVAS_TINT] = {0, GPU_BLEND_ALPHA},
    [CANVAS_OPAQUE] = {0, GPU_BLEND_NONE},
    [CANVAS_TEXTURE] = {IMAGE_PART, GPU_BLEND_ALPHA},
    [CANVAS_TARGET] = {IMAGE, GPU_BLEND_NONE},
};

static struct {
  gpu_program programs[CANVAS_MODE_COUNT];
  bool loaded; /* it has all of those */
  gpu_layout layout;
  gpu_buffer buffer;

  bool drawing;
  ll_target target;
  int32_t width, height;
  gpu_rectangle clip;
  transform transform;
  bool moved;
  uint32_t vertex_count, batch_count;
  canvas_vertex vertices[MAX_VERTICES];
  canvas_batch batches[MAX_BATCHES];
} canvas;

static void unload(void) {
  gpu_layout_release(&canvas.layout);
  gpu_buffer_release(&canvas.buffer);
  canvas.drawing = canvas.loaded = false;
}

static ll_status load(void) {
  for (int mode = 0; mode < CANVAS_MODE_COUNT; mode++) {
    if (variant_find(&CANVAS_SHADER, MODES[mode].features, &canvas.programs[mode]) != LL_OK) {
      return LL_FAILED;
    }
  }
  canvas.loaded = gpu_get_painting() != GPU_WARM_UP_AHEAD;
  if (canvas.layout.id) {
    return LL_OK;
  }
  canvas.layout = gpu_layout_create(&(gpu_layout_desc){
      .buffers = {{sizeof(canvas_vertex), false}},
      .attributes = {{GPU_FLOAT2, offsetof(canvas_vertex, x), 0},
                     {GPU_FLOAT2, offsetof(canvas_vertex, local), 0},
                     {GPU_FLOAT4, offsetof(canvas_vertex, shape), 0},
                     {GPU_FLOAT, offsetof(canvas_vertex, softness), 0},
                     {GPU_UNORM8X4, offsetof(canvas_vertex, color), 0}},
  });
  window_on_close(unload);
  return LL_OK;
}

ll_status ll_canvas_begin(ll_target target) {
  canvas.drawing = false;
  canvas.vertex_count = canvas.batch_count = 0;

  gpu_framebuffer framebuffer;
  ll_status status = target_framebuffer(target, &framebuffer);
  if (status == LL_OK && !canvas.loaded) {
    status = load();
  }
  if (status == LL_OK) {
    canvas.drawing = true;
    canvas.target = target;
    canvas.width = framebuffer.width;
    canvas.height = framebuffer.height;
    canvas.clip = (gpu_rectangle){0, 0, canvas.width, canvas.height};
    ll_canvas_transform(1, 0, 0, 1, 0, 0);
  }
  return status;
}

static int32_t limit(int64_t value, int32_t lowest, int32_t highest) {
  return value < lowest ? lowest : value > highest ? highest : (int32_t)value;
}

void ll_canvas_clip(int32_t x, int32_t y, int32_t width, int32_t height) {
  gpu_rectangle *clip = &canvas.clip;
  clip->x = limit(x, 0, canvas.width);
  clip->y = limit(y, 0, canvas.height);
  clip->width = limit((int64_t)x + width, clip->x, canvas.width) - clip->x;
  clip->height = limit((int64_t)y + height, clip->y, canvas.height) - clip->y;
}

void ll_canvas_transform(float xx, float xy, float yx, float yy, float dx, float dy) {
  canvas.transform = (transform){xx, xy, yx, yy, dx, dy};
  canvas.moved = xx != 1 || xy != 0 || yx != 0 || yy != 1 || dx != 0 || dy != 0;
}

bool canvas_moved(void) {
  return canvas.moved;
}

static void move_point(float *x, float *y) {
  const transform *by = &canvas.transform;
  float moved_x = by->xx * *x + by->yx * *y + by->dx;
  *y = by->xy * *x + by->yy * *y + by->dy;
  *x = moved_x;
}

bool canvas_shows(float left, float top, float right, float bottom) {
  if (canvas.moved && left < right && top < bottom) {
    const transform *by = &canvas.transform;
    float x = (left + right) / 2;
    float y = (top + bottom) / 2;
    float reach_x = fabsf(by->xx) * (right - x) + fabsf(by->yx) * (bottom - y);
    float reach_y = fabsf(by->xy) * (right - x) + fabsf(by->yy) * (bottom - y);
    move_point(&x, &y);
    left = x - reach_x;
    right = x + reach_x;
    top = y - reach_y;
    bottom = y + reach_y;
  }
  const gpu_rectangle *clip = &canvas.clip;
  return canvas.drawing && isfinite(left + top + right + bottom) && left < right && top < bottom &&
         left < clip->x + clip->width && right > clip->x && top < clip->y + clip->height &&
         bottom > clip->y;
}

void canvas_add_quad(canvas_mode mode, ll_handle image, const canvas_vertex corners[4]) {
  if (canvas.vertex_count == MAX_VERTICES || canvas.batch_count == MAX_BATCHES) {
    canvas_flush();
  }
  if (canvas.moved && mode == CANVAS_SHAPES) {
    mode = CANVAS_MOVED_SHAPES;
  }
  canvas_batch *batch = canvas.batch_count ? &canvas.batches[canvas.batch_count - 1] : NULL;
  if (!batch || batch->mode != mode || batch->image != image ||
      memcmp(&batch->clip, &canvas.clip, sizeof canvas.clip) != 0) {
    batch = &canvas.batches[canvas.batch_count++];
    *batch = (canvas_batch){mode, image, canvas.clip, canvas.vertex_count, 0};
  }

  static const int order[QUAD_VERTICES] = {0, 1, 2, 0, 2, 3};
  for (int i = 0; i < QUAD_VERTICES; i++) {
    canvas_vertex *vertex = &canvas.vertices[canvas.vertex_count++];
    *vertex = corners[order[i]];
    if (canvas.moved) {
      move_point(&vertex->x, &vertex->y);
    }
    vertex->x = vertex->x * 2 / canvas.width - 1;
    vertex->y = 1 - vertex->y * 2 / canvas.height;
    vertex->color = __builtin_bswap32(vertex->color);
  }
  batch->count += QUAD_VERTICES;
}

static bool bind_image(const canvas_batch *batch) {
  if (batch->mode == CANVAS_TARGET) {
    return batch->image != canvas.target && target_bind(BINDING_SOURCE, batch->image) == LL_OK;
  }
  if (batch->mode == CANVAS_SHAPES || batch->mode == CANVAS_MOVED_SHAPES) {
    texture_bind(BINDING_SOURCE, atlas_texture(), TEXTURE_UNDECODED);
  } else if (batch->mode == CANVAS_TEXTURE) {
    texture_bind(BINDING_SOURCE, batch->image, TEXTURE_FLAT);
  }
  return true;
}

void canvas_flush(void) {
  gpu_pass pass = {0};
  if (canvas.batch_count && target_framebuffer(canvas.target, &pass.framebuffer) == LL_OK) {
    gpu_buffer_fill(&canvas.buffer, GPU_STREAMED, canvas.vertices,
                    canvas.vertex_count * sizeof *canvas.vertices);
    gpu_begin_pass(&pass);
    for (const canvas_batch *each = canvas.batches; each < canvas.batches + canvas.batch_count;
         each++) {
      if (bind_image(each)) {
        gpu_set_program(canvas.programs[each->mode]);
        gpu_set_state((gpu_state){.blend = MODES[each->mode].blend});
        gpu_set_scissor(&each->clip);
        gpu_draw(&(gpu_draw_desc){.layout = &canvas.layout,
                                  .vertices = {canvas.buffer},
                                  .first = each->first,
                                  .count = each->count});
      }
    }
  }
  canvas.vertex_count = canvas.batch_count = 0;
}

bool canvas_copy(const gpu_framebuffer *source, float x, float y) {
  const gpu_rectangle *clip = &canvas.clip;
  bool whole = !canvas.moved && x == floorf(x) && y == floorf(y) && x >= clip->x && y >= clip->y &&
               x + source->width <= clip->x + clip->width &&
               y + source->height <= clip->y + clip->height;
  gpu_pass pass = {0};
  if (!canvas.drawing || !whole || target_framebuffer(canvas.target, &pass.framebuffer) != LL_OK ||
      pass.framebuffer.id == source->id) {
    return false;
  }
  canvas_flush();
  gpu_begin_pass(&pass);
  gpu_copy(source, x, y);
  return true;
}

ll_status ll_canvas_end(void) {
  if (!canvas.drawing) {
    return fail(LL_INVALID, "the canvas was not begun");
  }
  canvas_flush();
  canvas.drawing = false;
  return LL_OK;
}

ll_status ll_canvas_warm_up(ll_target target, ll_texture texture, bool ahead) {
  if (gpu_start() != LL_OK) {
    return LL_FAILED;
  }
  gpu_painting painting = gpu_warm_up_begin(ahead);
  ll_status status = ll_canvas_begin(target);
  if (status == LL_OK) {
    canvas_mode first = texture ? CANVAS_TEXTURE : CANVAS_SHAPES;
    canvas_mode last = texture ? CANVAS_TEXTURE : CANVAS_OPAQUE;
    for (canvas_mode mode = first; mode <= last; mode++) {
      canvas_add_quad(mode, texture, (canvas_vertex[4]){0});
    }
    status = ll_canvas_end();
  }
  gpu_warm_up_end(painting);
  return status;
}
