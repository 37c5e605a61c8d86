/* Giving a quantized, skinned mesh its true size. */
#include "import/gltf/parts.h"

#include <cglm/cglm.h>
#include <cstring>

namespace gltf {
namespace {

void world_matrix(const scene_node *node, mat4 world) {
  glm_mat4_identity(world);
  for (; node; node = node->parent) {
    mat4 local;
    scene_node_matrix(node, local);
    glm_mat4_mul(local, world, world);
  }
}

/* `last` is 1 for points, and 0 for directions. */
void transform_all(mat4 matrix, float last, float (*vectors)[3], uint32_t count) {
  for (uint32_t index = 0; vectors && index < count; index++) {
    glm_mat4_mulv3(matrix, vectors[index], last, vectors[index]);
  }
}

/* Quantizing scales evenly, so normals only turn. */
void transform_mesh(mat4 matrix, const scene_mesh &mesh) {
  mat4 turn;
  glm_mat4_copy(matrix, turn);
  glm_scale_uni(turn, 1 / glm_vec3_norm(matrix[0]));

  for (uint32_t index = 0; index < mesh.primitive_count; index++) {
    const scene_primitive &primitive = mesh.primitives[index];
    transform_all(matrix, 1, primitive.positions, primitive.vertex_count);
    transform_all(turn, 0, primitive.normals, primitive.vertex_count);
    for (uint32_t morph = 0; morph < mesh.morph_count; morph++) {
      transform_all(matrix, 0, primitive.morphs[morph].positions, primitive.vertex_count);
      transform_all(turn, 0, primitive.morphs[morph].normals, primitive.vertex_count);
    }
  }
}

} // namespace

bool is_quantized(const document &file, const tinygltf::Mesh &mesh) {
  return std::any_of(mesh.primitives.begin(), mesh.primitives.end(), [&](const auto &primitive) {
    auto found = primitive.attributes.find("POSITION");
    return found != primitive.attributes.end() &&
           at(file.accessors, found->second, "accessor").componentType !=
               TINYGLTF_COMPONENT_TYPE_FLOAT;
  });
}

const scene_skin *dequantize(const scene_node &node, const scene_mesh &mesh,
                             const scene_skin &skin) {
  mat4 to_node;
  mat4 bone;
  mat4 matrix;
  world_matrix(&node, to_node);
  glm_mat4_inv(to_node, to_node);
  world_matrix(skin.bones[0].node, bone);
  memcpy(matrix, skin.bones[0].from_mesh, sizeof matrix);
  glm_mat4_mul(bone, matrix, matrix);
  glm_mat4_mul(to_node, matrix, matrix);
  if (!std::isnormal(glm_mat4_det(matrix))) {
    return &skin;
  }
  transform_mesh(matrix, mesh);

  glm_mat4_inv(matrix, matrix);
  std::vector<scene_bone> bones(skin.bones, skin.bones + skin.bone_count);
  for (scene_bone &each : bones) {
    memcpy(bone, each.from_mesh, sizeof bone);
    glm_mat4_mul(bone, matrix, bone);
    memcpy(each.from_mesh, bone, sizeof bone);
  }
  return keep<scene_skin>({{skin.bone_count, keep(bones)}});
}

} // namespace gltf
