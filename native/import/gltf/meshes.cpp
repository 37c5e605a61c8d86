/* A glTF's meshes, with their morph targets and skins. */
#include "import/gltf/parts.h"

#include <cstring>
#include <numeric>

namespace gltf {
namespace {

using attributes = std::map<std::string, int>;

/* Null if there is no such attribute. Numbers that its items lack, as RGB does alpha, are 1. */
template <size_t width>
auto read_attribute(const document &file, const attributes &all, const std::string &name,
                    size_t count) -> float (*)[width] {
  auto found = all.find(name);
  if (found == all.end()) {
    return nullptr;
  }
  std::vector<float> numbers = read_floats(file, found->second);
  size_t given = width_of(file, found->second);
  if (numbers.size() < count * given || given < std::min<size_t>(width, 3)) {
    throw damaged("the " + name + " of a mesh does not match its vertices");
  }

  auto *read = new_array<float[width]>(count);
  for (size_t vertex = 0; vertex < count; vertex++) {
    for (size_t part = 0; part < width; part++) {
      read[vertex][part] = part < given ? numbers[vertex * given + part] : 1;
    }
  }
  return read;
}

std::vector<uint32_t> list_corners(const document &file, const tinygltf::Primitive &from,
                                   size_t vertex_count) {
  std::vector<uint32_t> listed(vertex_count);
  std::iota(listed.begin(), listed.end(), 0);
  if (from.indices >= 0) {
    listed = read_integers(file, from.indices);
  }
  if (from.mode == TINYGLTF_MODE_TRIANGLES) {
    listed.resize(listed.size() - listed.size() % 3);
    return listed;
  }

  std::vector<uint32_t> corners;
  for (size_t index = 0; index + 2 < listed.size(); index++) {
    if (from.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      corners.insert(corners.end(), {listed[0], listed[index + 1], listed[index + 2]});
    } else {
      size_t odd = index % 2;
      corners.insert(corners.end(),
                     {listed[index + odd], listed[index + 1 - odd], listed[index + 2]});
    }
  }
  return corners;
}

std::vector<uint32_t> read_triangles(const document &file, const tinygltf::Mesh &mesh,
                                     const tinygltf::Primitive &from, size_t vertex_count) {
  std::vector<uint32_t> corners = list_corners(file, from, vertex_count);
  auto kept = corners.begin();
  for (auto triangle = corners.begin(); triangle != corners.end(); triangle += 3) {
    if (*std::max_element(triangle, triangle + 3) < vertex_count) {
      kept = kept == triangle ? kept + 3 : std::copy_n(triangle, 3, kept);
    }
  }
  if (kept != corners.end()) {
    report_warning("triangles of '%s' are left out: they use vertices that it does not have",
                   mesh.name.c_str());
  }
  corners.erase(kept, corners.end());
  return corners;
}

void read_influences(const document &file, const attributes &all, scene_primitive &primitive) {
  std::vector<scene_influence> influences;
  for (int set = 0;; set++) {
    std::string number = std::to_string(set);
    auto *joints = read_attribute<4>(file, all, "JOINTS_" + number, primitive.vertex_count);
    auto *weights = read_attribute<4>(file, all, "WEIGHTS_" + number, primitive.vertex_count);
    if (!joints || !weights) {
      break;
    }
    for (uint32_t vertex = 0; vertex < primitive.vertex_count; vertex++) {
      for (int slot = 0; slot < 4; slot++) {
        if (weights[vertex][slot] > 0) {
          auto bone = static_cast<uint32_t>(std::clamp<float>(joints[vertex][slot], 0, INT16_MAX));
          influences.push_back({vertex, bone, weights[vertex][slot]});
        }
      }
    }
  }
  primitive.influences = keep(influences);
  primitive.influence_count = influences.size();
}

void read_morphs(const document &file, const tinygltf::Mesh &mesh, const tinygltf::Primitive &from,
                 size_t morph_count, scene_primitive &primitive) {
  primitive.morphs = new_array<scene_morph>(morph_count);
  for (size_t index = 0; index < from.targets.size(); index++) {
    const attributes &target = from.targets[index];
    primitive.morphs[index] = {read_attribute<3>(file, target, "POSITION", primitive.vertex_count),
                               read_attribute<3>(file, target, "NORMAL", primitive.vertex_count)};
    for (const auto &[name, accessor] : target) {
      if (name != "POSITION" && name != "NORMAL" && name != "TANGENT") {
        report_warning("the morph targets of '%s' do not change its %s", mesh.name.c_str(),
                       name.c_str());
      }
    }
  }
}

void read_uvs(const document &file, const attributes &all, const used_material &used,
              scene_primitive &primitive) {
  for (int slot = 0; slot < SCENE_UV_SETS; slot++) {
    std::string name = "TEXCOORD_" + std::to_string(used.uv_sets[slot]);
    if (!all.count(name) && used.uv_sets[slot] > 0 && (slot == 0 || used.reads_second_set)) {
      report_warning("'%s' uses %s, which one of its meshes lacks", used.material->name,
                     name.c_str());
      name = "TEXCOORD_0";
    }
    primitive.uvs[slot] = read_attribute<2>(file, all, name, primitive.vertex_count);
  }
}

/* Returns how the primitive's UV sets are to be numbered, to suit its variants too. */
used_material read_variants(const reading &self, const tinygltf::Primitive &from,
                            scene_primitive &primitive) {
  used_material used = self.materials.at(std::max(from.material, -1));
  primitive.material = used.material;
  primitive.variants = new_array<const scene_material *>(self.out.variant_count);
  for (const Value &mapping : variant_mappings(from)) {
    const used_material &other =
        self.materials.at(std::max(index_of(member(mapping, "material")), -1));
    if (other.reads_second_set && !used.reads_second_set) {
      used.uv_sets[1] = other.uv_sets[1];
      used.reads_second_set = true;
    }
    if (other.uv_sets[0] != used.uv_sets[0] ||
        (other.reads_second_set && other.uv_sets[1] != used.uv_sets[1])) {
      report_warning("as a variant, '%s' gets the UV sets of '%s', not its own",
                     other.material->name, used.material->name);
    }

    for (const Value &variant : items(member(mapping, "variants"))) {
      if (static_cast<uint32_t>(index_of(variant)) >= self.out.variant_count) {
        throw damaged("a mesh uses a variant that the file does not name");
      }
      primitive.variants[index_of(variant)] = other.material;
    }
  }
  return used;
}

scene_primitive read_primitive(const reading &self, const tinygltf::Mesh &mesh,
                               const tinygltf::Primitive &from, size_t morph_count) {
  const document &file = self.file;
  const attributes &all = from.attributes;
  size_t count = at(file.accessors, all.at("POSITION"), "accessor").count;

  scene_primitive primitive = {};
  primitive.positions = read_attribute<3>(file, all, "POSITION", count);
  primitive.vertex_count = count;
  primitive.normals = read_attribute<3>(file, all, "NORMAL", count);
  primitive.colors = read_attribute<4>(file, all, "COLOR_0", count);
  read_uvs(file, all, read_variants(self, from, primitive), primitive);
  read_influences(file, all, primitive);
  read_morphs(file, mesh, from, morph_count, primitive);

  std::vector<uint32_t> corners = read_triangles(file, mesh, from, count);
  primitive.indices = keep(corners);
  primitive.index_count = corners.size();
  return primitive;
}

const scene_mesh *read_mesh(const reading &self, const tinygltf::Mesh &from) {
  size_t morph_count = 0;
  for (const tinygltf::Primitive &primitive : from.primitives) {
    morph_count = std::max(morph_count, primitive.targets.size());
  }

  std::vector<scene_primitive> primitives;
  for (const tinygltf::Primitive &primitive : from.primitives) {
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
      report_warning("points and lines are not imported");
    } else if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN ||
               !primitive.attributes.count("POSITION")) {
      report_warning("a part of the mesh '%s' is left out: it has no positions, or an unknown mode",
                     from.name.c_str());
    } else {
      primitives.push_back(read_primitive(self, from, primitive, morph_count));
    }
  }

