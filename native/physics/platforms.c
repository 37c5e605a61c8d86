/* Playing back, step by step, what was moved once a frame.

   A tween, a clip or `update` moves an object after the steps of its frame, and a frame may have
   any number of steps. So each frame adds a key to the object's path, and the steps follow that
   path about a frame late, at the speed that it really had. Scripts and queries never see this. */
#include "physics/platforms.h"

#include "physics/object_links.h"
#include "physics/poses.h"

#include <string.h>

/* In seconds: a step this close to the last key is on it. */
static const double SLACK = 1e-6;
/* The delay follows the length of frames by at most these shares of the time that passes, and so
   settles where it is longer than most of them. */
static const double LENGTHENING = 0.02, SHORTENING = 0.005, IDLE_PACE = 10;

static void forget(object_link *link) {
  link->path.seen = true_local_pose(link->object);
  link->path.parent = ll_object_parent(link->object);
  if (link->path.keys) {
    arrfree(link->path.keys);
    list_remove(link->world->platforms, link->item.handle);
  }
}

void platform_watch(world_data *world, ll_object object) {
  for (ll_object each = object; each != world->root; each = ll_object_parent(each)) {
    object_link *link = link_find(each);
    link = link ? link : link_claim(world, each);
    if (link && !link->path.watched) {
      link->path.watched = true;
      forget(link);
    }
  }
}

/* Moves a pose as `from` was moved to `to`. */
static void shift(ll_pose *pose, const ll_pose *from, const ll_pose *to) {
  vec3s apart = glms_vec3_sub(vector_of(pose->position), vector_of(from->position));
  store_vector(glms_vec3_add(vector_of(to->position), apart), pose->position);
  if (!numbers_equal(from->rotation, to->rotation, 4)) {
    versors turn = glms_quat_mul(rotation_of(to), glms_quat_conjugate(rotation_of(from)));
    store_rotation(glms_quat_normalize(glms_quat_mul(turn, rotation_of(pose))), pose);
  }
}

static void shift_keys(path *self, ll_pose from, const ll_pose *to) {
  for (ptrdiff_t index = 0; index < arrlen(self->keys); index++) {
    shift(&self->keys[index].pose, &from, to);
  }
}

static void notice(object_link *link) {
  world_data *world = link->world;
  path *self = &link->path;
  if (ll_object_parent(link->object) != self->parent ||
      (link->body && !body_is_scripted(link->body))) {
    forget(link);
    return;
  }

  ll_pose pose = true_local_pose(link->object);
  if (same_place(&pose, &self->seen)) {
    return;
  }
  if (!world->updating && self->keys) {
    shift_keys(self, self->seen, &pose);
    shift(&self->played, &self->seen, &pose);
  } else if (world->updating && !self->keys) {
    if (!arrlen(world->platforms)) {
      world->delay = fmax(world->delay, world->frame_seconds);
    }
    arrput(world->platforms, link->item.handle);
    arrput(self->keys, ((path_key){world->now - world->frame_seconds, self->seen}));
    self->played = self->seen;
    self->speed = 0;
  }
  self->seen = pose;
}

void platforms_notice(world_data *world) {
  for (ptrdiff_t index = 0; index < arrlen(world->disturbed); index++) {
    object_link *link = pool_find(&link_pool, world->disturbed[index]);
    if (link->path.watched && ll_object_alive(link->object)) {
      notice(link);
    }
  }
}

static float distance_moved(const object_link *link, const ll_pose *from, const ll_pose *to) {
  ll_pose outer = true_pose(link->world, link->path.parent, 0);
  vec3s moved = glms_vec3_sub(vector_of(to->position), vector_of(from->position));
  return glms_vec3_norm(glms_vec3_mul(moved, vector_of(outer.scale)));
}

/* Whether it is one for any solid that the object takes along, or there is none. */
static bool is_teleport(const object_link *top, float speed, float spin) {
  if (!bullet_is_teleport(NULL, speed, spin, top->path.speed)) {
    return false;
  }
  bool any = false;
  for (ll_object each = top->object; each; each = ll_object_next(each, top->object)) {
    const object_link *link = link_find(each);
    for (ptrdiff_t part = 0; link && part < arrlen(link->colliders); part++) {
      const collider_data *collider = pool_find(&collider_pool, link->colliders[part]);
      const body_data *body = collider->body;
      if (body && !body->trigger) {
        if (bullet_is_teleport(body->bullet, speed, spin, top->path.speed)) {
          return true;
        }
        any = true;
      }
    }
  }
  return !any;
}

static void add_key(object_link *link) {
  path *self = &link->path;
  path_key last = arrlast(self->keys);
  double seconds = link->world->now - last.time;
  if (seconds < SLACK) {
    shift_keys(self, last.pose, &self->seen);
    return;
  }

  float speed = distance_moved(link, &last.pose, &self->seen) / (float)seconds;
  float spin = glms_vec3_norm(rotation_between(&last.pose, &self->seen)) / (float)seconds;
  if (is_teleport(link, speed, spin)) {
    shift_keys(self, last.pose, &self->seen);
  }
  float greater = fmaxf(speed, spin);
  self->steadiness = greater > self->speed ? self->speed / greater : 1;
  self->speed = greater;
  arrput(self->keys, ((path_key){link->world->now, self->seen}));
}

