/* Having the user's Blender turn a .blend file into a GLB. */
#pragma once

#include "platform/scratch.h"

typedef struct blender_export {
  scratch place; /* for the caller to close, once it has read the GLB */
  char path[SCRATCH_PATH_BYTES + 32];
  float unit; /* the metres in one of the file's units, which the GLB leaves out */
} blender_export;

/* `path` is absolute. The option `blender` is the program, and with the option `flatpak` that is
   Flatpak's, and this names the application. What Blender read and left out is reported. */
bool blender_convert(const char *path, blender_export *out);
