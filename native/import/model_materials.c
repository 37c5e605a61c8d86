/* A model's materials, in the terms of a .material file, and the images inside it. */
#include "base/error.h"
#include "import/image.h"
#include "import/model.h"
#include "import/report.h"

#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* glTF's sampler filters. */
enum {
  GLTF_NEAREST = 9728,
  GLTF_LINEAR = 9729
};

static const float USUAL_CUTOFF = 0.5F;
static const float USUAL_ROUGHNESS = 0.8F;

typedef struct material {
  const model *model;
  const struct aiMaterial *source;
  const char *name;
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

/* The first of two types that the material has a map of. */
static enum aiTextureType either(const material *self, enum aiTextureType best,
                                 enum aiTextureType other) {
  return has_map(self, best) ? best : other;
}

static enum aiTextureType color_map_type(const material *self) {
  return either(self, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE);
}

static enum aiTextureType emissive_map_type(const material *self) {
  return either(self, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE);
}

/* The UV set that a map asks for, or the first if no mesh with the material has that one: Collada
   files from 3ds Max and Blender count them from 1. */
static unsigned uv_set_of(const material *self, enum aiTextureType type) {
  const struct aiScene *scene = self->model->scene;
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

unsigned model_uv_set(const model *self, const struct aiMesh *mesh) {
  material used = {self, self->scene->mMaterials[mesh->mMaterialIndex], NULL};
  unsigned set = uv_set_of(&used, color_map_type(&used));
  return mesh->mTextureCoords[set] ? set : 0;
}

static void write_color(const material *self, const char *key, struct aiColor4D color) {
  float channels[] = {color.r, color.g, color.b, color.a};
  for (int index = 0; index < 3; index++) {
    float value = fminf(fmaxf(channels[index], 0), 1);
    if (model_has_linear_colors(self->model) && value < 1) {
      value = value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
    }
    channels[index] = value;
  }
  json_numbers(self->model->description, key, channels, 4);
}

/* Outside glTF. Some exporters write 0 for what is solid, and nobody models the invisible. */
static float opacity(const material *self) {
  float given = number(self, 1, AI_MATKEY_OPACITY);
  return given > 0 && given < 1 ? given : 1;
}

/* In glTF a map multiplies its colour. In the older formats it takes the colour's place. */
static void write_colors(const material *self) {
  static const struct aiColor4D white = {1, 1, 1, 1};
  bool multiplies = self->model->format == MODEL_GLTF;

  struct aiColor4D color = white;
  if (multiplies || !has_map(self, color_map_type(self))) {
    aiGetMaterialColor(self->source, AI_MATKEY_COLOR_DIFFUSE, &color);
  }
  color.a = multiplies ? color.a : opacity(self);
  write_color(self, "color", color);

  struct aiColor4D glow = {0, 0, 0, 1};
  aiGetMaterialColor(self->source, AI_MATKEY_COLOR_EMISSIVE, &glow);
  glow = !multiplies && has_map(self, emissive_map_type(self)) ? white : glow;
  float peak = fmaxf(fmaxf(glow.r, glow.g), fmaxf(glow.b, 1));
  write_color(self, "emissive", (struct aiColor4D){glow.r / peak, glow.g / peak, glow.b / peak, 1});
  json_number(self->model->description, "emissive_intensity",
              peak * number(self, 1, AI_MATKEY_EMISSIVE_INTENSITY));
}

static float roughness(const material *self) {
  /* Outside glTF, Assimp gives 0 for a roughness that the file does not have. */
  float given = number(self, 0, AI_MATKEY_ROUGHNESS_FACTOR);
  if (given > 0 || self->model->format == MODEL_GLTF) {
    return given;
  }
  float shininess = number(self, 0, AI_MATKEY_SHININESS);
  return shininess > 0 ? powf(2 / (shininess + 2), 0.25F) : USUAL_ROUGHNESS;
}

static void write_transparency(const material *self) {
  struct aiString mode = {0};
  aiGetMaterialString(self->source, "$mat.gltf.alphaMode", 0, 0, &mode);
  bool blended =
      self->model->format == MODEL_GLTF ? strcmp(mode.data, "BLEND") == 0 : opacity(self) < 1;
  float cutoff = 0;
  if (strcmp(mode.data, "MASK") == 0) {
    cutoff = number(self, USUAL_CUTOFF, "$mat.gltf.alphaCutoff", 0, 0);
  } else if (!blended && has_map(self, aiTextureType_OPACITY) &&
             has_map(self, color_map_type(self))) {
    cutoff = USUAL_CUTOFF;
  }
  json_string(self->model->description, "blend", blended ? "alpha" : "opaque");
  json_number(self->model->description, "alpha_cutoff", cutoff);
}

/* Assimp turns UVs about the image's centre, with v up. A material turns them about the top left
   corner, as glTF does. */
static void write_uv_transform(const material *self) {
  struct aiUVTransform given;
  unsigned size = sizeof given / sizeof(float);
  if (aiGetMaterialFloatArray(self->source, AI_MATKEY_UVTRANSFORM(color_map_type(self), 0),
                              (float *)&given, &size) != AI_SUCCESS) {
    return;
  }

  float angle = -given.mRotation;
  float scale[] = {given.mScaling.x, given.mScaling.y};
  float offset[] = {
      given.mTranslation.x - scale[0] / 2 * (1 - cosf(angle) + sinf(angle)),
      scale[1] / 2 * (sinf(angle) + cosf(angle) - 1) + 1 - scale[1] - given.mTranslation.y,
  };
  json_numbers(self->model->description, "uv_scale", scale, 2);
  json_numbers(self->model->description, "uv_offset", offset, 2);
  json_number(self->model->description, "uv_rotation", angle);
}

static void write_values(const material *self) {
  json *out = self->model->description;
  write_colors(self);
  json_number(out, "metallic", number(self, 0, AI_MATKEY_METALLIC_FACTOR));
  json_number(out, "roughness", roughness(self));
  write_transparency(self);
  json_boolean(out, "double_sided", integer(self, AI_MATKEY_TWOSIDED));
  json_boolean(out, "unlit",
               self->model->format == MODEL_GLTF &&
                   integer(self, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit);
  write_uv_transform(self);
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

static void write_sampler(const material *self, enum aiTextureType type) {
  static const char *const wraps[] = {[aiTextureMapMode_Wrap] = "repeat",
                                      [aiTextureMapMode_Clamp] = "clamp",
                                      [aiTextureMapMode_Mirror] = "mirror",
                                      [aiTextureMapMode_Decal] = "clamp"};
  json *out = self->model->description;
  json_string(out, "wrap_u", wraps[integer(self, AI_MATKEY_MAPPINGMODE_U(type, 0)) & 3]);
  json_string(out, "wrap_v", wraps[integer(self, AI_MATKEY_MAPPINGMODE_V(type, 0)) & 3]);

  if (integer(self, "$tex.mappingfiltermag", type, 0) == GLTF_NEAREST) {
    json_string(out, "filter", "nearest");
  } else if (integer(self, "$tex.mappingfiltermin", type, 0) == GLTF_LINEAR) {
    json_string(out, "filter", "linear");
  }
}

static void write_map(const material *self, const char *key, enum aiTextureType type) {
  struct aiString path;
  if (aiGetMaterialString(self->source, AI_MATKEY_TEXTURE(type, 0), &path) != AI_SUCCESS) {
    return;
  }
  if (path.length == 0) {
    report_warning("the %s of '%s' is not imported: a model holds only PNG and JPEG images", key,
                   self->name);
    return;
  }
  if (uv_set_of(self, type) != uv_set_of(self, color_map_type(self))) {
    report_warning("the %s of '%s' is not imported: it uses a second UV set", key, self->name);
    return;
  }

  json *out = self->model->description;
  unsigned image = embedded_image(self->model->scene, path.data);
  json_open(out, key, '{');
  if (image) {
    json_number(out, "image", image);
  } else {
    json_string(out, "path", path.data);
  }
  write_sampler(self, type);
  json_close(out, '}');
}

static void report_unused_map(const material *self, const char *what, enum aiTextureType type) {
  if (has_map(self, type)) {
    report_warning("the %s map of '%s' is not imported", what, self->name);
  }
}

static void write_maps(const material *self) {
  write_map(self, "color_map", color_map_type(self));
  write_map(self, "emissive_map", emissive_map_type(self));
  write_map(self, "normal_map", either(self, aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS));

  if (self->model->format == MODEL_GLTF) {
    write_map(self, "metal_rough_map", aiTextureType_METALNESS);
    write_map(self, "occlusion_map", aiTextureType_LIGHTMAP);
  } else {
    write_map(self, "occlusion_map", aiTextureType_AMBIENT_OCCLUSION);
    report_unused_map(self, "metallic", aiTextureType_METALNESS);
    report_unused_map(self, "roughness", aiTextureType_DIFFUSE_ROUGHNESS);
  }
  report_unused_map(self, "bump", aiTextureType_HEIGHT);
  report_unused_map(self, "displacement", aiTextureType_DISPLACEMENT);
  report_unused_map(self, "specular", aiTextureType_SPECULAR);
  report_unused_map(self, "shininess", aiTextureType_SHININESS);
  report_unused_map(self, "clear coat", aiTextureType_CLEARCOAT);
  report_unused_map(self, "sheen", aiTextureType_SHEEN);
  report_unused_map(self, "transmission", aiTextureType_TRANSMISSION);
}

static void write_material(const model *owner, unsigned index) {
  struct aiString name = {0};
  aiGetMaterialString(owner->scene->mMaterials[index], AI_MATKEY_NAME, &name);
  material self = {owner, owner->scene->mMaterials[index], name.length ? name.data : "Material"};

  /* What Assimp adds for glTF meshes that have no material is a dark metal. Ours is plain. */
  bool is_stand_in =
      owner->format == MODEL_GLTF && name.length == 0 && index == owner->scene->mNumMaterials - 1;

  json *out = owner->description;
  json_open(out, NULL, '{');
  json_string(out, "name", is_stand_in ? "Default" : self.name);
  json_open(out, "values", '{');
  if (!is_stand_in) {
    write_values(&self);
  }
  json_close(out, '}');
  json_open(out, "maps", '{');
  write_maps(&self);
  json_close(out, '}');
  json_close(out, '}');
}

/* Lists each image's section, or why it has none. */
static void write_images(const model *self) {
  json_open(self->description, "images", '[');
  for (unsigned index = 0; index < self->scene->mNumTextures; index++) {
    const struct aiTexture *image = self->scene->mTextures[index];
    size_t size = image->mHeight == 0 ? image->mWidth : 0;
    uint32_t section =
        image_cook(self->writer, (const unsigned char *)image->pcData, size, image->achFormatHint);
    if (section) {
      json_number(self->description, NULL, section);
    } else {
      json_string(self->description, NULL, ll_last_error());
    }
  }
  json_close(self->description, ']');
}

void model_cook_materials(const model *self) {
  json_open(self->description, "materials", '[');
  for (unsigned index = 0; index < self->scene->mNumMaterials; index++) {
    write_material(self, index);
  }
  json_close(self->description, ']');
  write_images(self);
}
