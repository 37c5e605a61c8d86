/* Reading FBX: its polygons and images with Assimp, and the rest from its own records. */
#pragma once

#include "import/base/scene.h"
#include "import/base/source.h"

/* Reads the file `name`, in the current folder, and changes its bytes. Sets the error if it returns
 * false. */
bool fbx_read(const char *name, const source *file, scene *out);
