/* The meshes of a model's nodes, with their skins and morph targets. */
#include "base/error.h"
#include "base/numbers.h"
#include "base/srgb.h"
#include "import/assimp/conversion.h"
#include "import/assimp/surface.h"
#include "import/base/report.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static void *copy_vectors(const struct aiVector3D *vectors, unsigned count) {
  return vectors ? memcpy(scene_allocate(count, sizeof *vectors), vectors, count * sizeof *vectors)
                 : NULL;
}

static void *read_uvs(const struct aiVector3D *given, unsigned count) {
  float(*uvs)[2] = given ? scene_allocate(count, sizeof *uvs) : NULL;
  for (unsigned index = 0; given && index < count; index++) {
    uvs[index][0] = given[index].x;
    uvs[index][1] = 1 - given[index].y;
  }
  return uvs;
}

static void *read_colors(const struct aiColor4D *given, unsigned count, bool is_linear) {
  float(*colors)[4] = given ? scene_allocate(count, sizeof *colors) : NULL;
  for (unsigned index = 0; given && index < count; index++) {
    memcpy(colors[index], &given[index], sizeof *colors);
    for (int channel = 0; !is_linear && channel < 3; channel++) {
      colors[index][channel] = srgb_to_linear(colors[index][channel]);
    }
  }
  return colors;
}

static void read_triangles(const struct aiMesh *mesh, scene_primitive *to) {
  to->indices = scene_allocate(mesh->mNumFaces, 3 * sizeof *to->indices);
  for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
    if (face->mNumIndices == 3) {
      memcpy(to->indices + to->index_count, face->mIndices, 3 * sizeof *to->indices);
      to->index_count += 3;
    } else {
      report_warning("points and lines are not imported");
    }
  }
}

static void *read_changes(const struct aiVector3D *from, const struct aiVector3D *to,
                          unsigned count, unsigned given) {
  float(*changes)[3] = scene_allocate(count, sizeof *changes);
  for (unsigned vertex = 0; from && to && vertex < MIN(count, given); vertex++) {
    glm_vec3_sub((float *)&to[vertex], (float *)&from[vertex], changes[vertex]);
  }
  return changes;
}

static scene_morph *read_morphs(const struct aiMesh *mesh, uint32_t count) {
  static const struct aiAnimMesh none;
  scene_morph *morphs = count ? scene_allocate(count, sizeof *morphs) : NULL;
  for (uint32_t index = 0; index < count; index++) {
    const struct aiAnimMesh *target =
        index < mesh->mNumAnimMeshes ? mesh->mAnimMeshes[index] : &none;
    morphs[index].positions =
        read_changes(mesh->mVertices, target->mVertices, mesh->mNumVertices, target->mNumVertices);
    morphs[index].normals =
        read_changes(mesh->mNormals, target->mNormals, mesh->mNumVertices, target->mNumVertices);
  }
  return morphs;
}

/* The bone's place in the skin, which it is added to if it is new. */
static uint32_t place_bone(const conversion *self, const struct aiNode *owner,
                           const struct aiBone *from, scene_skin *skin) {
  scene_bone bone = {.node = assimp_find_node(self, owner, from->mName.data)};
  mat4 offset;
  assimp_matrix(&from->mOffsetMatrix, offset);
  memcpy(bone.from_mesh, offset, sizeof offset);
  for (uint32_t index = 0; index < skin->bone_count; index++) {
    const scene_bone *other = &skin->bones[index];
    bool same = other->node == bone.node;
    for (int column = 0; same && column < 4; column++) {
      for (int row = 0; row < 4; row++) {
        same = same && other->from_mesh[column][row] == bone.from_mesh[column][row];
      }
    }
    if (same) {
      return index;
    }
  }
  skin->bones[skin->bone_count] = bone;
  return skin->bone_count++;
}

static void read_influences(const conversion *self, const struct aiNode *owner,
                            const struct aiMesh *mesh, scene_skin *skin, scene_primitive *to) {
  size_t count = 0;
  for (unsigned index = 0; index < mesh->mNumBones; index++) {
    count += mesh->mBones[index]->mNumWeights;
  }
  to->influences = count ? scene_allocate(count, sizeof *to->influences) : NULL;
  for (unsigned index = 0; index < mesh->mNumBones; index++) {
    const struct aiBone *bone = mesh->mBones[index];
    uint32_t place = place_bone(self, owner, bone, skin);
    for (unsigned each = 0; to->influences && each < bone->mNumWeights; each++) {
      struct aiVertexWeight pull = bone->mWeights[each];
      to->influences[to->influence_count++] =
          (scene_influence){pull.mVertexId, place, pull.mWeight};
    }
  }
}

