/* Turning a specular-glossiness material into the metal-rough one that reflects as much. */
#include "import/gltf/parts.h"

#include "base/srgb.h"

#include <cmath>
#include <memory>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

namespace gltf {
namespace {

constexpr int CHANNELS = 4;
/* What all but metals reflect, seen from straight on. */
constexpr float DIELECTRIC = 0.04F;
constexpr float TINY = 1e-6F;

using color = std::array<float, CHANNELS>;

struct surface {
  color base;
  float metallic, roughness;
};

float brightness(const color &of) {
  return std::sqrt(0.299F * of[0] * of[0] + 0.587F * of[1] * of[1] + 0.114F * of[2] * of[2]);
}

/* The alpha of `specular` is the gloss. */
surface convert(const color &diffuse, const color &specular) {
  float unreflected = 1 - std::max({specular[0], specular[1], specular[2]});
  float linear =
      brightness(diffuse) * unreflected / (1 - DIELECTRIC) + brightness(specular) - 2 * DIELECTRIC;
  float constant = std::min(DIELECTRIC - brightness(specular), 0.0F);
  float root = std::sqrt(linear * linear - 4 * DIELECTRIC * constant);
  float metallic = constant < 0 ? std::clamp((root - linear) / (2 * DIELECTRIC), 0.0F, 1.0F) : 0;

  surface converted = {diffuse, metallic, 1 - specular[3]};
  for (int index = 0; index < 3; index++) {
    float as_paint = diffuse[index] * unreflected / (1 - DIELECTRIC) / std::max(1 - metallic, TINY);
    float as_metal = (specular[index] - DIELECTRIC * (1 - metallic)) / std::max(metallic, TINY);
    converted.base[index] =
        std::clamp(as_paint + (as_metal - as_paint) * metallic * metallic, 0.0F, 1.0F);
  }
  return converted;
}

unsigned char to_byte(float value) {
  return static_cast<unsigned char>(std::lround(std::clamp(value, 0.0F, 1.0F) * UINT8_MAX));
}

unsigned char to_srgb_byte(float value) {
  return to_byte(linear_to_srgb(value));
}

float from_srgb_byte(unsigned char byte) {
  static const std::array<float, UINT8_MAX + 1> table = [] {
    std::array<float, UINT8_MAX + 1> values = {};
    for (size_t index = 0; index < values.size(); index++) {
      values[index] = srgb_to_linear(static_cast<float>(index) / UINT8_MAX);
    }
    return values;
  }();
  return table[byte];
}

/* A map's pixels times its factor. With no map it is that factor alone. */
struct layer {
  color factor;
  int width = 1, height = 1;
  std::unique_ptr<stbi_uc, void (*)(void *)> pixels = {nullptr, stbi_image_free};

  bool load(const reading &self, const scene_map &map) {
    std::optional<bytes> file = map.path ? read_named(self.name, map.path) : std::nullopt;
    if (map.image) {
      file = bytes(map.image->bytes, map.image->bytes + map.image->size);
    }
    if (file) {
      pixels.reset(stbi_load_from_memory(file->data(), static_cast<int>(file->size()), &width,
                                         &height, nullptr, CHANNELS));
    }
    return pixels || !scene_map_is_used(&map);
  }

  [[nodiscard]] color at(size_t x, size_t y, size_t across, size_t down) const {
    if (!pixels) {
      return factor;
    }
    const stbi_uc *pixel =
        pixels.get() + CHANNELS * (y * height / down * width + x * width / across);
    return {factor[0] * from_srgb_byte(pixel[0]), factor[1] * from_srgb_byte(pixel[1]),
            factor[2] * from_srgb_byte(pixel[2]),
            factor[3] * static_cast<float>(pixel[3]) / UINT8_MAX};
  }
};

const scene_image *add_png(reading &self, const bytes &pixels, int width, int height) {
  bytes file;
  auto append = [](void *to, void *data, int size) {
    auto *start = static_cast<unsigned char *>(data);
    static_cast<bytes *>(to)->insert(static_cast<bytes *>(to)->end(), start, start + size);
  };
  stbi_write_png_to_func(append, &file, width, height, CHANNELS, pixels.data(), 0);
  return add_image(self, file);
}

void bake(reading &self, const layer &diffuse, const layer &specular, scene_map sampling,
          scene_material &material) {
  int width = std::max(diffuse.width, specular.width);
  int height = std::max(diffuse.height, specular.height);
  bytes base;
  bytes metal_rough;
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      surface point = convert(diffuse.at(x, y, width, height), specular.at(x, y, width, height));
      base.insert(base.end(), {to_srgb_byte(point.base[0]), to_srgb_byte(point.base[1]),
                               to_srgb_byte(point.base[2]), to_byte(point.base[3])});
      metal_rough.insert(metal_rough.end(),
                         {0, to_byte(point.roughness), to_byte(point.metallic), UINT8_MAX});
    }
  }

  sampling.path = nullptr;
  material.maps[MAP_COLOR] = material.maps[MAP_METAL_ROUGH] = sampling;
  material.maps[MAP_COLOR].image = add_png(self, base, width, height);
  material.maps[MAP_METAL_ROUGH].image = add_png(self, metal_rough, width, height);
  std::fill_n(material.color, CHANNELS, 1);
  material.metallic = material.roughness = 1;
}

bool lie_alike(const scene_map &a, const scene_map &b) {
  return !scene_map_is_used(&a) || !scene_map_is_used(&b) || scene_uvs_equal(&a.uvs, &b.uvs);
}

} // namespace

void convert_specular_gloss(reading &self, const Value &given, const scene_map *packed,
                            scene_material &material) {
  float tint[CHANNELS] = {1, 1, 1, 1};
  float shine[3] = {1, 1, 1};
  read_numbers(member(given, "diffuseFactor"), tint);
  read_numbers(member(given, "specularFactor"), shine);
  auto gloss = static_cast<float>(number(member(given, "glossinessFactor"), 1));
  layer diffuse = {{tint[0], tint[1], tint[2], tint[3]}};
  layer specular = {{shine[0], shine[1], shine[2], gloss}};

  /* Where there is no metal, the diffuse map serves as it is. */
  scene_map color_map = material.maps[MAP_COLOR];
  bool lost = !packed;
  if (packed && (scene_map_is_used(packed) ||
                 (scene_map_is_used(&color_map) && brightness(specular.factor) > 2 * DIELECTRIC))) {
    if (lie_alike(color_map, *packed) && diffuse.load(self, color_map) &&
        specular.load(self, *packed)) {
      bake(self, diffuse, specular, scene_map_is_used(&color_map) ? color_map : *packed, material);
      return;
    }
    report_warning("the specular and gloss of '%s' are not imported: their map and the diffuse one "
                   "must be PNGs or JPEGs, where the file says, with the same UVs",
                   material.name);
    lost = true;
  }

  surface plain =
      convert(diffuse.factor,
              lost ? color{DIELECTRIC, DIELECTRIC, DIELECTRIC, gloss / 2} : specular.factor);
  std::copy(plain.base.begin(), plain.base.end(), material.color);
  material.metallic = plain.metallic;
  material.roughness = plain.roughness;
}

} // namespace gltf