  Value::Array given = items(member(from.extras, "targetNames"));
  std::vector<const char *> names(morph_count);
  for (size_t index = 0; index < std::min(morph_count, given.size()); index++) {
    names[index] = scene_text(text(given[index]).c_str());
  }
  scene_mesh mesh = {static_cast<uint32_t>(primitives.size()), static_cast<uint32_t>(morph_count),
                     keep(primitives), keep(names)};
  return primitives.empty() ? nullptr : keep<scene_mesh>({mesh});
}

const scene_skin *read_skin(const reading &self, const tinygltf::Skin &from) {
  constexpr size_t MATRIX_FLOATS = 16;
  std::vector<float> matrices;
  if (from.inverseBindMatrices >= 0) {
    matrices = read_floats(self.file, from.inverseBindMatrices);
    if (matrices.size() < MATRIX_FLOATS * from.joints.size()) {
      throw damaged("a skin has fewer matrices than joints");
    }
  }

  std::vector<scene_bone> bones;
  for (int joint : from.joints) {
    auto found = self.nodes.find(joint);
    scene_bone bone = {found == self.nodes.end() ? nullptr : found->second,
                       {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    if (!bone.node) {
      report_warning("the skin '%s' has joints that are not in the scene", from.name.c_str());
    }
    if (!matrices.empty()) {
      memcpy(bone.from_mesh, &matrices[MATRIX_FLOATS * bones.size()], sizeof bone.from_mesh);
    }
    bones.push_back(bone);
  }
  return keep<scene_skin>({{static_cast<uint32_t>(bones.size()), keep(bones)}});
}

/* Whether any vertex is on one of the skin's joints. */
bool is_bound(const scene_mesh &mesh, const scene_skin &skin) {
  bool bound = false;
  for (uint32_t index = 0; index < mesh.primitive_count; index++) {
    const scene_primitive &primitive = mesh.primitives[index];
    for (uint32_t pull = 0; pull < primitive.influence_count; pull++) {
      if (primitive.influences[pull].bone >= skin.bone_count) {
        throw damaged("a vertex is on a joint that its skin does not have");
      }
      bound = true;
    }
  }
  return bound;
}

} // namespace

void read_meshes(reading &self) {
  std::map<int, const scene_mesh *> meshes;
  std::map<int, const scene_skin *> skins;
  using skinned_mesh = std::pair<const scene_mesh *, const scene_skin *>;
  std::map<skinned_mesh, skinned_mesh> restored;
  for (auto [node, from] : self.sources) {
    if (from->mesh >= 0 && !meshes.count(from->mesh)) {
      meshes[from->mesh] = read_mesh(self, self.file.meshes[from->mesh]);
    }
    const scene_mesh *mesh = meshes[from->mesh];
    if (!mesh) {
      continue;
    }
    if (from->skin >= 0 && !skins.count(from->skin)) {
      skins[from->skin] = read_skin(self, at(self.file.skins, from->skin, "skin"));
    }
    const scene_skin *skin = skins[from->skin];
    skin = skin && is_bound(*mesh, *skin) ? skin : nullptr;
    if (skin && is_quantized(self.file, self.file.meshes[from->mesh])) {
      auto &[own_mesh, own_skin] = restored[{mesh, skin}];
      if (!own_mesh) {
        own_mesh = read_mesh(self, self.file.meshes[from->mesh]);
        own_skin = dequantize(*node, *own_mesh, *skin);
      }
      mesh = own_mesh;
      skin = own_skin;
    }

    const std::vector<double> &given =
        from->weights.empty() ? self.file.meshes[from->mesh].weights : from->weights;
    std::vector<float> weights(given.begin(), given.end());
    weights.resize(mesh->morph_count);
    float *kept = keep(weights);
    for (scene_node *drawn : drawn_nodes(self, node)) {
      drawn->mesh = mesh;
      drawn->skin = skin;
      drawn->morph_weights = kept;
    }
  }
}

} // namespace gltf
