/* Every field of a material, as it shows in pixels. */
#include "stage.h"

#include <math.h>

enum {
  LOW = STAGE_SIZE / 4,
  HIGH = STAGE_SIZE * 3 / 4
};

static const double FACING[] = {0, 0, 1};

/* Use it with a uv_scale: where UVs do not change, Mesa 25.0's lavapipe filters anisotropically to
   nonsense. */
static ll_texture solid(int32_t format, uint8_t red, uint8_t green, uint8_t blue) {
  const uint8_t pixel[] = {red, green, blue, 255};
  return ll_texture_create(&(ll_texture_desc){1, 1, format, .pixels = pixel});
}

/* Red and green above; blue and a transparent grey below. */
static ll_material_desc quartered(void) {
  const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 128, 128, 128, 0};
  ll_texture_desc texture = {2, 2, LL_FORMAT_SRGB, LL_FILTER_NEAREST, .pixels = pixels};
  return (ll_material_desc){.base_color = {1, 1, 1, 1},
                            .uv_scale = {1, 1},
                            .unlit = true,
                            .base_color_map = ll_texture_create(&texture)};
}

static void set_ambient(float value) {
  memcpy(stage.view.ambient, (float[]){value, value, value}, sizeof stage.view.ambient);
}

START_TEST(an_unlit_map_shows_upright_whatever_the_light) {
  add_quad(quartered());
  add_sun(0, 0, 1, 9);
  stage.view.exposure = 3;
  stage_render();
  ASSERT_BYTES(LOW, LOW, 255, 0, 0);
  ASSERT_BYTES(HIGH, LOW, 0, 255, 0);
  ASSERT_BYTES(LOW, HIGH, 0, 0, 255);
  check_pixel(HIGH, HIGH, 128, 128, 128, 1, __LINE__);
}

START_TEST(uvs_are_scaled_then_turned_then_offset) {
  ll_material_desc desc = quartered();
  desc.uv_scale[0] = 2;
  desc.uv_rotation = M_PI / 2;
  desc.uv_offset[0] = 0.5F;
  add_quad(desc);
  stage_render();
  /* (u, v) becomes (v + 0.5, -2u). */
  ASSERT_BYTES(24, 8, 0, 255, 0);
  ASSERT_BYTES(8, 40, 0, 0, 255);
  ASSERT_BYTES(24, 40, 255, 0, 0);
}

START_TEST(a_cutout_shows_what_is_behind) {
  ll_material_desc desc = quartered();
  desc.alpha_cutoff = 0.5F;
  add_quad(desc);
  ll_object behind = add_quad((ll_material_desc){.base_color = {1, 1, 0, 1}, .unlit = true});
  ll_object_set_position(behind, 0, 0, -1);
  stage_render();
  ASSERT_BYTES(LOW, LOW, 255, 0, 0);
  ASSERT_BYTES(HIGH, HIGH, 255, 255, 0);
}

START_TEST(vertex_colours_multiply_the_base_colour) {
  ll_material_desc desc = {.base_color = {0.5F, 1, 1, 1}, .unlit = true};
  add_mesh(make_quad((float[]){0, 0, 1}, (uint8_t[]){255, 51, 0, 255}), ll_material_create(&desc));
  stage_render();
  ASSERT_LIGHT(MIDDLE, MIDDLE, 0.5, 0.2, 0);
}

START_TEST(the_metal_rough_map_multiplies_its_factors) {
  add_quad((ll_material_desc){.base_color = {0.5F, 0.5F, 0.5F, 1},
                              .metallic = 1,
                              .roughness = 0.8F,
                              .uv_scale = {1, 1},
                              .metal_rough_map = solid(LL_FORMAT_DATA, 0, 204, 148)});
  add_sun(0, 0, 1, 0.5F);
  stage_render();
  ASSERT_GREY(MIDDLE, MIDDLE, 0.5 * reflected(0.5, 0.58, 0.64, FACING, FACING, FACING));
}

START_TEST(occlusion_dims_only_ambient_light) {
  add_quad((ll_material_desc){.base_color = {1, 1, 1, 1},
                              .roughness = 1,
                              .uv_scale = {1, 1},
                              .occlusion_strength = 1,
                              .occlusion_map = solid(LL_FORMAT_DATA, 51, 255, 255)});
  set_ambient(0.5F);
  add_sun(0, 0, 1, 0.2F);
  stage_render();
  ASSERT_GREY(MIDDLE, MIDDLE, 0.5 * 0.2 + 0.2 * 1.01);
}

