/* A character: a capsule that walks up slopes and steps, slides along walls and rides platforms.
   Its up is always +Y. */
#include "physics/character.h"

#include "physics/bodies.h"
#include "physics/footing.h"
#include "physics/interpolation.h"
#include "physics/poses.h"

static const int MOST_SLIDES = 6;
static const float FASTEST = 1e4f;
/* A step is taken in short strides, so that a fast character meets the same ground as a slow one:
   at most this many metres, and this many radii. */
static const float STRIDE = 0.1f, STRIDE_SHARE = 0.5f;
static const float MOST_STRIDES = 32;

enum {
  MOST_PUSHED = 16
};

typedef struct walk {
  probe probe;
  body_data *body;
  walker *walker;
  float seconds; /* of a stride */
  bool grounded;
  footing footing; /* the last that it had */
  float strength;  /* the greatest impulse that it gives a body in this step */
  const body_data *pushed[MOST_PUSHED];
} walk;

static vec3s without(vec3s vector, vec3s unit) {
  return glms_vec3_muladds(unit, -glms_vec3_dot(vector, unit), vector);
}

/* The motion along a slope that covers the same ground. */
static vec3s along_slope(vec3s motion, vec3s normal) {
  motion.y = rise_over(motion, normal);
  return motion;
}

static float steepness(vec3s normal) {
  return glms_vec3_norm(level(normal)) / normal.y;
}

static float gravity(const walk *self) {
  return self->body->world->gravity.y * self->body->desc.gravity_scale;
}

static bool is_moving(const obstacle *met) {
  const body_data *other = met->collider->body;
  return other->moved_in == other->world->step || bullet_body_stepped(other->bullet);
}

static bool supports(const walk *self, const obstacle *met, footing *found) {
  if (self->grounded) {
    return footing_find(&self->probe, met, self->footing.point.y, found);
  }
  bool gentle = footing_walkable(&self->probe, met->normal);
  return footing_find(&self->probe, met, gentle ? met->point.y : probe_feet(&self->probe), found);
}

static void stand_on(walk *self, const obstacle *met, footing found) {
  self->grounded = true;
  self->footing = found;
  self->walker->ground = met->collider->body->item.handle;
  self->walker->ground_pose = pose_unscaled(met->collider->body->pose);
  self->walker->velocity.y = 0;
  probe_report_contact(&self->probe, met);
}

/* Notes a body as pushed in this step. False if it was already. */
static bool note_pushed(walk *self, const body_data *other) {
  for (int index = 0; index < MOST_PUSHED && self->pushed[index] != other; index++) {
    if (!self->pushed[index]) {
      self->pushed[index] = other;
      return true;
    }
  }
  return false;
}

/* Brings a dynamic body towards the character's speed, as far as its strength goes. It does so once
   a step, however many of its strides meet the body. */
static void push(walk *self, const obstacle *met) {
  const body_data *other = met->collider->body;
  if (other->desc.motion != LL_MOTION_DYNAMIC || !note_pushed(self, other)) {
    return;
  }
  ll_body_state state;
  bullet_body_read_state(other->bullet, &state);
  vec3s direction = glms_vec3_normalize(glms_vec3_negate(level(met->normal)));
  vec3s closing = glms_vec3_add(self->walker->velocity, self->walker->drift);
  closing = glms_vec3_sub(closing, vector_of(state.velocity));
  float impulse =
      glm_clamp(glms_vec3_dot(closing, direction) * other->desc.mass, 0, self->strength);
  bullet_body_push(other->bullet, LL_PUSH_IMPULSE, glms_vec3_scale(direction, impulse).raw, NULL);
}

/* Rises just enough for the motion to clear the edge of a step. Fails if there is no headroom. */
static bool climb(walk *self, const obstacle *edge, const footing *tread, vec3s motion) {
  float height = tread->point.y - probe_feet(&self->probe);
  float closing = -glms_vec3_dot(level(motion), edge->normal);
  if (closing < height * edge->normal.y) {
    height = closing / edge->normal.y;
  }
  vec3s start = self->probe.at;
  obstacle above = probe_move(&self->probe, upward(fmaxf(height, 0)));
  if (above.collider && height * above.share < GRAZE && above.share < 1) {
    self->probe.at = start;
    return false;
  }
  return true;
}

