/* The steps that turn what Assimp has read into a scene. */
#pragma once

#include "import/base/scene.h"
#include "import/base/source.h"

#include <assimp/scene.h>
#include <cglm/types.h>

/* Whether the file is not all there. Assimp would make of it what it could. */
bool assimp_is_cut_short(const char *name, const source *file);

/* Has Assimp read these bytes as triangles, with its other `steps`. It is shown only the names in
   an OBJ's material libraries, whose texts are added to `libraries`, an stb array, unless that is
   NULL. Sets the error when it returns NULL. */
const struct aiScene *assimp_import(const char *name, const source *file, unsigned steps,
                                    char ***libraries);
void assimp_report_left_out(unsigned count, const char *what);

/* For every format but FBX. */
typedef struct conversion {
  const struct aiScene *from;
  scene *to;
  const struct aiNode **sources; /* of each of the scene's nodes */
  bool is_gltf; /* then its colours are linear, and a lone top node is Assimp's root */
} conversion;

/* In this order. */
void assimp_convert_images(const struct aiScene *from, scene *to);
void assimp_convert_materials(const conversion *self);
void assimp_read_mtl(const conversion *self, const char *library);
bool assimp_convert_nodes(conversion *self);
void assimp_convert_meshes(const conversion *self);
void assimp_convert_clips(const conversion *self);

/* "" where Assimp made one up from the node's place in the file. */
const char *assimp_node_name(const struct aiNode *node);
/* The node of that name that is closest kin to `near`, or NULL. */
scene_node *assimp_find_node(const conversion *self, const struct aiNode *near, const char *name);
/* Assimp's matrices lie row by row, and cglm's column by column. */
void assimp_matrix(const struct aiMatrix4x4 *rows, mat4 matrix);

/* A mesh's triangles, with those two of its UV sets and no material. */
scene_primitive assimp_primitive(const struct aiMesh *mesh, const unsigned sets[SCENE_UV_SETS],
                                 bool has_linear_colors);
/* Which UV sets the maps of the material `index` know as their first and second. */
void assimp_uv_sets(const conversion *self, unsigned index, unsigned sets[SCENE_UV_SETS]);
