/* Reading OBJ, Collada, STL, PLY and glTF 1.0 files. */
#pragma once

#include "import/base/scene.h"
#include "import/base/source.h"

/* Reads the model `name`, in the current folder. Sets the error when it returns false. */
bool assimp_read(const char *name, const source *file, scene *out);
