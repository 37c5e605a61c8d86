/* A glTF file's animations, read with tinygltf, because Assimp drops step and cubic keys. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "cooked/motion.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct gltf_listener {
  void *user;
  /* A whole file, to be freed by the caller, or NULL. */
  unsigned char *(*read)(void *user, const char *path, size_t *size);
  /* First, with how many nodes the scene has. */
  void (*start)(void *user, uint32_t node_count);
  void (*clip)(void *user, const char *name);
  /* A track of the last clip. Its node is a place in a depth-first walk of the scene. */
  void (*track)(void *user, cooked_track track, const float *times, const float *values);
} gltf_listener;

/* NULL, or why some or all of them could not be read. */
const char *gltf_read_clips(const char *name, const gltf_listener *listener);

#ifdef __cplusplus
}
#endif