START_TEST(emission_is_bright_and_stays_on_its_own_surface) {
  add_quad((ll_material_desc){.emissive = {4, 4, 0.4F},
                              .uv_scale = {1, 1},
                              .emissive_map = solid(LL_FORMAT_SRGB, 255, 0, 255)});
  ll_object_set_position(add_quad((ll_material_desc){.double_sided = true}), 1, 0, 1);
  stage.view.exposure = 0.1F;
  stage_render();
  check_pixel(LOW, MIDDLE, srgb_byte(0.4), 0, srgb_byte(0.04), 2, __LINE__);
  ASSERT_BYTES(HIGH, MIDDLE, 0, 0, 0);
}

/* The map leans right and up; mirroring the quad makes it lean left. */
START_TEST(a_normal_map_tilts_the_surface) {
  float side = _i ? -1 : 1;
  ll_object quad = add_quad((ll_material_desc){.base_color = {1, 1, 1, 1},
                                               .roughness = 1,
                                               .uv_scale = {1, 1},
                                               .normal_strength = 1,
                                               .normal_map = solid(LL_FORMAT_DATA, 173, 189, 230)});
  ll_object_set_scale(quad, side, 3, 1);
  add_sun(0.6F, 0.48F, 0.64F, 0.7F);
  stage_render();
  const double normal[] = {0.357 * side, 0.482, 0.8};
  ASSERT_GREY(MIDDLE, MIDDLE,
              0.7 * reflected(1, 0, 1, normal, (double[]){0.6, 0.48, 0.64}, FACING));
}

START_TEST(only_a_double_sided_back_is_drawn_and_it_is_lit_as_a_front) {
  ll_material_desc desc = {.base_color = {1, 1, 1, 1}, .roughness = 1};
  ll_material material = ll_material_create(&desc);
  ll_object quad = add_mesh(stage.quad, material);
  ll_object_set_rotation(quad, 0, 1, 0, 0);
  ll_object_set_scale(quad, _i ? -1 : 1, 1, 1);
  add_sun(0, 0, 1, 0.5F);
  stage.view.clear_color[2] = 1;
  stage_render();
  ASSERT_BYTES(MIDDLE, MIDDLE, 0, 0, 255);

  desc.double_sided = true;
  ll_material_set(material, &desc);
  stage_render();
  ASSERT_GREY(MIDDLE, MIDDLE, 0.5 * 1.01);
}

START_TEST(changes_to_textures_and_materials_show_in_the_next_frame) {
  ll_material_desc desc = quartered();
  ll_material material = ll_material_create(&desc);
  add_mesh(stage.quad, material);
  set_ambient(1);
  stage_render();

  ll_texture_write(desc.base_color_map, 1, 0, 1, 1, (uint8_t[]){0, 255, 255, 255});
  ll_texture_write(desc.base_color_map, 1, 1, 1, 1, (uint8_t[]){255, 0, 255, 255});
  stage_render();
  ASSERT_BYTES(LOW, LOW, 255, 0, 0);
  ASSERT_BYTES(HIGH, LOW, 0, 255, 255);
  ASSERT_BYTES(HIGH, HIGH, 255, 0, 255);

  ll_texture_destroy(desc.base_color_map);
  desc.base_color[0] = 0;
  ll_material_set(material, &desc);
  stage_render();
  ASSERT_BYTES(LOW, LOW, 0, 255, 255);

  ll_material_destroy(material);
  stage_render();
  ASSERT_GREY(LOW, LOW, 0.6);
}

SUITE(material) {
  tcase_add_checked_fixture(tests, stage_open, stage_close);
  tcase_add_test(tests, an_unlit_map_shows_upright_whatever_the_light);
  tcase_add_test(tests, uvs_are_scaled_then_turned_then_offset);
  tcase_add_test(tests, a_cutout_shows_what_is_behind);
  tcase_add_test(tests, vertex_colours_multiply_the_base_colour);
  tcase_add_test(tests, the_metal_rough_map_multiplies_its_factors);
  tcase_add_test(tests, occlusion_dims_only_ambient_light);
  tcase_add_test(tests, emission_is_bright_and_stays_on_its_own_surface);
  tcase_add_loop_test(tests, a_normal_map_tilts_the_surface, 0, 2);
  tcase_add_loop_test(tests, only_a_double_sided_back_is_drawn_and_it_is_lit_as_a_front, 0, 2);
  tcase_add_test(tests, changes_to_textures_and_materials_show_in_the_next_frame);
}
