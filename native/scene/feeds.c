/* Gathering a scene's feeds. */
#include "scene/feeds.h"

#include <string.h>

void feeds_update(scene_data *scene) {
  static uint64_t last_revision;
  if (!scene->feeds_stale) {
    return;
  }
  scene->feeds_stale = false;
  scene->draws.feeds.count = 0;
  scene->draws.feeds_revision = ++last_revision;
  deformers_feed(scene);
  emitters_feed(scene);
  strokes_feed(scene);
}

feed_texel *feed_add(scene_data *scene, uint32_t entry, feed_texel head, size_t count) {
  draw_list *draws = &scene->draws;
  if (draws->feeds.count == 0) {
    memset(SCRATCH_RESIZE(draws->feeds, draws->count), 0, draws->count * sizeof head);
  }
  size_t start = draws->feeds.count;
  head.start = start;
  draws->feeds.items[entry] = head;
  return SCRATCH_RESIZE(draws->feeds, start + count) + start;
}

void feed_bound(scene_data *scene, uint32_t entry, vec3 box[2]) {
  vec3 center;
  glm_aabb_center(box, center);
  draw_list *draws = &scene->draws;
  draws->x[entry] = center[0];
  draws->y[entry] = center[1];
  draws->z[entry] = center[2];
  draws->radius[entry] = glm_aabb_radius(box);
  draws->stale[entry / DRAW_BLOCK] = true;
}

void box_add_sphere(vec3 box[2], const float *center, float radius) {
  for (int axis = 0; axis < 3; axis++) {
    box[0][axis] = glm_min(box[0][axis], center[axis] - radius);
    box[1][axis] = glm_max(box[1][axis], center[axis] + radius);
  }
}

const attachment_data *feed_renderer(const scene_data *scene, ll_attachment renderer) {
  const attachment_data *found = pool_find(&attachment_pool, renderer);
  bool drawn = found && found->kind == ATTACHMENT_RENDERER && found->listed;
  return drawn && node_at(found->object)->scene == scene ? found : NULL;
}

const node *feed_touch(ll_attachment renderer) {
  const attachment_data *found = pool_find(&attachment_pool, renderer);
  if (!found) {
    return NULL;
  }
  node_at(found->object)->scene->feeds_stale = true;
  return node_at(found->object);
}
