/* Reading glTF, with tinygltf, meshoptimizer and Draco. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "import/base/scene.h"

typedef enum gltf_result {
  GLTF_READ,
  GLTF_FAILED, /* the error is set */
  GLTF_VERSION_1,
} gltf_result;

/* Reads the .gltf or .glb `name`, in the current folder. */
gltf_result gltf_read(const char *name, scene *out);

#ifdef __cplusplus
}
#endif
