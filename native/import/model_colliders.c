/* The shapes of the colliders that collider_choice.c has given a model's nodes. */
#include "base/error.h"
#include "import/base/report.h"
#include "import/convex/convex_parts.h"
#include "import/model.h"

#define typeof __typeof__ /* for stb_ds.h */
#include <cglm/cglm.h>
#include <meshoptimizer.h>
#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>

/* The least size of a collider. */
static const float THINNEST = 0.001F;
/* Lengths that differ by less than this share are the same. */
static const float ALIKE = 0.01F;
/* How far convex parts may stand out from a mesh, in metres: less than a character's step. */
static const float MOST_ERROR = 0.15F;
/* As wide as Blender draws an empty. */
static const float EMPTY_SIZE = 2;

typedef struct shape {
  const char *type;
  vec3 center, size; /* of a box, a sphere or a capsule */
  uint32_t section;  /* of a mesh other than the node's own */
} shape;

typedef struct shapes_key {
  const scene_mesh *mesh;
  const scene_node *posed; /* the node, if it deforms the mesh in its own way */
  uint64_t collider;
} shapes_key;

struct shared_shapes {
  shapes_key key;
  shape *value;
};

static void world_of(const scene_node *node, mat4 world) {
  glm_mat4_identity(world);
  for (mat4 local; node; node = node->parent) {
    scene_node_matrix(node, local);
    glm_mat4_mul(local, world, world);
  }
}

static void apply_skin(const scene_node *node, const scene_primitive *primitive, vec3 *positions) {
  mat4 to_node;
  world_of(node, to_node);
  glm_mat4_inv(to_node, to_node);
  mat4 *bones = allocate(node->skin->bone_count, sizeof(mat4));
  for (uint32_t index = 0; index < node->skin->bone_count; index++) {
    mat4 from_mesh;
    memcpy(from_mesh, node->skin->bones[index].from_mesh, sizeof from_mesh);
    world_of(node->skin->bones[index].node, bones[index]);
    glm_mat4_mulN((mat4 *[]){&to_node, &bones[index], &from_mesh}, 3, bones[index]);
  }

  float(*sums)[4] = allocate(primitive->vertex_count, sizeof *sums);
  for (uint32_t index = 0; index < primitive->influence_count; index++) {
    const scene_influence *each = &primitive->influences[index];
    if (each->bone < node->skin->bone_count && each->weight > 0) {
      vec3 moved;
      glm_mat4_mulv3(bones[each->bone], positions[each->vertex], 1, moved);
      glm_vec3_muladds(moved, each->weight, sums[each->vertex]);
      sums[each->vertex][3] += each->weight;
    }
  }
  for (uint32_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
    if (sums[vertex][3] > 0 && isfinite(glm_vec3_hadd(sums[vertex]))) {
      glm_vec3_divs(sums[vertex], sums[vertex][3], positions[vertex]);
    }
  }
  free(sums);
  free(bones);
}

static bool is_posed(const scene_node *node) {
  for (uint32_t index = 0; node->morph_weights && index < node->mesh->morph_count; index++) {
    if (node->morph_weights[index] != 0) {
      return true;
    }
  }
  return node->skin != NULL;
}

static void apply_pose(const scene_node *node, const scene_primitive *primitive, vec3 *positions) {
  for (uint32_t index = 0; node->morph_weights && index < node->mesh->morph_count; index++) {
    vec3 *offsets = primitive->morphs ? primitive->morphs[index].positions : NULL;
    for (uint32_t vertex = 0; offsets && vertex < primitive->vertex_count; vertex++) {
      if (isfinite(glm_vec3_hadd(offsets[vertex]) * node->morph_weights[index])) {
        glm_vec3_muladds(offsets[vertex], node->morph_weights[index], positions[vertex]);
      }
    }
  }
  if (node->skin) {
    apply_skin(node, primitive, positions);
  }
}

