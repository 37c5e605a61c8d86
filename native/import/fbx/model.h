/* The steps that turn an FBX file into a scene. Assimp gives its polygons and the images inside it.
   The rest is from its records, because Assimp leaves out or misreads so much of that. */
#pragma once

#include "import/fbx/animation.h"

#include <assimp/scene.h>

/* The properties that place a node. */
enum {
  FBX_TRANSLATION,
  FBX_ROTATION,
  FBX_SCALING,
  FBX_PRE_ROTATION,
  FBX_POST_ROTATION,
  FBX_ROTATION_OFFSET,
  FBX_ROTATION_PIVOT,
  FBX_SCALING_OFFSET,
  FBX_SCALING_PIVOT,
  FBX_PLACING_COUNT
};
extern const char *const FBX_PLACING_NAMES[FBX_PLACING_COUNT];

/* How a node takes its parent's scale, by FBX's numbers. */
typedef enum fbx_inheritance {
  FBX_INHERIT_ON_OWN_AXES,
  FBX_INHERIT_WHOLE,
  FBX_INHERIT_COMPENSATED, /* only what the parent has inherited */
} fbx_inheritance;

typedef struct fbx_pose {
  versor rotation;
  vec3 position, scale;
  vec3 unscaling; /* the scale of its unscaler */
  float shear;    /* what a node with no unscaler loses */
} fbx_pose;

/* How the space of a scene's node differs from that of the file's. */
typedef struct fbx_frame {
  float unit;        /* the file's unit, in ours */
  bool has_z_up;     /* the file's Z is our Y */
  bool is_geometric; /* it has moved with the geometric transform */
  int mirror_fix;    /* 0, or the axis from 1 of a half turn that leaves only X mirrored */
} fbx_frame;

typedef struct fbx_node {
  fbx_object *model; /* which is made into its node */
  struct fbx_node *parent;
  const struct aiNode *read;

  vec3 placing[FBX_PLACING_COUNT];
  fbx_motion motions[FBX_PLACING_COUNT]; /* in the take that is being played */
  int order;
  bool has_rotation_space; /* otherwise its order and its pre- and post-rotation are not used */
  fbx_inheritance inheritance;
  fbx_pose geometric; /* places its mesh, and not its children */
  fbx_frame frame;
  fbx_frame usual_frame; /* its unit and axes, had the node's scale not been kept */

  /* What no one transform can hold takes a node above it, which undoes its parent's scale. */
  bool is_sheared;
  /* With `hides_mesh`, the mesh goes in a hidden node below it. */
  bool is_hidden, hides_mesh;
  scene_node *node, *unscaler, *mesh_holder;
} fbx_node;

typedef struct fbx_model {
  fbx_document document;
  const struct aiScene *read;
  scene *to;
  fbx_node *nodes; /* depth first, from the root */
  uint32_t node_count;
  fbx_take *takes;
  uint32_t take_count;
} fbx_model;

/* In this order. Those that can fail set the error. */
bool fbx_list_nodes(fbx_model *self);
bool fbx_pair_nodes(const fbx_model *self);
void fbx_choose_frames(const fbx_model *self);
void fbx_choose_hidden(const fbx_model *self);
void fbx_convert_nodes(const fbx_model *self);
void fbx_convert_meshes(const fbx_model *self);
void fbx_convert_clips(const fbx_model *self);
/* Fails if the file has nothing else. */
bool fbx_report_left_out(const fbx_model *self);

void fbx_read_placing(fbx_node *node);
/* Has the nodes move as in that take, or rest if it is NULL. */
void fbx_play(const fbx_model *self, const fbx_take *take);
/* In the file's terms, and in the scene's. */
fbx_pose fbx_pose_in_file(const fbx_node *node, double time);
fbx_pose fbx_pose_of(const fbx_node *node, double time);
/* Whether the take moves it. If so, adds the times of the keys that do to an stb array. */
bool fbx_pose_times(const fbx_node *node, double **times);
/* From the node's space in the file to its space in the scene. */
void fbx_frame_matrix(const fbx_node *node, mat4 matrix);
/* The same for its mesh, which may be placed apart from it. */
void fbx_mesh_matrix(const fbx_node *node, mat4 matrix);
/* What turns normals as that does positions, and keeps their length if it scales evenly. */
void fbx_normal_matrix(mat4 matrix, mat3 normals);
/* The turn from the file's axes to Y up. */
void fbx_axes(const fbx_document *document, mat4 turn);

/* JSON of the properties that the artist added, or NULL. */
const char *fbx_extras(const fbx_object *object);

/* A material, and the names of the UV sets that its maps know as their first and second. */
typedef struct fbx_material {
  const scene_material *material;
  const char *uv_sets[SCENE_UV_SETS];
} fbx_material;

/* Adds it to the scene if it is new. The root stands for a missing one. */
const fbx_material *fbx_material_of(const fbx_model *self, fbx_object *object);

/* A primitive's geometry, and the control point there of each of its vertices. */
typedef struct fbx_part {
  fbx_object *geometry;
  uint32_t *points;
} fbx_part;

/* Each takes a part for each of the mesh's primitives. */
const scene_skin *fbx_convert_skin(const fbx_model *self, const fbx_node *node, scene_mesh *mesh,
                                   const fbx_part *parts);
void fbx_convert_morphs(const fbx_model *self, const fbx_node *node, scene_mesh *mesh,
                        const fbx_part *parts);
/* The weights of a node's morph targets at rest; and in a take, if that animates them. */
float *fbx_morph_weights(const fbx_model *self, const fbx_node *node);
bool fbx_morph_track(const fbx_model *self, const fbx_take *take, const fbx_node *node,
                     scene_track *track);
