/* The skin and morph targets of a node's meshes, as one. */
#include "base/error.h"
#include "base/numbers.h"
#include "import/model.h"
#include "import/report.h"

#include <cglm/cglm.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* The bone's number among the node's, which it is added to if it is new. */
static uint32_t number_bone(deformation *self, const struct aiBone *bone) {
  uint32_t *count = &self->header.bone_count;
  for (uint32_t index = 0; index < *count; index++) {
    const struct aiBone *other = self->bones[index];
    if (strcmp(other->mName.data, bone->mName.data) == 0 &&
        XXH3_64bits(&other->mOffsetMatrix, sizeof other->mOffsetMatrix) ==
            XXH3_64bits(&bone->mOffsetMatrix, sizeof bone->mOffsetMatrix)) {
      return index;
    }
  }
  self->bones = reallocate(self->bones, *count + 1, sizeof(struct aiBone *));
  self->bones[*count] = bone;
  return (*count)++;
}

/* Finds the bones and morph targets, and counts the source's vertices. */
static deformation survey(const model *self, const struct aiNode *node) {
  deformation found = {0};
  for (unsigned index = 0; index < node->mNumMeshes; index++) {
    const struct aiMesh *mesh = self->scene->mMeshes[node->mMeshes[index]];
    for (unsigned bone = 0; bone < mesh->mNumBones; bone++) {
      number_bone(&found, mesh->mBones[bone]);
    }
    found.morphed = mesh->mNumAnimMeshes > found.header.morph_count ? mesh : found.morphed;
    found.header.morph_count = MAX(found.header.morph_count, mesh->mNumAnimMeshes);
    found.header.vertex_count += mesh->mNumVertices;
  }
  if (found.header.bone_count > MAX_BONES || found.header.morph_count > MAX_MORPHS) {
    report_warning("a mesh with over %d bones or %d morph targets stays rigid", MAX_BONES,
                   MAX_MORPHS);
    found.header.bone_count = found.header.morph_count = 0;
  }
  return found;
}

/* Each vertex keeps its heaviest bones. */
static void read_skin(deformation *self, const struct aiMesh *mesh, vec4 *rows) {
  size_t stride = deformation_stride(&self->header);
  for (unsigned index = 0; index < mesh->mNumBones; index++) {
    const struct aiBone *bone = mesh->mBones[index];
    uint32_t number = number_bone(self, bone);
    for (unsigned each = 0; each < bone->mNumWeights; each++) {
      struct aiVertexWeight pull = bone->mWeights[each];
      vec4 *row = rows + pull.mVertexId * stride;
      int lightest = 0;
      for (int slot = 1; slot < VERTEX_BONES; slot++) {
        lightest = row[1][slot] < row[1][lightest] ? slot : lightest;
      }
      if (pull.mWeight > row[1][lightest] && isfinite(pull.mWeight)) {
        row[0][lightest] = number;
        row[1][lightest] = pull.mWeight;
      }
    }
  }
  for (size_t vertex = 0; vertex < mesh->mNumVertices; vertex++) {
    float *weights = rows[vertex * stride + 1];
    float sum = glm_vec4_hadd(weights);
    glm_vec4_scale(weights, sum > 0 ? 1 / sum : 0, weights);
  }
}

static void read_change(const struct aiVector3D *from, const struct aiVector3D *to, size_t vertex,
                        float *change) {
  if (from && to && isfinite(to[vertex].x + to[vertex].y + to[vertex].z)) {
    glm_vec3_sub((float *)&to[vertex], (float *)&from[vertex], change);
  }
}

static void read_morphs(const deformation *self, const struct aiMesh *mesh, vec4 *rows) {
  size_t stride = deformation_stride(&self->header);
  for (size_t index = 0; index < mesh->mNumAnimMeshes; index++) {
    const struct aiAnimMesh *target = mesh->mAnimMeshes[index];
    for (size_t vertex = 0; vertex < MIN(mesh->mNumVertices, target->mNumVertices); vertex++) {
      vec4 *changes = rows + vertex * stride + 2 * (index + (self->header.bone_count > 0));
      read_change(mesh->mVertices, target->mVertices, vertex, changes[0]);
      read_change(mesh->mNormals, target->mNormals, vertex, changes[1]);
    }
  }
}

