/* Polylines: lines through points, which shaders/polyline.vert gives their width. */
#include "scene/vertex_streams.h"

#include <string.h>

typedef struct polyline_data {
  pool_item item;
  ll_attachment renderer;
  ll_polyline_desc desc; /* with its own copy of the points */
  vec3 box[2];
} polyline_data;

static pool polylines = POOL(polyline_data, "line", 1 << 18, ll_polyline_destroy);

/* The head has the count of points, and whether they go in pairs. The vertex stream has the width,
   negated if it is in pixels, and then the points. */
static void stream(const polyline_data *self, const attachment_data *renderer) {
  const node *object = node_at(renderer->object);
  const ll_polyline_desc *desc = &self->desc;
  uint32_t segments = desc->joining == LL_POLYLINE_SEGMENTS ? desc->count / 2 : desc->count - 1;
  bool loops = desc->joining == LL_POLYLINE_LOOP && desc->count > 2;
  stream_texel head = {.copies = segments + loops,
                       .extra = {desc->count, desc->joining == LL_POLYLINE_SEGMENTS}};
  stream_texel *texels =
      vertex_stream_add(object->scene, renderer->entry, head, 1 + 2 * (size_t)desc->count);
  texels[0] = (stream_texel){{desc->in_pixels ? -desc->width : desc->width}};
  memcpy(texels + 1, desc->points, desc->count * sizeof *desc->points);

  mat4 world;
  vec3 box[2];
  transform_to_matrix(&object->world, world);
  glm_aabb_transform((vec3 *)self->box, world, box);
  glm_vec3_subs(box[0], desc->in_pixels ? 0 : desc->width, box[0]);
  glm_vec3_adds(box[1], desc->in_pixels ? 0 : desc->width, box[1]);
  vertex_stream_bound(object->scene, renderer->entry, box);
}

void polylines_stream(scene_data *scene) {
  POOL_EACH (polyline_data, self, &polylines) {
    const attachment_data *renderer = vertex_stream_renderer(scene, self->renderer);
    if (renderer && self->desc.count > 1 && self->desc.width > 0) {
      stream(self, renderer);
    }
  }
}

ll_polyline ll_polyline_create(ll_attachment renderer) {
  polyline_data *self = pool_add(&polylines);
  if (!self) {
    return 0;
  }
  self->renderer = renderer;
  return self->item.handle;
}

ll_status ll_polyline_set(ll_polyline polyline, const ll_polyline_desc *desc) {
  polyline_data *self = pool_get(&polylines, polyline);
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
  vertex_stream_touch(self->renderer);
  return LL_OK;
}

void ll_polyline_destroy(ll_polyline polyline) {
  polyline_data *self = pool_find(&polylines, polyline);
  if (self) {
    vertex_stream_touch(self->renderer);
    free((void *)self->desc.points);
    pool_remove(&polylines, self);
  }
}
