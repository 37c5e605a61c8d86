/* Sweeping a character's capsule. */
#include "physics/probe.h"

static const int MOST_ESCAPES = 4;
static const float SHORTEST_MOVE = 1e-5f;
/* At a slant, the skin meets a surface long before the thinner capsule would. */
static const float LOOK_AHEAD = 10 * SKIN;

static bool accepts(bullet_search *search, void *part) {
  const probe *self = (probe *)search;
  const collider_data *other = part;
  const body_data *own = self->capsule->body;
  return other->body != own && other->body != self->ignored && !other->desc.trigger &&
         !(own->world->apart[self->capsule->desc.layer] & other->part.layer);
}

static void keep_nearest(bullet_search *search, const bullet_hit *hit) {
  ((probe *)search)->best = *hit;
  search->reach = hit->fraction;
}

/* A dynamic body is left to Bullet, which pushes it out of the character. */
static void keep_deepest(bullet_search *search, const bullet_hit *hit) {
  probe *self = (probe *)search;
  const collider_data *other = hit->part;
  if (hit->depth > self->best.depth && other->body->desc.motion != LL_MOTION_DYNAMIC) {
    self->best = *hit;
  }
}

static void begin_search(probe *self, vec3s at,
                         void (*found)(bullet_search *, const bullet_hit *)) {
  self->search = (bullet_search){accepts, found, 1};
  self->best = (bullet_hit){0};
  store_vector(at, self->pose.position);
}

static ll_shape thinner(ll_shape shape, float by) {
  store_vector(glms_vec3_subs(vector_of(shape.size), fminf(2 * by, shape.size[0] / 2)), shape.size);
  return shape;
}

probe probe_start(const collider_data *capsule) {
  ll_pose outer = pose_unscaled(capsule->body->pose);
  ll_pose pose = pose_compose(&outer, &capsule->part.pose);
  return (probe){.capsule = capsule,
                 .shape = thinner(capsule->part.shape, SKIN),
                 .pose = pose,
                 .at = vector_of(pose.position)};
}

float probe_feet(const probe *self) {
  return self->at.y - self->capsule->part.shape.size[1] / 2;
}

obstacle probe_move(probe *self, vec3s motion) {
  float length = glms_vec3_norm(motion);
  if (length < SHORTEST_MOVE) {
    return (obstacle){.share = 1};
  }

  vec3s direction = glms_vec3_divs(motion, length);
  vec3s swept = glms_vec3_scale(direction, length + LOOK_AHEAD);
  begin_search(self, self->at, keep_nearest);
  bullet_cast(self->capsule->body->world->bullet, &self->shape, &self->pose, swept.raw,
              &self->search);

  obstacle met = {self->best.part, vector_of(self->best.point), vector_of(self->best.normal), 1};
  if (met.collider) {
    float closing = -glms_vec3_dot(direction, met.normal);
    float free = self->best.fraction * (length + LOOK_AHEAD) - SKIN / closing;
    met.share = glm_clamp(free / length, 0, 1);
    met.collider = met.share < 1 ? met.collider : NULL;
  }
  self->at = glms_vec3_muladds(motion, met.share, self->at);
  return met;
}

void probe_escape(probe *self) {
  ll_shape shape = thinner(self->capsule->part.shape, SKIN / 4);
  for (int attempt = 0; attempt < MOST_ESCAPES; attempt++) {
    begin_search(self, self->at, keep_deepest);
    bullet_overlap(self->capsule->body->world->bullet, &shape, &self->pose, &self->search);
    if (!self->best.part) {
      return;
    }
    self->at =
        glms_vec3_muladds(vector_of(self->best.normal), self->best.depth + SKIN / 4, self->at);
  }
}

bool probe_tread(probe *self, const obstacle *edge, vec3s *normal) {
  const float inset = 2 * SKIN, reach = 5 * SKIN;
  vec3s inward = glms_vec3_scale_as((vec3s){{-edge->normal.x, 0, -edge->normal.z}}, inset);
  vec3s from = glms_vec3_add(edge->point, (vec3s){{inward.x, reach, inward.z}});
  begin_search(self, from, keep_nearest);
  bullet_cast(self->capsule->body->world->bullet, &(ll_shape){LL_SHAPE_POINT, {0}}, &self->pose,
              (float[]){0, -2 * reach, 0}, &self->search);
  *normal = vector_of(self->best.normal);
  return self->best.part != NULL;
}

void probe_touch(const probe *self, const obstacle *met) {
  bullet_contact contact = {.parts = {(void *)self->capsule, met->collider}};
  store_vector(met->point, contact.point);
  store_vector(met->normal, contact.normal);
  touches_add(&contact);
}
