/* How the properties of an FBX file's objects change in time, which is in seconds. */
#pragma once

#include "import/base/scene.h"
#include "import/fbx/document.h"

typedef enum fbx_interpolation {
  FBX_HOLD,
  FBX_HOLD_NEXT,
  FBX_LINEAR,
  FBX_CUBIC,
} fbx_interpolation;

/* A handle reaches across `weight` of the time to the key beside it. */
typedef struct fbx_handle {
  float slope, weight;
} fbx_handle;

typedef struct fbx_key {
  double time;
  float value;
  fbx_interpolation interpolation; /* up to the next */
  fbx_handle before, after;
} fbx_key;

typedef struct fbx_curve {
  fbx_key *keys;
  size_t count;
  bool varies;
} fbx_curve;

/* Of an AnimationCurve. NULL if it has no keys. */
const fbx_curve *fbx_curve_of(const fbx_document *document, fbx_object *object);
float fbx_curve_value(const fbx_curve *self, double time);

typedef struct fbx_take {
  const fbx_document *document;
  const char *name;
  fbx_object **layers; /* those that are heard, with NULL after the last */
  double start, end;
} fbx_take;

fbx_take fbx_take_of(const fbx_document *document, const fbx_object *stack);

/* What a take's layers do to one property. All zero for one that is still. */
typedef struct fbx_motion {
  struct fbx_layer *layers;
  uint32_t layer_count;
  bool varies;
} fbx_motion;

fbx_motion fbx_motion_of(const fbx_take *take, const fbx_object *object, const char *property);

/* Layers are mixed in these ways, or as turns in one of FBX's orders, from 0. */
enum {
  FBX_MIX_SUMS = -1,
  FBX_MIX_SCALES = -2
};
/* Changes `value` from the property's own to what it is then. */
void fbx_motion_apply(const fbx_motion *self, double time, int mix, vec3 value);
/* Adds the times of its keys to an stb array, and those that it takes to show a step. */
void fbx_motion_times(const fbx_motion *self, double **times);

void fbx_euler_turn(const vec3 degrees, int order, versor turn);

/* Something that changes, in the terms of a track. */
typedef struct fbx_signal {
  uint32_t channel, width;
  void (*sample)(const void *subject, double time, float *value);
  const void *subject;
} fbx_signal;

/* Linear keys that follow it: those at the `times`, an stb array, and more wherever it bends. */
scene_track fbx_bake(const fbx_take *take, fbx_signal signal, const double *times);
