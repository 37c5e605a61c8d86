/* Lights and tone mapping, against the same sums done in doubles on the CPU. */
#include "stage.h"

#include <math.h>
#include <stdlib.h>

static const double FACING[] = {0, 0, 1};
static const ll_material_desc CHALK = {.base_color = {1, 1, 1, 1}, .roughness = 1};

START_TEST(ambient_light_and_exposure_scale_the_base_colour) {
  add_quad((ll_material_desc){.base_color = {0.8F, 0.4F, 0.1F, 1}});
  memcpy(stage.view.ambient, (float[]){0.25F, 0.5F, 1}, sizeof stage.view.ambient);
  stage.view.exposure = 2;
  stage_render();
  ASSERT_LIGHT(MIDDLE, MIDDLE, 0.4, 0.4, 0.2);
}

START_TEST(a_sun_follows_the_metal_rough_model) {
  static const float cases[][2] = {{0, 1}, {0, 0.5F}, {1, 0.7F}, {1, 0.35F}, {0.5F, 0.6F}};
  float metallic = cases[_i][0];
  float roughness = cases[_i][1];
  add_quad((ll_material_desc){
      .base_color = {0.8F, 0.4F, 0.1F, 1}, .metallic = metallic, .roughness = roughness});
  add_sun(0.36F, 0.48F, 0.8F, 0.7F);
  stage_render();

  const double to_sun[] = {0.36, 0.48, 0.8};
  double red = 0.7 * reflected(0.8, metallic, roughness, FACING, to_sun, FACING);
  double green = 0.7 * reflected(0.4, metallic, roughness, FACING, to_sun, FACING);
  double blue = 0.7 * reflected(0.1, metallic, roughness, FACING, to_sun, FACING);
  check_pixel(5, 50, srgb_byte(red), srgb_byte(green), srgb_byte(blue), 2.5, __LINE__);
}

START_TEST(suns_add_up) {
  add_quad(CHALK);
  for (int index = 0; index < 20; index++) {
    add_sun(0, 0, 1, 0.002F * (index + 1));
  }
  add_sun(1, 0, -1, 5);
  stage_render();
  ASSERT_GREY(MIDDLE, MIDDLE, 0.42 * 1.01);
}

START_TEST(normals_survive_the_gbuffer_in_every_octant) {
  const float normal[] = {_i & 1 ? 0.48F : -0.48F, _i & 2 ? 0.6F : -0.6F, _i & 4 ? 0.64F : -0.64F};
  add_mesh(make_quad(normal, (uint8_t[]){255, 255, 255, 255}), ll_material_create(&CHALK));
  add_sun(normal[0], normal[1], 0, 0.5F);
  stage_render();
  /* The highlight, which is faint, is left out of the sum. */
  double byte = srgb_byte(0.5 * hypot(0.48, 0.6));
  check_pixel(MIDDLE, MIDDLE, byte, byte, byte, 3, __LINE__);
}

START_TEST(bright_light_keeps_its_hue_and_never_clips) {
  add_quad((ll_material_desc){.base_color = {1, 0.25F, 0, 1}});
  memcpy(stage.view.ambient, (float[]){2, 2, 2}, sizeof stage.view.ambient);
  stage_render();

  /* The peak of 2 comes down to 1 - 0.2^2 / 1.4, and 1 - 1 / (1 + 0.15 lost) of it is white. */
  double peak = 1 - 0.04 / 1.4;
  double white = 1 - 1 / (1 + 0.15 * (2 - peak));
  ASSERT_LIGHT(MIDDLE, MIDDLE, peak, peak * (0.25 + 0.75 * white), peak * white);
}

typedef struct lamp {
  float position[3], color[3], range;
} lamp;

static float between(float low, float high) {
  return low + (high - low) * (float)drand48();
}

/* Where the pixel's ray meets the plane z = 0, and the way back along it. */
static void trace(int x, int y, double point[3], double to_viewer[3]) {
  const ll_view *view = &stage.view;
  bool perspective = view->field_of_view > 0;
  double extent = perspective ? tan(view->field_of_view / 2.0) : view->height / 2;
  double right = (2 * x + 1 - stage.width) * extent / stage.height;
  double up = (stage.height - 2 * y - 1) * extent / stage.height;
  double length = perspective ? sqrt(1 + right * right + up * up) : 1;

  for (int axis = 0; axis < 3; axis++) {
    double offset = view->camera[axis] * right + view->camera[4 + axis] * up;
    point[axis] = view->camera[12 + axis] + (perspective ? 0 : offset);
    to_viewer[axis] = (view->camera[8 + axis] - (perspective ? offset : 0)) / length;
  }
  double distance = point[2] / to_viewer[2];
  for (int axis = 0; axis < 3; axis++) {
    point[axis] -= to_viewer[axis] * distance;
  }
}