/* Points each vertex at the first that has the same row, so that welding can join them. */
static void find_twins(deformation *self) {
  size_t count = self->header.vertex_count;
  size_t stride = deformation_stride(&self->header);
  uint64_t *hashes = allocate(count, sizeof *hashes);
  for (size_t vertex = 0; vertex < count; vertex++) {
    hashes[vertex] = XXH3_64bits(self->rows + vertex * stride, stride * sizeof(vec4));
  }
  self->twins = allocate(count, sizeof *self->twins);
  meshopt_generateVertexRemap(self->twins, NULL, count, hashes, count, sizeof *hashes);

  uint32_t *firsts = allocate(count, sizeof *firsts);
  for (size_t vertex = count; vertex-- > 0;) {
    firsts[self->twins[vertex]] = vertex;
  }
  for (size_t vertex = 0; vertex < count; vertex++) {
    self->twins[vertex] = firsts[self->twins[vertex]];
  }
  free(firsts);
  free(hashes);
}

deformation deformation_read(const model *self, const struct aiNode *node) {
  deformation read = survey(self, node);
  size_t stride = deformation_stride(&read.header);
  if (stride == 0) {
    return read;
  }

  vec4 *rows = read.rows = allocate(read.header.vertex_count * stride, sizeof(vec4));
  for (unsigned index = 0; index < node->mNumMeshes; index++) {
    const struct aiMesh *mesh = self->scene->mMeshes[node->mMeshes[index]];
    if (mesh->mNumBones) {
      read_skin(&read, mesh, rows);
    }
    read_morphs(&read, mesh, rows);
    rows += mesh->mNumVertices * stride;
  }
  find_twins(&read);
  return read;
}

uint32_t deformation_cook(const deformation *self, cooked_writer *writer, const uint32_t *sources,
                          uint32_t count) {
  cooked_deformation header = self->header;
  header.vertex_count = count;
  size_t stride = deformation_stride(&header);
  size_t total = 1 + 3 * header.bone_count + count * stride;
  vec4 *texels = allocate(total, sizeof(vec4));
  vec4 *next = texels;

  memcpy(next++, &header, sizeof header);
  for (uint32_t bone = 0; bone < header.bone_count; bone++, next += 3) {
    memcpy(next, &self->bones[bone]->mOffsetMatrix, 3 * sizeof(vec4));
  }
  for (uint32_t vertex = 0; vertex < count; vertex++, next += stride) {
    memcpy(next, self->rows + sources[vertex] * stride, stride * sizeof(vec4));
  }
  uint32_t section = cooked_add(writer, LL_COOKED_MOTION, texels, total * sizeof(vec4));
  free(texels);
  return section;
}

void deformation_free(deformation *self) {
  free((void *)self->bones);
  free(self->rows);
  free(self->twins);
}

static void describe(const model *self, uint32_t number, const deformation *found) {
  json *out = self->description;
  json_open(out, NULL, '{');
  json_number(out, "node", number);
  json_open(out, "bones", '[');
  for (uint32_t bone = 0; bone < found->header.bone_count; bone++) {
    json_number(out, NULL,
                model_find_node(self, self->nodes[number - 1], found->bones[bone]->mName.data));
  }
  json_close(out, ']');

  json_open(out, "morphs", '[');
  for (uint32_t morph = 0; morph < found->header.morph_count; morph++) {
    const struct aiAnimMesh *target = found->morphed->mAnimMeshes[morph];
    json_open(out, NULL, '{');
    json_string(out, "name", target->mName.data);
    json_number(out, "weight", self->format == MODEL_GLTF ? target->mWeight : 0);
    json_close(out, '}');
  }
  json_close(out, ']');
  json_close(out, '}');
}

void model_cook_deformers(const model *self) {
  json_open(self->description, "deformers", '[');
  for (uint32_t number = 1; number <= self->node_count; number++) {
    deformation found = survey(self, self->nodes[number - 1]);
    if (deformation_stride(&found.header)) {
      describe(self, number, &found);
    }
    deformation_free(&found);
  }
  json_close(self->description, ']');
}
