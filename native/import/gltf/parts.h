/* The steps that turn a glTF document into a scene. */
#pragma once

#include "import/gltf/document.h"

#include <array>

namespace gltf {

/* A material, and the file's UV sets that its meshes keep as their first and second. */
struct used_material {
  const scene_material *material;
  std::array<int, SCENE_UV_SETS> uv_sets;
  bool reads_second_set;
};

struct reading {
  const char *name;
  const document &file;
  scene &out;
  std::vector<int> roots;
  /* Each by its number in the file; the material -1 stands in where there is none. */
  std::map<int, used_material> materials;
  std::map<int, const scene_image *> images;
  std::map<int, scene_node *> nodes;
  std::vector<std::pair<scene_node *, const tinygltf::Node *>> sources; /* of all but instances */
  std::multimap<const scene_node *, scene_node *> instances; /* by the node that they are of */
};

/* In this order. */
void read_nodes(reading &self);
void read_materials(reading &self);
void read_meshes(reading &self);
void read_clips(reading &self);

/* The nodes that draw a node's mesh: its instances, or else itself. */
std::vector<scene_node *> drawn_nodes(const reading &self, scene_node *node);

/* What KHR_materials_variants says of a primitive. */
Value::Array variant_mappings(const tinygltf::Primitive &primitive);

/* For read_meshes. Quantizing a skinned mesh leaves its scale in the bind matrices. This moves the
   vertices to where the node shows them at rest, so that bounds, picking and colliders are right,
   and gives a skin to match. */
bool is_quantized(const document &file, const tinygltf::Mesh &mesh);
const scene_skin *dequantize(const scene_node &node, const scene_mesh &mesh,
                             const scene_skin &skin);

/* For read_nodes. */
const scene_light *read_light(const document &file, int light);
const scene_camera *read_camera(const document &file, int camera);

/* For read_materials: gives a material the metal-rough look of KHR_materials_pbrSpecularGlossiness.
   Its colour map is the diffuse one, and `packed` that of specular and gloss, or null if that was
   lost. */
void convert_specular_gloss(reading &self, const Value &given, const scene_map *packed,
                            scene_material &material);

inline const scene_image *add_image(reading &self, const bytes &contents) {
  scene_image *image = &self.out.images[self.out.image_count++];
  *image = {keep(contents), contents.size(), ""};
  return image;
}

} // namespace gltf
