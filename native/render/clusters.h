/* Sorts point and spot lights into clusters: the view cut into square tiles, and each tile into
   slices of depth. A pixel then visits only the lights that touch its cluster. */
#pragma once

#include "render/camera.h"
#include "render/scratch.h"

/* A light's reach, placed as camera_locate does. */
typedef struct light_sphere {
  float center[3], radius;
} light_sphere;

/* Neighbouring clusters of one row that a light touches. */
typedef struct cluster_run {
  uint32_t light, first, count;
} cluster_run;

typedef struct cluster_grid {
  int32_t tile_size; /* in pixels */
  int32_t columns, rows, slices;

  /* A depth lies in slice log2(1 + (depth - start) * stretch) * density. */
  float start, stretch, density;

  /* For each cluster (slice by slice, row by row from the top), where in this table its list
     starts; then the lists. An entry is a light's number times two, plus one if it ends the list.
     Lights count from 1, and an empty cluster lists light 0, which must be dark. */
  SCRATCH(uint32_t) table;

  SCRATCH(cluster_run) runs;
} cluster_grid;

/* Needs at least one sphere. No light is ever dropped: if the lists would grow huge, the clusters
   grow instead. */
void clusters_fill(cluster_grid *self, const render_camera *camera, const light_sphere *spheres,
                   uint32_t count);
void clusters_release(cluster_grid *self);
