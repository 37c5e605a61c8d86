/* Bodies: making them, keeping them on their objects, and pushing them. */
#include "physics/world.h"

pool body_pool = POOL(body_data, "body", 1 << 20, NULL);

static const float STRONGEST = 1e12f;

body_data *body_above(ll_object object) {
  for (; object; object = ll_object_parent(object)) {
    const site_data *site = site_find(object);
    if (site && site->body) {
      return site->body;
    }
  }
  return NULL;
}

void body_mark_stale(body_data *self) {
  if (!self->stale) {
    self->stale = true;
    arrput(self->world->stale, self->item.handle);
  }
}

static bool moves(const body_data *self) {
  return self->desc.motion != LL_MOTION_STATIC;
}

/* Brings the world's list into line with a change of motion. */
static void set_motion(body_data *self, int32_t motion) {
  ll_body **movers = &self->world->movers;
  if (moves(self)) {
    body_data *last = pool_find(&body_pool, arrlast(*movers));
    last->mover = self->mover;
    arrdelswap(*movers, self->mover);
  }
  self->desc.motion = motion;
  self->carrier = moves(self) ? self : NULL;
  if (moves(self)) {
    self->mover = arrlen(*movers);
    arrput(*movers, self->item.handle);
  }
}

static body_data *add_static(site_data *site) {
  body_data *self = pool_add(&body_pool);
  if (self) {
    self->world = site->world;
    self->site = site;
    self->serial = ++site->world->serial;
    self->made_in = site->world->step;
    self->desc.motion = LL_MOTION_STATIC;
    self->bullet = bullet_body_create(site->world->bullet);
    body_mark_stale(self);
  }
  return self;
}

body_data *body_add_own(site_data *site, bool trigger) {
  body_data *self = add_static(site);
  if (self) {
    self->own = true;
    self->trigger = trigger;
  }
  return self;
}

void body_place(body_data *self) {
  /* A character with a velocity would shove any mass aside, so it pushes by impulses instead. */
  bool jump = self->made_in == self->world->step || self->desc.motion != LL_MOTION_KINEMATIC;
  bullet_body_place(self->bullet, &self->pose, jump);
  self->moved_in = self->placed ? self->world->step : 0;
  self->placed = true;
}

void body_follow(body_data *self) {
  const body_data *above = body_above(ll_object_parent(self->site->object));
  for (self->depth = 0; above; above = body_above(ll_object_parent(above->site->object))) {
    self->depth++;
  }

  if (body_is_scripted(self) && !self->trigger) {
    platform_watch(self->world, self->site->object);
  }
  ll_pose before = self->pose;
  self->pose = true_pose(self->world, self->site->object, 0);
  if (!self->placed || !same_place(&before, &self->pose)) {
    body_place(self);
  }
}

void body_build(body_data *self) {
  bullet_part *parts = NULL;
  for (ptrdiff_t index = 0; index < arrlen(self->colliders); index++) {
    const collider_data *collider = pool_find(&collider_pool, self->colliders[index]);
    bullet_part part = collider->part;
    part.meets = ~self->world->apart[collider->desc.layer];
    bool hollow = !self->trigger && self->desc.motion != LL_MOTION_DYNAMIC;
    if (part.shape.kind == LL_SHAPE_MESH && !hollow) {
      part.shape.kind = LL_SHAPE_HULL;
    }
    if (part.shape.kind < LL_SHAPE_HULL || part.mesh) {
      arrput(parts, part);
    }
  }

  joints_release(self);
  bullet_body_build(self->bullet, &self->desc,
                    &(bullet_build){parts, arrlen(parts), self->trigger, self->carrier});
  arrfree(parts);
  self->stale = false;
}

void body_destroy(body_data *self) {
  for (ptrdiff_t index = 0; index < arrlen(self->colliders); index++) {
    collider_data *collider = pool_find(&collider_pool, self->colliders[index]);
    collider->body = NULL;
  }
  if (!self->own) {
    self->site->body = NULL;
  }
  set_motion(self, LL_MOTION_STATIC);
  joints_release(self);
  bullet_body_destroy(self->bullet);
  arrfree(self->colliders);
  pool_remove(&body_pool, self);
}

static ll_status validate(const ll_body_desc *desc) {
  const float amounts[] = {desc->mass,      desc->linear_damping, desc->angular_damping,
                           desc->max_slope, desc->step_height,    desc->push_force};
  if (desc->motion < LL_MOTION_DYNAMIC || desc->motion > LL_MOTION_CHARACTER) {
    return fail(LL_INVALID, "there is no motion of kind %d", desc->motion);
  }
  if (!amounts_valid(amounts, sizeof amounts / sizeof *amounts) || !isfinite(desc->gravity_scale)) {
    return fail(LL_INVALID, "a body's numbers must be finite, and not negative");
  }
  if (desc->motion == LL_MOTION_DYNAMIC && !isnormal(desc->mass)) {
    return fail(LL_INVALID, "a dynamic body needs a mass");
  }
  return LL_OK;
}

static void describe(body_data *self, const ll_body_desc *desc) {
  if (desc->motion != self->desc.motion) {
    set_motion(self, desc->motion);
    self->walker = (walker){0};
    self->lead = (lead){0};
    body_mark_stale(self);
    sites_disturb_below(self->site->object);
  }
  self->desc = *desc;
  if (!desc->interpolate || !moves(self)) {
    trail_stop(self);
  }
  if (!self->stale) {
    bullet_body_configure(self->bullet, desc);
  }
}

ll_body ll_body_create(ll_physics physics, ll_object object, const ll_body_desc *desc) {
  world_data *world = pool_get(&world_pool, physics);
  site_data *site = world && validate(desc) == LL_OK ? site_claim(world, object) : NULL;
  if (site && site->body) {
    fail(LL_INVALID, "'%s' has a body already", ll_object_name(object));
    return 0;
  }
  body_data *self = site ? add_static(site) : NULL;
  if (!self) {
    return 0;
  }
  site->body = self;
  trail_start(self);
  describe(self, desc);
  sites_disturb_below(object);
  return self->item.handle;
}

ll_status ll_body_set(ll_body body, const ll_body_desc *desc) {
  body_data *self = pool_find(&body_pool, body);
  ll_status status = self && !self->own ? validate(desc) : pool_stale(&body_pool);
  if (self && status == LL_OK) {
    describe(self, desc);
  }
  return status;
}

void ll_body_destroy(ll_body body) {
  body_data *self = pool_find(&body_pool, body);
  if (self && !self->own) {
    trail_stop(self);
    sites_disturb_below(self->site->object);
    body_destroy(self);
  }
}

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
                ll_object_name(self->site->object));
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
    state->ground = ground->site->object;
    store_vector(self->walker.footing.normal, state->ground_normal);
  }
  return LL_OK;
}
