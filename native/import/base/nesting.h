/* The limit on how deep a model may nest. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* A top node has a depth of 1. Sets the error if it returns false. */
bool nesting_check_node(uint32_t depth);

/* Assimp's readers recurse once for each level of nodes, before any check can see them. From now
   on, running out of stack prints the limit's report to `report`, and ends the program. */
void nesting_report_overflow(FILE *report);
