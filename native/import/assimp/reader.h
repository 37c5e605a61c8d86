/* Reading OBJ, Collada, STL and PLY files. */
#pragma once

#include "import/base/scene.h"

/* Reads the model `name`, in the current folder. Sets the error when it returns false. */
bool assimp_read(const char *name, scene *out);
