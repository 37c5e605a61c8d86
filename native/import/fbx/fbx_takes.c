/* An FBX take: its span of time, and how its layers together move a property. */
#include "import/base/report.h"
#include "import/fbx/animation.h"

#include <cglm/cglm.h>
#include <stb/stb_ds.h>
#include <string.h>

/* A step is a slope that lasts this long. */
static const double STEP_SECONDS = 1e-4;

/* The axes of each order, in the order that they are turned about. */
static const int AXES[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};

enum {
  BLEND_ADDITIVE,
  BLEND_OVERRIDE,
  BLEND_PASSTHROUGH,
};

/* The curves of a property's parts, and the values of those that have none; NAN for no value. */
typedef struct curve_node {
  const fbx_curve *curves[3];
  vec3 values;
} curve_node;

typedef struct fbx_layer {
  curve_node property, weight;
  int blend;
  bool composes_turns, multiplies_scales; /* otherwise they are mixed part by part */
} fbx_layer;

void fbx_euler_turn(const vec3 degrees, int order, versor turn) {
  glm_quat_identity(turn);
  for (int step = 0; step < 3; step++) {
    int axis = AXES[order][step];
    double half = degrees[axis] * GLM_PI / 360;
    versor about = {0, 0, 0, cos(half)};
    about[axis] = sin(half);
    versor before;
    glm_quat_copy(turn, before);
    glm_quat_mul(about, before, turn);
  }
}

static void euler_angles(versor turn, int order, vec3 degrees) {
  mat3 columns;
  glm_quat_mat3(turn, columns);
  int first = AXES[order][0];
  int second = AXES[order][1];
  int third = AXES[order][2];
  float level = hypotf(columns[first][first], columns[first][second]);
  bool is_locked = level < 1e-4F;
  degrees[first] = is_locked ? atan2f(-columns[third][second], columns[second][second])
                             : atan2f(columns[second][third], columns[third][third]);
  degrees[second] = atan2f(-columns[first][third], level);
  degrees[third] = is_locked ? 0 : atan2f(columns[first][second], columns[first][first]);
  glm_vec3_scale(degrees, glm_deg(second == (first + 1) % 3 ? 1 : -1), degrees);
}

/* The parts of a vector are "d|X", "d|Y" and "d|Z". A single number's is named after it. */
static int part_of(const char *name) {
  return strcmp(name, "d|Y") == 0 ? 1 : strcmp(name, "d|Z") == 0 ? 2 : 0;
}

static curve_node read_curve_node(const fbx_document *document, const fbx_object *object) {
  curve_node node = {.values = {NAN, NAN, NAN}};
  for (uint32_t index = 0; index < object->properties->child_count; index++) {
    const fbx_record *property = &object->properties->children[index];
    if (strncmp(fbx_text(property, 0), "d|", 2) == 0) {
      node.values[part_of(fbx_text(property, 0))] = fbx_number(property, FBX_VALUE, NAN);
    }
  }
  for (ptrdiff_t index = 0; index < arrlen(object->sources); index++) {
    fbx_link link = object->sources[index];
    if (fbx_is(link.object, "AnimationCurve", NULL)) {
      node.curves[part_of(link.property)] = fbx_curve_of(document, link.object);
    }
  }
  return node;
}

static void sample(const curve_node *node, double time, vec3 value) {
  for (int part = 0; part < 3; part++) {
    if (node->curves[part]) {
      value[part] = fbx_curve_value(node->curves[part], time);
    } else if (!isnan(node->values[part])) {
      value[part] = node->values[part];
    }
  }
}

static bool varies(const curve_node *node) {
  for (int part = 0; part < 3; part++) {
    if (node->curves[part] && node->curves[part]->varies) {
      return true;
    }
  }
  return false;
}

/* A curve node is made into its layer. */
static const fbx_object *find_curve_node(const fbx_object *layer, const fbx_object *object,
                                         const char *property) {
  for (ptrdiff_t index = 0; index < arrlen(object->sources); index++) {
    fbx_link link = object->sources[index];
    if (link.object->made == layer && strcmp(link.property, property) == 0) {
      return link.object;
    }
  }
  return NULL;
}

