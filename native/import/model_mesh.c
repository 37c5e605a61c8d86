/* A node's meshes as one: normals made where they are missing, vertices welded, and triangles
   ordered for the GPU's caches. */
#include "base/error.h"
#include "import/model.h"
#include "import/report.h"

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

static uint8_t linear_byte(float value, bool is_linear) {
  value = glm_clamp_zo(isfinite(value) ? value : 1);
  if (!is_linear) {
    value = value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
  }
  return (uint8_t)lroundf(value * 255);
}

static ll_vertex read_vertex(const model *self, const struct aiMesh *mesh, unsigned uv_set,
                             unsigned index) {
  ll_vertex vertex = {.color = {255, 255, 255, 255}};
  memcpy(vertex.position, &mesh->mVertices[index], sizeof vertex.position);

  if (mesh->mNormals) {
    memcpy(vertex.normal, &mesh->mNormals[index], sizeof vertex.normal);
    glm_vec3_normalize(vertex.normal);
  }
  if (mesh->mTextureCoords[uv_set]) {
    struct aiVector3D uv = mesh->mTextureCoords[uv_set][index];
    vertex.uv[0] = isfinite(uv.x) ? uv.x : 0;
    vertex.uv[1] = isfinite(uv.y) ? 1 - uv.y : 0;
  }
  if (mesh->mColors[0]) {
    struct aiColor4D color = mesh->mColors[0][index];
    bool is_linear = model_has_linear_colors(self);
    vertex.color[0] = linear_byte(color.r, is_linear);
    vertex.color[1] = linear_byte(color.g, is_linear);
    vertex.color[2] = linear_byte(color.b, is_linear);
    vertex.color[3] = linear_byte(color.a, true);
  }
  return vertex;
}

/* Appends three corners a triangle, notes where each came from, and returns how many that was. */
static uint32_t read_corners(const model *self, const struct aiMesh *mesh, ll_vertex *corners,
                             const uint32_t *twins, uint32_t *sources) {
  uint32_t count = 0;
  unsigned uv_set = model_uv_set(self, mesh);
  for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
    for (int corner = 0; corner < 3 && face->mNumIndices == 3; corner++) {
      sources[count] = twins ? twins[face->mIndices[corner]] : 0;
      corners[count++] = read_vertex(self, mesh, uv_set, face->mIndices[corner]);
    }
  }
  if (count < 3 * mesh->mNumFaces) {
    report_warning("points and lines are not imported");
  }
  return count;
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

  /* glTF asks for flat shading where it gives no normals. */
  if (!all_have_normals) {
    make_normals(corners, count, self->format != MODEL_GLTF);
  }
  return true;
}

/* `sources` has a number for each corner, and is left with one for each vertex. */
static uint32_t add_optimized(cooked_writer *writer, const ll_vertex *corners, uint32_t *sources,
                              ll_mesh_desc *whole) {
  ll_mesh_desc mesh = *whole;
  size_t count = mesh.index_count;
  uint32_t *indices = allocate(count, sizeof *indices);
  const struct meshopt_Stream streams[] = {{corners, sizeof *corners, sizeof *corners},
                                           {sources, sizeof *sources, sizeof *sources}};
  size_t unique = meshopt_generateVertexRemapMulti(indices, NULL, count, count, streams, 2);
  ll_vertex *vertices = allocate(unique, sizeof *vertices);
  meshopt_remapVertexBuffer(vertices, corners, count, sizeof *corners, indices);
  meshopt_remapVertexBuffer(sources, sources, count, sizeof *sources, indices);

  for (const ll_mesh_part *part = mesh.parts; part < mesh.parts + mesh.part_count; part++) {
    uint32_t *run = indices + part->first_index;
    meshopt_optimizeVertexCache(run, run, part->index_count, unique);
  }
  uint32_t *order = allocate(unique, sizeof *order);
  whole->vertex_count = mesh.vertex_count =
      meshopt_optimizeVertexFetchRemap(order, indices, count, unique);
  meshopt_remapIndexBuffer(indices, indices, count, order);
  meshopt_remapVertexBuffer(vertices, vertices, unique, sizeof *vertices, order);
  meshopt_remapVertexBuffer(sources, sources, unique, sizeof *sources, order);
  free(order);
  mesh.vertices = vertices;
  mesh.indices = indices;

  uint32_t section = cooked_add_mesh(writer, &mesh);
  free(indices);
  free(vertices);
  return section;
}

bool model_cook_mesh(const model *self, const struct aiNode *node, model_mesh *cooked) {
  uint64_t most = 0;
  for (unsigned index = 0; index < node->mNumMeshes; index++) {
    most += 3ULL * self->scene->mMeshes[node->mMeshes[index]]->mNumFaces;
  }
  if (most > COOKED_MAX_INDICES) {
    fail(LL_FAILED, "a node has over %d triangles", COOKED_MAX_INDICES / 3);
    return false;
  }

  ll_vertex *corners = allocate(most, sizeof *corners);
  ll_mesh_part *parts = allocate(node->mNumMeshes, sizeof *parts);
  uint32_t *sources = allocate(most, sizeof *sources);
  deformation deformed = deformation_read(self, node);
  const uint32_t *twins = deformed.twins;
  ll_mesh_desc whole = {.parts = parts};
  for (unsigned index = 0; index < node->mNumMeshes; index++) {
    const struct aiMesh *mesh = self->scene->mMeshes[node->mMeshes[index]];
    uint32_t count =
        read_corners(self, mesh, corners + whole.index_count, twins, sources + whole.index_count);
    twins = twins ? twins + mesh->mNumVertices : NULL;
    parts[whole.part_count] = (ll_mesh_part){whole.index_count, count, mesh->mMaterialIndex};
    whole.part_count += count > 0;
    whole.index_count += count;
  }

  bool sound = prepare(self, corners, whole.index_count, &cooked->geometry);
  if (sound && whole.index_count > 0) {
    cooked->section = add_optimized(self->writer, corners, sources, &whole);
  }
  if (cooked->section && deformed.rows) {
    cooked->deformation = deformation_cook(&deformed, self->writer, sources, whole.vertex_count);
  }
  deformation_free(&deformed);
  free(sources);
  free(corners);
  free(parts);
  return sound;
}
