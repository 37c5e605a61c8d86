/* The materials that Assimp has read, and the images inside a model. */
#include "base/srgb.h"
#include "import/assimp/conversion.h"
#include "import/assimp/surface.h"
#include "import/base/report.h"

#include <assimp/material.h>
#include <math.h>
#include <string.h>

typedef struct material {
  const conversion *model;
  const struct aiMaterial *source;
  scene_material *to;
} material;

/* The last three arguments of these are one AI_MATKEY macro. */
static float number(const material *self, float usual, const char *key, unsigned type,
                    unsigned index) {
  float value;
  bool found = aiGetMaterialFloatArray(self->source, key, type, index, &value, NULL) == AI_SUCCESS;
  return found && isfinite(value) ? value : usual;
}

static int integer(const material *self, const char *key, unsigned type, unsigned index) {
  int value = 0;
  aiGetMaterialIntegerArray(self->source, key, type, index, &value, NULL);
  return value;
}

static bool has_map(const material *self, enum aiTextureType type) {
  return aiGetMaterialTextureCount(self->source, type) > 0;
}

static const enum aiTextureType MAP_TYPES[MAP_USE_COUNT] = {[MAP_COLOR] = aiTextureType_DIFFUSE,
                                                            [MAP_EMISSIVE] = aiTextureType_EMISSIVE,
                                                            [MAP_NORMAL] = aiTextureType_NORMALS,
                                                            [MAP_OPACITY] = aiTextureType_OPACITY};

/* The UV set that a map asks for, or the first if no mesh with the material has that one: Collada
   files from 3ds Max and Blender count them from 1. */
static unsigned uv_set_of(const material *self, enum aiTextureType type) {
  const struct aiScene *from = self->model->from;
  unsigned set = integer(self, AI_MATKEY_UVWSRC(type, 0));
  bool needs_search = set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS;
  for (unsigned index = 0; needs_search && index < from->mNumMeshes; index++) {
    const struct aiMesh *mesh = from->mMeshes[index];
    if (from->mMaterials[mesh->mMaterialIndex] == self->source && mesh->mTextureCoords[set]) {
      return set;
    }
  }
  return 0;
}

void assimp_uv_sets(const conversion *self, unsigned index, unsigned sets[SCENE_UV_SETS]) {
  material used = {self, self->from->mMaterials[index], NULL};
  sets[0] = sets[1] = uv_set_of(&used, MAP_TYPES[MAP_COLOR]);
  for (int use = 0; use < MAP_USE_COUNT && sets[1] == sets[0]; use++) {
    if (has_map(&used, MAP_TYPES[use])) {
      sets[1] = uv_set_of(&used, MAP_TYPES[use]);
    }
  }
  sets[1] = sets[1] == sets[0] ? sets[0] == 0 : sets[1];
}

static void read_colors(const material *self) {
  struct aiColor4D color = {1, 1, 1, 1};
  aiGetMaterialColor(self->source, AI_MATKEY_COLOR_DIFFUSE, &color);
  const float channels[] = {color.r, color.g, color.b};
  for (int index = 0; index < 3; index++) {
    self->to->color[index] =
        self->model->is_gltf ? channels[index] : srgb_to_linear(channels[index]);
  }
  self->to->color[3] = surface_opacity(number(self, 1, AI_MATKEY_OPACITY));

  struct aiColor4D glow = {1, 1, 1, 1};
  if (!has_map(self, MAP_TYPES[MAP_EMISSIVE])) {
    glow = (struct aiColor4D){0};
    aiGetMaterialColor(self->source, AI_MATKEY_COLOR_EMISSIVE, &glow);
  }
  surface_set_emissive(self->to, (float[]){glow.r, glow.g, glow.b});
}

/* Assimp turns UVs about the image's centre, with v up. A material turns them about the top left
   corner, as glTF does. */
