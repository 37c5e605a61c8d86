/* The limits on how deep a model may nest. Each check sets the error when it returns false. */
#pragma once

#include "import/source.h"

#include <stdint.h>
#include <stdio.h>

/* A top node has a depth of 1. */
bool nesting_check_node(uint32_t depth);
/* The JSON of a .gltf or a .glb. Assimp's time doubles with each level of a node's "extras", so
   this blanks out what is deeper than glTF's own members go, and says whether there was any. */
bool nesting_check_gltf(source *file, bool *trimmed);

/* Assimp's readers recurse once for each level of nodes, before any check can see them. From now
   on, running out of stack prints the limit's report to `report`, and ends the program. */
void nesting_report_overflow(FILE *report);