/* Three a triangle, in the node's space, as the mesh is drawn before any clip plays. */
static triangles read_triangles(const model *self, const scene_node *node) {
  triangles all = {0};
  for (uint32_t index = 0; index < node->mesh->primitive_count; index++) {
    const scene_primitive *primitive = &node->mesh->primitives[index];
    vec3 *positions = duplicate(primitive->positions, primitive->vertex_count, sizeof(vec3));
    apply_pose(node, primitive, positions);
    all.corners = reallocate(all.corners, all.count + primitive->index_count, sizeof(vec3));
    for (uint32_t corner = 0; corner < primitive->index_count; corner++) {
      glm_vec3_scale(positions[primitive->indices[corner]], self->scale, all.corners[all.count++]);
    }
    free(positions);
  }
  return all;
}

static shape fit(const char *type, triangles from) {
  vec3 box[2];
  glm_aabb_invalidate(box);
  for (uint32_t index = 0; index < from.count; index++) {
    glm_vec3_minv(box[0], from.corners[index], box[0]);
    glm_vec3_maxv(box[1], from.corners[index], box[1]);
  }
  shape fitted = {.type = type};
  glm_aabb_center(box, fitted.center);
  for (int axis = 0; axis < 3; axis++) {
    fitted.size[axis] = box[1][axis] - box[0][axis];
  }
  return fitted;
}

/* It has no materials, so that loading it loads nothing else. Its normals point away from its
   middle, for whoever draws it. */
static uint32_t add_mesh(const model *self, triangles from) {
  uint32_t *indices = allocate(from.count, sizeof *indices);
  size_t count = meshopt_generateVertexRemap(indices, NULL, from.count, from.corners, from.count,
                                             sizeof(vec3));
  shape bounds = fit(NULL, from);
  ll_vertex *vertices = allocate(count, sizeof *vertices);
  for (uint32_t corner = 0; corner < from.count; corner++) {
    ll_vertex *vertex = &vertices[indices[corner]];
    glm_vec3_copy(from.corners[corner], vertex->position);
    glm_vec3_sub(vertex->position, bounds.center, vertex->normal);
    glm_vec3_normalize(vertex->normal);
    memset(vertex->color, UINT8_MAX, sizeof vertex->color);
  }

  ll_mesh_desc mesh = {
      .vertices = vertices, .vertex_count = count, .indices = indices, .index_count = from.count};
  uint32_t section = cooked_add_mesh(self->writer, &mesh);
  free(vertices);
  free(indices);
  return section;
}

/* A box that was turned in its mesh, not by its node, has no corner at some of its bounds'. */
static bool fills(shape *box, triangles from) {
  unsigned reached = 0;
  for (uint32_t index = 0; index < from.count; index++) {
    unsigned corner = 0;
    bool is_corner = true;
    for (int axis = 0; axis < 3; axis++) {
      float offset = from.corners[index][axis] - box->center[axis];
      is_corner = is_corner && 2 * fabsf(offset) >= (1 - ALIKE) * box->size[axis];
      corner |= (unsigned)(offset > 0) << axis;
    }
    reached |= (unsigned)is_corner << corner;
  }
  return reached == UINT8_MAX;
}

static bool stands_upright(const shape *capsule) {
  const float *size = capsule->size;
  return size[1] >= size[0] && fabsf(size[0] - size[2]) <= 10 * ALIKE * size[0];
}

static shape *shapes_of_parts(const model *self, const scene_node *node, triangles from) {
  mat4 world;
  vec3 scales;
  world_of(node, world);
  glm_decompose_scalev(world, scales);
  float scale = fmaxf(glm_vec3_max(scales), FLT_EPSILON);
  convex_set parts = node->collider == COLLIDER_PARTS ? convex_parts(from, MOST_ERROR / scale)
                                                      : convex_shells(from, MOST_ERROR / scale);
  if (parts.error * scale > 2 * MOST_ERROR) {
    report_warning("the convex parts of '%s' stand up to %.1f m out from it: use a mesh collider",
                   node->name, parts.error * scale);
  }

  shape *shapes = NULL;
  for (uint32_t index = 0; index < parts.count; index++) {
    arrput(shapes, ((shape){"ConvexCollider", .section = add_mesh(self, parts.hulls[index])}));
    free(parts.hulls[index].corners);
  }
  free(parts.hulls);
  return shapes;
}

