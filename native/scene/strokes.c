/* Strokes: lines through points, which shaders/stroke.vert gives their width. */
#include "scene/feeds.h"

#include <string.h>

typedef struct stroke_data {
  pool_item item;
  ll_attachment renderer;
  ll_stroke_desc desc; /* with its own copy of the points */
  vec3 box[2];
} stroke_data;

static pool strokes = POOL(stroke_data, "line", 1 << 18, ll_stroke_destroy);

/* The head has the count of points, and whether they go in pairs. The feed has the width, negated
   if it is in pixels, and then the points. */
static void feed(const stroke_data *self, const attachment_data *renderer) {
  const node *object = node_at(renderer->object);
  const ll_stroke_desc *desc = &self->desc;
  uint32_t segments = desc->joining == LL_STROKE_SEGMENTS ? desc->count / 2 : desc->count - 1;
  bool loops = desc->joining == LL_STROKE_LOOP && desc->count > 2;
  feed_texel head = {.copies = segments + loops,
                     .extra = {desc->count, desc->joining == LL_STROKE_SEGMENTS}};
  feed_texel *texels = feed_add(object->scene, renderer->entry, head, 1 + 2 * (size_t)desc->count);
  texels[0] = (feed_texel){{desc->in_pixels ? -desc->width : desc->width}};
  memcpy(texels + 1, desc->points, desc->count * sizeof *desc->points);

  mat4 world;
  vec3 box[2];
  transform_to_matrix(&object->world, world);
  glm_aabb_transform((vec3 *)self->box, world, box);
  glm_vec3_subs(box[0], desc->in_pixels ? 0 : desc->width, box[0]);
  glm_vec3_adds(box[1], desc->in_pixels ? 0 : desc->width, box[1]);
  feed_bound(object->scene, renderer->entry, box);
}

void strokes_feed(scene_data *scene) {
  POOL_EACH (stroke_data, self, &strokes) {
    const attachment_data *renderer = feed_renderer(scene, self->renderer);
    if (renderer && self->desc.count > 1 && self->desc.width > 0) {
      feed(self, renderer);
    }
  }
}

ll_stroke ll_stroke_create(ll_attachment renderer) {
  stroke_data *self = pool_add(&strokes);
  if (!self) {
    return 0;
  }
  self->renderer = renderer;
  return self->item.handle;
}

ll_status ll_stroke_set(ll_stroke stroke, const ll_stroke_desc *desc) {
  stroke_data *self = pool_get(&strokes, stroke);
  if (!self) {
    return LL_STALE;
  }
  free((void *)self->desc.points);
  self->desc = *desc;
  self->desc.count = desc->points ? desc->count : 0;
  self->desc.points = duplicate(desc->points, self->desc.count, sizeof *desc->points);

  glm_aabb_invalidate(self->box);
  for (uint32_t index = 0; index < self->desc.count; index++) {
    box_add_sphere(self->box, desc->points[index].position, 0);
  }
  feed_touch(self->renderer);
  return LL_OK;
}

void ll_stroke_destroy(ll_stroke stroke) {
  stroke_data *self = pool_find(&strokes, stroke);
  if (self) {
    feed_touch(self->renderer);
    free((void *)self->desc.points);
    pool_remove(&strokes, self);
  }
}