static fbx_layer read_layer(const fbx_document *document, const fbx_object *layer) {
  const fbx_object *weight = find_curve_node(layer, layer, "Weight");
  curve_node still = {.values = {fbx_get(layer, "Weight", 100), NAN, NAN}};
  double blend = fbx_get(layer, "BlendMode", BLEND_ADDITIVE);
  return (fbx_layer){
      .weight = weight ? read_curve_node(document, weight) : still,
      .blend = blend == BLEND_OVERRIDE || blend == BLEND_PASSTHROUGH ? (int)blend : BLEND_ADDITIVE,
      .composes_turns = fbx_get(layer, "RotationAccumulationMode", 0) == 0,
      .multiplies_scales = fbx_get(layer, "ScaleAccumulationMode", 0) == 0,
  };
}

fbx_motion fbx_motion_of(const fbx_take *take, const fbx_object *object, const char *property) {
  fbx_layer *layers = NULL;
  bool any_varies = false;
  for (fbx_object **each = take->layers; *each; each++) {
    const fbx_object *node = find_curve_node(*each, object, property);
    if (!node) {
      continue;
    }
    /* The lowest layer has nothing to be mixed with. */
    fbx_layer layer = each == take->layers ? (fbx_layer){.blend = BLEND_OVERRIDE}
                                           : read_layer(take->document, *each);
    layer.property = read_curve_node(take->document, node);
    any_varies = any_varies || varies(&layer.property) || varies(&layer.weight);
    arrput(layers, layer);
  }

  size_t count = arrlenu(layers);
  fbx_motion motion = {count ? scene_copy(layers, count * sizeof *layers) : NULL, count,
                       any_varies};
  arrfree(layers);
  return motion;
}

static void mix_turns(const fbx_layer *layer, vec3 given, float weight, int order, vec3 value) {
  bool adds = layer->blend == BLEND_ADDITIVE;
  versor below;
  versor own;
  versor from = GLM_QUAT_IDENTITY_INIT;
  fbx_euler_turn(value, order, below);
  fbx_euler_turn(given, order, own);
  if (!adds) {
    glm_quat_copy(below, from);
  }
  glm_vec4_scale(own, glm_quat_dot(from, own) < 0 ? -1 : 1, own);

  versor mixed;
  glm_quat_slerp(from, own, weight, mixed);
  glm_quat_mul(adds ? below : GLM_QUAT_IDENTITY, mixed, own);
  euler_angles(own, order, value);
}

static float signed_power(float value, float power) {
  return power > 0 ? copysignf(powf(fabsf(value), power), value) : 1;
}

static void apply_layer(const fbx_layer *layer, double time, int mix, vec3 value) {
  bool adds = layer->blend == BLEND_ADDITIVE;
  bool multiplies = mix == FBX_MIX_SCALES && layer->multiplies_scales;
  vec3 percent = {100};
  sample(&layer->weight, time, percent);
  float weight = layer->blend == BLEND_OVERRIDE ? 1 : glm_clamp_zo(percent[0] / 100);

  vec3 given;
  glm_vec3_copy(!adds ? value : multiplies ? GLM_VEC3_ONE : GLM_VEC3_ZERO, given);
  sample(&layer->property, time, given);
  if (!adds && weight == 1) {
    glm_vec3_copy(given, value);
  } else if (mix >= 0 && layer->composes_turns) {
    mix_turns(layer, given, weight, mix, value);
  } else {
    float kept = adds ? 1 : 1 - weight;
    for (int part = 0; part < 3; part++) {
      value[part] = multiplies ? signed_power(value[part], kept) * signed_power(given[part], weight)
                               : value[part] * kept + given[part] * weight;
    }
  }
}

void fbx_motion_apply(const fbx_motion *self, double time, int mix, vec3 value) {
  for (uint32_t index = 0; index < self->layer_count; index++) {
    apply_layer(&self->layers[index], time, mix, value);
  }
}

