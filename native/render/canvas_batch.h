/* Collects the canvas's triangles into as few draws as their order allows. */
#pragma once

#include "gpu/gpu.h"

/* In software every pixel pays for its whole shader, so large plain areas have cheap ones. */
typedef enum canvas_mode {
  CANVAS_SHAPES,
  CANVAS_MOVED_SHAPES, /* stands in for CANVAS_SHAPES under a transform */
  CANVAS_TINT,
  CANVAS_OPAQUE,
  CANVAS_TEXTURE,
  CANVAS_TARGET,
  CANVAS_MODE_COUNT
} canvas_mode;

/* shaders/canvas.frag says what the members mean. */
typedef struct canvas_vertex {
  float x, y; /* in pixels */
  float local[2];
  float shape[4];
  float softness;
  ll_color color;
} canvas_vertex;

/* Whether any of a rectangle would show. False outside begin and end, or if it is not finite. */
bool canvas_shows(float left, float top, float right, float bottom);

/* Whether a transform other than the identity is set. */
bool canvas_moved(void);

/* Adds a quadrilateral from its corners in order. `image` is a texture or target, by the mode. */
void canvas_add_quad(canvas_mode mode, ll_handle image, const canvas_vertex corners[4]);

/* Copies a target, pixel for pixel, if the clip leaves all of it. Returns whether it did. */
bool canvas_copy(const gpu_framebuffer *source, float x, float y);

/* Draws all that was added so far. */
void canvas_flush(void);
