/* Outlines under construction, and tessellating them. */
#pragma once

#include "render/scratch.h"

#include <cglm/cglm.h>

/* A zeroed one is empty. It keeps its memory when it is started again. */
typedef struct contours {
  SCRATCH(vec2) points;
  SCRATCH(uint32_t) ends;
  ll_outline outline;
} contours;

void contours_start(contours *self);
/* A point that repeats the last is dropped. */
void contours_add(contours *self, float x, float y);
/* Ends a contour, dropping it if it has under three points. */
void contours_close(contours *self);
const ll_outline *contours_finish(contours *self);

/* Refills `triangles` with counter-clockwise contours of three points that cover a clean outline.
 */
ll_status contours_fill(contours *triangles, const ll_outline *outline);
