/* Joints: finding the bodies at their ends, and outliving changes to those bodies. */
#include "physics/joints.h"

#include "physics/object_links.h"
#include "physics/platforms.h"
#include "physics/poses.h"
#include "physics/stretch.h"

typedef struct joint_data {
  pool_item item;
  world_data *world;
  ll_object object;
  ll_joint_desc desc;
  bullet_joint *bullet;
  ll_body ends[2];    /* that `frames` were found for; the second may be 0 */
  ll_pose frames[2];  /* in those bodies, or else the second in the connected object */
  ll_pose fixed_pose; /* of a connected object that is no body's */
  float seconds;      /* the step that it is configured for */
  float angle;
  bool broken;
} joint_data;

static pool joints = POOL(joint_data, "joint", 1 << 18, NULL);

static void count_ends(const joint_data *self, int change) {
  for (int side = 0; side < 2; side++) {
    body_data *end = pool_find(&body_pool, self->ends[side]);
    if (end) {
      end->joint_count += change;
    }
  }
}

static void release(joint_data *self) {
  if (self->bullet) {
    bullet_joint_destroy(self->bullet);
    self->bullet = NULL;
    count_ends(self, -1);
  }
}

void joints_release(const body_data *body) {
  ll_joint *list = body->world->joints;
  for (ptrdiff_t index = 0; body->joint_count && index < arrlen(list); index++) {
    joint_data *each = pool_find(&joints, list[index]);
    if (each->ends[0] == body->item.handle || each->ends[1] == body->item.handle) {
      release(each);
    }
  }
}

/* The object's pose in the world, moved to a point of its own space. */
static ll_pose pose_at(const world_data *world, ll_object object, const float *point) {
  ll_pose outer = pose_unscaled(true_pose(world, object, 0)), inner = IDENTITY_POSE;
  vec3s offset = glms_vec3_clamp(vector_of(point), -LARGEST_SIZE, LARGEST_SIZE);
  store_vector(glms_mat3_mulv(true_stretch(world, object), offset), inner.position);
  return pose_compose(&outer, &inner);
}

static void find_frames(joint_data *self, const ll_pose *first, const ll_pose *second) {
  const ll_joint_desc *desc = &self->desc;
  const world_data *world = self->world;
  ll_pose ends[2];
  ends[0] = pose_at(world, self->object, desc->anchor);

  /* A mirror reverses the sense of a turn, so that a mirrored door opens as its image would. */
  mat3s stretch = true_stretch(world, self->object);
  vec3s axis = glms_mat3_mulv(stretch, glms_vec3_normalize(vector_of(desc->axis)));
  axis = glms_vec3_scale_as(axis, glms_mat3_det(stretch) < 0 ? -1 : 1);
  if (glms_vec3_norm2(axis) > 0) {
    versors turn = glms_quat_from_vecs(GLMS_ZUP, axis);
    store_rotation(glms_quat_normalize(glms_quat_mul(rotation_of(&ends[0]), turn)), &ends[0]);
  }
  ends[1] = ends[0];
  if (desc->kind == LL_JOINT_SPRING) {
    ends[1] =
        pose_at(world, desc->connected ? desc->connected : world->root, desc->connected_anchor);
  }
  self->frames[0] = pose_relative(first, &ends[0]);
  self->frames[1] = pose_relative(second, &ends[1]);
}

/* Whether it has two different ends that are there, and one of which it can move. */
static bool find_ends(const joint_data *self, body_data **ends) {
  ll_object connected = self->desc.connected;
  if (self->broken || (connected && !ll_object_active(connected))) {
    return false;
  }
  ends[0] = body_above(self->object);
  ends[1] = body_above(connected);
  return ends[0] && ends[0] != ends[1] &&
         (ends[0]->desc.motion == LL_MOTION_DYNAMIC ||
          (ends[1] && ends[1]->desc.motion == LL_MOTION_DYNAMIC));
}