/* Holds every pixel of a chalk wall to the sum over every lamp. Returns their mean red. */
static double check_wall(const lamp *lamps, int count) {
  ll_object_set_scale(add_quad(CHALK), 60, 60, 1);
  for (int index = 0; index < count; index++) {
    add_lamp(lamps[index].position, lamps[index].color, lamps[index].range);
  }
  stage_render();

  double total = 0;
  for (int pixel = 0; pixel < stage.width * stage.height; pixel++) {
    double point[3];
    double to_viewer[3];
    double sum[3] = {0};
    trace(pixel % stage.width, pixel / stage.width, point, to_viewer);
    for (const lamp *each = lamps; each < lamps + count; each++) {
      double x = each->position[0] - point[0];
      double y = each->position[1] - point[1];
      double z = each->position[2];
      double distance = sqrt(x * x + y * y + z * z);
      if (distance < each->range) {
        double to_light[] = {x / distance, y / distance, z / distance};
        double share =
            (1 - distance / each->range) * reflected(1, 0, 1, FACING, to_light, to_viewer);
        for (int channel = 0; channel < 3; channel++) {
          sum[channel] += each->color[channel] * share;
        }
      }
    }
    if (fmax(sum[0], fmax(sum[1], sum[2])) < 0.8) {
      ASSERT_LIGHT(pixel % stage.width, pixel / stage.width, sum[0], sum[1], sum[2]);
      total += sum[0];
    }
  }
  return total / (stage.width * stage.height);
}

/* Looks up the wall at a slant from 4 m out, so that depth varies over the picture. */
static void look_aslant(bool perspective) {
  const float camera[] = {1, 0, 0, 0, 0, 0.6F, 0.8F, 0, 0, -0.8F, 0.6F, 0, 1, -8, 4, 1};
  memcpy(stage.view.camera, camera, sizeof camera);
  stage.view.field_of_view = perspective ? 0.9F : 0;
  stage.view.height = 9;
}

START_TEST(a_point_light_fades_linearly_to_its_range) {
  ck_assert(check_wall(&(lamp){{0.3F, 0.2F, 0.25F}, {1, 0.5F, 0.2F}, 0.8F}, 1) > 0.01);
  ASSERT_BYTES(0, STAGE_SIZE - 1, 0, 0, 0);
}

START_TEST(ten_thousand_point_lights_all_shine) {
  enum {
    COUNT = 10000
  };
  static lamp lamps[COUNT];
  for (int index = 0; index < COUNT; index++) {
    lamps[index] = (lamp){{between(-9, 9), between(-9, 16), between(0.1F, 0.6F)},
                          {between(0, 0.2F), between(0, 0.2F), between(0, 0.2F)},
                          between(0.2F, 0.9F)};
  }
  stage_resize(131, 77);
  look_aslant(_i);
  ck_assert(check_wall(lamps, COUNT) > 0.05);
}

START_TEST(lights_beside_behind_and_around_the_camera_shine) {
  enum {
    COUNT = 60
  };
  lamp lamps[COUNT];
  for (int index = 0; index < COUNT; index++) {
    lamps[index] = (lamp){{between(-9, 9), between(-16, 0), between(0.5F, 7)},
                          {between(0, 0.4F), between(0, 0.4F), between(0, 0.4F)},
                          between(2, 12)};
  }
  stage_resize(250, 150);
  look_aslant(_i);
  ck_assert(check_wall(lamps, COUNT) > 0.02);
}

START_TEST(lights_that_overflow_the_cluster_lists_all_shine) {
  ll_object_set_scale(add_quad(CHALK), 2, 2, 1);
  for (int index = 0; index < 10000; index++) {
    add_lamp((float[]){0, 0, 100}, (float[]){1e-4F, 1e-4F, 1e-4F}, 200);
  }
  stage_render();
  ASSERT_GREY(3, 60, 0.5 * 1.01);
  ck_assert_uint_eq(ll_render_last_stats()->lights, 10000);
}

SUITE(lighting) {
  tcase_add_checked_fixture(tests, stage_open, stage_close);
  tcase_add_test(tests, ambient_light_and_exposure_scale_the_base_colour);
  tcase_add_loop_test(tests, a_sun_follows_the_metal_rough_model, 0, 5);
  tcase_add_test(tests, suns_add_up);
  tcase_add_loop_test(tests, normals_survive_the_gbuffer_in_every_octant, 0, 8);
  tcase_add_test(tests, bright_light_keeps_its_hue_and_never_clips);
  tcase_add_test(tests, a_point_light_fades_linearly_to_its_range);
  tcase_add_loop_test(tests, ten_thousand_point_lights_all_shine, 0, 2);
  tcase_add_loop_test(tests, lights_beside_behind_and_around_the_camera_shine, 0, 2);
  tcase_add_test(tests, lights_that_overflow_the_cluster_lists_all_shine);
}
