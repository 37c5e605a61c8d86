/* Building outlines, and cleaning and filling them with GLU's tessellator, which needs no context.
 */
#include "outline/contours.h"

#include <GL/glu.h>
#include <string.h>

static const float FARTHEST = 1e12F;

static size_t open_start(const contours *self) {
  return self->ends.count ? self->ends.items[self->ends.count - 1] : 0;
}

void contours_start(contours *self) {
  SCRATCH_RESIZE(self->points, 0);
  SCRATCH_RESIZE(self->ends, 0);
}

void contours_add(contours *self, float x, float y) {
  size_t count = self->points.count;
  if (count == open_start(self) || !glm_vec2_eqv(self->points.items[count - 1], (vec2){x, y})) {
    glm_vec2_copy((vec2){x, y}, *SCRATCH_PUSH(self->points));
  }
}

void contours_close(contours *self) {
  size_t start = open_start(self);
  vec2 *points = self->points.items;
  if (self->points.count > start && glm_vec2_eqv(points[start], points[self->points.count - 1])) {
    self->points.count--;
  }
  if (self->points.count < start + 3) {
    self->points.count = start;
  } else {
    *SCRATCH_PUSH(self->ends) = self->points.count;
  }
}

const ll_outline *contours_finish(contours *self) {
  self->outline =
      (ll_outline){(const float *)self->points.items, self->ends.items, self->ends.count};
  return &self->outline;
}

typedef struct tessellation {
  contours *out;
  SCRATCH(float *) crossings;
  uint32_t corners;
  bool boundary, failed;
} tessellation;

static void on_vertex(const float *point, tessellation *self) {
  contours_add(self->out, point[0], point[1]);
  if (!self->boundary && ++self->corners % 3 == 0) {
    contours_close(self->out);
  }
}

static void on_end(tessellation *self) {
  contours_close(self->out);
}

static void on_crossing(const double place[3], void *from[4], const float shares[4], void **made,
                        tessellation *self) {
  (void)from, (void)shares;
  *made = duplicate((vec2){place[0], place[1]}, 1, sizeof(vec2));
  *SCRATCH_PUSH(self->crossings) = *made;
}

static void on_error(GLenum error, tessellation *self) {
  (void)error;
  self->failed = true;
}

/* Merely having this makes GLU give single triangles, not fans and strips. */
static void on_edge_flag(void) {
}

static bool is_sound(const ll_outline *outline) {
  bool sound = outline && (outline->contour_count == 0 || (outline->points && outline->ends));
  size_t count = sound && outline->contour_count ? outline->ends[outline->contour_count - 1] : 0;
  for (uint32_t contour = 1; sound && contour < outline->contour_count; contour++) {
    sound = outline->ends[contour] >= outline->ends[contour - 1];
  }
  for (size_t index = 0; sound && index < 2 * count; index++) {
    sound = fabsf(outline->points[index]) <= FARTHEST;
  }
  return sound;
}

static ll_status tessellate(tessellation self, const ll_outline *outline, GLenum rule) {
  if (!is_sound(outline)) {
    return fail(LL_INVALID, "an outline's points must lie within %g of the origin", FARTHEST);
  }
  GLUtesselator *glu = gluNewTess();
  gluTessCallback(glu, GLU_TESS_VERTEX_DATA, (_GLUfuncptr)on_vertex);
  gluTessCallback(glu, GLU_TESS_END_DATA, (_GLUfuncptr)on_end);
  gluTessCallback(glu, GLU_TESS_COMBINE_DATA, (_GLUfuncptr)on_crossing);
  gluTessCallback(glu, GLU_TESS_ERROR_DATA, (_GLUfuncptr)on_error);
  gluTessCallback(glu, GLU_TESS_EDGE_FLAG, on_edge_flag);
  gluTessProperty(glu, GLU_TESS_WINDING_RULE, rule);
  gluTessProperty(glu, GLU_TESS_BOUNDARY_ONLY, self.boundary);
  gluTessNormal(glu, 0, 0, 1);

  contours_start(self.out);
  gluTessBeginPolygon(glu, &self);
  for (size_t contour = 0, index = 0; contour < outline->contour_count; contour++) {
    gluTessBeginContour(glu);
    for (; index < outline->ends[contour]; index++) {
      const float *point = outline->points + 2 * index;
      gluTessVertex(glu, (double[]){point[0], point[1], 0}, (void *)point);
    }
    gluTessEndContour(glu);
  }
  gluTessEndPolygon(glu);
  gluDeleteTess(glu);

  for (size_t index = 0; index < self.crossings.count; index++) {
    free(self.crossings.items[index]);
  }
  free((void *)self.crossings.items);
  return self.failed ? fail(LL_FAILED, "the outline could not be cut into triangles") : LL_OK;
}

ll_status contours_fill(contours *triangles, const ll_outline *outline) {
  return tessellate((tessellation){.out = triangles}, outline, GLU_TESS_WINDING_ODD);
}

static const ll_outline *boundary(const ll_outline *outline, GLenum rule) {
  static contours clean;
  if (outline == &clean.outline) {
    return outline;
  }
  ll_status status = tessellate((tessellation){.out = &clean, .boundary = true}, outline, rule);
  return status == LL_OK ? contours_finish(&clean) : NULL;
}

const ll_outline *ll_outline_clean(const ll_outline *outline, bool by_direction) {
  return boundary(outline, by_direction ? GLU_TESS_WINDING_NONZERO : GLU_TESS_WINDING_ODD);
}

const ll_outline *ll_outline_cut(const ll_outline *outline) {
  return boundary(outline, GLU_TESS_WINDING_POSITIVE);
}
