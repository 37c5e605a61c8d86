/* Rigid bodies, colliders, joints and characters on a scene's objects, and queries about them.
   Physics notices by itself when an object is moved, scaled or given another parent. Vectors are
   three numbers in world space unless said otherwise, and one that is not finite is refused. */

typedef ll_handle ll_physics;
typedef ll_handle ll_body;
typedef ll_handle ll_collider;
typedef ll_handle ll_joint;

/* A world with no gravity, in which every layer meets every other. */
ll_physics ll_physics_create(ll_scene scene);
/* Destroys the world with its bodies, colliders and joints. */
void ll_physics_destroy(ll_physics physics);
ll_status ll_physics_set_gravity(ll_physics physics, const float *gravity);
/* How many times a step goes over its contacts; at first, 10. */
ll_status ll_physics_set_iterations(ll_physics physics, int32_t iterations);
ll_status ll_physics_set_layers_meet(ll_physics physics, uint32_t first, uint32_t second,
                                     bool meet);

/* Starts a frame that covers `seconds`, of which and of earlier frames `owed` are yet to be
   stepped. The steps play back, evenly and about a frame late, how kinematic and static bodies were
   moved between ll_physics_blend and this. Forces from that time act for as long as frames add
   them. */
ll_status ll_physics_begin_frame(ll_physics physics, double seconds, double owed);
/* Puts blended objects back where they really are. A kinematic body that is moved between this
   and ll_physics_step is blended like a dynamic one. */
ll_status ll_physics_begin_step(ll_physics physics);
/* Advances the world and moves its objects. */
ll_status ll_physics_step(ll_physics physics, float seconds);
/* Shows moving objects part of the way through the last step, from 0 to 1. It never goes back. */
ll_status ll_physics_blend(ll_physics physics, float fraction);
/* Shows what stands on those bodies in its place on them, as they are now. A change of platform
   is smoothed, by `seconds` more. */
ll_status ll_physics_show_riders(ll_physics physics, float seconds);

enum {
  LL_MOTION_DYNAMIC,
  LL_MOTION_KINEMATIC,
  LL_MOTION_STATIC,
  LL_MOTION_CHARACTER,
};

typedef struct ll_body_desc {
  int32_t motion;
  float mass, gravity_scale;
  float linear_damping, angular_damping; /* the share of speed lost in a second */
  bool continuous, can_sleep, interpolate;
  bool lock_position[3], lock_rotation[3];
  ll_collider capsule; /* this and the rest are a character's, which walks with that shape */
  float max_slope, step_height, push_force;
} ll_body_desc;

/* A body is made of the solid colliders on its object and below, down to the next body. Fails if
   the object has one already. */
ll_body ll_body_create(ll_physics physics, ll_object object, const ll_body_desc *desc);
ll_status ll_body_set(ll_body body, const ll_body_desc *desc);
void ll_body_destroy(ll_body body);

enum {
  LL_PUSH_VELOCITY, /* this and the next replace what was there */
  LL_PUSH_ANGULAR_VELOCITY,
  LL_PUSH_FORCE, /* this and the next last for one step */
  LL_PUSH_TORQUE,
  LL_PUSH_IMPULSE,
  LL_PUSH_ANGULAR_IMPULSE,
};

/* Acts on a dynamic body, or sets a character's velocity. A force or an impulse acts at `point`,
   or at the centre of mass if that is NULL. */
ll_status ll_body_push(ll_body body, int32_t kind, const float *vector, const float *point);

typedef struct ll_body_state {
  float velocity[3], angular_velocity[3];
  bool sleeping;
  ll_object ground; /* what a character stands on, or 0 */
  float ground_normal[3];
  float real_velocity[3]; /* how a character moved in the last step, less what carried it */
} ll_body_state;

ll_status ll_body_get(ll_body body, ll_body_state *state);

enum {
  LL_SHAPE_POINT, /* for queries only */
  LL_SHAPE_BOX,
  LL_SHAPE_SPHERE,
  LL_SHAPE_CAPSULE, /* along Y */
  LL_SHAPE_HULL,    /* this and the next are for colliders only */
  LL_SHAPE_MESH,    /* its hull stands in on a dynamic body or a trigger */
};

