/* Brings the entries of the renderer's lists to where their objects are. */
#include "scene/storage.h"

enum {
  LANES = 4,
  MOST_WAITING = 16 * LANES
};

const attachment_type *attachment_types[ATTACHMENT_KIND_COUNT];

typedef int32_t lane_bits __attribute__((vector_size(sizeof(lanes))));

/* The renderers that wait to be placed, all of one scene. */
static _Thread_local const placement *waiting[MOST_WAITING];
static _Thread_local uint32_t waiting_count;

static inline lanes lanes_abs(lanes numbers) {
  return (lanes)((lane_bits)numbers & INT32_MAX);
}

static inline lanes lanes_max(lanes a, lanes b) {
  lane_bits first = a > b;
  return (lanes)(((lane_bits)a & first) | ((lane_bits)b & ~first));
}

/* The same four numbers of four things, with a lane for each thing. */
typedef struct across {
  lanes x, y, z, w;
} across;

static inline across transpose(const float *a, const float *b, const float *c, const float *d) {
  lanes ab_low = PICK(lanes_load(a), lanes_load(b), 0, 4, 1, 5);
  lanes cd_low = PICK(lanes_load(c), lanes_load(d), 0, 4, 1, 5);
  lanes ab_high = PICK(lanes_load(a), lanes_load(b), 2, 6, 3, 7);
  lanes cd_high = PICK(lanes_load(c), lanes_load(d), 2, 6, 3, 7);
  return (across){PICK(ab_low, cd_low, 0, 1, 4, 5), PICK(ab_low, cd_low, 2, 3, 6, 7),
                  PICK(ab_high, cd_high, 0, 1, 4, 5), PICK(ab_high, cd_high, 2, 3, 6, 7)};
}

static inline across row_of(const draw_transform *const worlds[LANES], int row) {
  return transpose(worlds[0]->rows[row], worlds[1]->rows[row], worlds[2]->rows[row],
                   worlds[3]->rows[row]);
}

static inline lanes along(across row, across point) {
  return row.x * point.x + row.y * point.y + row.z * point.z + row.w;
}

/* From the rows of four transforms: each axis times itself, with what shear may add to that. */
static inline lanes squared_stretch(across a, across b, across c) {
  lanes xy = lanes_abs(a.x * a.y + b.x * b.y + c.x * c.y);
  lanes xz = lanes_abs(a.x * a.z + b.x * b.z + c.x * c.z);
  lanes yz = lanes_abs(a.y * a.z + b.y * b.z + c.y * c.z);
  return lanes_max(a.x * a.x + b.x * b.x + c.x * c.x + xy + xz,
                   lanes_max(a.y * a.y + b.y * b.y + c.y * c.y + xy + yz,
                             a.z * a.z + b.z * b.z + c.z * c.z + xz + yz));
}

float greatest_stretch(const draw_transform *world) {
  const draw_transform *worlds[] = {world, world, world, world};
  return sqrtf(squared_stretch(row_of(worlds, 0), row_of(worlds, 1), row_of(worlds, 2))[0]);
}

static void place_four(scene_data *scene, const placement *const four[LANES]) {
  const draw_transform *worlds[] = {
      &node_at(four[0]->object)->world, &node_at(four[1]->object)->world,
      &node_at(four[2]->object)->world, &node_at(four[3]->object)->world};
  across a = row_of(worlds, 0), b = row_of(worlds, 1), c = row_of(worlds, 2);
  across sphere = transpose(four[0]->sphere, four[1]->sphere, four[2]->sphere, four[3]->sphere);
  lanes x = along(a, sphere), y = along(b, sphere), z = along(c, sphere);
  lanes stretch = squared_stretch(a, b, c);
  lanes volume =
      a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);

  /* A copy, so that the compiler need not read the pointers again after each store. */
  const draw_list draws = scene->draws;
#pragma GCC unroll 4
  for (int lane = 0; lane < LANES; lane++) {
    uint32_t entry = four[lane]->entry;
    draws.x[entry] = x[lane];
    draws.y[entry] = y[lane];
    draws.z[entry] = z[lane];
    draws.radius[entry] = sphere.w[lane] * sqrtf(stretch[lane]);
    draws.transforms[entry] = *worlds[lane];
    /* Other threads may be here too, so marks are only ever set, and no more often than need be. */
    if (draws.mirrored[entry] != (volume[lane] < 0)) {
      draws.mirrored[entry] = volume[lane] < 0;
      draws.restyled[entry / DRAW_BLOCK] = true;
    }
    if (!draws.moved[entry / DRAW_BLOCK]) {
      draws.moved[entry / DRAW_BLOCK] = true;
    }
  }
}

void placing_finish(scene_data *scene) {
  for (; waiting_count % LANES; waiting_count++) {
    waiting[waiting_count] = waiting[0];
  }
  for (uint32_t first = 0; first < waiting_count; first += LANES) {
    place_four(scene, waiting + first);
  }
  waiting_count = 0;
}

static inline void add_renderer(uint32_t index, scene_data *scene) {
  __builtin_prefetch(&scene->draws.transforms[all_placements[index].entry]);
  waiting[waiting_count++] = &all_placements[index];
  if (waiting_count == MOST_WAITING) {
    placing_finish(scene);
  }
}

void placing_add_renderer(const attachment_data *self, const node *object) {
  add_renderer(handle_index(self->item.handle), object->scene);
}

void placing_add_all(const node *object) {
  if (all_placements[object->first_attachment].last) {
    add_renderer(object->first_attachment, object->scene);
    return;
  }
  for (uint32_t index = object->first_attachment; index; index = attachment_at(index)->next) {
    if (attachment_at(index)->listed) {
      attachment_types[attachment_at(index)->kind]->place(attachment_at(index), object);
    }
  }
}