static void read_uv_transform(const material *self, enum aiTextureType type, scene_uvs *uvs) {
  struct aiUVTransform given;
  unsigned size = sizeof given / sizeof(float);
  if (aiGetMaterialFloatArray(self->source, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&given,
                              &size) != AI_SUCCESS) {
    return;
  }

  float angle = uvs->rotation = -given.mRotation;
  uvs->scale[0] = given.mScaling.x;
  uvs->scale[1] = given.mScaling.y;
  uvs->offset[0] = given.mTranslation.x - uvs->scale[0] / 2 * (1 - cosf(angle) + sinf(angle));
  uvs->offset[1] = uvs->scale[1] / 2 * (sinf(angle) + cosf(angle) - 1) + 1 - uvs->scale[1] -
                   given.mTranslation.y;
}

static void read_map(const material *self, scene_map_use use, const unsigned *sets) {
  static const char *const wraps[] = {[aiTextureMapMode_Wrap] = "repeat",
                                      [aiTextureMapMode_Clamp] = "clamp",
                                      [aiTextureMapMode_Mirror] = "mirror",
                                      [aiTextureMapMode_Decal] = "clamp"};
  enum aiTextureType type = MAP_TYPES[use];
  struct aiString path;
  if (aiGetMaterialString(self->source, AI_MATKEY_TEXTURE(type, 0), &path) != AI_SUCCESS) {
    return;
  }
  unsigned set = uv_set_of(self, type);
  if (path.length == 0 || (set != sets[0] && set != sets[1])) {
    report_warning("a map of '%s' is not imported: it %s", self->to->name,
                   path.length ? "uses a third UV set" : "names no image");
    return;
  }

  scene_map *map = &self->to->maps[use];
  surface_set_image(self->model->from, self->model->to, path.data, map);
  map->wrap_u = wraps[integer(self, AI_MATKEY_MAPPINGMODE_U(type, 0)) & 3];
  map->wrap_v = wraps[integer(self, AI_MATKEY_MAPPINGMODE_V(type, 0)) & 3];
  map->uvs.set = set != sets[0];
  read_uv_transform(self, type, &map->uvs);
}

static void report_unused_map(const material *self, const char *what, enum aiTextureType type) {
  if (has_map(self, type)) {
    report_warning("the %s map of '%s' is not imported", what, self->to->name);
  }
}

static void read_material(const conversion *model, unsigned index) {
  material self = {model, model->from->mMaterials[index], &model->to->materials[index]};
  struct aiString name = {0};
  aiGetMaterialString(self.source, AI_MATKEY_NAME, &name);
  *self.to = scene_new_material(name.length ? scene_text(name.data) : "Material");

  read_colors(&self);
  self.to->roughness = surface_roughness(number(&self, 0, AI_MATKEY_SHININESS));
  self.to->double_sided = integer(&self, AI_MATKEY_TWOSIDED);

  unsigned sets[SCENE_UV_SETS];
  assimp_uv_sets(model, index, sets);
  for (int use = 0; use < MAP_USE_COUNT; use++) {
    read_map(&self, use, sets);
  }
  surface_finish(self.to);
  report_unused_map(&self, "bump", aiTextureType_HEIGHT);
  report_unused_map(&self, "displacement", aiTextureType_DISPLACEMENT);
  report_unused_map(&self, "specular", aiTextureType_SPECULAR);
  report_unused_map(&self, "shininess", aiTextureType_SHININESS);
}

static scene_image read_image(const struct aiTexture *image) {
  size_t size = image->mHeight == 0 ? image->mWidth : 0;
  unsigned char *bytes = scene_allocate(size + 1, 1);
  memcpy(bytes, image->pcData, size);
  return (scene_image){bytes, size, scene_text(image->achFormatHint)};
}

void assimp_convert_images(const struct aiScene *from, scene *to) {
  to->image_count = from->mNumTextures;
  to->images = scene_allocate(to->image_count, sizeof *to->images);
  for (unsigned index = 0; index < to->image_count; index++) {
    to->images[index] = read_image(from->mTextures[index]);
  }
}

void assimp_convert_materials(const conversion *self) {
  scene *to = self->to;
  to->material_count = self->from->mNumMaterials;
  to->materials = scene_allocate(to->material_count, sizeof *to->materials);
  for (unsigned index = 0; index < to->material_count; index++) {
    read_material(self, index);
  }
}
