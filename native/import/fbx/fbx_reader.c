/* Reading an FBX file. */
#include "import/fbx/reader.h"

#include "import/assimp/conversion.h"
#include "import/fbx/model.h"

#include <assimp/cimport.h>

/* Assimp skips a record whose name it does not know. It then spends no time on what is read from
   the records, and cannot refuse the file over that. */
static void hide_from_assimp(const fbx_document *document) {
  for (uint32_t index = 1; index < document->object_count; index++) {
    const fbx_object *object = &document->objects[index];
    if (fbx_is(object, "AnimationStack", NULL) || fbx_is(object, "Deformer", NULL) ||
        fbx_is(object, "NodeAttribute", NULL) ||
        (fbx_is(object, "Geometry", NULL) && !fbx_is(object, "Geometry", "Mesh"))) {
      object->record->name_in_file[0] = '_';
    }
  }
}

/* Makes room for the materials too, and for the one that stands in for a missing one. */
static void list_takes(fbx_model *self) {
  const fbx_document *document = &self->document;
  size_t take_count = 0;
  size_t material_count = 1;
  for (uint32_t index = 0; index < document->object_count; index++) {
    take_count += fbx_is(&document->objects[index], "AnimationStack", NULL);
    material_count += fbx_is(&document->objects[index], "Material", NULL);
  }
  self->to->materials = scene_allocate(material_count, sizeof(scene_material));
  self->takes = scene_allocate(take_count, sizeof *self->takes);

  for (uint32_t index = 0; index < document->object_count; index++) {
    if (fbx_is(&document->objects[index], "AnimationStack", NULL)) {
      self->takes[self->take_count++] = fbx_take_of(document, &document->objects[index]);
    }
  }
}

static bool convert(fbx_model *self) {
  if (!fbx_pair_nodes(self)) {
    return false;
  }
  list_takes(self);
  assimp_convert_images(self->read, self->to);
  fbx_choose_frames(self);
  fbx_choose_hidden(self);
  fbx_convert_nodes(self);
  fbx_convert_meshes(self);
  fbx_convert_clips(self);
  return fbx_report_left_out(self);
}

bool fbx_read(const char *name, const source *file, scene *out) {
  out->smooths_normals = true;
  fbx_model self = {.to = out};
  if (!fbx_open(file, &self.document)) {
    return false;
  }
  if (fbx_list_nodes(&self)) {
    hide_from_assimp(&self.document);
    self.read = assimp_import(name, file, 0, NULL);
  }
  bool converted = self.read && convert(&self);
  aiReleaseImport(self.read);
  fbx_close(&self.document);
  return converted;
}
