/* Convex shapes that stand for a mesh, by HACD and Bullet's hulls. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct triangles {
  float (*corners)[3]; /* three a triangle */
  uint32_t count;      /* of corners */
} triangles;

/* Each gives hulls, and the caller frees them and their corners. */

/* A few that together follow the mesh, with its hollows and openings. */
triangles *convex_parts(triangles mesh, uint32_t *count);
/* One around each connected piece of the mesh. */
triangles *convex_shells(triangles mesh, uint32_t *count);

#ifdef __cplusplus
}
#endif
