/* A character's capsule on its way through one step, and what it can ask about its surroundings. */
#pragma once

#include "physics/storage.h"

/* The capsule passes what it would enter by less than this, in metres, such as the edge of the next
   tile of a floor or a wall. */
#define GRAZE 5e-4f

typedef struct probe {
  const collider_data *capsule;
  const body_data *ignored; /* besides its own */
  ll_pose pose;
  vec3s at;       /* the capsule's middle */
  vec3s rounding; /* what `at` has lost, which matters to short moves far from the origin */
} probe;

typedef struct obstacle {
  collider_data *collider; /* NULL if the way was free */
  vec3s point, normal;
  float share; /* of the motion that was made */
} obstacle;

static inline vec3s level(vec3s vector) {
  return (vec3s){{vector.x, 0, vector.z}};
}

static inline vec3s upward(float height) {
  return (vec3s){{0, height, 0}};
}

/* How far a plane with that normal rises over the ground that a motion covers. */
static inline float rise_over(vec3s motion, vec3s normal) {
  return -glms_vec3_dot(level(motion), normal) / normal.y;
}

probe probe_start(const collider_data *capsule);
float probe_radius(const probe *self);
/* The height of the capsule's lowest point. */
float probe_feet(const probe *self);
/* Moves as far as it can, in a straight line. Of what it meets at once, it gives the flattest. */
obstacle probe_move(probe *self, vec3s motion);
/* Leaves whatever it is inside of, and returns the last such thing. */
obstacle probe_escape(probe *self);
/* Casts a ray a millimetre thick, which cannot slip through a joint. */
obstacle probe_ray(const probe *self, vec3s from, vec3s motion);
/* Reports that the character touches the obstacle. */
void probe_report_contact(const probe *self, const obstacle *met);
