/* Reading FBX: its polygons and images with Assimp, and the rest from its own records. */
#pragma once

#include "import/base/scene.h"

/* Reads the file `name`, in the current folder. Sets the error if it returns false. */
bool fbx_read(const char *name, scene *out);
