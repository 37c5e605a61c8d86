/* The images inside a model. */
#include "base/error.h"
#include "import/image.h"
#include "import/model.h"

/* Lists each image's section, or why it has none. */
void model_cook_images(const model *self) {
  json_open(self->description, "images", '[');
  for (uint32_t index = 0; index < self->scene->image_count; index++) {
    const scene_image *image = &self->scene->images[index];
    uint32_t section = image_cook(self->writer, image->bytes, image->size, image->extension);
    if (section) {
      json_number(self->description, NULL, section);
    } else {
      json_string(self->description, NULL, ll_last_error());
    }
  }
  json_close(self->description, ']');
}