/* The one shape of any other collider. What no primitive of the engine's fits gets its hull. */
static shape shape_of(const model *self, const scene_node *node, triangles from) {
  shape fitted = fit("BoxCollider", from);
  scene_collider kind = node->collider;
  if (kind == COLLIDER_BOX || (kind == COLLIDER_CUBOID && fills(&fitted, from))) {
    return fitted;
  }
  if (kind == COLLIDER_SPHERE || (kind == COLLIDER_CAPSULE && stands_upright(&fitted))) {
    fitted.type = kind == COLLIDER_SPHERE ? "SphereCollider" : "CapsuleCollider";
    return fitted;
  }
  return (shape){kind == COLLIDER_MESH ? "MeshCollider" : "ConvexCollider",
                 .section = is_posed(node) ? add_mesh(self, from) : 0};
}

static shape *make_shapes(const model *self, const scene_node *node) {
  if (node->skin) {
    report_warning("the collider of '%s' keeps its rest pose: it does not bend with the skin",
                   node->name);
  }
  triangles from = read_triangles(self, node);
  shape *shapes = NULL;
  if (node->collider == COLLIDER_PARTS || node->collider == COLLIDER_SHELLS) {
    shapes = shapes_of_parts(self, node, from);
  } else if (from.count > 0) {
    arrput(shapes, shape_of(self, node, from));
  }
  free(from.corners);
  return shapes;
}

static void write_shape(json *out, shape each) {
  json_open(out, NULL, '{');
  json_string(out, "type", each.type);
  if (each.section) {
    json_number(out, "mesh", each.section);
  }

  bool is_box = strcmp(each.type, "BoxCollider") == 0;
  bool is_sphere = strcmp(each.type, "SphereCollider") == 0;
  bool is_capsule = strcmp(each.type, "CapsuleCollider") == 0;
  if (is_box || is_sphere || is_capsule) {
    glm_vec3_maxv(each.size, (vec3){THINNEST, THINNEST, THINNEST}, each.size);
    json_open(out, "fields", '{');
    json_numbers(out, "center", each.center, 3);
    if (is_box) {
      json_numbers(out, "size", each.size, 3);
    } else {
      float width = is_sphere ? glm_vec3_max(each.size) : fmaxf(each.size[0], each.size[2]);
      json_number(out, "radius", fmaxf(width / 2, THINNEST));
    }
    if (is_capsule) {
      json_number(out, "height", each.size[1]);
    }
    json_close(out, '}');
  }
  json_close(out, '}');
}

void model_write_colliders(const model *self, const scene_node *node, shared_shapes **shared) {
  if (node->undrawn) {
    json_boolean(self->description, "undrawn", true);
  }
  json_open(self->description, "colliders", '[');
  if (node->mesh) {
    shapes_key key = {node->mesh, is_posed(node) ? node : NULL, node->collider};
    if (hmgeti(*shared, key) < 0) {
      shape *made = make_shapes(self, node);
      hmput(*shared, key, made);
    }
    const shape *shapes = hmget(*shared, key);
    for (ptrdiff_t index = 0; index < arrlen(shapes); index++) {
      write_shape(self->description, shapes[index]);
    }
  } else {
    float size = EMPTY_SIZE * self->scale;
    const char *type = node->collider == COLLIDER_SPHERE ? "SphereCollider" : "BoxCollider";
    write_shape(self->description, (shape){type, .size = {size, size, size}});
  }
  json_close(self->description, ']');
}

void model_free_colliders(shared_shapes *shared) {
  for (ptrdiff_t index = 0; index < hmlen(shared); index++) {
    arrfree(shared[index].value);
  }
  hmfree(shared);
}
