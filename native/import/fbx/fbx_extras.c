/* The properties that an artist has added to an FBX object. */
#include "import/base/json_text.h"
#include "import/fbx/model.h"

#include <stdlib.h>
#include <string.h>

/* Maya and 3ds Max mark some of their own as the user's. */
static bool is_added(const fbx_record *property) {
  static const char *const stock[] = {"currentUVSet", "lockInfluenceWeights", "filmboxTypeID",
                                      "mr displacement", "mrFBX"};
  for (size_t index = 0; index < sizeof stock / sizeof *stock; index++) {
    if (strncmp(fbx_text(property, 0), stock[index], strlen(stock[index])) == 0) {
      return false;
    }
  }
  const char *flags = fbx_text(property, FBX_FLAGS);
  return strchr(flags, 'U') && !strchr(flags, 'H') && property->value_count > FBX_VALUE;
}

static void write_property(json *out, const fbx_record *property) {
  static const struct {
    const char *type;
    int width;
  } vectors[] = {{"Vector2D", 2}, {"Vector", 3},   {"Vector3D", 3},     {"Color", 3},
                 {"ColorRGB", 3}, {"Vector4D", 4}, {"ColorAndAlpha", 4}};
  const char *name = fbx_text(property, 0);
  const char *type = fbx_text(property, 1);
  for (size_t index = 0; index < sizeof vectors / sizeof *vectors; index++) {
    if (strcmp(type, vectors[index].type) == 0) {
      json_open(out, name, '[');
      for (int part = 0; part < vectors[index].width; part++) {
        json_number(out, NULL, fbx_number(property, FBX_VALUE + part, 0));
      }
      json_close(out, ']');
      return;
    }
  }

  const fbx_value *value = &property->values[FBX_VALUE];
  if (value->text) {
    json_string(out, name, value->text);
  } else if (strcmp(type, "bool") == 0 || strcmp(type, "Bool") == 0) {
    json_boolean(out, name, value->number != 0);
  } else {
    json_number(out, name, value->number);
  }
}

const char *fbx_extras(const fbx_object *object) {
  json out;
  json_start(&out);
  json_open(&out, NULL, '{');
  bool has_any = false;
  for (uint32_t index = 0; index < object->properties->child_count; index++) {
    const fbx_record *property = &object->properties->children[index];
    if (is_added(property) && fbx_own_property(object, fbx_text(property, 0)) == property) {
      write_property(&out, property);
      has_any = true;
    }
  }
  json_close(&out, '}');
  json_finish(&out);

  const char *text = has_any ? scene_text(out.text) : NULL;
  free(out.text);
  return text;
}
