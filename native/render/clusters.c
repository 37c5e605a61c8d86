/* Finding the clusters that each light touches. A sphere is narrowed to each slice that it crosses
   and then to each row of tiles, which leaves one run of columns. */
#include "render/clusters.h"

#include "base/numbers.h"

#include <string.h>

enum {
  MIN_TILE_SIZE = 8,
  MAX_TILES = 4096,
  MAX_SLICES = 16,
  MAX_ENTRIES = 1 << 22,
};

enum {
  ACROSS,
  UP,
  DEPTH
};

/* Both ends included. */
typedef struct span {
  int32_t first, last;
} span;

typedef struct binning {
  cluster_grid *grid;
  const render_camera *camera;
  float scale[2], middle[2]; /* from the view's plane to tiles; rows count downwards */
  float slice_depths[MAX_SLICES + 1];
  size_t entry_count;
} binning;

static int32_t clamp_cell(float cell, int32_t count) {
  return cell > 0 ? (int32_t)MIN(cell, (float)(count - 1)) : 0;
}

static int32_t slice_at(const cluster_grid *grid, float depth) {
  float beyond = MAX(depth - grid->start, 0);
  return clamp_cell(log2f(1 + beyond * grid->stretch) * grid->density, grid->slices);
}

/* The columns or rows that a sphere covers. */
static span tiles_covered(const binning *self, const light_sphere *sphere, int axis) {
  int32_t count = axis == ACROSS ? self->grid->columns : self->grid->rows;
  float side = sphere->center[axis];
  float depth = sphere->center[DEPTH];
  float radius = sphere->radius;
  float low = side - radius;
  float high = side + radius;

  if (self->camera->perspective) {
    /* The slopes of the two tangents from the eye. One that points backwards bounds nothing. */
    float tangent_squared = side * side + depth * depth - radius * radius;
    if (tangent_squared <= 0) {
      return (span){0, count - 1};
    }
    float tangent = sqrtf(tangent_squared);
    float low_depth = depth * tangent + side * radius;
    float high_depth = depth * tangent - side * radius;
    low = low_depth > 0 ? (side * tangent - depth * radius) / low_depth : -INFINITY;
    high = high_depth > 0 ? (side * tangent + depth * radius) / high_depth : INFINITY;
  }

  low = low * self->scale[axis] + self->middle[axis];
  high = high * self->scale[axis] + self->middle[axis];
  if (MAX(low, high) < 0 || MIN(low, high) > count) {
    return (span){0, -1};
  }
  return (span){clamp_cell(MIN(low, high), count), clamp_cell(MAX(low, high), count)};
}

/* A sphere around the cap beyond a plane that lies `distance` along the normal (0, up, depth). */
static light_sphere cap(light_sphere sphere, float up, float depth, float distance) {
  sphere.center[UP] += up * distance;
  sphere.center[DEPTH] += depth * distance;
  sphere.radius = sqrtf(MAX(sphere.radius * sphere.radius - distance * distance, 0));
  return sphere;
}

static light_sphere narrow_to_slice(const binning *self, light_sphere sphere, int32_t slice) {
  float depth = sphere.center[DEPTH];
  float nearest = glm_clamp(depth, self->slice_depths[slice], self->slice_depths[slice + 1]);
  return cap(sphere, 0, 1, nearest - depth);
}

static light_sphere narrow_to_row(const binning *self, light_sphere sphere, int32_t row) {
  float top = ((float)row - self->middle[UP]) / self->scale[UP];
  float bottom = top + 1 / self->scale[UP];
  float height = sphere.center[UP];
  if (!self->camera->perspective) {
    return cap(sphere, 1, 0, glm_clamp(height, bottom, top) - height);
  }

  /* The row lies between two planes through the eye, with these slopes. */
  float depth = sphere.center[DEPTH];
  bool above = height > top * depth;
  if (!above && height >= bottom * depth) {
    return sphere;
  }
  float slope = above ? top : bottom;
  float unit = 1 / sqrtf(1 + slope * slope);
  return cap(sphere, unit, -slope * unit, (slope * depth - height) * unit);
}

static void add_runs(binning *self, const light_sphere *sphere, uint32_t light) {
  cluster_grid *grid = self->grid;
  int32_t last_slice = slice_at(grid, sphere->center[DEPTH] + sphere->radius);
  for (int32_t slice = slice_at(grid, sphere->center[DEPTH] - sphere->radius); slice <= last_slice;
       slice++) {
    light_sphere in_slice = narrow_to_slice(self, *sphere, slice);
    span rows = tiles_covered(self, &in_slice, UP);

    for (int32_t row = rows.first; row <= rows.last; row++) {
      light_sphere in_row = narrow_to_row(self, in_slice, row);
      span columns = tiles_covered(self, &in_row, ACROSS);
      uint32_t first = (slice * grid->rows + row) * grid->columns + columns.first;
      uint32_t count = columns.last - columns.first + 1;
      if (count) {
        *SCRATCH_PUSH(grid->runs) = (cluster_run){light, first, count};
        self->entry_count += count;
      }
    }
  }
}

