/* The meshes of an FBX file's nodes. Assimp gives a geometry as one mesh for each material slot, in
   the order that its polygons use them, with a vertex for each corner. */
#include "import/assimp/conversion.h"
#include "import/base/report.h"
#include "import/fbx/model.h"

#include <cglm/cglm.h>
#include <stb/stb_ds.h>
#include <string.h>

/* The polygons of a geometry that have one material. */
typedef struct slot {
  fbx_part part;
  double number;
  uint32_t corner_count;
} slot;

/* What a geometry is made into. Its instances may differ in their materials and their matrices. */
typedef struct shape {
  slot *slots;
  uint32_t slot_count;
  struct instance *instances;
} shape;

typedef struct instance {
  mat4 matrix;
  const fbx_node *node;
  struct instance *next;
} instance;

/* A mesh of Assimp's, and what the file says of it. */
typedef struct piece {
  const struct aiMesh *mesh;
  fbx_part part;
  fbx_object *material;
} piece;

static slot *slot_numbered(slot **slots, double number) {
  for (ptrdiff_t index = 0; index < arrlen(*slots); index++) {
    if ((*slots)[index].number == number) {
      return &(*slots)[index];
    }
  }
  arrput(*slots, (slot){.number = number});
  return &arrlast(*slots);
}

/* The slot of each polygon, or of them all if there is one number. */
static fbx_array slot_numbers(const fbx_object *geometry) {
  const fbx_record *layer = fbx_child(geometry->record, "LayerElementMaterial");
  fbx_array numbers = fbx_numbers(layer, "Materials");
  bool is_same = strcmp(fbx_text(fbx_child(layer, "MappingInformationType"), 0), "AllSame") == 0;
  numbers.count = is_same && numbers.count ? 1 : numbers.count;
  return numbers;
}

static shape *shape_of(fbx_object *geometry) {
  if (geometry->made) {
    return geometry->made;
  }
  fbx_array corners = fbx_numbers(geometry->record, "PolygonVertexIndex");
  fbx_array numbers = slot_numbers(geometry);
  double point_count = floor(fbx_count(geometry->record, "Vertices") / 3.0);

  /* The last corner of a polygon is written as -1 less its point. */
  slot *slots = NULL;
  slot *current = NULL;
  for (size_t corner = 0, polygon = 0; point_count && corner < corners.count; corner++) {
    size_t place = numbers.count == 1 ? 0 : polygon;
    current =
        current ? current : slot_numbered(&slots, place < numbers.count ? numbers.items[place] : 0);
    double point = corners.items[corner];
    arrput(current->part.points, fmin(point < 0 ? -1 - point : point, point_count - 1));
    polygon += point < 0;
    current = point < 0 ? NULL : current;
  }

  for (slot *each = slots; each < slots + arrlen(slots); each++) {
    uint32_t *points = each->part.points;
    each->corner_count = arrlenu(points);
    each->part = (fbx_part){geometry, scene_copy(points, arrlenu(points) * sizeof *points)};
    arrfree(points);
  }
  shape made = {scene_copy(slots, arrlenu(slots) * sizeof *slots), arrlenu(slots), NULL};
  arrfree(slots);
  return geometry->made = scene_copy(&made, sizeof made);
}

static fbx_object *material_in(const fbx_model *self, fbx_object **materials, double number) {
  for (int index = 0; materials[index]; index++) {
    if (index == number) {
      return materials[index];
    }
  }
  return self->document.objects;
}

