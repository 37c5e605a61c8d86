/* Deformers: the bones and morph weights of an object's meshes. */
#include "base/numbers.h"
#include "resource/mesh.h"
#include "scene/vertex_streams.h"

#include <string.h>

typedef struct deformer_data {
  pool_item item;
  ll_object object;
  ll_object *bones;
  uint32_t bone_count;
  SCRATCH(float) set_weights, weights; /* the second as clips left them */
} deformer_data;

static pool deformers = POOL(deformer_data, "deformer", 1 << 18, ll_deformer_destroy);

/* Returns how far the morph targets may move a vertex. */
static float stream_morphs(const deformer_data *self, const mesh_deformation *shape,
                           stream_texel *head, stream_texel *texels) {
  float reach = 0;
  uint32_t used = 0;
  for (uint32_t morph = 0; morph < MIN(self->weights.count, shape->header.morph_count); morph++) {
    float weight = self->weights.items[morph];
    if (weight != 0) {
      texels[used++] = (stream_texel){{2 * (morph + (shape->header.bone_count > 0)), weight}};
      reach += fabsf(weight) * shape->morph_reaches[morph];
    }
  }
  head->copies = used;
  return reach;
}

/* The head has the count of morphs in use, the mesh's texels a vertex, and its count of bones. The
   vertex stream has three rows for each bone, from the mesh to the world, and then the morphs in
   use. */
static void stream_mesh(const deformer_data *self, const node *object,
                        const attachment_data *renderer, const mesh_data *mesh) {
  scene_data *scene = object->scene;
  const mesh_deformation *shape = mesh->deformation;
  size_t bone_count = shape->header.bone_count;
  stream_texel head = {.extra = {deformation_stride(&shape->header), bone_count}};
  stream_texel *texels =
      vertex_stream_add(scene, renderer->entry, head, 3 * bone_count + shape->header.morph_count);
  float margin = renderer->renderer.margin +
                 stream_morphs(self, shape, &scene->draws.stream_heads[renderer->entry],
                               texels + 3 * bone_count);

  vec3 box[2];
  glm_aabb_invalidate(box);
  for (size_t index = 0; index <= bone_count; index++) {
    const node *bone = index < MIN(bone_count, self->bone_count)
                           ? pool_find(&node_pool, self->bones[index])
                           : NULL;
    draw_transform world = object->world;
    if (bone) {
      world = transform_multiply(&bone->world, (const draw_transform *)shape->texels + index);
    }
    if (index < bone_count) {
      memcpy(texels + 3 * index, &world, sizeof world);
    }

    const float *sphere = shape->spheres[index];
    if (sphere[3] >= 0) {
      vec3 center;
      transform_point(&world, sphere, center);
      box_add_sphere(box, center, (sphere[3] + margin) * greatest_stretch(&world));
    }
  }
  vertex_stream_bound(scene, renderer->entry, box);
}

void deformers_stream(scene_data *scene) {
  POOL_EACH (deformer_data, self, &deformers) {
    const node *object = pool_find(&node_pool, self->object);
    uint32_t first = object && object->scene == scene ? object->first_attachment : 0;
    for (uint32_t index = first; index; index = attachment_at(index)->next) {
      const attachment_data *each = attachment_at(index);
      const mesh_data *mesh = each->listed ? mesh_find(attachment_mesh(each)) : NULL;
      if (mesh && mesh->deformation) {
        stream_mesh(self, object, each, mesh);
      }
    }
  }
}

static void touch(const deformer_data *self) {
  const node *object = pool_find(&node_pool, self->object);
  if (object) {
    object->scene->streams_stale = true;
  }
}

void deformer_rest(ll_deformer deformer) {
  deformer_data *self = pool_find(&deformers, deformer);
  if (self) {
    memcpy(SCRATCH_RESIZE(self->weights, self->set_weights.count), self->set_weights.items,
           SCRATCH_BYTES(self->set_weights));
    touch(self);
  }
}

void deformer_pull(ll_deformer deformer, const float *weights, uint32_t count, float share) {
  deformer_data *self = pool_find(&deformers, deformer);
  for (uint32_t index = 0; self && index < count; index++) {
    if (index == self->weights.count) {
      *SCRATCH_PUSH(self->weights) = 0;
    }
    float rest = index < self->set_weights.count ? self->set_weights.items[index] : 0;
    self->weights.items[index] += share * (weights[index] - rest);
  }
}

ll_deformer ll_deformer_create(ll_object object) {
  deformer_data *self = pool_get(&node_pool, object) ? pool_add(&deformers) : NULL;
  if (!self) {
    return 0;
  }
  self->object = object;
  SCRATCH_RESIZE(self->set_weights, 0);
  return self->item.handle;
}

ll_status ll_deformer_set(ll_deformer deformer, const ll_deformer_desc *desc) {
  deformer_data *self = pool_get(&deformers, deformer);
  if (!self) {
    return LL_STALE;
  }
  free(self->bones);
  self->bone_count = desc->bones ? desc->bone_count : 0;
  self->bones = duplicate(desc->bones, self->bone_count, sizeof *self->bones);
  self->set_weights.count = 0;
  for (uint32_t index = 0; desc->weights && index < desc->weight_count; index++) {
    *SCRATCH_PUSH(self->set_weights) = desc->weights[index];
  }
  deformer_rest(deformer);
  return LL_OK;
}

void ll_deformer_destroy(ll_deformer deformer) {
  deformer_data *self = pool_find(&deformers, deformer);
  if (!self) {
    return;
  }
  node *object = pool_find(&node_pool, self->object);
  if (object && object->parent) {
    node_mark_moved(object); /* which gives its meshes their own bounds back */
  }
  free(self->bones);
  free(self->set_weights.items);
  free(self->weights.items);
  pool_remove(&deformers, self);
}