void platforms_end_frame(world_data *world) {
  ll_scene_update(world->scene);
  platforms_notice(world);
  for (ptrdiff_t index = 0; index < arrlen(world->platforms); index++) {
    object_link *link = pool_find(&link_pool, world->platforms[index]);
    if (ll_object_alive(link->object)) {
      add_key(link);
    }
  }

  /* While nothing is on the move, nothing feels it change. */
  double seconds = world->frame_seconds,
         pace = arrlen(world->platforms) ? seconds : IDLE_PACE * seconds;
  world->delay += fmin(fmax(seconds - world->delay, -SHORTENING * pace), LENGTHENING * pace);
}

/* Past the last key, as in a frame that is longer than the delay, a steady motion goes on. */
static ll_pose sample(const path *self, double time) {
  const path_key *to = self->keys;
  while (to->time < time - SLACK && to < &arrlast(self->keys)) {
    to++;
  }
  if (to == self->keys || fabs(time - to->time) <= SLACK) {
    return to->pose;
  }
  const path_key *from = to - 1;
  float share = (float)((time - from->time) / (to->time - from->time));
  return pose_blend(&from->pose, &to->pose, share > 1 ? 1 + (share - 1) * self->steadiness : share);
}

/* Whether a step has been taken where it has come to rest. */
static bool has_ended(const object_link *link) {
  const path *self = &link->path;
  const body_data *body = link->body;
  if (body && !body_is_scripted(body)) {
    return true;
  }
  bool still = arrlen(self->keys) > 1 && same_place(&self->played, &arrlast(self->keys).pose);
  for (ptrdiff_t index = 0; still && index < arrlen(self->keys); index++) {
    still = same_place(&self->keys[index].pose, &self->played);
  }
  return still;
}

/* Whether physics moves something above it. */
static bool is_towed(const body_data *body) {
  do {
    body = body_above(ll_object_parent(body->link->object));
  } while (body && body_is_scripted(body));
  return body != NULL;
}

/* Puts a body where the step is now known to begin. That is not where the last one ended after a
   teleport or a wrong guess, and the difference must give it no velocity. */
static void begin_passage(body_data *body) {
  world_data *world = body->world;
  passage *self = &body->passage;
  if (self->step == world->step || !body_is_scripted(body) || !body->placed || is_towed(body)) {
    return;
  }
  bool continues = self->step + 1 == world->step;
  self->step = world->step;
  self->start = pose_unscaled(true_pose(world, body->link->object, 0));
  self->last_end = continues ? self->end : self->start;
  if (!continues || !same_place(&self->start, &self->end)) {
    memcpy(body->pose.position, self->start.position, sizeof body->pose.position);
    store_rotation(rotation_of(&self->start), &body->pose);
    body_tell_pose(body, true);
  }
}

static void end_passage(body_data *body) {
  body->passage.end = pose_unscaled(body->pose);
  link_disturb(body->link);
}

/* Visits the bodies on and below every object that has a path. */
static void each_body(world_data *world, void (*visit)(body_data *)) {
  for (ptrdiff_t index = 0; index < arrlen(world->platforms); index++) {
    ll_object top = ((object_link *)pool_find(&link_pool, world->platforms[index]))->object;
    for (ll_object each = top; ll_object_alive(each); each = ll_object_next(each, top)) {
      const object_link *link = link_find(each);
      if (link && link->body) {
        visit(link->body);
      }
      for (ptrdiff_t part = 0; link && part < arrlen(link->colliders); part++) {
        const collider_data *collider = pool_find(&collider_pool, link->colliders[part]);
        if (collider->body && collider->body->own) {
          visit(collider->body);
        }
      }
    }
  }
}

static void play(world_data *world, double time) {
  for (ptrdiff_t index = 0; index < arrlen(world->platforms); index++) {
    path *self = &((object_link *)pool_find(&link_pool, world->platforms[index]))->path;
    while (arrlen(self->keys) > 2 && self->keys[1].time < world->clock - world->delay - SLACK) {
      arrdel(self->keys, 0);
    }
    self->played = sample(self, time);
  }
}

void platforms_begin_step(world_data *world) {
  for (ptrdiff_t index = arrlen(world->platforms) - 1; index >= 0; index--) {
    object_link *link = pool_find(&link_pool, world->platforms[index]);
    if (ll_object_alive(link->object) && has_ended(link)) {
      forget(link);
    }
  }
  play(world, world->clock - world->delay);
  world->playing_back = true;
  each_body(world, begin_passage);
  world->playing_back = false;
}

static void disturb(body_data *body) {
  link_disturb(body->link);
}

void platforms_advance(world_data *world, float seconds) {
  play(world, world->clock + seconds - world->delay);
  world->clock += seconds;
  world->playing_back = true;
  each_body(world, disturb);
}

void platforms_end_step(world_data *world) {
  world->playing_back = false;
  each_body(world, end_passage);
}
