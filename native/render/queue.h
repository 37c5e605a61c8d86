/* The front end: turns a draw list and a camera into sorted, instanced draws. It draws nothing. */
#pragma once

#include "render/batches.h"
#include "render/camera.h"
#include "resource/material.h"
#include "resource/mesh.h"

/* What a draw needs of the mesh shader: the material's MATERIAL_ bits, and these. */
enum {
  DRAW_VERTEX_COLORS = 1 << MATERIAL_FEATURE_COUNT,
  DRAW_EXTRAS = DRAW_VERTEX_COLORS << 1,
};

/* One part of a mesh, for every visible entry of a batch. */
typedef struct queued_draw {
  uint64_t key;
  mesh_data *mesh;
  const ll_mesh_part *part;
  material_data *material;
  uint32_t features;
  uint32_t first_instance, instance_count;
  bool mirrored;
} queued_draw;

typedef struct draw_queue {
  SCRATCH(queued_draw) draws;  /* by shader, then material, then near to far */
  SCRATCH(uint32_t) instances; /* the list's visible entries, batch by batch */
  SCRATCH(uint8_t) visible;    /* by entry */
  bool emissive;               /* some draw is */
} draw_queue;

void queue_fill(draw_queue *self, const draw_list *draws, const batch_set *set,
                const render_camera *camera);
void queue_release(draw_queue *self);
