/* Pushing a body, and reading how it moves, as scripts do between steps. */
#include "physics/forces.h"
#include "physics/sync.h"

static const float STRONGEST = 1e12f;

/* Catching up gives the body its mass and place, or finds that its object has gone. */
static body_data *get_current(ll_body body) {
  const body_data *self = pool_find(&body_pool, body);
  if (self) {
    world_sync(self->world);
  }
  return pool_get(&body_pool, body);
}

ll_status ll_body_push(ll_body body, int32_t kind, const float *vector, const float *point) {
  body_data *self = get_current(body);
  if (!self) {
    return LL_STALE;
  }
  if (kind < LL_PUSH_VELOCITY || kind > LL_PUSH_ANGULAR_IMPULSE) {
    return fail(LL_INVALID, "there is no push of kind %d", kind);
  }
  if (!numbers_finite(vector, 3) || (point && !numbers_finite(point, 3))) {
    return fail(LL_INVALID, "'%s' cannot be pushed by numbers that are not finite",
                ll_object_name(self->link->object));
  }

  vec3s amount = glms_vec3_clamp(vector_of(vector), -STRONGEST, STRONGEST);
  bool lasts = kind == LL_PUSH_FORCE || kind == LL_PUSH_TORQUE;
  if (self->desc.motion == LL_MOTION_DYNAMIC && lasts && self->world->updating) {
    forces_add(self, kind, amount, point);
  } else if (self->desc.motion == LL_MOTION_DYNAMIC) {
    bullet_body_push(self->bullet, kind, amount.raw, point);
  } else if (self->desc.motion == LL_MOTION_CHARACTER && kind == LL_PUSH_VELOCITY) {
    self->walker.velocity = amount;
  }
  return LL_OK;
}

ll_status ll_body_get(ll_body body, ll_body_state *state) {
  const body_data *self = get_current(body);
  if (!self) {
    return LL_STALE;
  }
  *state = (ll_body_state){0};
  if (self->desc.motion != LL_MOTION_CHARACTER) {
    bullet_body_read_state(self->bullet, state);
    return LL_OK;
  }

  const body_data *ground = pool_find(&body_pool, self->walker.ground);
  store_vector(self->walker.velocity, state->velocity);
  store_vector(self->walker.real_velocity, state->real_velocity);
  if (ground) {
    state->ground = ground->link->object;
    store_vector(self->walker.footing.normal, state->ground_normal);
  }
  return LL_OK;
}
