/* How a physics world is stored. Private to this folder, in which every other file
   builds on it: object links and poses, then bodies and colliders, then the world and its step.

   Changes only mark what they disturb, and `world_sync` catches up before a step, a push or a
   query. Lists are stb_ds arrays, whose order depends on nothing outside their world. */
#pragma once

#include "base/error.h"
#include "base/pool.h"
#include "physics/bullet/bullet.h"
#include "physics/pose_math.h"

#include <stb/stb_ds.h>

/* The sizes that shapes are kept within, in metres. */
#define SMALLEST_SIZE 1e-3f
#define LARGEST_SIZE 1e5f

typedef struct body_data body_data;
typedef struct shared_mesh shared_mesh;

typedef struct contact_pair {
  uint64_t serials[2]; /* of the bodies, the lower first */
  float gap;
  bool close, stays, lasts;
  ll_contact_event event;
} contact_pair;

typedef struct world_data {
  pool_item item;
  ll_scene scene;
  ll_object root;
  bullet_world *bullet;
  vec3s gravity;
  uint32_t apart[LL_LAYER_COUNT]; /* for each layer, those that it does not meet */
  uint64_t serial;                /* of the last body or collider made */
  uint64_t step;                  /* the number of the next, from 1 */
  bool stepping;                  /* between ll_physics_begin_step and ll_physics_step */
  bool updating;                  /* between ll_physics_blend and the next frame */
  bool playing_back;              /* objects are where the steps have got to on their paths */
  bool leading;                   /* some body may be shown ahead of where it is */
  float blended, step_seconds;
  uint64_t frame;    /* its number, from 1 */
  double now, clock; /* the game's time at the end of this frame, and of the last step */
  double frame_seconds;
  double delay; /* by which the steps follow paths */

  ll_handle *disturbed; /* links */
  ll_body *stale;       /* whose shape is out of date */
  ll_body *movers;      /* every body that is not static or made for a collider */
  ll_body *characters;  /* among those, as of this step */
  ll_handle *platforms; /* links whose paths have keys */
  ll_body *forced;      /* that have frame_forces */
  ll_joint *joints;
  shared_mesh **released; /* by colliders whose bodies may not have let go yet */
  uint64_t mesh_revision;

  uint64_t heard_in; /* the last step that anything listened to */
  uint32_t contact_id;
  contact_pair *pairs, *last_pairs; /* in this step and in the one before */
  ll_contact_event *contact_events;
  ll_joint *broken;
  ll_physics_report report;
  ll_hit *hits;
} world_data;

typedef struct path_key {
  double time;
  ll_pose pose;
} path_key;

/* The local poses that frames gave an object on or above a kinematic or static body, or a joint's
 * anchor. */
typedef struct path {
  bool watched;
  ll_object parent;
  ll_pose seen;            /* when it was last looked at */
  path_key *keys;          /* NULL unless it is on the move; the rest is valid only then */
  ll_pose played;          /* where the steps have got to */
  float speed, steadiness; /* in the last frame, and the share of that in the one before */
} path;

/* Ties an object to the physics on it. */
typedef struct object_link {
  pool_item item;
  world_data *world;
  ll_object object;
  body_data *body; /* never one that was made for a collider */
  ll_collider *colliders;
  uint64_t heard_in, stays_in;
  bool disturbed;
  path path;
} object_link;

/* A moving object's local pose: before the last step, after it, and as its object now has it. */
typedef struct interpolation {
  ll_pose previous, current, shown;
  bool extended; /* by the last step */
} interpolation;

/* The world poses of a body that a path moved in a step. */
typedef struct passage {
  uint64_t step;
  ll_pose last_end, start, end;
} passage;

typedef struct displacement {
  vec3s move, turn; /* in the world; the turn is along its axis, and as long as its angle */
} displacement;

/* How far ahead of where it is a body is shown, to keep up with its platform. */
typedef struct lead {
  displacement shown, excess; /* the excess is left from another platform, and fades */
  ll_body platform;
  ll_body support;                      /* what a dynamic body rests on */
  uint64_t supported_in, teleported_in; /* steps */
} lead;

/* What was added outside the steps: the sums over some `frames`, or else their last mean. */
typedef struct frame_forces {
  vec3s central, at_origin, torque;
  uint32_t frames;
  uint64_t added_in; /* frame */
  bool sustained, listed;
} frame_forces;

/* Where a character stands. */
typedef struct footing {
  vec3s point, normal;
} footing;

typedef struct walker {
  vec3s velocity, real_velocity;
  vec3s drift; /* the speed of the ground, which it keeps in the air */
  ll_body ground;
  bool turned; /* by its ground, in the last step */
  ll_pose ground_pose;
  footing footing; /* its point is relative to the capsule */
  float sinking;   /* its vertical velocity as it goes over an edge */
  vec3s rounding;  /* of its probe */
  vec3s position;  /* this and the next are as the last step left them */
  ll_pose parent_pose;
  bool nudged;    /* a script or its parent has moved it since then */
  bool displaced; /* so that its ground does not carry it: by its parent, or far */
} walker;

/* A trigger, and a collider with no body above it, each get a body of their `own`. */
struct body_data {
  pool_item item;
  world_data *world;
  object_link *link;
  uint64_t serial;
  ll_body_desc desc;
  bullet_body *bullet;     /* NULL in a solid collider's own body, until that is built as one */
  bullet_scenery *scenery; /* what it may be instead, for as long as it does not change */
  ll_collider *colliders;
  ll_pose pose; /* in the world */
  bool own, trigger, stale, placed;
  const body_data *carrier;   /* the moving body that it is, or that it is a trigger of */
  uint64_t made_in, moved_in; /* steps */
  uint32_t depth;             /* how many bodies are above it */
  uint32_t mover, joint_count;
  interpolation interpolation;
  lead lead;
  walker walker;
  passage passage;
  frame_forces forces;
};

typedef struct collider_data {
  pool_item item;
  object_link *link;
  uint64_t serial;
  ll_collider_desc desc;
  body_data *body;
  bullet_part part;
  shared_mesh *shared;
  uint32_t mesh_version;
} collider_data;

extern pool link_pool, body_pool, collider_pool;

/* Shortens a list, keeping its memory. */
static inline void list_truncate(void *list, size_t length) {
  if (list) {
    stbds_header(list)->length = length;
  }
}

/* Whether nothing but scripts move it. */
static inline bool body_is_scripted(const body_data *body) {
  return body->desc.motion == LL_MOTION_KINEMATIC || body->desc.motion == LL_MOTION_STATIC;
}

/* Removes a handle from a list, keeping the order of the rest. */
void list_remove(ll_handle *list, ll_handle handle);

/* Has the next `world_sync` build its shape again. */
void body_mark_stale(body_data *self);
/* As bullet_body_place. Scenery cannot move, so it is built again as a body. */
void body_tell_pose(body_data *self, bool jump);