/* What is left of a motion over a slope that meets a wall or a ceiling. */
static vec3s slide(walk *self, const obstacle *met, vec3s motion, vec3s slope) {
  push(self, met);
  probe_report_contact(&self->probe, met);

  vec3s wall = glms_vec3_muladds(slope, -met->normal.y / slope.y, met->normal);
  wall = glms_vec3_normalize(level(wall));
  if (!self->grounded && !is_moving(met) && glms_vec3_dot(self->walker->drift, wall) < 0) {
    self->walker->drift = without(self->walker->drift, wall);
  }
  return along_slope(without(level(motion), wall), slope);
}

/* Moves across the ground or through the air. What is too steep acts as an upright wall. */
static void go_across(walk *self, vec3s wanted) {
  vec3s slope = self->grounded ? self->footing.normal : GLMS_YUP;
  vec3s motion = along_slope(wanted, slope);
  for (int count = 0; count < MOST_SLIDES && glms_vec3_dot(motion, wanted) > 0; count++) {
    obstacle met = probe_move(&self->probe, motion);
    if (!met.collider) {
      return;
    }
    motion = glms_vec3_scale(motion, 1 - met.share);

    footing found = {0};
    bool stands = (self->grounded || footing_walkable(&self->probe, met.normal)) &&
                  supports(self, &met, &found);
    bool on_edge = footing_is_edge(&met, &found);
    if (stands && (!on_edge || climb(self, &met, &found, motion))) {
      self->footing = found;
      slope = on_edge ? GLMS_YUP : met.normal;
      motion = along_slope(motion, slope);
    } else {
      motion = slide(self, &met, motion, slope);
    }
  }
}

/* Over a drop it sinks round the edge no faster than it would fall, so that a fast character flies
   off a ledge and skims a gap. It stands for as long as the edge is under it. */
static void overhang(walk *self, const obstacle *edge, vec3s start, float height) {
  float *speed = &self->walker->sinking, seconds = self->seconds;
  if (*speed == 0) {
    float walked = glms_vec3_norm(level(glms_vec3_sub(self->probe.at, start)));
    float past = glms_vec3_norm(level(glms_vec3_sub(self->probe.at, edge->point)));
    seconds *= past < walked ? past / walked : 1;
  }
  float gain = fminf(gravity(self), 0) * seconds;
  float fallen = fminf(start.y + (*speed + gain / 2) * seconds, height);
  if (fallen > self->probe.at.y) {
    self->probe.at.y = fallen;
    *speed += gain;
  } else {
    *speed = fminf((self->probe.at.y - start.y) / self->seconds, 0);
  }
}

/* Whether new footing is at most a step below the last, or a slope leads down to it. */
static bool is_within_step(const walk *self, const footing *found, vec3s start) {
  vec3s back = glms_vec3_sub(self->footing.point, found->point);
  if (back.y - fmaxf(rise_over(back, found->normal), 0) <=
      self->body->desc.step_height + STEP_SLACK) {
    return true;
  }
  vec3s moved = glms_vec3_sub(self->probe.at, start);
  float slope = fmaxf(steepness(self->footing.normal), steepness(found->normal));
  return -moved.y <= glms_vec3_norm(level(moved)) * slope + STEP_SLACK;
}

/* Follows the ground down a slope or a step, after a stride from `start`. */
static void keep_to_ground(walk *self, vec3s start) {
  vec3s raised = self->probe.at;
  float walked = glms_vec3_norm(level(glms_vec3_sub(raised, start)));
  float drop = fmaxf(raised.y - start.y, 0) + walked * tanf(self->body->desc.max_slope) +
               self->body->desc.step_height + STEP_SLACK;
  obstacle met = probe_move(&self->probe, upward(-fabsf(drop)));
  vec3s fallback = raised;
  if (met.collider) {
    fallback.y = fmaxf(fminf(raised.y, start.y), self->probe.at.y);
  }

  footing found;
  bool stands = supports(self, &met, &found);
  if (!stands && met.collider) {
    /* A stride along a bank may end against it, just above the ground. */
    met = probe_move(&self->probe, without(upward(-walked - STEP_SLACK), met.normal));
    stands = supports(self, &met, &found);
  }
  if (!stands || !is_within_step(self, &found, start)) {
    self->probe.at = fallback;
    self->grounded = false;
    self->walker->velocity.y = self->walker->sinking;
    return;
  }
  if (footing_overhangs(&self->probe, &met, &found)) {
    overhang(self, &met, start, raised.y);
  } else {
    self->walker->sinking = 0;
  }
  stand_on(self, &met, found);
}

