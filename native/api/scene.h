/* Scenes: a hierarchy of named, posed objects, and the meshes and lights attached to them. */

typedef ll_handle ll_scene;
typedef ll_handle ll_object;
typedef ll_handle ll_attachment;

ll_scene ll_scene_create(void);
/* Destroys the scene with every object in it. */
void ll_scene_destroy(ll_scene scene);
/* The unnamed object that is parent to the scene's top level. It cannot be moved or destroyed. */
ll_object ll_scene_root(ll_scene scene);
/* Rebuilds the world matrices of what moved since the last call, and returns how many. */
uint32_t ll_scene_update(ll_scene scene);

/* Makes an enabled object with the identity pose, as the last child of `parent`. */
ll_object ll_object_create(ll_object parent, const char *name);
/* Destroys the object with its descendants and their attachments. */
ll_status ll_object_destroy(ll_object object);
bool ll_object_alive(ll_object object);

const char *ll_object_name(ll_object object);
ll_status ll_object_set_name(ll_object object, const char *name);

/* Enabled is the object's own flag; active also needs every ancestor to be enabled. */
bool ll_object_enabled(ll_object object);
bool ll_object_active(ll_object object);
ll_status ll_object_set_enabled(ll_object object, bool enabled);

/* Each gives 0 where there is none. */
ll_object ll_object_parent(ll_object object);
ll_object ll_object_first_child(ll_object object);
ll_object ll_object_last_child(ll_object object);
ll_object ll_object_next_sibling(ll_object object);
ll_object ll_object_previous_sibling(ll_object object);
/* The object after this one in a depth-first walk that stays inside `top`. */
ll_object ll_object_next(ll_object object, ll_object top);
/* The first descendant of that name, depth first. */
ll_object ll_object_find(ll_object top, const char *name);

/* Moves `object` under `parent`, in front of its child `before` (0: last), keeping its local pose.
   Fails if a handle is stale, or `parent` is inside `object` or in another scene. */
ll_status ll_object_set_parent(ll_object object, ll_object parent, ll_object before);

typedef struct ll_pose {
  float position[3];
  float rotation[4]; /* a unit quaternion: x, y, z, w */
  float scale[3];
} ll_pose;

/* The pose relative to the parent. Setters refuse numbers that are not finite. */
const ll_pose *ll_object_pose(ll_object object);
ll_status ll_object_set_position(ll_object object, float x, float y, float z);
ll_status ll_object_set_rotation(ll_object object, float x, float y, float z, float w);
ll_status ll_object_set_scale(ll_object object, float x, float y, float z);

/* The current local-to-world matrix: 16 numbers, column by column. */
ll_status ll_object_world_matrix(ll_object object, float *matrix);
/* The local pose that would leave `object` where it is if its parent were `parent`. Under the
   scene's root that is its world pose. Shear is lost. Fails if `parent` has a scale of zero. */
ll_status ll_object_pose_under(ll_object object, ll_object parent, ll_pose *pose);

/* The world box around the meshes of the object and its descendants, as min x, y, z then max.
   With no mesh, both corners are the object's position. */
ll_status ll_object_bounds(ll_object object, float *bounds);

typedef struct ll_renderer_desc {
  ll_mesh mesh;
  ll_material material; /* 0: each part's own */
} ll_renderer_desc;

enum {
  LL_LIGHT_POINT,
  LL_LIGHT_DIRECTIONAL /* shines along the object's -Z */
};

typedef struct ll_light_desc {
  int32_t kind;
  float color[3]; /* linear, times the intensity: 1 makes a white matt surface facing it white */
  float range;    /* a point light fades linearly to nothing at this distance */
} ll_light_desc;

/* An attachment is drawn while its object is active. */
ll_attachment ll_renderer_create(ll_object object, const ll_renderer_desc *desc);
ll_status ll_renderer_set(ll_attachment renderer, const ll_renderer_desc *desc);
ll_attachment ll_light_create(ll_object object, const ll_light_desc *desc);
ll_status ll_light_set(ll_attachment attachment, const ll_light_desc *desc);
void ll_attachment_destroy(ll_attachment attachment);

typedef struct ll_mesh_hit {
  ll_object object;
  float distance; /* in lengths of the ray's direction */
  float normal[3];
} ll_mesh_hit;

/* Finds the nearest drawn triangle along a ray, leaving out `ignored` (may be 0) and its
   descendants. False when there is none. */
bool ll_scene_pick(ll_scene scene, const float *origin, const float *direction, ll_object ignored,
                   ll_mesh_hit *hit);
