/* Colliders: which body each is part of, and its size and place there. */
#include "physics/colliders.h"

#include "physics/bodies.h"
#include "physics/meshes.h"
#include "physics/object_links.h"
#include "physics/poses.h"
#include "physics/stretch.h"
#include "resource/mesh.h"

static const float ROUNDING = 1e-5f, TREMOR = 5e-4f;

ll_status shape_validate(const ll_shape *shape, int32_t first_kind, int32_t last_kind) {
  if (shape->kind < first_kind || shape->kind > last_kind) {
    return fail(LL_INVALID, "a shape of kind %d cannot be used here", shape->kind);
  }
  if (!numbers_finite(shape->size, 3)) {
    return fail(LL_INVALID, "a shape's size must be made of finite numbers");
  }
  return LL_OK;
}

ll_shape shape_scaled(ll_shape shape, const float *scale) {
  float *size = shape.size;
  bool primitive = shape.kind < LL_SHAPE_HULL;
  for (int axis = 0; axis < 3; axis++) {
    /* A mesh's size is a factor, which may well be tiny, and mirrors when negative. */
    float signed_size = size[axis] * scale[axis];
    float least = primitive ? SMALLEST_SIZE : SMALLEST_SIZE * SMALLEST_SIZE;
    size[axis] = glm_clamp(fabsf(signed_size), least, LARGEST_SIZE);
    size[axis] = primitive ? size[axis] : copysignf(size[axis], signed_size);
  }

  if (shape.kind == LL_SHAPE_SPHERE) {
    glm_vec3_broadcast(glm_vec3_max(size), size);
  } else if (shape.kind == LL_SHAPE_CAPSULE) {
    size[0] = size[2] = fmaxf(size[0], size[2]);
    size[1] = fmaxf(size[0], size[1]);
  }
  return shape;
}

static void leave_body(collider_data *self) {
  if (self->body && self->body->own) {
    body_destroy(self->body);
  } else if (self->body) {
    list_remove(self->body->colliders, self->item.handle);
    body_mark_stale(self->body);
  }
  self->body = NULL;
}

static void enter_body(collider_data *self, body_data *body) {
  self->body = body;
  if (body) {
    arrput(body->colliders, self->item.handle);
    body_mark_stale(body);
  }
}

static void join_body(collider_data *self) {
  body_data *above = body_above(self->link->object);
  bool trigger = self->desc.trigger, alone = trigger || !above;
  if (!self->body ||
      (alone ? !self->body->own || self->body->trigger != trigger : self->body != above)) {
    leave_body(self);
    enter_body(self, alone ? body_add_own(self->link, trigger) : above);
  }
  if (!self->body) {
    return;
  }

  const body_data *carrier = above ? above->carrier : NULL;
  if (self->body->carrier != carrier) {
    self->body->carrier = carrier;
    body_mark_stale(self->body);
  }
}

/* Its shape and its place in the body, as its object is drawn. */
static bullet_part fitted(const collider_data *self) {
  const world_data *world = self->link->world;
  ll_object object = self->link->object, top = self->body->link->object;
  bullet_part part = self->part;

  ll_pose outer = IDENTITY_POSE, inner = true_pose(world, object, top);
  store_vector(vector_of(self->body->pose.scale), outer.scale);
  bool plain = object == top && glm_vec3_min(outer.scale) > FLT_EPSILON;
  part.pose = plain ? outer : pose_compose(&outer, &inner);
  mat3s stretch = true_stretch(world, object);
  vec3s center = glms_mat3_mulv(stretch, vector_of(self->desc.center));
  center = glms_quat_rotatev(rotation_of(&part.pose), center);
  if (object != top) {
    center =
        glms_vec3_add(center, glms_mat3_mulv(true_stretch(world, top), vector_of(inner.position)));
  }
  store_vector(center, part.pose.position);

  float *scale = part.pose.scale, *shear = part.shear;
  int32_t kind = self->desc.shape.kind;
  if (kind == LL_SHAPE_SPHERE) {
    glm_vec3_broadcast(stretch_greatest(stretch), scale);
  } else {
    stretch_split(stretch, &part.pose, shear);
  }
  if (kind == LL_SHAPE_CAPSULE && shear[1] != 0) {
    scale[0] = scale[2] =
        stretch_greatest((mat3s){.m00 = scale[0], .m20 = shear[1] * scale[2], .m22 = scale[2]});
  }
  if (kind == LL_SHAPE_SPHERE || kind == LL_SHAPE_CAPSULE) {
    glm_vec3_zero(shear);
  }
  part.shape = shape_scaled(self->desc.shape, scale);
  return part;
}

