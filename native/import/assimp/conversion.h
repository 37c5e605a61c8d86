/* The steps that turn what Assimp has read into a scene. */
#pragma once

#include "import/scene.h"
#include "import/source.h"

#include <assimp/scene.h>
#include <cglm/types.h>

typedef struct conversion {
  const struct aiScene *from;
  scene *to;
  bool is_fbx;
  const struct aiNode **sources; /* of each of the scene's nodes */
} conversion;

/* Whether the file is not all there. Assimp would make of it what it could. */
bool assimp_is_cut_short(const char *name, const source *file);

/* In this order. */
void assimp_convert_materials(const conversion *self);
bool assimp_convert_nodes(conversion *self);
void assimp_convert_meshes(const conversion *self);
void assimp_convert_clips(const conversion *self);

/* The node of that name that is closest kin to `near`, or NULL. */
scene_node *assimp_find_node(const conversion *self, const struct aiNode *near, const char *name);

/* Which of a mesh's UV sets its material's maps know as their first and second. */
void assimp_uv_sets(const conversion *self, unsigned material, unsigned sets[SCENE_UV_SETS]);

/* Assimp's matrices lie row by row, and cglm's column by column. */
void assimp_matrix(const struct aiMatrix4x4 *rows, mat4 matrix);

/* The amount of light that an sRGB value stands for. */
float assimp_linear(float value);
