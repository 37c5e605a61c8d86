/* A character: a capsule that walks up slopes and steps, slides along walls and rides platforms.
   Its up is always +Y. */
#include "physics/probe.h"

static const int MOST_SLIDES = 4;
static const float FASTEST = 1e4f;
/* Keeps a slope of exactly the steepest angle, and a step of exactly the greatest height, usable.
 */
static const float SLOPE_SLACK = 1e-3f, STEP_SLACK = SKIN;

typedef struct walk {
  probe probe;
  body_data *body;
  walker *walker;
  float seconds;
  float flattest; /* the least upward part of a normal that it can stand on */
  bool grounded;
  float floor; /* the height of the point that it stands on */
} walk;

static vec3s level(vec3s vector) {
  return (vec3s){{vector.x, 0, vector.z}};
}

static vec3s upward(float height) {
  return (vec3s){{0, height, 0}};
}

static vec3s without(vec3s vector, vec3s unit) {
  return glms_vec3_muladds(unit, -glms_vec3_dot(vector, unit), vector);
}

/* The motion along a slope that covers the same ground. */
static vec3s along_slope(vec3s motion, vec3s normal) {
  motion.y = -glms_vec3_dot(level(motion), normal) / normal.y;
  return motion;
}

/* Whether it can stand on what it met: gentle ground, or an edge of it that is low enough. */
static bool supports(walk *self, const obstacle *met, vec3s *normal) {
  if (!met->collider || met->normal.y <= 0) {
    return false;
  }
  float rise = met->point.y - probe_feet(&self->probe);
  *normal = met->normal;
  return met->normal.y >= self->flattest ||
         (rise <= self->body->desc.step_height + STEP_SLACK &&
          probe_tread(&self->probe, met, normal) && normal->y >= self->flattest);
}

static void stand_on(walk *self, const obstacle *met, vec3s normal) {
  self->grounded = true;
  self->floor = met->point.y;
  self->walker->ground = met->collider->body->item.handle;
  self->walker->ground_pose = pose_unscaled(met->collider->body->pose);
  self->walker->ground_normal = normal;
  self->walker->velocity.y = 0;
  probe_touch(&self->probe, met);
}

/* Brings a dynamic body towards the character's speed, as far as its strength goes. */
static void push(const walk *self, const obstacle *met) {
  const body_data *other = met->collider->body;
  if (other->desc.motion != LL_MOTION_DYNAMIC) {
    return;
  }
  ll_body_state state;
  bullet_body_read_state(other->bullet, &state);
  vec3s direction = glms_vec3_normalize(glms_vec3_negate(level(met->normal)));
  vec3s closing = glms_vec3_sub(self->walker->velocity, vector_of(state.velocity));
  float impulse = glm_clamp(glms_vec3_dot(closing, direction) * other->desc.mass, 0,
                            self->body->desc.push_force * self->seconds);
  bullet_body_push(other->bullet, LL_PUSH_IMPULSE, glms_vec3_scale(direction, impulse).raw, NULL);
}

/* Goes up, across and down again, unless that gets no further into the wall than it is, or ends on
   nothing to stand on. */
static bool climb(walk *self, vec3s motion, vec3s wall) {
  probe *capsule = &self->probe;
  float highest = self->body->desc.step_height + STEP_SLACK;
  vec3s start = capsule->at, normal;
  probe_move(capsule, upward(highest));
  obstacle ahead = probe_move(capsule, motion);
  if (!ahead.collider || -glms_vec3_dot(motion, wall) * ahead.share > SKIN) {
    obstacle met = probe_move(capsule, upward(start.y - capsule->at.y));
    if (supports(self, &met, &normal) && met.point.y - self->floor <= highest) {
      return true;
    }
  }
  capsule->at = start;
  return false;
}

/* Moves across the ground or through the air. What is too steep acts as an upright wall. */
static void go_across(walk *self, vec3s wanted) {
  vec3s motion = self->grounded ? along_slope(wanted, self->walker->ground_normal) : wanted;
  for (int slide = 0; slide < MOST_SLIDES && glms_vec3_dot(motion, wanted) > 0; slide++) {
    obstacle met = probe_move(&self->probe, motion);
    if (!met.collider) {
      return;
    }
    motion = glms_vec3_scale(motion, 1 - met.share);
    if (met.normal.y >= self->flattest) {
      motion = along_slope(motion, met.normal);
      continue;
    }
    vec3s wall = glms_vec3_normalize(level(met.normal));
    if (self->grounded && met.normal.y > -SLOPE_SLACK && climb(self, level(motion), wall)) {
      return;
    }

    push(self, &met);
    probe_touch(&self->probe, &met);
    motion = without(level(motion), wall);
    self->walker->drift = without(self->walker->drift, wall);
  }
}

