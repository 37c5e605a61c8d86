/* Reading glTF, with tinygltf, meshoptimizer and Draco. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "import/base/scene.h"

/* Reads the .gltf or .glb `name`, in the current folder. Sets the error if it returns false. */
bool gltf_read(const char *name, scene *out);

#ifdef __cplusplus
}
#endif
