/* Giving an outline two faces and the walls between them. Texture coordinates are in its units. */
#include "outline/contours.h"

#include <string.h>

/* Walls are smooth around corners that turn less than 40 degrees. */
static const float SMOOTH_COSINE = 0.766F;

static struct {
  contours triangles;
  SCRATCH(ll_vertex) vertices;
  SCRATCH(uint32_t) indices;
  ll_mesh_desc mesh;
} solid;

static void add_vertex(const float *point, float z, const float *normal, float u, float v) {
  *SCRATCH_PUSH(solid.vertices) =
      (ll_vertex){{point[0], point[1], z},
                  {normal[0], normal[1], normal[2]},
                  {u, v},
                  .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
}

/* `side` is 1 for the front and -1 for the back. */
static void add_face(float z, float side) {
  for (size_t corner = 0; corner < solid.triangles.points.count; corner++) {
    const float *point =
        solid.triangles.points.items[side > 0 ? corner : solid.triangles.points.count - 1 - corner];
    *SCRATCH_PUSH(solid.indices) = solid.vertices.count;
    add_vertex(point, z, (vec3){0, 0, side}, side * point[0], -point[1]);
  }
}

static void find_outward(const vec2 *points, size_t count, size_t edge, vec3 normal) {
  const float *from = points[edge % count];
  const float *to = points[(edge + 1) % count];
  glm_vec3_normalize_to((vec3){to[1] - from[1], from[0] - to[0], 0}, normal);
}

static void add_walls(const vec2 *points, size_t count, float depth) {
  float along = 0;
  for (size_t edge = 0; edge < count; edge++) {
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    for (size_t corner = 0; corner < sizeof corners / sizeof *corners; corner++) {
      *SCRATCH_PUSH(solid.indices) = solid.vertices.count + corners[corner];
    }

    for (size_t end = 0; end < 2; end++) {
      vec3 normal, beside;
      find_outward(points, count, edge, normal);
      find_outward(points, count, edge + (end ? 1 : count - 1), beside);
      if (glm_vec3_dot(normal, beside) > SMOOTH_COSINE) {
        glm_vec3_add(normal, beside, normal);
        glm_vec3_normalize(normal);
      }
      const float *point = points[(edge + end) % count];
      along += glm_vec2_distance((float *)points[edge], (float *)point);
      add_vertex(point, depth / 2, normal, along, 0);
      add_vertex(point, -depth / 2, normal, along, depth);
    }
  }
}

const ll_mesh_desc *ll_outline_extrude(const ll_outline *outline, float depth) {
  if (contours_fill(&solid.triangles, outline) != LL_OK) {
    return NULL;
  }
  solid.vertices.count = solid.indices.count = 0;
  add_face(depth / 2, 1);
  if (depth > 0) {
    add_face(-depth / 2, -1);
    for (size_t contour = 0, start = 0; contour < outline->contour_count; contour++) {
      add_walls((const vec2 *)outline->points + start, outline->ends[contour] - start, depth);
      start = outline->ends[contour];
    }
  }

  solid.mesh = (ll_mesh_desc){.vertices = solid.vertices.items,
                              .indices = solid.indices.items,
                              .vertex_count = solid.vertices.count,
                              .index_count = solid.indices.count};
  return &solid.mesh;
}
