/* The objects of an FBX file, with their properties and the connections between them. */
#include "import/fbx/document.h"

#include "import/base/scene.h"

#define typeof __typeof__ /* for stb_ds.h */
#include <math.h>
#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>

static const double OLD_TICKS_A_SECOND = 46186158000, NEW_TICKS_A_SECOND = 141120000;

/* The value of "TCDefinition" that stands for the old ticks. */
enum {
  OLD_TIME_CODE = 127
};

typedef struct object_by_id {
  int64_t key;
  fbx_object *value;
} object_by_id;

static const fbx_record *find_by_text(const fbx_record *list, const char *text) {
  for (uint32_t index = 0; index < list->child_count; index++) {
    if (strcmp(fbx_text(&list->children[index], 0), text) == 0) {
      return &list->children[index];
    }
  }
  return fbx_child(list, "");
}

static fbx_object new_object(const fbx_record *root, const fbx_record *record, bool is_binary) {
  /* Text has "Model::Hull", and binary the same turned about, with a zero byte after the name. */
  const char *name = fbx_text(record, 1);
  const char *colons = is_binary ? NULL : strstr(name, "::");
  const fbx_record *type = find_by_text(fbx_child(root, "Definitions"), record->name);
  return (fbx_object){.type = record->name,
                      .kind = fbx_text(record, 2),
                      .name = colons ? colons + 2 : name,
                      .record = record,
                      .properties = fbx_child(record, "Properties70"),
                      .defaults = fbx_child(fbx_child(type, "PropertyTemplate"), "Properties70")};
}

static void read_objects(fbx_document *self, const fbx_record *root) {
  const fbx_record *records = fbx_child(root, "Objects");
  self->object_count = records->child_count + 1;
  self->objects = scene_allocate(self->object_count, sizeof *self->objects);
  self->objects[0] = new_object(root, fbx_child(root, ""), self->is_binary);

  object_by_id *known = NULL;
  hmput(known, 0, self->objects);
  for (uint32_t index = 0; index < records->child_count; index++) {
    const fbx_record *record = &records->children[index];
    self->objects[index + 1] = new_object(root, record, self->is_binary);
    if (record->value_count && record->values[0].integer) {
      hmput(known, record->values[0].integer, &self->objects[index + 1]);
    }
  }

  const fbx_record *connections = fbx_child(root, "Connections");
  for (uint32_t index = 0; index < connections->child_count; index++) {
    const fbx_record *record = &connections->children[index];
    bool is_from_object = fbx_text(record, 0)[0] == 'O' && record->value_count >= 3;
    fbx_object *from = is_from_object ? hmget(known, record->values[1].integer) : NULL;
    fbx_object *to = is_from_object ? hmget(known, record->values[2].integer) : NULL;
    if (from && to) {
      arrput(from->targets, ((fbx_link){to, fbx_text(record, 3)}));
      arrput(to->sources, ((fbx_link){from, fbx_text(record, 3)}));
    }
  }
  hmfree(known);
}

static void read_header(fbx_document *self, const fbx_record *root) {
  const fbx_record *header = fbx_child(root, "FBXHeaderExtension");

  /* "Blender (stable FBX IO) - 3.4.1 - 4.37.1" */
  const char *creator = fbx_text(fbx_child(header, "Creator"), 0);
  const char *version = strpbrk(creator, "123456789");
  if (strncmp(creator, "Blender", strlen("Blender")) == 0 && version) {
    self->blender_version = strtod(version, NULL);
  }

  fbx_object info = new_object(root, fbx_child(header, "SceneInfo"), self->is_binary);
  const char *program = fbx_text(fbx_property(&info, "Original|ApplicationName"), FBX_VALUE);
  self->is_from_maya = strcmp(program, "Maya") == 0;

  const fbx_record *code = fbx_child(fbx_child(header, "OtherFlags"), "TCDefinition");
  bool is_old = fbx_number(code, 0, OLD_TIME_CODE) == OLD_TIME_CODE;
  self->ticks_a_second = is_old ? OLD_TICKS_A_SECOND : NEW_TICKS_A_SECOND;
}

bool fbx_open(const source *file, fbx_document *out) {
  fbx_record root;
  if (!fbx_read_records(file, &root)) {
    return false;
  }
  *out = (fbx_document){.is_binary = fbx_is_binary(file)};
  out->settings = new_object(&root, fbx_child(&root, "GlobalSettings"), out->is_binary);
  read_header(out, &root);
  read_objects(out, &root);
  return true;
}

void fbx_close(fbx_document *self) {
  for (uint32_t index = 0; index < self->object_count; index++) {
    arrfree(self->objects[index].sources);
    arrfree(self->objects[index].targets);
  }
}

bool fbx_is(const fbx_object *object, const char *type, const char *kind) {
  return strcmp(object->type, type) == 0 && (!kind || strcmp(object->kind, kind) == 0);
}

fbx_object **fbx_sources(const fbx_object *object, const char *type, const char *kind) {
  fbx_object **found = NULL;
  for (ptrdiff_t index = 0; index < arrlen(object->sources); index++) {
    fbx_link link = object->sources[index];
    if (!link.property[0] && fbx_is(link.object, type, kind)) {
      arrput(found, link.object);
    }
  }
  arrput(found, NULL);
  fbx_object **kept = scene_copy(found, arrlenu(found) * sizeof(fbx_object *));
  arrfree(found);
  return kept;
}

fbx_object *fbx_target(const fbx_object *object, const char *type, const char *kind) {
  for (ptrdiff_t index = 0; index < arrlen(object->targets); index++) {
    if (fbx_is(object->targets[index].object, type, kind)) {
      return object->targets[index].object;
    }
  }
  return NULL;
}

const fbx_record *fbx_own_property(const fbx_object *object, const char *name) {
  return find_by_text(object->properties, name);
}

const fbx_record *fbx_property(const fbx_object *object, const char *name) {
  const fbx_record *own = fbx_own_property(object, name);
  return own->value_count ? own : find_by_text(object->defaults, name);
}

double fbx_get(const fbx_object *object, const char *name, double usual) {
  double value = fbx_number(fbx_property(object, name), FBX_VALUE, usual);
  return isfinite(value) ? value : usual;
}

void fbx_get_vector(const fbx_object *object, const char *name, float usual, vec3 vector) {
  const fbx_record *property = fbx_property(object, name);
  for (int axis = 0; axis < 3; axis++) {
    vector[axis] = fbx_number(property, FBX_VALUE + axis, usual);
  }
}
