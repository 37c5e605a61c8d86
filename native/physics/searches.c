/* Rays, sweeps and overlaps, as scripts ask for them. */
#include "physics/colliders.h"
#include "physics/sync.h"
#include "physics/world.h"

#include <stdlib.h>

typedef struct searcher {
  bullet_search search;
  world_data *world;
  const ll_query *query;
  float distance;
} searcher;

static bool inside(ll_object object, ll_object top) {
  while (object && object != top) {
    object = ll_object_parent(object);
  }
  return object != 0;
}

static bool accepts(bullet_search *search, void *part) {
  const ll_query *query = ((searcher *)search)->query;
  const collider_data *collider = part;
  return (collider->part.layer & query->layers) && (query->triggers || !collider->desc.trigger) &&
         !(query->ignored && inside(collider->link->object, query->ignored));
}

static void found(bullet_search *search, const bullet_hit *found_hit) {
  searcher *self = (searcher *)search;
  const collider_data *collider = found_hit->part;
  ll_hit hit = {.object = collider->body->link->object,
                .collider = collider->item.handle,
                .distance = found_hit->fraction * self->distance};
  store_vector(vector_of(found_hit->point), hit.point);
  store_vector(vector_of(found_hit->normal), hit.normal);
  arrput(self->world->hits, hit);

  /* Just past it, so that a tie still goes to the older. */
  if (!self->query->all) {
    search->reach = fminf(search->reach, nextafterf(found_hit->fraction, 1));
  }
}

static int by_distance_then_age(const void *first, const void *second) {
  const ll_hit *a = first, *b = second;
  if (a->distance != b->distance) {
    return a->distance < b->distance ? -1 : 1;
  }
  const collider_data *one = pool_find(&collider_pool, a->collider);
  const collider_data *other = pool_find(&collider_pool, b->collider);
  return (one->serial > other->serial) - (one->serial < other->serial);
}

static ll_status validate(const ll_query *query) {
  if (!numbers_finite(query->position, 3) || !numbers_finite(query->rotation, 4) ||
      !numbers_finite(query->direction, 3)) {
    return fail(LL_INVALID, "a query's position, rotation and direction must be finite");
  }
  if (!(query->distance >= 0)) {
    return fail(LL_INVALID, "a query's distance cannot be negative");
  }
  if (query->distance > 0 && !isnormal(glms_vec3_norm2(vector_of(query->direction)))) {
    return fail(LL_INVALID, "a query's direction cannot be zero");
  }
  return shape_validate(&query->shape, LL_SHAPE_POINT, LL_SHAPE_CAPSULE);
}

ll_status ll_physics_query(ll_physics physics, const ll_query *query, const ll_hit **hits,
                           uint32_t *count) {
  *count = 0;
  world_data *world = pool_get(&world_pool, physics);
  if (!world) {
    return LL_STALE;
  }
  if (validate(query) != LL_OK) {
    return LL_INVALID;
  }
  world_sync(world);
  list_truncate(world->hits, 0);

  ll_pose pose = IDENTITY_POSE;
  ll_shape shape = shape_scaled(query->shape, pose.scale);
  store_vector(vector_of(query->position), pose.position);
  glm_vec4_ucopy((float *)query->rotation, pose.rotation);
  store_rotation(glms_quat_normalize(rotation_of(&pose)), &pose);

  searcher self = {{accepts, found, 1}, world, query, fminf(query->distance, LARGEST_SIZE)};
  if (self.distance > 0) {
    vec3s motion = glms_vec3_scale_as(vector_of(query->direction), self.distance);
    bullet_cast(world->bullet, &shape, &pose, motion.raw, &self.search);
  } else {
    bullet_overlap(world->bullet, &shape, &pose, &self.search);
  }

  if (arrlen(world->hits)) {
    qsort(world->hits, arrlen(world->hits), sizeof(ll_hit), by_distance_then_age);
    *count = query->all ? arrlen(world->hits) : 1;
  }
  *hits = world->hits;
  return LL_OK;
}