scene_primitive assimp_primitive(const struct aiMesh *mesh, const unsigned sets[SCENE_UV_SETS],
                                 bool has_linear_colors) {
  unsigned count = mesh->mNumVertices;
  scene_primitive made = {.vertex_count = count,
                          .positions = copy_vectors(mesh->mVertices, count),
                          .normals = copy_vectors(mesh->mNormals, count),
                          .colors = read_colors(mesh->mColors[0], count, has_linear_colors)};
  made.uvs[0] = read_uvs(mesh->mTextureCoords[mesh->mTextureCoords[sets[0]] ? sets[0] : 0], count);
  made.uvs[1] = read_uvs(mesh->mTextureCoords[sets[1]], count);
  read_triangles(mesh, &made);
  return made;
}

static void read_mesh(const conversion *self, const struct aiNode *from, scene_node *node) {
  scene_mesh *mesh = scene_allocate(1, sizeof *mesh);
  const struct aiMesh *morphed = NULL;
  size_t bone_count = 0;
  for (unsigned index = 0; index < from->mNumMeshes; index++) {
    const struct aiMesh *part = self->from->mMeshes[from->mMeshes[index]];
    morphed = part->mNumAnimMeshes > mesh->morph_count ? part : morphed;
    mesh->morph_count = MAX(mesh->morph_count, part->mNumAnimMeshes);
    bone_count += part->mNumBones;
  }
  mesh->morph_names = scene_allocate(mesh->morph_count, sizeof(char *));
  for (uint32_t index = 0; morphed && index < mesh->morph_count; index++) {
    mesh->morph_names[index] = scene_text(morphed->mAnimMeshes[index]->mName.data);
  }

  scene_skin *skin = scene_allocate(1, sizeof *skin);
  skin->bones = scene_allocate(bone_count, sizeof *skin->bones);
  mesh->primitive_count = from->mNumMeshes;
  mesh->primitives = scene_allocate(from->mNumMeshes, sizeof *mesh->primitives);
  for (unsigned index = 0; index < from->mNumMeshes; index++) {
    const struct aiMesh *part = self->from->mMeshes[from->mMeshes[index]];
    unsigned sets[SCENE_UV_SETS];
    assimp_uv_sets(self, part->mMaterialIndex, sets);
    mesh->primitives[index] = assimp_primitive(part, sets, self->is_gltf);
    mesh->primitives[index].material = &self->to->materials[part->mMaterialIndex];
    read_influences(self, from, part, skin, &mesh->primitives[index]);
    mesh->primitives[index].morphs = read_morphs(part, mesh->morph_count);
  }
  node->mesh = mesh;
  node->skin = bone_count ? skin : NULL;
}

static bool have_same_meshes(const struct aiNode *first, const struct aiNode *second) {
  return first->mNumMeshes == second->mNumMeshes &&
         memcmp(first->mMeshes, second->mMeshes, first->mNumMeshes * sizeof(unsigned)) == 0;
}

void assimp_convert_meshes(const conversion *self) {
  /* For each of Assimp's meshes, the number of the last node that began with it. */
  uint32_t *users = allocate(self->from->mNumMeshes, sizeof *users);
  for (uint32_t index = 0; index < self->to->node_count; index++) {
    const struct aiNode *from = self->sources[index];
    scene_node *node = &self->to->nodes[index];
    if (from->mNumMeshes == 0) {
      continue;
    }
    uint32_t *user = &users[from->mMeshes[0]];
    if (*user && !self->to->nodes[*user - 1].skin &&
        have_same_meshes(self->sources[*user - 1], from)) {
      node->mesh = self->to->nodes[*user - 1].mesh;
    } else {
      read_mesh(self, from, node);
      *user = index + 1;
    }
    uint32_t morphs = node->mesh->morph_count;
    node->morph_weights = morphs ? scene_allocate(morphs, sizeof(float)) : NULL;
  }
  free(users);
}
