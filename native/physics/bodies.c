/* Bodies: making them, and keeping them on their objects. */
#include "physics/bodies.h"

#include "physics/interpolation.h"
#include "physics/joints.h"
#include "physics/object_links.h"
#include "physics/platforms.h"
#include "physics/poses.h"

/* Fewer new colliders than this take Bullet under 2 ms, and are not worth a tree of their own. */
static const int LEAST_SCENERY = 256;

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

static body_data *add_static(object_link *link) {
  body_data *self = pool_add(&body_pool);
  if (self) {
    self->world = link->world;
    self->link = link;
    self->serial = ++link->world->serial;
    self->made_in = link->world->step;
    self->desc.motion = LL_MOTION_STATIC;
    body_mark_stale(self);
  }
  return self;
}

body_data *body_add_own(object_link *link, bool trigger) {
  body_data *self = add_static(link);
  if (self) {
    self->own = true;
    self->trigger = trigger;
    self->bullet = trigger ? bullet_body_create(link->world->bullet) : NULL;
  }
  return self;
}

void body_place(body_data *self) {
  /* A character with a velocity would shove any mass aside, so it pushes by impulses instead. */
  bool jump = self->made_in == self->world->step || self->desc.motion != LL_MOTION_KINEMATIC;
  body_tell_pose(self, jump);
  if (!self->placed) {
    body_mark_stale(self);
  }
  self->moved_in = self->placed ? self->world->step : 0;
  self->placed = true;
}

void body_follow(body_data *self) {
  const body_data *above = body_above(ll_object_parent(self->link->object));
  for (self->depth = 0; above; above = body_above(ll_object_parent(above->link->object))) {
    self->depth++;
  }

  if (body_is_scripted(self) && !self->trigger) {
    platform_watch(self->world, self->link->object);
  }
  ll_pose before = self->pose;
  self->pose = true_pose(self->world, self->link->object, 0);
  if (!self->placed || !same_place(&before, &self->pose)) {
    body_place(self);
  }
}

/* Whether the collider has a shape, which is then `part`. */
static bool find_part(const body_data *self, ll_collider handle, bullet_part *part) {
  const collider_data *collider = pool_find(&collider_pool, handle);
  *part = collider->part;
  part->meets = ~self->world->apart[collider->desc.layer];
  bool hollow = !self->trigger && self->desc.motion != LL_MOTION_DYNAMIC;
  if (part->shape.kind == LL_SHAPE_MESH && !hollow) {
    part->shape.kind = LL_SHAPE_HULL;
  }
  return part->shape.kind < LL_SHAPE_HULL || part->mesh;
}

static void leave_scenery(body_data *self) {
  if (self->scenery) {
    bullet_scenery_destroy(self->scenery);
    self->scenery = NULL;
  }
}

static void build(body_data *self) {
  bullet_part *parts = NULL;
  for (ptrdiff_t index = 0; index < arrlen(self->colliders); index++) {
    bullet_part part;
    if (find_part(self, self->colliders[index], &part)) {
      arrput(parts, part);
    }
  }

  leave_scenery(self);
  if (!self->bullet) {
    self->bullet = bullet_body_create(self->world->bullet);
    body_tell_pose(self, true);
  }
  joints_release(self);
  bullet_body_build(self->bullet, &self->desc,
                    &(bullet_build){parts, arrlen(parts), self->trigger, self->carrier});
  arrfree(parts);
  self->stale = false;
}

static bullet_scenery_desc become_scenery(void *bodies, uint32_t index, bullet_scenery *piece) {
  body_data *self = pool_find(&body_pool, ((const ll_body *)bodies)[index]);
  bullet_scenery_desc desc = {.pose = self->pose};
  find_part(self, self->colliders[0], &desc.part);
  self->scenery = piece;
  self->stale = false;
  return desc;
}

static void build_scenery(world_data *world) {
  ll_body *fresh = NULL;
  for (ptrdiff_t index = 0; index < arrlen(world->stale); index++) {
    const body_data *each = pool_find(&body_pool, world->stale[index]);
    bullet_part part;
    if (each && each->placed && !each->bullet && !each->scenery &&
        find_part(each, each->colliders[0], &part)) {
      arrput(fresh, each->item.handle);
    }
  }
  if (arrlen(fresh) >= LEAST_SCENERY) {
    bullet_scenery_create(world->bullet, arrlen(fresh), become_scenery, fresh);
  }
  arrfree(fresh);
}

void bodies_build_stale(world_data *world) {
  build_scenery(world);
  for (ptrdiff_t index = 0; index < arrlen(world->stale); index++) {
    body_data *each = pool_find(&body_pool, world->stale[index]);
    if (each && each->stale && each->placed) {
      build(each);
    } else if (each) {
      each->stale = false; /* One that is out of sight is marked again as it is placed. */
    }
  }
  list_truncate(world->stale, 0);
}

void body_destroy(body_data *self) {
  for (ptrdiff_t index = 0; index < arrlen(self->colliders); index++) {
    collider_data *collider = pool_find(&collider_pool, self->colliders[index]);
    collider->body = NULL;
  }
  if (!self->own) {
    self->link->body = NULL;
  }
  set_motion(self, LL_MOTION_STATIC);
  joints_release(self);
  leave_scenery(self);
  if (self->bullet) {
    bullet_body_destroy(self->bullet);
  }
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
    links_disturb_below(self->link->object);
  }
  self->desc = *desc;
  if (!desc->interpolate || !moves(self)) {
    interpolation_stop(self);
  }
  if (!self->stale) {
    bullet_body_configure(self->bullet, desc);
  }
}

ll_body body_create(world_data *world, ll_object object, const ll_body_desc *desc) {
  object_link *link = validate(desc) == LL_OK ? link_claim(world, object) : NULL;
  if (link && link->body) {
    fail(LL_INVALID, "'%s' has a body already", ll_object_name(object));
    return 0;
  }
  body_data *self = link ? add_static(link) : NULL;
  if (!self) {
    return 0;
  }
  link->body = self;
  self->bullet = bullet_body_create(world->bullet);
  interpolation_start(self);
  describe(self, desc);
  links_disturb_below(object);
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
    interpolation_stop(self);
    links_disturb_below(self->link->object);
    body_destroy(self);
  }
}
