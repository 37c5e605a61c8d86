/* A character's capsule on its way through one step, and what it can ask about its surroundings. */
#pragma once

#include "physics/world.h"

/* The capsule is swept this much thinner, in metres, and stops this far from what it meets. */
#define SKIN 0.01f

typedef struct probe {
  bullet_search search;
  const collider_data *capsule;
  const body_data *ignored; /* besides its own */
  ll_shape shape;
  ll_pose pose;
  vec3s at; /* the capsule's middle */
  bullet_hit best;
} probe;

typedef struct obstacle {
  collider_data *collider; /* NULL if the way was free */
  vec3s point, normal;
  float share; /* of the motion that was made */
} obstacle;

probe probe_start(const collider_data *capsule);
/* The height of the capsule's lowest point. */
float probe_feet(const probe *self);
/* Moves as far as it can, in a straight line. */
obstacle probe_move(probe *self, vec3s motion);
/* Leaves whatever it is inside of. */
void probe_escape(probe *self);
/* Finds the face just beyond a point that the capsule touches, which is the top of a step when the
   point is on its edge. */
bool probe_tread(probe *self, const obstacle *edge, vec3s *normal);
/* Reports that the character touches the obstacle. */
void probe_touch(const probe *self, const obstacle *met);