static void add_times(const fbx_curve *curve, double **times) {
  for (size_t index = 0; curve && curve->varies && index < curve->count; index++) {
    const fbx_key *key = &curve->keys[index];
    arrput(*times, key->time);
    if (index + 1 == curve->count || key->value == key[1].value) {
      continue;
    }
    if (key->interpolation == FBX_HOLD || key->time == key[1].time) {
      arrput(*times, key[1].time - STEP_SECONDS);
    } else if (key->interpolation == FBX_HOLD_NEXT) {
      arrput(*times, key->time + STEP_SECONDS);
    }
  }
}

void fbx_motion_times(const fbx_motion *self, double **times) {
  for (uint32_t index = 0; index < self->layer_count; index++) {
    add_times(self->layers[index].weight.curves[0], times);
    for (int part = 0; part < 3; part++) {
      add_times(self->layers[index].property.curves[part], times);
    }
  }
}

static fbx_object **heard_layers(const fbx_object *stack) {
  fbx_object **layers = fbx_sources(stack, "AnimationLayer", NULL);
  bool has_solo = false;
  for (fbx_object **layer = layers; *layer; layer++) {
    has_solo = has_solo || fbx_get(*layer, "Solo", 0);
  }

  size_t count = 0;
  for (fbx_object **layer = layers; *layer; layer++) {
    if (!fbx_get(*layer, "Mute", 0) &&
        (!has_solo || layer == layers || fbx_get(*layer, "Solo", 0))) {
      layers[count++] = *layer;
    }
  }
  layers[count] = NULL;
  return layers;
}

/* Whether a curve does more than hold its value beyond that end. */
static bool goes_on(const fbx_object *curve, const char *end) {
  const fbx_record *type = fbx_child(fbx_child(curve->record, end), "Type");
  return fbx_text(type, 0)[0] ? fbx_text(type, 0)[0] != 'C' : fbx_number(type, 0, 'C') != 'C';
}

/* Widens `keyed` to the keys of a curve node's curves. */
static void survey(const fbx_take *take, const fbx_object *node, double keyed[2]) {
  for (ptrdiff_t index = 0; index < arrlen(node->sources); index++) {
    fbx_object *object = node->sources[index].object;
    const fbx_curve *curve =
        fbx_is(object, "AnimationCurve", NULL) ? fbx_curve_of(take->document, object) : NULL;
    if (!curve) {
      continue;
    }
    double first = curve->keys[0].time;
    double last = curve->keys[curve->count - 1].time;
    keyed[0] = fmin(keyed[0], first);
    keyed[1] = fmax(keyed[1], last);
    if (curve->varies && ((first > take->start && goes_on(object, "Pre-Extrapolation")) ||
                          (last < take->end && goes_on(object, "Post-Extrapolation")))) {
      report_warning("the extrapolation of curves in '%s' is not imported; bake the animation",
                     take->name);
    }
  }
}

/* It starts where the file says, and ends with its last key if that comes sooner. */
fbx_take fbx_take_of(const fbx_document *document, const fbx_object *stack) {
  fbx_take take = {document, stack->name, heard_layers(stack),
                   fbx_get(stack, "LocalStart", 0) / document->ticks_a_second,
                   fbx_get(stack, "LocalStop", 0) / document->ticks_a_second};
  double keyed[] = {INFINITY, -INFINITY};
  int moving_count = 0;
  for (fbx_object **layer = take.layers; *layer; layer++) {
    fbx_object **node = fbx_sources(*layer, "AnimationCurveNode", NULL);
    for (moving_count += *node != NULL; *node; node++) {
      (*node)->made = *layer;
      survey(&take, *node, keyed);
    }
  }

  if (moving_count > 1) {
    report_warning("the animation layers of '%s' are merged into one clip", take.name);
  }
  if (!(keyed[0] <= keyed[1])) {
    take.layers[0] = NULL;
  } else if (take.end <= take.start) {
    take.start = keyed[0];
    take.end = keyed[1];
  }
  take.end = fmax(take.start, fmin(take.end, keyed[1]));
  return take;
}
