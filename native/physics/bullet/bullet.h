/* All that the engine asks of Bullet. It knows nothing of scenes or handles, ignores the scale of
   a pose, and trusts its arguments. The `user` pointers come back in contacts and hits. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "lluna.h"

typedef struct bullet_world bullet_world;
typedef struct bullet_mesh bullet_mesh;
typedef struct bullet_body bullet_body;
typedef struct bullet_scenery bullet_scenery;
typedef struct bullet_joint bullet_joint;

bullet_world *bullet_world_create(void);
/* Its joints, bodies and scenery must have gone. */
void bullet_world_destroy(bullet_world *world);
void bullet_world_set_gravity(bullet_world *world, const float *gravity);
void bullet_world_set_iterations(bullet_world *world, int iterations);
void bullet_world_step(bullet_world *world, float seconds);

typedef struct bullet_contact {
  void *parts[2];
  float point[3], normal[3]; /* the normal points at the first part */
  float gap, impulse;
} bullet_contact;

/* Visits the parts that the last step found touching, or nearly. */
void bullet_world_contacts(bullet_world *world, void (*visit)(const bullet_contact *));

/* Triangles that any number of parts may share. NULL if none of them has an area. */
bullet_mesh *bullet_mesh_create(const ll_mesh_desc *desc);
/* It has one holder at first, and lasts until the last lets go. These and the next two may be
   called on any thread. */
bullet_mesh *bullet_mesh_hold(bullet_mesh *mesh);
void bullet_mesh_release(bullet_mesh *mesh);
/* Works out what a part of that kind needs, which is slow, and is otherwise done when the first
   such part is built. It waits if another thread is doing so. */
void bullet_mesh_prepare(bullet_mesh *mesh, int32_t kind);
bool bullet_mesh_is_prepared(const bullet_mesh *mesh, int32_t kind);

typedef struct bullet_part {
  void *user;
  ll_shape shape;
  bullet_mesh *mesh;
  ll_pose pose; /* in the body's space */
  /* Of a box or a mesh, after its size: X moves along Y, and Z along X and Y, by these shares. */
  float shear[3];
  float friction, bounce;
  uint32_t layer, meets; /* its own bit, and those of the layers that it touches */
} bullet_part;

typedef struct bullet_build {
  const bullet_part *parts;
  uint32_t part_count;
  bool trigger;
  const void *carrier; /* the same for a moving body and the triggers on it; else NULL */
} bullet_build;

bullet_body *bullet_body_create(bullet_world *world);
/* Its joints must have gone, here and for bullet_body_build. */
void bullet_body_destroy(bullet_body *body);
/* Gives it its shape and its kind of motion. */
void bullet_body_build(bullet_body *body, const ll_body_desc *desc, const bullet_build *build);
/* Takes the rest of `desc`. */
void bullet_body_configure(bullet_body *body, const ll_body_desc *desc);
/* Whether a move, in metres and radians a second, is far faster than the greater of those in the
   one before it, and than such a body would start off. The body may be NULL. */
bool bullet_is_teleport(const bullet_body *body, double speed, double spin, double last_speed);
/* A kinematic body gets the velocity that takes it there, unless it is to `jump` or that is a
   teleport. */
void bullet_body_place(bullet_body *body, const ll_pose *pose, bool jump);
/* For the next step a character has that velocity, and does not touch `ground`, which may be NULL.
 */
void bullet_body_ride(bullet_body *body, const float *velocity, bullet_body *ground);
/* Whether it is dynamic, and was awake in the last step. The body may be NULL. */
bool bullet_body_stepped(const bullet_body *body);
/* Sets the position and rotation of `pose`. */
void bullet_body_read_pose(const bullet_body *body, ll_pose *pose);
void bullet_body_read_state(const bullet_body *body, ll_body_state *state);
void bullet_body_push(bullet_body *body, int32_t kind, const float *vector, const float *point);
void bullet_body_wake(bullet_body *body);

/* A piece of scenery acts as a static body of one solid part, and can never move or change. It is
   far cheaper to make and destroy, given many at once. */
typedef struct bullet_scenery_desc {
  bullet_part part;
  ll_pose pose;
} bullet_scenery_desc;

/* Describes one of them, and is told which piece it will be. */
typedef bullet_scenery_desc bullet_scenery_source(void *argument, uint32_t index,
                                                  bullet_scenery *piece);

/* `count` is at least 1. */
void bullet_scenery_create(bullet_world *world, uint32_t count, bullet_scenery_source *describe,
                           void *argument);
void bullet_scenery_destroy(bullet_scenery *piece);

/* Each frame is in its body's space, and a hinge turns about their Z. With no second body, that
   frame is in the world. */
bullet_joint *bullet_joint_create(const ll_joint_desc *desc, bullet_body *first,
                                  bullet_body *second, const ll_pose *frames);
void bullet_joint_destroy(bullet_joint *joint);
/* Takes the limits, the motor, the spring and the strength, for steps of that length. */
void bullet_joint_configure(bullet_joint *joint, const ll_joint_desc *desc, float seconds);
bool bullet_joint_broken(const bullet_joint *joint);
float bullet_joint_angle(bullet_joint *hinge);

typedef struct bullet_hit {
  void *part;
  float point[3], normal[3];
  float fraction; /* of the motion */
  float depth;    /* of an overlap */
} bullet_hit;

/* The first member of a searcher's own struct. */
typedef struct bullet_search {
  bool (*accepts)(struct bullet_search *, void *part);
  void (*found)(struct bullet_search *, const bullet_hit *);
  float reach; /* the fraction past which hits are of no interest; `found` may lower it */
} bullet_search;

/* Finds where a moving shape first meets each part. What it is moving away from is left out. */
void bullet_cast(bullet_world *world, const ll_shape *shape, const ll_pose *pose,
                 const float *motion, bullet_search *search);
/* The same for a capsule or a sphere, exactly, and for each triangle of a mesh. What it would enter
   by less than `graze`, even a little further on, is left out. */
void bullet_cast_capsule(bullet_world *world, const ll_shape *capsule, const ll_pose *pose,
                         const float *motion, float graze, bullet_search *search);
/* Finds the deepest point of each part that a shape overlaps. */
void bullet_overlap(bullet_world *world, const ll_shape *shape, const ll_pose *pose,
                    bullet_search *search);

#ifdef __cplusplus
}
#endif
