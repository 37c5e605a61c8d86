/* An FBX animation curve: its keys, their tangents, and its value between them. */
#include "import/fbx/animation.h"

#include <cglm/cglm.h>
#include <string.h>

enum {
  KEY_CONSTANT = 0x2,
  KEY_CUBIC = 0x8,
  KEY_CONSTANT_NEXT = 0x100,
  KEY_TCB = 0x200,
  KEY_USER = 0x400,
  KEY_CLAMP = 0x1000,
  KEY_TIME_INDEPENDENT = 0x2000,
  KEY_CLAMP_PROGRESSIVE = 0x4000,
  KEY_WEIGHTED = 0x1000000,
  KEY_NEXT_WEIGHTED = 0x2000000,
  BISECTIONS = 24,
};

static const float USUAL_WEIGHT = 1.0F / 3, WEIGHT_STEP = 1e-4F;

/* What a run of keys shares. The data are the slope after the key, the slope before the next, and
   their two weights; or tension, continuity and bias. */
typedef struct attributes {
  uint32_t flags;
  union {
    float numbers[4];
    uint16_t halves[8];
  } data;
} attributes;

static attributes attributes_at(fbx_array flags, fbx_array data, size_t run, bool has_bits) {
  attributes read = {.flags = run < flags.count ? (uint32_t)(int64_t)flags.items[run] : 0};
  for (size_t index = 0; index < 4 && 4 * run + index < data.count; index++) {
    double item = data.items[4 * run + index];
    read.data.numbers[index] = item;
    if (has_bits) {
      memcpy(&read.data.numbers[index], &(uint32_t){(int64_t)item}, sizeof(float));
    }
  }
  return read;
}

/* A text file gives those floats by their bits, as whole numbers, unless it is an early one. */
static bool holds_bits(fbx_array data) {
  for (size_t index = 0; index < data.count; index++) {
    if (data.items[index] != floor(data.items[index])) {
      return false;
    }
  }
  return true;
}

static float chord(const fbx_key *from, const fbx_key *to) {
  return to->time > from->time ? (to->value - from->value) / (to->time - from->time) : 0;
}

/* The file has no slope for an automatic tangent. At an end, `last` or `next` is the key. */
static float automatic_slope(const fbx_key *last, const fbx_key *key, const fbx_key *next,
                             uint32_t flags) {
  float before = chord(last, key);
  float after = chord(key, next);
  bool is_level = (last != key && before == 0) || (next != key && after == 0);
  if ((flags & KEY_CLAMP && is_level) || (flags & KEY_CLAMP_PROGRESSIVE && before * after <= 0)) {
    return 0;
  }

  float slope = chord(last, next);
  if (!(flags & KEY_TIME_INDEPENDENT) && last->time < key->time && key->time < next->time) {
    float place = (key->time - last->time) / (next->time - last->time);
    slope = (slope + glm_lerp(before, after, place)) / 2;
  }
  if (flags & KEY_CLAMP_PROGRESSIVE) {
    float steepest = fminf(fabsf(before) / key->before.weight, fabsf(after) / key->after.weight);
    slope = copysignf(fminf(fabsf(slope), steepest), slope);
  }
  return slope;
}

/* Kochanek and Bartels' tangents. */
static void set_tcb_slopes(const fbx_key *last, fbx_key *key, const fbx_key *next,
                           const float *numbers) {
  float scale = (1 - numbers[0]) * (last == key || next == key ? 1 : 0.5F);
  float continuity = numbers[1];
  float before = scale * (1 + numbers[2]) * chord(last, key);
  float after = scale * (1 - numbers[2]) * chord(key, next);
  key->before.slope = before * (1 - continuity) + after * (1 + continuity);
  key->after.slope = before * (1 + continuity) + after * (1 - continuity);
}