/* One for each of the node's meshes. Those that do not fit the file have no points. */
static piece *pieces_of(const fbx_model *self, const fbx_node *node, bool *is_whole) {
  uint32_t count = node->read->mNumMeshes;
  fbx_object **materials = fbx_sources(node->model, "Material", NULL);
  piece *pieces = scene_allocate(count, sizeof *pieces);
  for (uint32_t index = 0; index < count; index++) {
    pieces[index].mesh = self->read->mMeshes[node->read->mMeshes[index]];
    pieces[index].material = material_in(self, materials, 0);
  }

  uint32_t index = 0;
  *is_whole = true;
  for (fbx_object **geometry = fbx_sources(node->model, "Geometry", "Mesh"); *geometry;
       geometry++) {
    const shape *made = shape_of(*geometry);
    for (const slot *each = made->slots; each < made->slots + made->slot_count; each++, index++) {
      *is_whole =
          *is_whole && index < count && pieces[index].mesh->mNumVertices == each->corner_count;
      if (*is_whole) {
        pieces[index].part = each->part;
        pieces[index].material = material_in(self, materials, each->number);
      }
    }
  }
  *is_whole = *is_whole && index == count;
  return pieces;
}

/* Assimp's number for the UV set of that name, or `usual`. */
static unsigned uv_set_named(const piece *from, const char *name, unsigned usual) {
  const fbx_record *record = from->part.geometry ? from->part.geometry->record : NULL;
  for (uint32_t index = 0; name && record && index < record->child_count; index++) {
    const fbx_record *layer = &record->children[index];
    double set = fbx_number(layer, 0, 0);
    if (strcmp(layer->name, "LayerElementUV") == 0 && set >= 0 &&
        set < AI_MAX_NUMBER_OF_TEXTURECOORDS &&
        strcmp(fbx_text(fbx_child(layer, "Name"), 0), name) == 0) {
      return (unsigned)set;
    }
  }
  return name ? 0 : usual;
}

static void report_lost_layers(const fbx_node *node, const piece *from) {
  const fbx_record *record = from->part.geometry->record;
  const struct {
    const char *layer, *array, *what;
    bool is_read;
  } layers[] = {
      {"LayerElementNormal", "Normals", "normals", from->mesh->mNormals},
      {"LayerElementSmoothing", "Smoothing", "smoothing groups", from->mesh->mNormals},
      {"LayerElementUV", "UV", "UVs", from->mesh->mTextureCoords[0]},
      {"LayerElementColor", "Colors", "vertex colours", from->mesh->mColors[0]},
      {"LayerElementHole", "Hole", "holes", false},
  };
  for (size_t index = 0; index < sizeof layers / sizeof *layers; index++) {
    if (!layers[index].is_read &&
        fbx_count(fbx_child(record, layers[index].layer), layers[index].array)) {
      report_warning("the %s of '%s' are not imported", layers[index].what, node->model->name);
    }
  }
}

static void transform(scene_primitive *primitive, mat4 matrix) {
  mat3 normals;
  fbx_normal_matrix(matrix, normals);
  for (uint32_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
    glm_mat4_mulv3(matrix, primitive->positions[vertex], 1, primitive->positions[vertex]);
    if (primitive->normals) {
      glm_mat3_mulv(normals, primitive->normals[vertex], primitive->normals[vertex]);
      glm_vec3_normalize(primitive->normals[vertex]);
    }
  }

  bool is_mirrored = glm_mat4_det(matrix) < 0;
  for (uint32_t first = 0; is_mirrored && first < primitive->index_count; first += 3) {
    uint32_t second = primitive->indices[first + 1];
    primitive->indices[first + 1] = primitive->indices[first + 2];
    primitive->indices[first + 2] = second;
  }
}

static void convert_mesh(const fbx_model *self, const fbx_node *node, const piece *pieces,
                         bool is_whole) {
  mat4 matrix;
  fbx_mesh_matrix(node, matrix);
  scene_mesh *mesh = scene_allocate(1, sizeof *mesh);
  mesh->primitive_count = node->read->mNumMeshes;
  mesh->primitives = scene_allocate(mesh->primitive_count, sizeof *mesh->primitives);
  fbx_part *parts = scene_allocate(mesh->primitive_count, sizeof *parts);

  for (uint32_t index = 0; index < mesh->primitive_count; index++) {
    const piece *from = &pieces[index];
    const fbx_material *material = fbx_material_of(self, from->material);
    unsigned first = uv_set_named(from, material->uv_sets[0], 0);
    unsigned sets[] = {first, uv_set_named(from, material->uv_sets[1], first == 0)};

    /* Blender writes vertex colours as sRGB. */
    mesh->primitives[index] = assimp_primitive(from->mesh, sets, !self->document.blender_version);
    mesh->primitives[index].material = material->material;
    transform(&mesh->primitives[index], matrix);
    parts[index] = from->part;
    if (is_whole) {
      report_lost_layers(node, from);
    }
  }

  node->mesh_holder->mesh = mesh;
  if (is_whole) {
    node->mesh_holder->skin = fbx_convert_skin(self, node, mesh, parts);
    fbx_convert_morphs(self, node, mesh, parts);
  }
}

