/* The shadows of point and spot lights: one tile for a cone, or six for the faces of a cube. */
#include "base/numbers.h"
#include "render/shadow_map.h"
#include "render/shadows.h"

enum {
  TILE_SIZE = 512,
  TILES_ACROSS = 8,
  MOST_RESERVED_ROWS = 3, /* each is cleared in every frame, whether or not it is used */
  MARGIN = 6              /* pixels around what a tile must show, for the filter and the bias */
};

/* As in shaders/include/shadows.glsl. Depth is NEAREST * (1 / distance ahead - 1 / range). */
static const float NEAREST = 0.01F;
/* A cone wider than this is sharper in a cube. */
static const float WIDEST_CONE = GLM_PIf / 3;

static const vec3 FACES[CUBE_FACES] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                       {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};

static shadow_map map;

static int compare_lamps(const void *left, const void *right) {
  const shadowed_lamp *a = left;
  const shadowed_lamp *b = right;
  if (a->distance != b->distance) {
    return a->distance < b->distance ? -1 : 1;
  }
  return (a->number > b->number) - (a->number < b->number);
}

static int32_t tiles_for(const ll_light_desc *desc) {
  return desc->kind == LL_LIGHT_SPOT && desc->outer_angle <= WIDEST_CONE ? 1 : CUBE_FACES;
}

static int32_t hand_out_tiles(shadowed_lamp *lamps, size_t count) {
  qsort(lamps, count, sizeof *lamps, compare_lamps);
  int32_t used = 0;
  for (shadowed_lamp *lamp = lamps; lamp < lamps + count; lamp++) {
    int32_t wanted = tiles_for(&lamp->source->desc);
    lamp->first_tile = used;
    lamp->tile_count = used + wanted <= MAX_LAMP_TILES ? wanted : 0;
    used += lamp->tile_count;
  }
  return used;
}

/* Fills `tile` and draws it. `slope` is how far aside it sees at a depth of 1. */
static ll_status draw_tile(frame_state *frame, const light *source, const float *forward,
                           float slope, int32_t index, lamp_tile *tile) {
  gpu_rectangle area = {index % TILES_ACROSS * TILE_SIZE, index / TILES_ACROSS * TILE_SIZE,
                        TILE_SIZE, TILE_SIZE};
  const float half = TILE_SIZE / 2.0F;
  float pixel_size = slope / (half - MARGIN);
  *tile =
      (lamp_tile){.center_x = area.x + half, .center_y = area.y + half, .pixel_size = pixel_size};
  vec3 right, up;
  shadow_axes(forward, right, up);
  glm_vec3_divs(right, pixel_size, tile->right);
  glm_vec3_divs(up, -pixel_size, tile->down);
  glm_vec3_copy((float *)forward, tile->forward);

  mat4 eye_to_clip = GLM_MAT4_ZERO_INIT;
  glm_vec3_divs(tile->right, half, eye_to_clip[0]);
  glm_vec3_divs(tile->down, -half, eye_to_clip[1]);
  glm_vec3_scale(tile->forward, -NEAREST / source->desc.range, eye_to_clip[2]);
  eye_to_clip[2][3] = NEAREST;
  glm_vec3_copy(tile->forward, eye_to_clip[3]);
  glm_mat4_transpose(eye_to_clip);

  vec3 to_eye;
  glm_vec3_sub(frame->camera.position, (float *)source->position, to_eye);
  glm_translate(eye_to_clip, to_eye);
  return shadow_map_draw(&map, frame, area, eye_to_clip, forward);
}

ll_status lamp_shadows_draw(frame_state *frame, shadowed_lamp *lamps, size_t count,
                            lamp_tile tiles[MAX_LAMP_TILES]) {
  /* It never shrinks, so that lamps which come and go allocate nothing. */
  int32_t height = DIVIDE_UP(hand_out_tiles(lamps, count), TILES_ACROSS) * TILE_SIZE;
  shadow_map_start(&map, TILES_ACROSS * TILE_SIZE, MAX(height, map.height));

  for (const shadowed_lamp *lamp = lamps; lamp < lamps + count; lamp++) {
    const light *source = lamp->source;
    bool cube = lamp->tile_count == CUBE_FACES;
    for (int32_t face = 0; face < lamp->tile_count; face++) {
      int32_t index = lamp->first_tile + face;
      if (draw_tile(frame, source, cube ? FACES[face] : source->direction,
                    cube ? 1 : tanf(source->desc.outer_angle), index, &tiles[index]) != LL_OK) {
        return LL_FAILED;
      }
    }
  }

  frame->lighting |= map.drawn ? LIGHTING_LAMP_SHADOWS : 0;
  return LL_OK;
}

void lamp_shadows_reserve(const light_list *lights) {
  int32_t tiles = 0;
  for (uint32_t index = 0; index < lights->count; index++) {
    const ll_light_desc *desc = &lights->lights[index].desc;
    tiles += desc->shadows && desc->kind != LL_LIGHT_DIRECTIONAL ? tiles_for(desc) : 0;
  }
  if (tiles) {
    int32_t rows = MIN(DIVIDE_UP(tiles, TILES_ACROSS), MOST_RESERVED_ROWS);
    shadow_map_reserve(&map, TILES_ACROSS * TILE_SIZE, rows * TILE_SIZE);
  }
}

void lamp_shadows_bind(void) {
  shadow_map_bind(&map, BINDING_LAMP_SHADOWS);
}

void lamp_shadows_release(void) {
  shadow_map_release(&map);
}