/* Follows the ground down a slope or a step. */
static void keep_to_ground(walk *self, float walked) {
  vec3s start = self->probe.at, normal;
  float slope_drop = walked * fminf(tanf(self->body->desc.max_slope), 2);
  float drop = fmaxf(self->body->desc.step_height, slope_drop) + STEP_SLACK;
  obstacle met = probe_move(&self->probe, upward(-drop));
  self->grounded = false;
  if (supports(self, &met, &normal)) {
    stand_on(self, &met, normal);
  } else {
    self->probe.at = start;
  }
}

/* Rises or falls, sliding off what it cannot stand on. */
static void fly(walk *self) {
  float *speed = &self->walker->velocity.y;
  float gain = self->body->world->gravity.y * self->body->desc.gravity_scale * self->seconds;
  float height = (*speed + gain / 2) * self->seconds, start = self->probe.at.y;
  *speed += gain;

  vec3s motion = upward(height), normal;
  obstacle met = {0};
  for (int slide = 0; slide < MOST_SLIDES && motion.y * height > 0; slide++) {
    met = probe_move(&self->probe, motion);
    if (!met.collider) {
      return;
    }
    if (height < 0 && supports(self, &met, &normal)) {
      stand_on(self, &met, normal);
      return;
    }
    probe_touch(&self->probe, &met);
    if (height > 0 && met.normal.y <= -self->flattest) {
      *speed = fminf(*speed, 0);
      return;
    }
    motion = without(glms_vec3_scale(motion, 1 - met.share), met.normal);
  }

  /* Wedged between slopes, it stands, so that it can jump out. */
  if (met.collider && height < 0 && start - self->probe.at.y < SKIN / 10) {
    stand_on(self, &met, GLMS_YUP);
  }
}

/* Goes where its ground has gone since the last step. Returns how far that has turned about Y. */
static float ride(walk *self, const body_data *ground) {
  ll_pose now = pose_unscaled(ground->pose), feet = IDENTITY_POSE;
  self->walker->drift = GLMS_VEC3_ZERO;
  if (self->walker->displaced || same_place(&now, &self->walker->ground_pose)) {
    return 0;
  }

  vec3s from = {{self->probe.at.x, probe_feet(&self->probe), self->probe.at.z}};
  store_vector(from, feet.position);
  feet = pose_relative(&self->walker->ground_pose, &feet);
  feet = pose_compose(&now, &feet);
  vec3s motion = glms_vec3_sub(vector_of(feet.position), from);
  self->walker->drift = glms_vec3_divs(motion, self->seconds);

  self->probe.ignored = ground;
  for (int slide = 0; slide < MOST_SLIDES; slide++) {
    obstacle met = probe_move(&self->probe, motion);
    motion = without(glms_vec3_scale(motion, 1 - met.share), met.normal);
  }
  self->probe.ignored = NULL;

  vec3s ahead = glms_quat_rotatev(rotation_of(&feet), GLMS_ZUP);
  return atan2f(ahead.x, ahead.z);
}

static void finish(walk *self, vec3s moved, float turn) {
  body_data *body = self->body;
  if (glms_vec3_norm2(moved) > 0 || turn != 0) {
    ll_pose pose = body->pose;
    store_vector(glms_vec3_add(vector_of(pose.position), moved), pose.position);
    store_rotation(glms_quat_mul(glms_quatv(turn, GLMS_YUP), rotation_of(&pose)), &pose);
    trail_extend(body, &pose);
    body_place(body);
  }
  self->walker->ground = self->grounded ? self->walker->ground : 0;
  self->walker->ground_height = self->floor - self->probe.at.y;
  self->walker->displaced = false;
}

void character_step(body_data *body, float seconds) {
  const collider_data *capsule = pool_find(&collider_pool, body->desc.capsule);
  if (!capsule || capsule->body != body || capsule->part.shape.kind != LL_SHAPE_CAPSULE) {
    return;
  }
  walker *state = &body->walker;
  const body_data *ground = pool_find(&body_pool, state->ground);
  walk self = {probe_start(capsule), body, state, seconds, .grounded = ground != NULL};
  self.flattest = fmaxf(cosf(body->desc.max_slope) - SLOPE_SLACK, SLOPE_SLACK);
  state->velocity = glms_vec3_clamp(state->velocity, -FASTEST, FASTEST);

  vec3s start = self.probe.at;
  float turn = ground ? ride(&self, ground) : 0;
  probe_escape(&self.probe);
  vec3s carried = self.probe.at;
  self.floor = carried.y + state->ground_height;

  /* In the air it keeps the speed that its ground had. */
  vec3s across = glms_vec3_add(state->velocity, ground ? GLMS_VEC3_ZERO : state->drift);
  across = glms_vec3_scale(level(across), seconds);
  if (self.grounded && state->velocity.y > 0) {
    self.grounded = false;
    state->velocity.y += fmaxf(state->drift.y, 0);
  }

  go_across(&self, across);
  if (self.grounded) {
    keep_to_ground(&self, glms_vec3_norm(across));
  }
  if (!self.grounded) {
    fly(&self);
  }
  state->real_velocity = glms_vec3_divs(glms_vec3_sub(self.probe.at, carried), seconds);
  finish(&self, glms_vec3_sub(self.probe.at, start), turn);
}