static bool are_equal(mat4 first, mat4 second) {
  return glm_vec4_eqv(first[0], second[0]) && glm_vec4_eqv(first[1], second[1]) &&
         glm_vec4_eqv(first[2], second[2]) && glm_vec4_eqv(first[3], second[3]);
}

static bool have_same_frame(const fbx_node *first, const fbx_node *second) {
  mat4 frames[2];
  fbx_frame_matrix(first, frames[0]);
  fbx_frame_matrix(second, frames[1]);
  return are_equal(frames[0], frames[1]);
}

static bool is_alike(const fbx_model *self, const instance *other, const fbx_node *node,
                     const piece *pieces, mat4 matrix) {
  const struct aiNode *first = other->node->read;
  bool alike = first->mNumMeshes == node->read->mNumMeshes &&
               (!other->node->mesh_holder->skin || have_same_frame(other->node, node));
  alike = alike && are_equal((vec4 *)other->matrix, matrix);
  for (uint32_t index = 0; alike && index < first->mNumMeshes; index++) {
    alike = first->mMeshes[index] == node->read->mMeshes[index] &&
            other->node->mesh_holder->mesh->primitives[index].material ==
                fbx_material_of(self, pieces[index].material)->material;
  }
  return alike;
}

/* Shares the mesh of an instance that is like this one, or makes one. */
static void give_mesh(const fbx_model *self, const fbx_node *node, const piece *pieces) {
  shape *made = shape_of(pieces[0].part.geometry);
  instance own = {.node = node, .next = made->instances};
  fbx_mesh_matrix(node, own.matrix);
  const instance *other = made->instances;
  while (other && !is_alike(self, other, node, pieces, own.matrix)) {
    other = other->next;
  }

  if (other) {
    node->mesh_holder->mesh = other->node->mesh_holder->mesh;
    node->mesh_holder->skin = other->node->mesh_holder->skin;
  } else {
    convert_mesh(self, node, pieces, true);
    made->instances = scene_copy(&own, sizeof own);
  }
  if (node->mesh_holder->skin && own.next) {
    report_warning("'%s' is an instance of a skinned mesh, and is drawn where the bones are",
                   node->model->name);
  }
  node->mesh_holder->morph_weights = fbx_morph_weights(self, node);
}

static bool is_first_instance(const fbx_node *node) {
  fbx_object *geometry = fbx_sources(node->model, "Geometry", "Mesh")[0];
  return !geometry || !shape_of(geometry)->instances;
}

/* Materials of one name are told apart by their order, so those of first instances come first. */
void fbx_convert_meshes(const fbx_model *self) {
  for (int pass = 0; pass < 2; pass++) {
    for (const fbx_node *node = self->nodes + 1; node < self->nodes + self->node_count; node++) {
      if (node->mesh_holder->mesh || (pass == 0 && !is_first_instance(node))) {
        continue;
      }
      bool is_whole;
      const piece *pieces = pieces_of(self, node, &is_whole);
      if (!is_whole) {
        report_warning("the mesh of '%s' is damaged, and not all of it is imported",
                       node->model->name);
      }
      if (node->read->mNumMeshes && is_whole) {
        give_mesh(self, node, pieces);
      } else if (node->read->mNumMeshes) {
        convert_mesh(self, node, pieces, false);
      }
    }
  }
}
