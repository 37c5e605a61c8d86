/* What the materials of the formats before glTF have in common. */
#pragma once

#include "import/base/scene.h"

#include <assimp/scene.h>

/* From an sRGB colour, which may go beyond 1. */
void surface_set_emissive(scene_material *self, const float color[3]);
/* Some exporters write 0 for what is solid, and nobody models the invisible. */
float surface_opacity(float given);
/* For a specular exponent, which is 0 if there is none. */
float surface_roughness(float shininess);

bool surface_has_map(const scene_material *self, scene_map_use use);
/* The image inside the model that `path` names, or else that path. */
void surface_set_image(const struct aiScene *from, const scene *to, const char *path,
                       scene_map *map);
/* From UVs that start at the bottom left, and are scaled, turned about there and moved. */
void surface_set_uvs(scene_uvs *uvs, const float scale[2], const float offset[2], float rotation);

/* Has each map but the emissive one take its factor's place, and settles what is see-through. */
void surface_finish(scene_material *self);
