/* The tree of a glTF's scene, with a node for each GPU instance. */
#include "import/gltf/parts.h"

#include <cmath>
#include <cstring>
#include <set>

extern "C" {
#include "base/error.h"
#include "import/base/nesting.h"
#include "import/base/options.h"
}

namespace gltf {
namespace {

constexpr size_t MAX_NODES = 1 << 22;

std::vector<int> find_roots(const document &file) {
  if (!file.scenes.empty()) {
    const tinygltf::Scene &shown = at(file.scenes, std::max(file.defaultScene, 0), "scene");
    if (file.scenes.size() > 1) {
      report_warning("only the scene '%s' is imported (it has %zu)", shown.name.c_str(),
                     file.scenes.size());
    }
    return shown.nodes;
  }

  std::set<int> children;
  for (const tinygltf::Node &node : file.nodes) {
    children.insert(node.children.begin(), node.children.end());
  }
  std::vector<int> roots;
  for (int index = 0; index < static_cast<int>(file.nodes.size()); index++) {
    if (!children.count(index)) {
      roots.push_back(index);
    }
  }
  return roots;
}

const Value &instancing_of(const tinygltf::Node &node) {
  return member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
}

size_t count_instances(const document &file, const tinygltf::Node &node) {
  const Value &attributes = instancing_of(node);
  if (node.mesh < 0 || attributes.Keys().empty()) {
    return 0;
  }
  return at(file.accessors, index_of(member(attributes, attributes.Keys()[0])), "accessor").count;
}

/* Adds to `count` the nodes that `index` brings, and checks that they form a tree. */
void count_nodes(const document &file, int index, std::vector<int> &above, size_t &count) {
  const tinygltf::Node &node = at(file.nodes, index, "node");
  if (std::find(above.begin(), above.end(), index) != above.end()) {
    throw damaged("the node " + std::to_string(index) + " has a reference to itself");
  }
  above.push_back(index);
  if (!nesting_check_node(above.size())) {
    throw std::runtime_error(ll_last_error());
  }

  count += 1 + std::min(count_instances(file, node), MAX_NODES);
  if (count > MAX_NODES) {
    throw std::runtime_error("it has over " + std::to_string(MAX_NODES) + " nodes and instances");
  }
  for (int child : node.children) {
    count_nodes(file, child, above, count);
  }
  above.pop_back();
}

void normalize_rotation(scene_node &node) {
  float *turn = node.rotation;
  float length = std::hypot(std::hypot(turn[0], turn[1]), std::hypot(turn[2], turn[3]));
  for (int axis = 0; axis < 4; axis++) {
    turn[axis] = length > 0 ? turn[axis] / length : static_cast<float>(axis == 3);
  }
}

void read_transform(const tinygltf::Node &from, scene_node &node) {
  read_numbers(from.translation, node.position);
  read_numbers(from.rotation, node.rotation);
  read_numbers(from.scale, node.scale);
  normalize_rotation(node);

  float matrix[4][4];
  if (from.matrix.size() == sizeof matrix / sizeof(float)) {
    for (size_t index = 0; index < from.matrix.size(); index++) {
      matrix[index / 4][index % 4] = static_cast<float>(from.matrix[index]);
    }
    if (!scene_node_set_matrix(&node, matrix)) {
      report_warning("the shear of the node '%s' is left out", node.name);
    }
  }
}

scene_node *add_node(reading &self, const char *name, scene_node *parent) {
  scene_node *node = &self.out.nodes[self.out.node_count++];
  *node = scene_new_node(name, parent);
  return node;
}

template <size_t width>
void place_instances(const document &file, const Value &accessor, scene_node *first, size_t count,
                     float (scene_node::*part)[width]) {
  std::vector<float> numbers = read_floats(file, index_of(accessor));
  if (numbers.size() != count * width) {
    throw damaged("the attributes of a node's instances do not match");
  }
  for (size_t index = 0; index < count; index++) {
    std::copy_n(&numbers[index * width], width, first[index].*part);
  }
}

void add_instances(reading &self, const tinygltf::Node &from, scene_node *node) {
  size_t count = count_instances(self.file, from);
  scene_node *first = self.out.nodes + self.out.node_count;
  std::string name = node->name[0] ? node->name : "Instance";
  for (size_t number = 1; number <= count; number++) {
    self.instances.emplace(node,
                           add_node(self, (name + " " + std::to_string(number)).c_str(), node));
  }

  const Value &attributes = instancing_of(from);
  for (const std::string &key : count ? attributes.Keys() : std::vector<std::string>()) {
    if (key == "TRANSLATION") {
      place_instances(self.file, attributes.Get(key), first, count, &scene_node::position);
    } else if (key == "ROTATION") {
      place_instances(self.file, attributes.Get(key), first, count, &scene_node::rotation);
    } else if (key == "SCALE") {
      place_instances(self.file, attributes.Get(key), first, count, &scene_node::scale);
    } else {
      report_warning("the %s of the instances of '%s' is left out", key.c_str(), node->name);
    }
  }
  std::for_each(first, first + count, normalize_rotation);
}

void read_node(reading &self, int index, const char *name, scene_node *parent) {
  const tinygltf::Node &from = self.file.nodes[index];
  scene_node *node = add_node(self, name, parent);
  self.nodes.emplace(index, node);
  self.sources.emplace_back(node, &from);
  read_transform(from, *node);
  node->extras = keep_extras(self.file.node_extras[index]);

  const Value &visible = member(extension(from.extensions, "KHR_node_visibility"), "visible");
  const Value &light = member(extension(from.extensions, "KHR_lights_punctual"), "light");
  node->hidden = visible.IsBool() && !visible.Get<bool>();
  node->light = light.IsNumber() ? read_light(self.file, index_of(light)) : nullptr;
  node->camera = from.camera >= 0 ? read_camera(self.file, from.camera) : nullptr;

  add_instances(self, from, node);
  for (int child : from.children) {
    read_node(self, child, scene_node_name(self.file.nodes[child].name.c_str()), node);
  }
}

} // namespace

std::vector<scene_node *> drawn_nodes(const reading &self, scene_node *node) {
  std::vector<scene_node *> drawn;
  auto [first, end] = self.instances.equal_range(node);
  std::transform(first, end, std::back_inserter(drawn), [](auto pair) { return pair.second; });
  return drawn.empty() ? std::vector{node} : drawn;
}

void read_nodes(reading &self) {
  const document &file = self.file;
  self.roots = find_roots(file);
  size_t count = 0;
  std::vector<int> above;
  for (int root : self.roots) {
    count_nodes(file, root, above, count);
  }
  self.out.nodes = new_array<scene_node>(count + 1);

  /* A clip that moves the top node would undo a turn that was folded into it. */
  bool has_top = self.roots.size() == 1 &&
                 (file.animations.empty() || strcmp(option_text("up_axis", ""), "z") != 0);

  /* Assimp's exports hold everything in such a node, which is kept only if it does something. */
  if (has_top && file.nodes[self.roots[0]].name == "ROOT") {
    read_node(self, self.roots[0], file.nodes[self.roots[0]].mesh < 0 ? "Root" : "", nullptr);
    return;
  }

  scene_node *holder = add_node(self, "Root", nullptr);
  for (int root : self.roots) {
    read_node(self, root, scene_node_name(file.nodes[root].name.c_str()), holder);
  }
  self.out.top = has_top ? holder + 1 : nullptr;
}

} // namespace gltf
