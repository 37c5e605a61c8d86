/* A glTF's lights and cameras. */
#include "import/gltf/parts.h"

#include <cmath>

namespace gltf {
namespace {

constexpr double LUMENS_A_WATT = 683;
/* Of lux or candelas. Brighter lights than this are only of use with a camera's exposure. */
constexpr double BRIGHTEST_UNEXPOSED = 50;

/* How many lux make white paint look white. The format leaves that to the viewer. Blender turns
   watts into lumens; most other programs' lights are made to be seen as they are. */
double white_of(const document &file) {
  bool is_exposed = file.asset.generator.find("Blender") != std::string::npos;
  for (const tinygltf::Light &light : file.lights) {
    is_exposed = is_exposed || light.intensity > BRIGHTEST_UNEXPOSED;
  }
  return M_PI * (is_exposed ? LUMENS_A_WATT : 1);
}

} // namespace

const scene_light *read_light(const document &file, int light) {
  static const std::map<std::string, scene_light_type> types = {
      {"directional", LIGHT_DIRECTIONAL}, {"point", LIGHT_POINT}, {"spot", LIGHT_SPOT}};
  const tinygltf::Light &from = at(file.lights, light, "light");
  if (!types.count(from.type)) {
    report_warning("the light '%s' is left out, because its type, '%s', is unknown",
                   from.name.c_str(), from.type.c_str());
    return nullptr;
  }

  scene_light read = {types.at(from.type),
                      {1, 1, 1},
                      static_cast<float>(from.intensity / white_of(file)),
                      static_cast<float>(from.range),
                      static_cast<float>(from.spot.innerConeAngle),
                      static_cast<float>(from.spot.outerConeAngle)};
  read_numbers(from.color, read.color);
  return keep<scene_light>({read});
}

const scene_camera *read_camera(const document &file, int camera) {
  const tinygltf::Camera &from = at(file.cameras, camera, "camera");
  scene_camera read = {};
  if (from.type == "orthographic") {
    read.height = static_cast<float>(2 * std::abs(from.orthographic.ymag));
    read.near = static_cast<float>(from.orthographic.znear);
    read.far = static_cast<float>(from.orthographic.zfar);
  } else {
    read.field_of_view = static_cast<float>(from.perspective.yfov);
    read.near = static_cast<float>(from.perspective.znear);
    read.far = static_cast<float>(from.perspective.zfar);
  }
  return keep<scene_camera>({read});
}

} // namespace gltf
