/* A node's mesh: normals made where they are missing, vertices welded, and triangles
   ordered for the GPU's caches. */
#include "base/error.h"
#include "import/model.h"

#include <cglm/cglm.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Made normals are smooth across edges that bend less than 40 degrees. */
static const float SMOOTH_COSINE = 0.766F;

/* Smoothing a point costs the square of the triangles that meet there. */
enum {
  MAX_SMOOTHED_TRIANGLES = 1024
};

static void read_uv(float (*uvs)[2], uint32_t index, float *uv) {
  for (int axis = 0; uvs && axis < 2; axis++) {
    uv[axis] = isfinite(uvs[index][axis]) ? uvs[index][axis] : 0;
  }
}

static ll_vertex read_vertex(const model *self, const scene_primitive *primitive, uint32_t index) {
  ll_vertex vertex = {.color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
  glm_vec3_scale(primitive->positions[index], self->scale, vertex.position);
  if (primitive->normals && isfinite(glm_vec3_hadd(primitive->normals[index]))) {
    glm_vec3_normalize_to(primitive->normals[index], vertex.normal);
  }
  read_uv(primitive->uvs[0], index, vertex.uv);
  read_uv(primitive->uvs[1], index, vertex.uv2);

  for (int channel = 0; primitive->colors && channel < 4; channel++) {
    float value = primitive->colors[index][channel];
    vertex.color[channel] = (uint8_t)lroundf(glm_clamp_zo(isfinite(value) ? value : 1) * UINT8_MAX);
  }
  return vertex;
}

/* Fills in three corners a triangle, and notes where each came from. */
static void read_corners(const model *self, const scene_primitive *primitive, ll_vertex *corners,
                         const uint32_t *twins, uint32_t *sources) {
  for (uint32_t corner = 0; corner < primitive->index_count; corner++) {
    sources[corner] = twins ? twins[primitive->indices[corner]] : 0;
    corners[corner] = read_vertex(self, primitive, primitive->indices[corner]);
  }
}

static bool has_normal(ll_vertex *corner) {
  return glm_vec3_norm2(corner->normal) > 0.5F;
}

/* The normal of a corner's triangle, and in w the angle that it takes up around the corner. */
static void measure_corner(ll_vertex *corners, uint32_t index, float *facing) {
  ll_vertex *triangle = corners + (index - index % 3);
  vec3 edges[2];
  for (int side = 0; side < 2; side++) {
    glm_vec3_sub(triangle[(index + side + 1) % 3].position, corners[index].position, edges[side]);
    glm_vec3_normalize(edges[side]);
  }
  glm_vec3_cross(edges[0], edges[1], facing);
  facing[3] = atan2f(glm_vec3_norm(facing), glm_vec3_dot(edges[0], edges[1]));
  glm_vec3_normalize(facing);
}

static void make_normals(ll_vertex *corners, uint32_t count, bool smooth) {
  unsigned *points = allocate(count, sizeof *points);
  struct meshopt_Stream positions = {corners, sizeof corners->position, sizeof *corners};
  size_t point_count = meshopt_generateVertexRemapMulti(points, NULL, count, count, &positions, 1);

  /* The corners at each point, as lists linked by corner number plus one. */
  uint32_t *first = allocate(point_count, sizeof *first);
  uint32_t *sizes = allocate(point_count, sizeof *sizes);
  uint32_t *next = allocate(count, sizeof *next);
  float(*facings)[4] = allocate(count, sizeof *facings);
  for (uint32_t index = 0; index < count; index++) {
    next[index] = first[points[index]];
    first[points[index]] = index + 1;
    sizes[points[index]]++;
    measure_corner(corners, index, facings[index]);
  }

  for (uint32_t index = 0; index < count; index++) {
    if (has_normal(&corners[index])) {
      continue;
    }
    vec3 sum = {0};
    bool smoothed = smooth && sizes[points[index]] <= MAX_SMOOTHED_TRIANGLES;
    for (uint32_t link = smoothed ? first[points[index]] : 0; link; link = next[link - 1]) {
      if (glm_vec3_dot(facings[index], facings[link - 1]) > SMOOTH_COSINE) {
        glm_vec3_muladds(facings[link - 1], facings[link - 1][3], sum);
      }
    }
    glm_vec3_normalize_to(smoothed ? sum : facings[index], corners[index].normal);
    if (!has_normal(&corners[index])) {
      glm_vec3_copy((vec3){0, 1, 0}, corners[index].normal);
    }
  }

  free(points);
  free(first);
  free(sizes);
  free(next);
  free(facings);
}

/* Checks the corners, gives them normals and hashes their positions. */
static bool prepare(const model *self, ll_vertex *corners, uint32_t count, uint64_t *geometry) {
  bool all_have_normals = true;
  for (ll_vertex *corner = corners; corner < corners + count; corner++) {
    if (!isfinite(glm_vec3_hadd(corner->position))) {
      fail(LL_FAILED, "a vertex's position is not a finite number");
      return false;
    }
    all_have_normals = all_have_normals && has_normal(corner);
    *geometry = XXH3_64bits_withSeed(corner->position, sizeof corner->position, *geometry);
  }

  if (!all_have_normals) {
    make_normals(corners, count, self->scene->smooths_normals);
  }
  return true;
}

/* Gives `mesh` its vertices and indices, for the caller to free. `sources` has a number for each
   corner, and is left with one for each vertex. */
static void optimize(const ll_vertex *corners, uint32_t *sources, ll_mesh_desc *mesh) {
  size_t count = mesh->index_count;
  uint32_t *indices = allocate(count, sizeof *indices);
  const struct meshopt_Stream streams[] = {{corners, sizeof *corners, sizeof *corners},
                                           {sources, sizeof *sources, sizeof *sources}};
  size_t unique = meshopt_generateVertexRemapMulti(indices, NULL, count, count, streams, 2);
  ll_vertex *vertices = allocate(unique, sizeof *vertices);
  meshopt_remapVertexBuffer(vertices, corners, count, sizeof *corners, indices);
  meshopt_remapVertexBuffer(sources, sources, count, sizeof *sources, indices);

  for (const ll_mesh_part *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
    uint32_t *run = indices + part->first_index;
    meshopt_optimizeVertexCache(run, run, part->index_count, unique);
  }
  uint32_t *order = allocate(unique, sizeof *order);
  mesh->vertex_count = meshopt_optimizeVertexFetchRemap(order, indices, count, unique);
  meshopt_remapIndexBuffer(indices, indices, count, order);
  meshopt_remapVertexBuffer(vertices, vertices, unique, sizeof *vertices, order);
  meshopt_remapVertexBuffer(sources, sources, unique, sizeof *sources, order);
  free(order);
  mesh->vertices = vertices;
  mesh->indices = indices;
}

/* Gives the parts a variant's materials, and says whether any is not its usual one. */
static bool choose_variant(const model *self, const scene_mesh *mesh, uint32_t variant,
                           ll_mesh_part *parts) {
  bool differs = false;
  for (uint32_t index = 0; index < mesh->primitive_count; index++) {
    const scene_primitive *primitive = &mesh->primitives[index];
    const scene_material *material = primitive->variants ? primitive->variants[variant] : NULL;
    material = material ? material : primitive->material;
    if (primitive->index_count > 0) {
      (parts++)->material = material - self->scene->materials;
      differs = differs || material != primitive->material;
    }
  }
  return differs;
}

static void add_variants(const model *self, const scene_mesh *mesh, const ll_mesh_desc *whole,
                         ll_mesh_part *parts, model_mesh *cooked) {
  uint32_t *sections = scene_allocate(self->scene->variant_count, sizeof *sections);
  for (uint32_t variant = 0; variant < self->scene->variant_count; variant++) {
    bool differs = choose_variant(self, mesh, variant, parts);
    sections[variant] = differs ? cooked_add_mesh(self->writer, whole) : cooked->section;
    cooked->variants = differs ? sections : cooked->variants;
  }
}

bool model_cook_mesh(const model *self, const scene_node *node, model_mesh *cooked) {
  const scene_mesh *mesh = node->mesh;
  uint64_t count = 0;
  for (uint32_t index = 0; index < mesh->primitive_count; index++) {
    count += mesh->primitives[index].index_count;
  }
  if (count > COOKED_MAX_INDICES) {
    fail(LL_FAILED, "a node has over %d triangles", COOKED_MAX_INDICES / 3);
    return false;
  }

  ll_vertex *corners = allocate(count, sizeof *corners);
  ll_mesh_part *parts = allocate(mesh->primitive_count, sizeof *parts);
  uint32_t *sources = allocate(count, sizeof *sources);
  deformation deformed = deformation_read(self, node);
  const uint32_t *twins = deformed.twins;
  ll_mesh_desc whole = {.parts = parts};
  for (uint32_t index = 0; index < mesh->primitive_count; index++) {
    const scene_primitive *primitive = &mesh->primitives[index];
    read_corners(self, primitive, corners + whole.index_count, twins, sources + whole.index_count);
    twins = twins ? twins + primitive->vertex_count : NULL;
    parts[whole.part_count] = (ll_mesh_part){whole.index_count, primitive->index_count,
                                             primitive->material - self->scene->materials};
    whole.part_count += primitive->index_count > 0;
    whole.index_count += primitive->index_count;
  }

  bool sound = prepare(self, corners, whole.index_count, &cooked->geometry);
  if (sound && whole.index_count > 0) {
    optimize(corners, sources, &whole);
    cooked->section = cooked_add_mesh(self->writer, &whole);
    add_variants(self, mesh, &whole, parts, cooked);
  }
  if (cooked->section && deformed.rows) {
    cooked->deformation = deformation_cook(&deformed, self->writer, sources, whole.vertex_count);
  }
  deformation_free(&deformed);
  free((void *)whole.vertices);
  free((void *)whole.indices);
  free(sources);
  free(corners);
  free(parts);
  return sound;
}
