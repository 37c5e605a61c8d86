/* Keeps filtering from mixing the colour of blank pixels into a picture's edges. */
#pragma once

#include "lluna.h"

/* A copy of the pixels, to be freed, in which blank ones near the picture have its colour. NULL if
   the texture needs none. */
void *bleed_edges(const ll_texture_desc *desc);