/* Rises or falls, sliding off what it cannot stand on. */
static void fly(walk *self) {
  float *speed = &self->walker->velocity.y;
  float gain = gravity(self) * self->seconds, height = (*speed + gain / 2) * self->seconds;
  *speed += gain;
  self->walker->sinking = 0;

  vec3s motion = upward(height), last = GLMS_VEC3_ZERO;
  for (int count = 0; count < MOST_SLIDES && motion.y * height > 0; count++) {
    obstacle met = probe_move(&self->probe, motion);
    if (!met.collider) {
      return;
    }
    footing found;
    if (height < 0 && supports(self, &met, &found)) {
      stand_on(self, &met, found);
      return;
    }
    probe_report_contact(&self->probe, &met);
    if (height > 0 && footing_walkable(&self->probe, glms_vec3_negate(met.normal))) {
      *speed = fminf(*speed, is_moving(&met) ? fmaxf(self->walker->drift.y, 0) : 0);
      return;
    }

    motion = without(glms_vec3_scale(motion, 1 - met.share), met.normal);
    if (glms_vec3_dot(motion, last) < 0) {
      /* Wedged between slopes, it follows their crease, or stands so that it can jump out. */
      vec3s crease = glms_vec3_normalize(glms_vec3_cross(last, met.normal));
      bool gentle = fabsf(crease.y) <= sinf(self->body->desc.max_slope);
      if (height < 0 && (gentle || count == MOST_SLIDES - 1)) {
        met.point.y = probe_feet(&self->probe);
        stand_on(self, &met, (footing){met.point, GLMS_YUP});
        return;
      }
      motion = glms_vec3_scale(crease, glms_vec3_dot(motion, crease));
    }
    last = met.normal;
  }
}

/* Goes where its ground has gone since the last step. Returns how far that has turned about Y. */
static float ride(walk *self, const body_data *ground, float seconds) {
  ll_pose now = pose_unscaled(ground->pose), feet = IDENTITY_POSE;
  if (same_place(&now, &self->walker->ground_pose)) {
    return 0;
  }

  vec3s from = {{self->probe.at.x, probe_feet(&self->probe), self->probe.at.z}};
  store_vector(from, feet.position);
  ll_pose aboard = pose_relative(&self->walker->ground_pose, &feet);
  feet = pose_compose(&now, &aboard);
  vec3s motion = glms_vec3_sub(vector_of(feet.position), from);
  if (ground->passage.step == ground->world->step) {
    from = vector_of(pose_compose(&ground->passage.start, &aboard).position);
  }
  self->walker->drift = glms_vec3_divs(glms_vec3_sub(vector_of(feet.position), from), seconds);

  self->probe.ignored = ground;
  for (int count = 0; count < MOST_SLIDES; count++) {
    obstacle met = probe_move(&self->probe, motion);
    motion = without(glms_vec3_scale(motion, 1 - met.share), met.normal);
  }
  self->probe.ignored = NULL;

  vec3s ahead = glms_quat_rotatev(rotation_of(&feet), GLMS_ZUP);
  return atan2f(ahead.x, ahead.z);
}

