/* Telling slopes, steps, walls and ledges apart. */
#include "physics/footing.h"

/* Keeps a slope of exactly the steepest angle usable, in radians. */
static const float SLOPE_SLACK = 1e-3f;
/* A normal with less than this across it is upright, and one with less along Y is level. */
static const float NEGLIGIBLE = 1e-3f;
/* How far from an edge the ground on either side is looked at, in metres. */
static const float INSET = 5e-3f;
/* A tread behind a bevel or a leaning riser is sought this far in, in ever longer hops. */
static const float DEEPEST_TREAD = 0.5f, HOP = 1.5f;

static const ll_body_desc *limits(const probe *self) {
  return &self->capsule->body->desc;
}

static float greatest_step(const probe *self) {
  return limits(self)->step_height + STEP_SLACK;
}

bool footing_walkable(const probe *self, vec3s normal) {
  return normal.y >= cosf(limits(self)->max_slope + SLOPE_SLACK) && normal.y > NEGLIGIBLE;
}

/* The point `distance` out from a contact, on the capsule's side of it. */
static vec3s beside(const obstacle *met, float distance) {
  return glms_vec3_add(met->point, glms_vec3_scale_as(level(met->normal), distance));
}

/* Looks straight down for gentle ground between two heights, or as far beyond them as it can rise
   on its way from an edge. */
static bool ground_at(const probe *self, vec3s place, float top, float bottom, footing *found) {
  float leeway = INSET * (1 + fabsf(tanf(limits(self)->max_slope)));
  place.y = top + leeway;
  obstacle met = probe_ray(self, place, upward(fminf(bottom - leeway - place.y, 0)));
  *found = (footing){met.point, met.normal};
  return met.collider && footing_walkable(self, met.normal);
}

/* The same ground, carried on to above or below a point. */
static footing extended(footing ground, vec3s point) {
  point.y = ground.point.y + rise_over(glms_vec3_sub(point, ground.point), ground.normal);
  return (footing){point, ground.normal};
}

/* The height of the ground at the foot of what it met, if that is within a step of the contact. */
static float height_before(const probe *self, const obstacle *met) {
  footing ground;
  float top = met->point.y;
  bool found = ground_at(self, beside(met, INSET), top, top - greatest_step(self), &ground);
  return found ? extended(ground, met->point).point.y : -INFINITY;
}

/* Finds the top of a step behind a steep contact, if it is no higher than `highest`. */
static bool find_tread(const probe *self, const obstacle *met, float highest, footing *found) {
  highest = fminf(highest, 2 * self->at.y - probe_feet(self));
  if (met->point.y > highest) {
    return false;
  }
  vec3s over = beside(met, INSET);
  over.y = highest + 2 * INSET;
  vec3s inward = glms_vec3_scale_as(level(met->normal), -DEEPEST_TREAD);
  float room = DEEPEST_TREAD * probe_ray(self, over, inward).share - INSET;

  float inset = INSET;
  while (inset < room) {
    if (ground_at(self, beside(met, -inset), highest, met->point.y - inset, found)) {
      *found = inset == INSET ? extended(*found, met->point) : *found;
      return found->point.y <= highest && found->point.y > met->point.y - INSET;
    }
    inset *= HOP;
  }
  return false;
}

/* The round end of the capsule meets a low edge as if that were a slope, so the normal of the
   contact is not enough. */
static bool find_gentle(const probe *self, const obstacle *met, float floor, footing *found) {
  float height = met->point.y;
  if (glms_vec3_norm(level(met->normal)) < NEGLIGIBLE) {
    *found = (footing){met->point, met->normal};
    return true;
  }
  if (!ground_at(self, beside(met, -INSET), height, height, found) ||
      fabsf(extended(*found, met->point).point.y - height) > GRAZE) {
    found->normal = met->normal;
  }
  found->point = met->point;
  return height - floor <= greatest_step(self) ||
         height - height_before(self, met) <= greatest_step(self);
}

bool footing_find(const probe *self, const obstacle *met, float floor, footing *found) {
  if (!met->collider || met->normal.y < -NEGLIGIBLE) {
    return false;
  }
  if (footing_walkable(self, met->normal)) {
    return find_gentle(self, met, floor, found);
  }
  /* A higher step is measured from the last. It hangs from any other by at most a step. */
  float base = met->point.y > floor + STEP_SLACK ? floor : probe_feet(self);
  base = fmaxf(base, height_before(self, met));
  return find_tread(self, met, base + greatest_step(self), found);
}

bool footing_is_edge(const obstacle *met, const footing *found) {
  return glms_vec3_distance(met->normal, found->normal) >= NEGLIGIBLE;
}

bool footing_overhangs(const probe *self, const obstacle *met, const footing *found) {
  if (!footing_is_edge(met, found) ||
      found->point.y - height_before(self, met) <= greatest_step(self)) {
    return false;
  }
  /* Stairs may have gaps between their treads. */
  footing below;
  float bottom = found->point.y - greatest_step(self);
  return !ground_at(self, self->at, probe_feet(self), bottom, &below) || below.point.y < bottom;
}
