/* A model's materials, and the images inside it. */
#include "import/assimp/conversion.h"
#include "import/report.h"

#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float USUAL_CUTOFF = 0.5F;
static const float USUAL_ROUGHNESS = 0.8F;

typedef struct material {
  const conversion *model;
  const struct aiMaterial *source;
  scene_material *to;
} material;

float assimp_linear(float value) {
  return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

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

/* The first of two types that the material has a map of. */
static enum aiTextureType either(const material *self, enum aiTextureType best,
                                 enum aiTextureType other) {
  return has_map(self, best) ? best : other;
}

static enum aiTextureType map_type(const material *self, scene_map_use use) {
  switch (use) {
  case MAP_COLOR:
    return either(self, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE);
  case MAP_EMISSIVE:
    return either(self, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE);
  case MAP_NORMAL:
    return either(self, aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS);
  case MAP_OCCLUSION:
    return aiTextureType_AMBIENT_OCCLUSION;
  default:
    return aiTextureType_NONE;
  }
}

/* The UV set that a map asks for, or the first if no mesh with the material has that one: Collada
   files from 3ds Max and Blender count them from 1. */
static unsigned uv_set_of(const material *self, enum aiTextureType type) {
  const struct aiScene *scene = self->model->from;
  unsigned set = integer(self, AI_MATKEY_UVWSRC(type, 0));
  bool needs_search = set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS;
  for (unsigned index = 0; needs_search && index < scene->mNumMeshes; index++) {
    const struct aiMesh *mesh = scene->mMeshes[index];
    if (scene->mMaterials[mesh->mMaterialIndex] == self->source && mesh->mTextureCoords[set]) {
      return set;
    }
  }
  return 0;
}

void assimp_uv_sets(const conversion *self, unsigned index, unsigned sets[SCENE_UV_SETS]) {
  material used = {self, self->from->mMaterials[index], NULL};
  sets[0] = sets[1] = uv_set_of(&used, map_type(&used, MAP_COLOR));
  for (int use = 0; use < MAP_USE_COUNT && sets[1] == sets[0]; use++) {
    if (has_map(&used, map_type(&used, use))) {
      sets[1] = uv_set_of(&used, map_type(&used, use));
    }
  }
}

static void set_color(const material *self, float *channels, struct aiColor4D color) {
  const float given[] = {color.r, color.g, color.b};
  for (int index = 0; index < 3; index++) {
    float value = fminf(fmaxf(given[index], 0), 1);
    channels[index] = self->model->is_fbx ? value : assimp_linear(value);
  }
}

/* Some exporters write 0 for what is solid, and nobody models the invisible. */
static float opacity(const material *self) {
  float given = number(self, 1, AI_MATKEY_OPACITY);
  return given > 0 && given < 1 ? given : 1;
}

/* In these formats a map takes its colour's place. */
static void read_colors(const material *self) {
  static const struct aiColor4D white = {1, 1, 1, 1};
  struct aiColor4D color = white;
  if (!has_map(self, map_type(self, MAP_COLOR))) {
    aiGetMaterialColor(self->source, AI_MATKEY_COLOR_DIFFUSE, &color);
  }
  set_color(self, self->to->color, color);
  self->to->color[3] = opacity(self);

  struct aiColor4D glow = {0, 0, 0, 1};
  aiGetMaterialColor(self->source, AI_MATKEY_COLOR_EMISSIVE, &glow);
  glow = has_map(self, map_type(self, MAP_EMISSIVE)) ? white : glow;
  float peak = fmaxf(fmaxf(glow.r, glow.g), fmaxf(glow.b, 1));
  set_color(self, self->to->emissive,
            (struct aiColor4D){glow.r / peak, glow.g / peak, glow.b / peak, 1});
  self->to->emissive_strength = peak * number(self, 1, AI_MATKEY_EMISSIVE_INTENSITY);
}

static float roughness(const material *self) {
  /* Assimp gives 0 for a roughness that the file does not have. */
  float given = number(self, 0, AI_MATKEY_ROUGHNESS_FACTOR);
  if (given > 0) {
    return given;
  }
  float shininess = number(self, 0, AI_MATKEY_SHININESS);
  return shininess > 0 ? powf(2 / (shininess + 2), 0.25F) : USUAL_ROUGHNESS;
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

static const char *file_name(const char *path) {
  const char *name = path;
  for (const char *next = path; *next; next++) {
    name = *next == '/' || *next == '\\' ? next + 1 : name;
  }
  return name;
}

/* The number, from 1, of the image inside the model that `path` names; or 0. */
static unsigned embedded_image(const struct aiScene *scene, const char *path) {
  if (path[0] == '*') {
    unsigned long index = strtoul(path + 1, NULL, 10);
    return index < scene->mNumTextures ? index + 1 : 0;
  }
  for (unsigned index = 0; index < scene->mNumTextures; index++) {
    if (strcmp(file_name(scene->mTextures[index]->mFilename.data), file_name(path)) == 0) {
      return index + 1;
    }
  }
  return 0;
}

static void read_map(const material *self, scene_map_use use, const unsigned *sets) {
  static const char *const wraps[] = {[aiTextureMapMode_Wrap] = "repeat",
                                      [aiTextureMapMode_Clamp] = "clamp",
                                      [aiTextureMapMode_Mirror] = "mirror",
                                      [aiTextureMapMode_Decal] = "clamp"};
  enum aiTextureType type = map_type(self, use);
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
  unsigned image = embedded_image(self->model->from, path.data);
  map->image = image ? &self->model->to->images[image - 1] : NULL;
  map->path = image ? NULL : scene_text(path.data);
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
  self.to->metallic = number(&self, 0, AI_MATKEY_METALLIC_FACTOR);
  self.to->roughness = roughness(&self);
  self.to->double_sided = integer(&self, AI_MATKEY_TWOSIDED);
  self.to->blended = self.to->color[3] < 1;
  bool is_cut_out = !self.to->blended && has_map(&self, aiTextureType_OPACITY) &&
                    has_map(&self, map_type(&self, MAP_COLOR));
  self.to->alpha_cutoff = is_cut_out ? USUAL_CUTOFF : 0;

  unsigned sets[SCENE_UV_SETS];
  assimp_uv_sets(model, index, sets);
  for (int use = 0; use < MAP_USE_COUNT; use++) {
    read_map(&self, use, sets);
  }
  report_unused_map(&self, "metallic", aiTextureType_METALNESS);
  report_unused_map(&self, "roughness", aiTextureType_DIFFUSE_ROUGHNESS);
  report_unused_map(&self, "bump", aiTextureType_HEIGHT);
  report_unused_map(&self, "displacement", aiTextureType_DISPLACEMENT);
  report_unused_map(&self, "specular", aiTextureType_SPECULAR);
  report_unused_map(&self, "shininess", aiTextureType_SHININESS);
  report_unused_map(&self, "clear coat", aiTextureType_CLEARCOAT);
  report_unused_map(&self, "sheen", aiTextureType_SHEEN);
  report_unused_map(&self, "transmission", aiTextureType_TRANSMISSION);
}

static scene_image read_image(const struct aiTexture *image) {
  size_t size = image->mHeight == 0 ? image->mWidth : 0;
  unsigned char *bytes = scene_allocate(size + 1, 1);
  memcpy(bytes, image->pcData, size);
  return (scene_image){bytes, size, scene_text(image->achFormatHint)};
}

void assimp_convert_materials(const conversion *self) {
  scene *to = self->to;
  to->image_count = self->from->mNumTextures;
  to->images = scene_allocate(to->image_count, sizeof *to->images);
  for (unsigned index = 0; index < to->image_count; index++) {
    to->images[index] = read_image(self->from->mTextures[index]);
  }

  to->material_count = self->from->mNumMaterials;
  to->materials = scene_allocate(to->material_count, sizeof *to->materials);
  for (unsigned index = 0; index < to->material_count; index++) {
    read_material(self, index);
  }
}