typedef struct ll_shape {
  int32_t kind;
  float size[3]; /* the whole width, height and depth; for a hull or a mesh, its scale */
} ll_shape;

typedef struct ll_collider_desc {
  ll_shape shape;
  float center[3]; /* in the object's space */
  ll_mesh mesh;    /* while it is gone or empty, the collider touches nothing */
  float friction, bounce;
  uint32_t layer;
  bool trigger;
} ll_collider_desc;

ll_collider ll_collider_create(ll_physics physics, ll_object object, const ll_collider_desc *desc);
ll_status ll_collider_set(ll_collider collider, const ll_collider_desc *desc);
void ll_collider_destroy(ll_collider collider);

/* Starts the slow part of making a collider of that mesh, as a hull or a mesh, at any scale and in
   any world. The result is the mesh's, so there is none to take, and the job may be destroyed at
   any time. 0, which is no error, if there is nothing to wait for. */
ll_job ll_collider_prepare(ll_mesh mesh, int32_t kind);

enum {
  LL_JOINT_FIXED,
  LL_JOINT_HINGE,
  LL_JOINT_SPRING
};

typedef struct ll_joint_desc {
  int32_t kind;
  ll_object connected;      /* 0: the world */
  float anchor[3], axis[3]; /* in the space of the joint's object */
  float break_force;        /* 0: it never breaks */
  bool collide, limited;
  float min_angle, max_angle, motor_speed, motor_torque; /* of a hinge */
  float connected_anchor[3];                             /* of a spring, in `connected`'s space */
  float length, stiffness, damping;
} ll_joint_desc;

/* Joins the bodies that two objects belong to, as they stand at the next step. It is slack while
   `connected` is gone or inactive, and once it has broken. */
ll_joint ll_joint_create(ll_physics physics, ll_object object, const ll_joint_desc *desc);
ll_status ll_joint_set(ll_joint joint, const ll_joint_desc *desc);
/* How far a hinge has turned about its axis, from -pi to pi. */
float ll_joint_angle(ll_joint joint);
void ll_joint_destroy(ll_joint joint);

enum {
  LL_CONTACT_EXIT,
  LL_CONTACT_ENTER,
  LL_CONTACT_STAY
};

/* Two things that touch. Each is a body, a trigger, or a collider that has no body. */
typedef struct ll_contact_event {
  uint32_t id; /* the same from enter to exit */
  int32_t phase;
  bool trigger;
  ll_object objects[2]; /* at an exit, these and the colliders may be gone */
  ll_collider colliders[2];
  float point[3], normal[3]; /* the normal points at the first */
  float impulse;
} ll_contact_event;

/* Has the next step report what the object touches; with `stays`, for as long as it does. */
void ll_physics_listen(ll_object object, bool stays);

/* What the last step saw. Exits come first, and the order is the same in every run. */
typedef struct ll_physics_report {
  const ll_contact_event *contact_events;
  const ll_joint *broken;
  uint32_t contact_event_count, broken_count;
} ll_physics_report;

/* Valid until the next step. */
const ll_physics_report *ll_physics_last_report(ll_physics physics);

typedef struct ll_query {
  ll_shape shape;
  float position[3], rotation[4];
  float direction[3], distance; /* a distance of 0 asks what the shape overlaps */
  uint32_t layers;              /* a bit for each to look at */
  ll_object ignored;            /* left out with its descendants; may be 0 */
  bool triggers, all;           /* without `all`, only the nearest is found */
} ll_query;

typedef struct ll_hit {
  ll_object object; /* the body's, or the collider's if it is a trigger or has no body */
  ll_collider collider;
  float point[3], normal[3];
  float distance;
} ll_hit;

/* Finds colliders, nearest first and then oldest first. The hits are valid until the next query. */
ll_status ll_physics_query(ll_physics physics, const ll_query *query, const ll_hit **hits,
                           uint32_t *count);