/* Walks, falls or both for a whole step. */
static void travel(walk *self, float seconds) {
  walker *state = self->walker;
  /* In the air it keeps the velocity of its ground, which has carried it through this step. */
  bool carried = self->grounded;
  self->grounded &= state->velocity.y <= 0;

  vec3s across = level(glms_vec3_add(state->velocity, carried ? GLMS_VEC3_ZERO : state->drift));
  float longest = fminf(STRIDE, STRIDE_SHARE * probe_radius(&self->probe));
  int strides = (int)glm_clamp(ceilf(glms_vec3_norm(across) * seconds / longest), 1, MOST_STRIDES);
  self->seconds = seconds / (float)strides;
  self->strength = self->body->desc.push_force * seconds;
  for (int stride = 0; stride < strides; stride++) {
    vec3s start = self->probe.at;
    go_across(self, glms_vec3_scale(across, self->seconds));
    if (self->grounded) {
      keep_to_ground(self, start);
    }
    if (!self->grounded) {
      fly(self);
    }
  }

  if (carried && !self->grounded) {
    state->velocity.y += state->drift.y;
  }
}

/* What moves has made its move already, so in the air the character makes its own before it counts
   as inside anything. A floor that has caught up with it then is one that it lands on. */
static void escape_in_air(walk *self) {
  obstacle met = probe_escape(&self->probe);
  if (met.collider && is_moving(&met) && footing_walkable(&self->probe, met.normal)) {
    stand_on(self, &met, (footing){met.point, met.normal});
  }
}

static ll_pose parent_pose(const body_data *body) {
  return true_pose(body->world, ll_object_parent(body->link->object), 0);
}

static void finish(walk *self, vec3s moved, float turn) {
  body_data *body = self->body;
  if (glms_vec3_norm2(moved) > 0 || turn != 0) {
    ll_pose pose = body->pose;
    store_vector(glms_vec3_add(vector_of(pose.position), moved), pose.position);
    store_rotation(glms_quat_mul(glms_quatv(turn, GLMS_YUP), rotation_of(&pose)), &pose);
    interpolation_extend(body, &pose);
    body_place(body);
  }
  walker *state = self->walker;
  state->ground = self->grounded ? state->ground : 0;
  state->footing = self->footing;
  state->footing.point = glms_vec3_sub(self->footing.point, self->probe.at);
  state->turned = turn != 0;
  state->rounding = self->probe.rounding;
  state->parent_pose = parent_pose(body);
  state->position = vector_of(body->pose.position);
}

void character_prepare(body_data *body) {
  walker *state = &body->walker;
  const collider_data *capsule = pool_find(&collider_pool, body->desc.capsule);
  const body_data *ground = pool_find(&body_pool, state->ground);
  float moved = glms_vec3_distance(vector_of(body->pose.position), state->position);
  float radius = capsule ? capsule->part.shape.size[0] / 2 : 0;
  ll_pose parent = parent_pose(body);
  state->nudged = moved > 0;
  state->displaced = moved > radius || !same_place(&parent, &state->parent_pose);
  if (state->displaced) {
    state->drift = GLMS_VEC3_ZERO;
  }

  /* What shares its platform must find it moving along too. */
  vec3s velocity = ground ? state->drift : level(state->drift);
  bullet_body_ride(body->bullet, velocity.raw, ground ? ground->bullet : NULL);
}

void character_step(body_data *body, float seconds) {
  const collider_data *capsule = pool_find(&collider_pool, body->desc.capsule);
  if (!capsule || capsule->body != body || capsule->part.shape.kind != LL_SHAPE_CAPSULE) {
    return;
  }
  walker *state = &body->walker;
  const body_data *ground = pool_find(&body_pool, state->ground);
  walk self = {probe_start(capsule), body, state, .grounded = ground != NULL, state->footing};
  state->velocity = glms_vec3_clamp(state->velocity, -FASTEST, FASTEST);
  if (ground) {
    state->drift = GLMS_VEC3_ZERO;
  } else if (state->ground) {
    state->velocity.y += state->drift.y; /* its ground has been destroyed */
  }

  vec3s start = self.probe.at;
  float turn = ground && !state->displaced ? ride(&self, ground, seconds) : 0;
  if (ground || state->nudged) {
    probe_escape(&self.probe);
  }

  vec3s carried = self.probe.at;
  self.footing.point = glms_vec3_add(carried, state->footing.point);
  travel(&self, seconds);
  state->real_velocity = glms_vec3_divs(glms_vec3_sub(self.probe.at, carried), seconds);
  if (!ground) {
    escape_in_air(&self);
  }
  finish(&self, glms_vec3_sub(self.probe.at, start), turn);
}
