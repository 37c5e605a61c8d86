/* Following something that changes with as few linear keys as show it well. */
#include "base/error.h"
#include "import/fbx/animation.h"

#include <cglm/cglm.h>
#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>

/* Keys this close are frames of baked animation, between which Euler angles may leap. */
static const double FRAME_SECONDS = 1 / 19.5;
static const double SHORTEST_SPAN = 1.0 / 240, SAME_TIME = 1e-6, MOST_ADDED_KEYS = 1 << 16;

/* How far keys may stray: in a part of a quaternion, a scale or a weight; and for a position, in
   metres and as a share of how far it goes. */
static const float TOLERANCE = 5e-4F, FINEST_TOLERANCE = 1e-6F;

/* Where a span is looked at. No whole number of turns hides from all of them. */
static const double PROBES[] = {0.5, 0.211, 0.789};

typedef struct baker {
  fbx_signal signal;
  double start, shortest;
  float tolerance;
  float *times, *values; /* stb arrays */
  float *scratch;        /* room for two values */
} baker;

static int compare_times(const void *first, const void *second) {
  double difference = *(const double *)first - *(const double *)second;
  return (difference > 0) - (difference < 0);
}

/* The take's ends and the given times between them, in order and each once. */
static double *own_times(const fbx_take *take, const double *given) {
  double *times = NULL;
  arrput(times, take->start);
  for (ptrdiff_t index = 0; index < arrlen(given); index++) {
    if (given[index] > take->start && given[index] < take->end - SAME_TIME) {
      arrput(times, given[index]);
    }
  }
  arrput(times, take->end);
  qsort(times, arrlenu(times), sizeof *times, compare_times);

  size_t count = 1;
  for (size_t index = 1; index < arrlenu(times); index++) {
    times[count] = times[index];
    count += times[count] - times[count - 1] > SAME_TIME / 2;
  }
  arrsetlen(times, count);
  return times;
}

static float distance(const float *first, const float *second, uint32_t width) {
  float most = 0;
  for (uint32_t part = 0; part < width; part++) {
    most = fmaxf(most, fabsf(first[part] - second[part]));
  }
  return most;
}

/* How far the signal is from what the engine makes of two keys. */
static float error_at(const baker *self, const float *from, const float *to, double time,
                      float share) {
  uint32_t width = self->signal.width;
  float *real = self->scratch;
  float *played = real + width;
  self->signal.sample(self->signal.subject, time, real);

  float shares[] = {1 - share, share};
  float sign = 1;
  if (self->signal.channel == TRACK_ROTATION) {
    float cosine = glm_vec3_dot((float *)from, (float *)to) + from[3] * to[3];
    float angle = fmaxf(acosf(fminf(fabsf(cosine), 1)), 1e-4F);
    shares[0] = sinf(shares[0] * angle) / sinf(angle);
    shares[1] = copysignf(sinf(shares[1] * angle) / sinf(angle), cosine);
    sign = glm_vec3_dot((float *)from, real) + from[3] * real[3] < 0 ? -1 : 1;
  }
  for (uint32_t part = 0; part < width; part++) {
    played[part] = sign * (shares[0] * from[part] + shares[1] * to[part]);
  }
  return distance(real, played, width);
}

static void add_key(baker *self, double time, const float *value) {
  arrput(self->times, time - self->start);
  memcpy(arraddnptr(self->values, self->signal.width), value, self->signal.width * sizeof *value);
}

/* Adds the keys that are needed between two, which it does not add. */
static void fill_span(baker *self, double start, const float *from, double end, const float *to) {
  bool strays = false;
  for (size_t probe = 0; end - start > self->shortest && probe < sizeof PROBES / sizeof *PROBES;
       probe++) {
    double time = start + (end - start) * PROBES[probe];
    strays = strays || error_at(self, from, to, time, PROBES[probe]) > self->tolerance;
  }
  if (!strays) {
    return;
  }

  double middle = (start + end) / 2;
  float *value = allocate(self->signal.width, sizeof *value);
  self->signal.sample(self->signal.subject, middle, value);
  fill_span(self, start, from, middle, value);
  add_key(self, middle, value);
  fill_span(self, middle, value, end, to);
  free(value);
}

static float reach_of(const float *values, size_t count, uint32_t width) {
  float reach = 0;
  for (size_t key = 1; key < count; key++) {
    reach = fmaxf(reach, distance(values, values + key * width, width));
  }
  return reach;
}

static void add_keys(baker *self, const double *times) {
  size_t count = arrlenu(times);
  size_t width = self->signal.width;
  float *values = allocate(count * width, sizeof *values);
  for (size_t key = 0; key < count; key++) {
    self->signal.sample(self->signal.subject, times[key], values + key * width);
  }
  if (self->signal.channel == TRACK_POSITION) {
    self->tolerance =
        glm_clamp(TOLERANCE * reach_of(values, count, width), FINEST_TOLERANCE, TOLERANCE);
  }

  for (size_t key = 0; key < count; key++) {
    const float *value = values + key * width;
    if (key > 0 && times[key] - times[key - 1] > FRAME_SECONDS) {
      fill_span(self, times[key - 1], value - width, times[key], value);
    }
    add_key(self, times[key], value);
  }
  free(values);
}

scene_track fbx_bake(const fbx_take *take, fbx_signal signal, const double *times) {
  baker self = {.signal = signal,
                .start = take->start,
                .shortest = fmax(SHORTEST_SPAN, (take->end - take->start) / MOST_ADDED_KEYS),
                .tolerance = TOLERANCE,
                .scratch = allocate(signal.width, 2 * sizeof(float))};
  double *own = own_times(take, times);
  add_keys(&self, own);
  arrfree(own);

  /* What is still needs only the keys that tell the clip's length. */
  size_t count = arrlenu(self.times);
  if (count > 2 && reach_of(self.values, count, signal.width) == 0) {
    self.times[1] = self.times[count - 1];
    count = 2;
  }
  scene_track track = {
      .keys = {.channel = signal.channel,
               .interpolation = TRACK_LINEAR,
               .key_count = count,
               .width = signal.width},
      .times = scene_copy(self.times, count * sizeof(float)),
      .values = scene_copy(self.values, count * signal.width * sizeof(float)),
  };
  arrfree(self.times);
  arrfree(self.values);
  free(self.scratch);
  return track;
}
