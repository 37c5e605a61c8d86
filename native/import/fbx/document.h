/* The objects of an FBX file, with their properties and the connections between them. */
#pragma once

#include "import/fbx/records.h"

#include <cglm/types.h>

typedef struct fbx_object fbx_object;

typedef struct fbx_link {
  fbx_object *object;
  const char *property; /* of the target; "" if it is to the whole object */
} fbx_link;

struct fbx_object {
  const char *type, *kind, *name; /* "Deformer", "Cluster", "Left arm" */
  const fbx_record *record, *properties, *defaults;
  fbx_link *sources, *targets; /* what it has, and what has it: stb arrays, in the file's order */
  void *made;                  /* what it has been turned into, so that this is done once */
};

typedef struct fbx_document {
  fbx_object *objects; /* the first is the root node */
  uint32_t object_count;
  fbx_object settings;
  bool is_binary, is_from_maya;
  double blender_version; /* 0 if another program wrote it */
  double ticks_a_second;
} fbx_document;

/* Sets the error when it returns false. */
bool fbx_open(const source *file, fbx_document *out);
void fbx_close(fbx_document *self);

/* A `kind` of NULL is any. */
bool fbx_is(const fbx_object *object, const char *type, const char *kind);
/* Those that are connected to the whole object, with NULL after the last. */
fbx_object **fbx_sources(const fbx_object *object, const char *type, const char *kind);
/* The first that it is connected to, or NULL. */
fbx_object *fbx_target(const fbx_object *object, const char *type, const char *kind);

/* A property's record has its name, two of its type and its flags before its value. */
enum {
  FBX_FLAGS = 3,
  FBX_VALUE = 4
};
/* The object's own, which has no values if it lacks it. */
const fbx_record *fbx_own_property(const fbx_object *object, const char *name);
/* Its own, or else its type's default. */
const fbx_record *fbx_property(const fbx_object *object, const char *name);
double fbx_get(const fbx_object *object, const char *name, double usual);
void fbx_get_vector(const fbx_object *object, const char *name, float usual, vec3 vector);
