/* Joining placed meshes into one. */
#pragma once

#include "cooked/format.h"

/* Lays out a mesh section that holds `meshes[i]` moved by `placements[i]`, with one part a
   material. The meshes must be valid. Returns NULL if the result would be too large. */
char *assemble(const ll_mesh_desc *const *meshes, const cooked_placement *placements, size_t count,
               size_t *size);