static void fasten(joint_data *self, body_data **ends) {
  ll_pose fixed = IDENTITY_POSE;
  if (self->desc.connected && !ends[1]) {
    platform_watch(self->world, self->desc.connected);
    fixed = pose_unscaled(true_pose(self->world, self->desc.connected, 0));
  }

  ll_body second = ends[1] ? ends[1]->item.handle : 0;
  if (self->ends[0] != ends[0]->item.handle || self->ends[1] != second) {
    release(self);
    self->ends[0] = ends[0]->item.handle;
    self->ends[1] = second;
    ll_pose poses[] = {pose_unscaled(ends[0]->pose), second ? pose_unscaled(ends[1]->pose) : fixed};
    find_frames(self, &poses[0], &poses[1]);
  }
  if (!same_place(&fixed, &self->fixed_pose)) {
    release(self);
    self->fixed_pose = fixed;
  }

  if (!self->bullet) {
    ll_pose frames[] = {self->frames[0], pose_compose(&fixed, &self->frames[1])};
    self->bullet =
        bullet_joint_create(&self->desc, ends[0]->bullet, second ? ends[1]->bullet : NULL, frames);
    self->seconds = 0;
    count_ends(self, 1);
  }
}

void joints_fasten(world_data *world, float seconds) {
  for (ptrdiff_t index = 0; index < arrlen(world->joints); index++) {
    joint_data *each = pool_find(&joints, world->joints[index]);
    body_data *ends[2];
    if (!find_ends(each, ends)) {
      release(each);
      continue;
    }
    fasten(each, ends);
    if (each->seconds != seconds) {
      each->seconds = seconds;
      bullet_joint_configure(each->bullet, &each->desc, seconds);
    }
  }
}

void joints_report(world_data *world) {
  list_truncate(world->broken, 0);
  for (ptrdiff_t index = 0; index < arrlen(world->joints); index++) {
    joint_data *each = pool_find(&joints, world->joints[index]);
    if (each->bullet && bullet_joint_broken(each->bullet)) {
      each->broken = true;
      release(each);
      arrput(world->broken, each->item.handle);
    } else if (each->bullet && each->desc.kind == LL_JOINT_HINGE) {
      each->angle = bullet_joint_angle(each->bullet);
    }
  }
}

static ll_status validate(const world_data *world, const ll_joint_desc *desc) {
  const float amounts[] = {desc->break_force, desc->motor_torque, desc->length, desc->stiffness,
                           desc->damping};
  if (desc->kind < LL_JOINT_FIXED || desc->kind > LL_JOINT_SPRING) {
    return fail(LL_INVALID, "there is no joint of kind %d", desc->kind);
  }
  if (!amounts_valid(amounts, sizeof amounts / sizeof *amounts) ||
      !numbers_finite(desc->anchor, 3) || !numbers_finite(desc->axis, 3) ||
      !numbers_finite(desc->connected_anchor, 3) ||
      !isfinite(desc->min_angle + desc->max_angle + desc->motor_speed)) {
    return fail(LL_INVALID, "a joint's numbers must be finite, and its strengths not negative");
  }
  return ll_object_alive(desc->connected) ? world_expect_object(world, desc->connected) : LL_OK;
}

ll_joint joint_create(world_data *world, ll_object object, const ll_joint_desc *desc) {
  bool valid = world_expect_object(world, object) == LL_OK;
  joint_data *self = valid && validate(world, desc) == LL_OK ? pool_add(&joints) : NULL;
  if (!self) {
    return 0;
  }
  self->world = world;
  self->object = object;
  self->desc = *desc;
  arrput(world->joints, self->item.handle);
  return self->item.handle;
}

ll_status ll_joint_set(ll_joint joint, const ll_joint_desc *desc) {
  joint_data *self = pool_get(&joints, joint);
  if (!self) {
    return LL_STALE;
  }
  if (validate(self->world, desc) != LL_OK) {
    return LL_INVALID;
  }

  const ll_joint_desc *before = &self->desc;
  bool same_frames = desc->kind == before->kind && desc->connected == before->connected &&
                     numbers_equal(desc->anchor, before->anchor, 3) &&
                     numbers_equal(desc->axis, before->axis, 3) &&
                     numbers_equal(desc->connected_anchor, before->connected_anchor, 3);
  if (!same_frames || desc->collide != before->collide) {
    release(self);
  }
  self->ends[0] = same_frames ? self->ends[0] : 0;
  self->desc = *desc;
  self->seconds = 0;
  return LL_OK;
}

float ll_joint_angle(ll_joint joint) {
  const joint_data *self = pool_find(&joints, joint);
  return self ? self->angle : 0;
}

void ll_joint_destroy(ll_joint joint) {
  joint_data *self = pool_find(&joints, joint);
  if (self) {
    release(self);
    list_remove(self->world->joints, joint);
    pool_remove(&joints, self);
  }
}
