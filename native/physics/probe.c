/* Sweeping a character's capsule. */
#include "physics/probe.h"

#include "physics/contact_events.h"

static const int MOST_ESCAPES = 4;
static const float SHORTEST_MOVE = 1e-7f;
/* Obstacles are met at once if they are this close along the way: in metres, and in radii. */
static const float TIE = GRAZE / 2, TIE_SHARE = 2.5e-3f;
/* Shallower overlaps are left alone, since grazing makes them. */
static const float TOLERATED_DEPTH = 3 * GRAZE;
static const ll_shape RAY = {LL_SHAPE_SPHERE, {2e-3f, 2e-3f, 2e-3f}};

typedef struct probe_search {
  bullet_search search;
  const probe *probe;
  bullet_hit best;
  float first, tie; /* fractions of the motion */
} probe_search;

static bool accepts(bullet_search *search, void *part) {
  const probe *self = ((probe_search *)search)->probe;
  const collider_data *other = part;
  const body_data *own = self->capsule->body;
  return other->body != own && other->body != self->ignored && !other->desc.trigger &&
         !(own->world->apart[self->capsule->desc.layer] & other->part.layer);
}

static void keep_nearest(bullet_search *search, const bullet_hit *hit) {
  probe_search *self = (probe_search *)search;
  float sooner = self->best.fraction - hit->fraction;
  float flatter = hit->normal[1] - self->best.normal[1];
  /* The edge of the next tile of one surface comes a little later, with a slightly tilted normal.
   */
  float alike = glms_vec3_dot(vector_of(hit->normal), vector_of(self->best.normal));
  bool by_tilt = fabsf(sooner) <= self->tie && alike < 1 - 2 * TIE_SHARE;
  if (!self->best.part || (by_tilt ? flatter : sooner) > 0) {
    self->best = *hit;
  }
  self->first = fminf(self->first, hit->fraction);
  search->reach = self->first + self->tie;
}

/* A dynamic body is left to Bullet, which pushes it out of the character. */
static void keep_deepest(bullet_search *search, const bullet_hit *hit) {
  probe_search *self = (probe_search *)search;
  const collider_data *other = hit->part;
  if (hit->depth > self->best.depth && other->body->desc.motion != LL_MOTION_DYNAMIC) {
    self->best = *hit;
  }
}

static obstacle obstacle_of(const bullet_hit *hit, float share) {
  return (obstacle){hit->part, vector_of(hit->point), vector_of(hit->normal), share};
}

static obstacle cast(const probe *self, const ll_shape *shape, vec3s from, vec3s motion) {
  float length = glms_vec3_norm(motion);
  if (length < SHORTEST_MOVE) {
    return (obstacle){.share = 1};
  }

  ll_pose pose = self->pose;
  store_vector(from, pose.position);
  float tie = fminf(TIE, TIE_SHARE * shape->size[0] / 2) / length;
  probe_search found = {{accepts, keep_nearest, 1 + tie}, self, .first = 1, .tie = tie};
  float graze = fminf(GRAZE, shape->size[0] / 4);
  bullet_cast_capsule(self->capsule->body->world->bullet, shape, &pose, motion.raw, graze,
                      &found.search);
  return obstacle_of(&found.best, found.first);
}

probe probe_start(const collider_data *capsule) {
  ll_pose outer = pose_unscaled(capsule->body->pose);
  ll_pose pose = pose_compose(&outer, &capsule->part.pose);
  return (probe){.capsule = capsule,
                 .pose = pose,
                 .at = vector_of(pose.position),
                 .rounding = capsule->body->walker.rounding};
}

float probe_radius(const probe *self) {
  return self->capsule->part.shape.size[0] / 2;
}

float probe_feet(const probe *self) {
  return self->at.y - self->capsule->part.shape.size[1] / 2;
}

obstacle probe_move(probe *self, vec3s motion) {
  obstacle met = cast(self, &self->capsule->part.shape, self->at, motion);
  vec3s start = self->at, made = glms_vec3_muladds(motion, met.share, self->rounding);
  self->at = glms_vec3_add(start, made);
  self->rounding = level(glms_vec3_sub(made, glms_vec3_sub(self->at, start)));
  return met;
}

obstacle probe_ray(const probe *self, vec3s from, vec3s motion) {
  return cast(self, &RAY, from, motion);
}

obstacle probe_escape(probe *self) {
  ll_shape shape = self->capsule->part.shape;
  float thinning = fminf(TOLERATED_DEPTH, probe_radius(self) / 2);
  store_vector(glms_vec3_subs(vector_of(shape.size), 2 * thinning), shape.size);

  obstacle left = {0};
  for (int attempt = 0; attempt < MOST_ESCAPES; attempt++) {
    probe_search found = {{accepts, keep_deepest, 1}, .probe = self};
    store_vector(self->at, self->pose.position);
    bullet_overlap(self->capsule->body->world->bullet, &shape, &self->pose, &found.search);
    if (!found.best.part) {
      break;
    }
    left = obstacle_of(&found.best, 0);
    self->at = glms_vec3_muladds(left.normal, found.best.depth + thinning, self->at);
  }
  return left;
}

void probe_report_contact(const probe *self, const obstacle *met) {
  bullet_contact contact = {.parts = {(void *)self->capsule, met->collider}};
  store_vector(met->point, contact.point);
  store_vector(met->normal, contact.normal);
  contact_events_add(&contact);
}