static void shape_key(const fbx_curve *curve, size_t index, attributes given) {
  fbx_key *key = &curve->keys[index];
  fbx_key *last = key - (index > 0);
  fbx_key *next = key + (index + 1 < curve->count);
  if (given.flags & KEY_CONSTANT) {
    key->interpolation = given.flags & KEY_CONSTANT_NEXT ? FBX_HOLD_NEXT : FBX_HOLD;
    return;
  }
  if (!(given.flags & KEY_CUBIC)) {
    key->interpolation = FBX_LINEAR;
    return;
  }

  key->interpolation = FBX_CUBIC;
  if (given.flags & KEY_WEIGHTED) {
    key->after.weight = fminf(given.data.halves[4] * WEIGHT_STEP, 1);
  }
  if (next != key && given.flags & KEY_NEXT_WEIGHTED) {
    next->before.weight = fminf(given.data.halves[5] * WEIGHT_STEP, 1);
  }

  if (given.flags & KEY_TCB) {
    set_tcb_slopes(last, key, next, given.data.numbers);
    return;
  }
  if (given.flags & KEY_USER) {
    key->after.slope = given.data.numbers[0];
  } else {
    key->before.slope = key->after.slope = automatic_slope(last, key, next, given.flags);
  }
  if (next != key) {
    next->before.slope = given.data.numbers[1];
  }
}

static void shape_keys(const fbx_curve *curve, const fbx_record *record, bool is_binary) {
  fbx_array flags = fbx_numbers(record, "KeyAttrFlags");
  fbx_array data = fbx_numbers(record, "KeyAttrDataFloat");
  fbx_array lengths = fbx_numbers(record, "KeyAttrRefCount");
  bool has_bits = !is_binary && holds_bits(data);

  size_t run = 0;
  for (size_t index = 0, used = 0; index < curve->count; index++, used++) {
    if (run + 1 < lengths.count && (double)used >= lengths.items[run]) {
      run++;
      used = 0;
    }
    shape_key(curve, index, attributes_at(flags, data, run, has_bits));
  }
}

static fbx_curve read_curve(const fbx_document *document, const fbx_record *record) {
  fbx_array times = fbx_numbers(record, "KeyTime");
  fbx_array values = fbx_numbers(record, "KeyValueFloat");
  fbx_curve curve = {.count = times.count < values.count ? times.count : values.count};
  curve.keys = scene_allocate(curve.count, sizeof *curve.keys);
  for (size_t index = 0; index < curve.count; index++) {
    curve.keys[index] = (fbx_key){.time = times.items[index] / document->ticks_a_second,
                                  .value = values.items[index],
                                  .before.weight = USUAL_WEIGHT,
                                  .after.weight = USUAL_WEIGHT};
  }
  shape_keys(&curve, record, document->is_binary);

  for (const fbx_key *key = curve.keys; key + 1 < curve.keys + curve.count; key++) {
    bool bulges = key->interpolation == FBX_CUBIC && (key->after.slope || key[1].before.slope);
    curve.varies = curve.varies || bulges || key->value != key[1].value;
  }
  return curve;
}

const fbx_curve *fbx_curve_of(const fbx_document *document, fbx_object *object) {
  if (!object->made) {
    fbx_curve read = read_curve(document, object->record);
    object->made = scene_copy(&read, sizeof read);
  }
  const fbx_curve *curve = object->made;
  return curve->count ? curve : NULL;
}

/* Weights make the time a curve too, so the place along it has to be searched for. */
static float cubic_value(const fbx_key *from, const fbx_key *to, float share) {
  float place = share;
  if (from->after.weight != USUAL_WEIGHT || to->before.weight != USUAL_WEIGHT) {
    place = 0;
    for (int round = 1; round <= BISECTIONS; round++) {
      float further = place + ldexpf(1, -round);
      bool is_early = glm_bezier(further, 0, from->after.weight, 1 - to->before.weight, 1) <= share;
      place = is_early ? further : place;
    }
  }
  float span = to->time - from->time;
  float rise = to->value - from->value;
  return from->value + glm_bezier(place, 0, from->after.slope * from->after.weight * span,
                                  rise - to->before.slope * to->before.weight * span, rise);
}

float fbx_curve_value(const fbx_curve *self, double time) {
  size_t low = 0;
  for (size_t high = self->count; high - low > 1;) {
    size_t middle = (low + high) / 2;
    *(self->keys[middle].time <= time ? &low : &high) = middle;
  }
  const fbx_key *key = &self->keys[low];
  if (low + 1 == self->count || time <= key->time || key->interpolation == FBX_HOLD) {
    return key->value;
  }

  float share = (time - key->time) / (key[1].time - key->time);
  if (key->interpolation == FBX_CUBIC) {
    return cubic_value(key, key + 1, share);
  }
  return key->interpolation == FBX_LINEAR ? glm_lerp(key->value, key[1].value, share)
                                          : key[1].value;
}