/* Slices cover only the depths that hold lights, and thicken with distance as tiles widen. */
static void place_slices(binning *self, const light_sphere *spheres, uint32_t count) {
  float nearest = INFINITY;
  float farthest = -INFINITY;
  for (uint32_t index = 0; index < count; index++) {
    nearest = MIN(nearest, spheres[index].center[DEPTH] - spheres[index].radius);
    farthest = MAX(farthest, spheres[index].center[DEPTH] + spheres[index].radius);
  }

  cluster_grid *grid = self->grid;
  grid->start = MAX(nearest, self->camera->near_plane);
  float length = MAX(MIN(farthest, self->camera->far_plane) - grid->start, 1);
  grid->stretch = 1 / (self->camera->perspective ? MAX(grid->start, length / 32) : length);
  grid->density = grid->slices / log2f(1 + length * grid->stretch);
  for (int32_t slice = 0; slice <= grid->slices; slice++) {
    self->slice_depths[slice] = grid->start + (exp2f(slice / grid->density) - 1) / grid->stretch;
  }
}

static void place_tiles(binning *self) {
  const render_camera *camera = self->camera;
  cluster_grid *grid = self->grid;
  grid->columns = DIVIDE_UP(camera->width, grid->tile_size);
  grid->rows = DIVIDE_UP(camera->height, grid->tile_size);
  self->middle[ACROSS] = 0.5F * camera->width / grid->tile_size;
  self->middle[UP] = 0.5F * camera->height / grid->tile_size;
  self->scale[ACROSS] = self->middle[ACROSS] / camera->extent[ACROSS];
  self->scale[UP] = -self->middle[UP] / camera->extent[UP];
}

/* False if the grid is too fine for the frame or for these lights. */
static bool find_runs(binning *self, const light_sphere *spheres, uint32_t count) {
  place_tiles(self);
  if (self->grid->columns * self->grid->rows > MAX_TILES) {
    return false;
  }

  place_slices(self, spheres, count);
  self->grid->runs.count = 0;
  self->entry_count = 0;
  for (uint32_t index = 0; index < count; index++) {
    add_runs(self, &spheres[index], index + 1);
    if (self->entry_count > MAX(MAX_ENTRIES, count)) {
      self->grid->slices = DIVIDE_UP(self->grid->slices, 2);
      return false;
    }
  }
  return true;
}

/* A counting sort of the runs by cluster. Lists fill from their ends, which leaves each cluster's
   cursor at its start. */
static void write_table(cluster_grid *self, size_t entry_count) {
  uint32_t cluster_count = self->columns * self->rows * self->slices;
  uint32_t empty_list = cluster_count;
  uint32_t *table = SCRATCH_RESIZE(self->table, cluster_count + 1 + entry_count);
  memset(table, 0, SCRATCH_BYTES(self->table));

  /* Runs are counted by their ends alone; the running sum gives each cluster's length. */
  const cluster_run *runs = self->runs.items;
  for (size_t index = 0; index < self->runs.count; index++) {
    table[runs[index].first]++;
    table[runs[index].first + runs[index].count]--;
  }

  uint32_t length = 0;
  uint32_t end = empty_list + 1;
  for (uint32_t cluster = 0; cluster < cluster_count; cluster++) {
    length += table[cluster];
    end += length;
    table[end - 1] = 1;
    table[cluster] = length ? end : empty_list;
  }
  table[empty_list] = 1;

  for (size_t index = 0; index < self->runs.count; index++) {
    cluster_run run = runs[index];
    for (uint32_t cluster = run.first; cluster < run.first + run.count; cluster++) {
      table[--table[cluster]] |= run.light << 1;
    }
  }
}

void clusters_fill(cluster_grid *self, const render_camera *camera, const light_sphere *spheres,
                   uint32_t count) {
  binning work = {.grid = self, .camera = camera};
  self->tile_size = MIN_TILE_SIZE;
  self->slices = MAX_SLICES;
  while (!find_runs(&work, spheres, count)) {
    self->tile_size *= 2;
  }
  write_table(self, work.entry_count);
}

void clusters_release(cluster_grid *self) {
  free(self->table.items);
  free(self->runs.items);
  *self = (cluster_grid){0};
}
