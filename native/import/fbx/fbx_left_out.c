/* Saying what an FBX file has that a model cannot hold. */
#include "base/error.h"
#include "import/assimp/conversion.h"
#include "import/base/report.h"
#include "import/fbx/model.h"

#include <stb/stb_ds.h>
#include <string.h>

static bool is_light_or_camera(const fbx_object *object) {
  return strcmp(object->kind, "Light") == 0 || strncmp(object->kind, "Camera", 6) == 0;
}

/* What a geometry is if it is not polygons, or else NULL. */
static const char *other_geometry(const fbx_object *geometry) {
  if (fbx_is(geometry, "Geometry", "Mesh")) {
    return NULL;
  }
  if (strcmp(geometry->kind, "Line") == 0 || strcmp(geometry->kind, "NurbsCurve") == 0) {
    return "curve";
  }
  return strstr(geometry->kind, "Nurb") ? "NURBS surface" : "patch";
}

static void report_geometry(const char *name, const fbx_object *geometry) {
  const fbx_record *record = geometry->record;
  if (other_geometry(geometry)) {
    report_warning("the %s '%s' is not imported; convert it to polygons", other_geometry(geometry),
                   name);
  }
  if (fbx_number(fbx_child(record, "Smoothness"), 0, 0) > 0 &&
      (fbx_number(fbx_child(record, "PreviewDivisionLevels"), 0, 0) > 0 ||
       fbx_number(fbx_child(record, "RenderDivisionLevels"), 0, 0) > 0)) {
    report_warning("the subdivision of '%s' is not imported; apply it before exporting", name);
  }
  if (fbx_sources(geometry, "Deformer", "VertexCacheDeformer")[0]) {
    report_warning("the vertex cache of '%s' is not imported", name);
  }
}

/* Returns what it has in place of polygons, or NULL. */
static const char *report_node(const fbx_object *model) {
  const char *other = NULL;
  for (fbx_object **geometry = fbx_sources(model, "Geometry", NULL); *geometry; geometry++) {
    report_geometry(model->name, *geometry);
    other = other ? other : other_geometry(*geometry);
  }
  for (ptrdiff_t index = 0; !is_light_or_camera(model) && index < arrlen(model->sources); index++) {
    if (strcmp(model->sources[index].property, "LookAtProperty") == 0) {
      report_warning("the look-at target of '%s' is not imported; bake the animation", model->name);
    }
  }
  return other;
}

static bool is_imported(const fbx_object *object, const char *property) {
  for (int which = 0; fbx_is(object, "Model", NULL) && which < FBX_PLACING_COUNT; which++) {
    if (strcmp(property, FBX_PLACING_NAMES[which]) == 0) {
      return true;
    }
  }
  /* Maya writes each blend shape's curve for its mesh too. */
  return fbx_is(object, "Deformer", "BlendShapeChannel") ||
         fbx_is(object, "AnimationLayer", NULL) || fbx_is(object, "Geometry", NULL);
}

/* Whether a curve node takes a property away from the value that it has at rest. */
static bool changes(const fbx_model *self, const fbx_object *node, fbx_link target) {
  bool is_visibility = strcmp(target.property, "Visibility") == 0;
  for (ptrdiff_t index = 0; index < arrlen(node->sources); index++) {
    fbx_object *object = node->sources[index].object;
    const fbx_curve *curve =
        fbx_is(object, "AnimationCurve", NULL) ? fbx_curve_of(&self->document, object) : NULL;
    if (curve &&
        (curve->varies ||
         (is_visibility && curve->keys->value != fbx_get(target.object, "Visibility", 1)))) {
      return true;
    }
  }
  return false;
}

static void report_animation(const fbx_model *self, const fbx_object *node) {
  for (ptrdiff_t index = 0; index < arrlen(node->targets); index++) {
    fbx_link target = node->targets[index];
    if (target.property[0] && !is_imported(target.object, target.property) &&
        !is_light_or_camera(target.object) && changes(self, node, target)) {
      report_warning("the animation of the %s of '%s' is not imported", target.property,
                     target.object->name);
    }
  }
}

/* A character only tells HumanIK which bones are which. */
static bool constrains(const fbx_object *object) {
  return fbx_is(object, "Constraint", NULL) && !fbx_is(object, "Constraint", "Character") &&
         fbx_get(object, "Active", 1);
}

bool fbx_report_left_out(const fbx_model *self) {
  unsigned cameras = 0;
  unsigned lights = 0;
  const char *other = NULL;
  for (const fbx_node *node = self->nodes + 1; node < self->nodes + self->node_count; node++) {
    cameras += fbx_is(node->model, "Model", "Camera");
    lights += fbx_is(node->model, "Model", "Light");
    const char *own = report_node(node->model);
    other = other ? other : own;
  }
  assimp_report_left_out(cameras, "cameras");
  assimp_report_left_out(lights, "lights");

  const fbx_document *document = &self->document;
  for (const fbx_object *object = document->objects;
       object < document->objects + document->object_count; object++) {
    if (fbx_is(object, "AnimationCurveNode", NULL)) {
      report_animation(self, object);
    } else if (constrains(object)) {
      report_warning("the constraint '%s' is not imported; bake the animation", object->name);
    }
  }

  if (other && self->read->mNumMeshes == 0 && self->to->clip_count == 0) {
    fail(LL_FAILED, "it has a %s and no triangles; convert it to polygons", other);
    return false;
  }
  return true;
}
