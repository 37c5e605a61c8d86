/* The layout of the sections that hold animation, shared by the importer and the engine. */
#pragma once

#include <stdint.h>

typedef enum track_channel {
  TRACK_POSITION,
  TRACK_ROTATION,
  TRACK_SCALE,
  TRACK_WEIGHTS,
} track_channel;

typedef enum track_interpolation {
  TRACK_STEP,
  TRACK_LINEAR,
  TRACK_CUBIC, /* each key has three values: its tangent in, itself and its tangent out */
} track_interpolation;

/* A clip is a run of these, each followed by its keys' times and then their values, as floats. */
typedef struct cooked_track {
  uint32_t node; /* from 0 */
  uint32_t channel, interpolation;
  uint32_t key_count;
  uint32_t width; /* floats in a value */
} cooked_track;

static inline uint64_t track_value_floats(const cooked_track *track) {
  return (uint64_t)track->key_count * track->width * (track->interpolation == TRACK_CUBIC ? 3 : 1);
}

/* Followed by texels of four floats. First three for each bone: the top rows of the matrix from the
   mesh to the bone. Then for each vertex: if there are bones, four of them and their four weights;
   and for each morph target, what it adds to the position and to the normal. */
typedef struct cooked_deformation {
  uint32_t vertex_count, bone_count, morph_count, unused;
} cooked_deformation;

enum {
  VERTEX_BONES = 4,
  MAX_BONES = 1 << 12,
  MAX_MORPHS = 1 << 10
};

static inline uint32_t deformation_stride(const cooked_deformation *self) {
  return 2 * ((self->bone_count > 0) + self->morph_count);
}
