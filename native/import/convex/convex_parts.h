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

/* The caller frees `hulls` and their corners. There are none if the mesh has no area. */
typedef struct convex_set {
  triangles *hulls;
  uint32_t count;
  float error; /* about how far they reach out into the air around the mesh */
} convex_set;

/* A few hulls that together follow a mesh, with its hollows and openings. The error is kept to a
   small share of the mesh's size, and to `most_error`, unless that would take too many. */
convex_set convex_parts(triangles mesh, float most_error);
/* The same for each connected piece by itself, so that one that is convex has its own hull. */
convex_set convex_shells(triangles mesh, float most_error);

#ifdef __cplusplus
}
#endif