/* Under an uneven scale a body's shape changes as it turns. Rounding must not rebuild it, nor
   the tremor of a dynamic one, which would keep it awake. */
static bool alike(const bullet_part *first, const bullet_part *second, float slack) {
  bool same = true;
  for (int index = 0; index < 4; index++) {
    same &= fabsf(first->pose.rotation[index] - second->pose.rotation[index]) <= slack;
  }
  for (int axis = 0; axis < 3; axis++) {
    float size = first->shape.size[axis], position = first->pose.position[axis];
    same &= fabsf(size - second->shape.size[axis]) <= slack * fabsf(size) &&
            fabsf(position - second->pose.position[axis]) <= slack * fminf(fabsf(size), 1) &&
            fabsf(first->shear[axis] - second->shear[axis]) <= slack;
  }
  return same;
}

void collider_follow(collider_data *self) {
  join_body(self);
  body_data *body = self->body;
  if (!body) {
    return;
  }
  if (body->own) {
    body_follow(body);
  }

  bullet_part part = fitted(self);
  float slack = body->desc.motion == LL_MOTION_DYNAMIC ? TREMOR : ROUNDING;
  if (body->stale || !alike(&part, &self->part, slack)) {
    self->part = part;
    body_mark_stale(body);
  }
}

void collider_destroy(collider_data *self) {
  collider_use_mesh(self, 0);
  leave_body(self);
  list_remove(self->link->colliders, self->item.handle);
  pool_remove(&collider_pool, self);
}

static ll_status validate(const ll_collider_desc *desc) {
  if (!numbers_finite(desc->center, 3) ||
      !amounts_valid((float[]){desc->friction, desc->bounce}, 2)) {
    return fail(LL_INVALID, "a collider's numbers must be finite, and not negative");
  }
  if (desc->layer >= LL_LAYER_COUNT) {
    return fail(LL_INVALID, "there is no layer %u", desc->layer);
  }
  return shape_validate(&desc->shape, LL_SHAPE_BOX, LL_SHAPE_MESH);
}

static void describe(collider_data *self, const ll_collider_desc *desc) {
  self->desc = *desc;
  self->desc.mesh = desc->shape.kind >= LL_SHAPE_HULL ? desc->mesh : 0;
  glm_vec3_clamp(self->desc.center, -LARGEST_SIZE, LARGEST_SIZE);
  self->part.user = self;
  self->part.friction = desc->friction;
  self->part.bounce = desc->bounce;
  self->part.layer = 1u << desc->layer;

  const mesh_data *mesh = mesh_find(self->desc.mesh);
  self->mesh_version = mesh ? mesh->version : 0;
  collider_use_mesh(self, self->desc.mesh);
  link_disturb(self->link);
  if (self->body) {
    body_mark_stale(self->body);
  }
}

ll_collider collider_create(world_data *world, ll_object object, const ll_collider_desc *desc) {
  object_link *link = validate(desc) == LL_OK ? link_claim(world, object) : NULL;
  collider_data *self = link ? pool_add(&collider_pool) : NULL;
  if (!self) {
    return 0;
  }
  self->link = link;
  self->serial = ++world->serial;
  arrput(link->colliders, self->item.handle);
  describe(self, desc);
  /* Getting the memory for bodies is half the work of the step in which a level appears. */
  if (!ll_object_active(object)) {
    enter_body(self, body_add_own(link, desc->trigger));
  }
  return self->item.handle;
}

ll_status ll_collider_set(ll_collider collider, const ll_collider_desc *desc) {
  collider_data *self = pool_get(&collider_pool, collider);
  if (!self) {
    return LL_STALE;
  }
  ll_status status = validate(desc);
  if (status == LL_OK) {
    describe(self, desc);
  }
  return status;
}

void ll_collider_destroy(ll_collider collider) {
  collider_data *self = pool_find(&collider_pool, collider);
  if (self) {
    link_disturb(self->link);
    collider_destroy(self);
  }
}
