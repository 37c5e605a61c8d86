/* Clips, skins, particles, lines and outlines, mostly where their data is damaged or extreme. */
#include "cooked/motion.h"
#include "stage.h"

#include <math.h>

static const ll_material_desc WHITE = {.base_color = {1, 1, 1, 1}, .unlit = true};

typedef struct rise {
  cooked_track track;
  float times[2], values[6];
} rise;

static const rise RISE = {{0, TRACK_POSITION, TRACK_LINEAR, 2, 3}, {0, 2}, {0, 0, 0, 0, 4, 0}};

START_TEST(a_clip_holds_its_ends_and_refuses_to_be_cut_short) {
  ll_clip_layer layer = {.clip = ll_clip_create((const char *)&RISE, sizeof RISE), .weight = 1};
  ll_clip_target target = {.object = add_quad(WHITE)};
  const float cases[][2] = {{-1, 0}, {0.5F, 1}, {9, 4}, {NAN, 0}};
  for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
    layer.time = cases[index][0];
    ll_clips_apply(&layer, 1, &target, 1);
    ck_assert_float_eq(ll_object_pose(target.object)->position[1], cases[index][1]);
  }
  for (size_t size = 1; size < sizeof RISE; size++) {
    ASSERT_REFUSED(ll_clip_create((const char *)&RISE, size), 0, "damaged");
  }
}

typedef struct skin {
  cooked_deformation header;
  float bind[12], rows[4][8];
} skin;

START_TEST(a_skin_follows_its_bone_and_may_name_no_other) {
  skin one_bone = {{4, 1, 0, 0}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}, {{0}}};
  for (int vertex = 0; vertex < 4; vertex++) {
    one_bone.rows[vertex][VERTEX_BONES] = 1;
  }
  ck_assert_int_eq(ll_mesh_set_deformation(stage.quad, (char *)&one_bone, sizeof one_bone), LL_OK);
  ll_object bone = ll_object_create(ll_scene_root(stage.scene), "bone");
  ll_object_set_position(bone, 1.5F, 0, 0);
  ll_deformer_set(ll_deformer_create(add_quad(WHITE)),
                  &(ll_deformer_desc){.bones = &bone, .bone_count = 1});
  stage_render();
  ASSERT_GREY(MIDDLE, MIDDLE, 0);
  ASSERT_GREY(STAGE_SIZE - 1, MIDDLE, 1);

  ASSERT_REFUSED(ll_mesh_set_deformation(stage.quad, (char *)&one_bone, sizeof one_bone - 1),
                 LL_INVALID, "damaged");
  one_bone.rows[3][2] = 1;
  ASSERT_REFUSED(ll_mesh_set_deformation(stage.quad, (char *)&one_bone, sizeof one_bone),
                 LL_INVALID, "damaged");
  stage_render();
  ASSERT_GREY(MIDDLE, MIDDLE, 1);
}

static ll_attachment add_streamed(ll_object object, uint8_t stream) {
  return ll_renderer_create(object, &(ll_renderer_desc){.mesh = stage.quad,
                                                        .material = ll_material_create(&WHITE),
                                                        .style.stream = stream});
}

START_TEST(an_emitter_keeps_to_its_limit_and_outlives_its_object) {
  ll_object object = ll_object_create(ll_scene_root(stage.scene), "emitter");
  ll_emitter emitter = ll_emitter_create(add_streamed(object, LL_STREAM_PARTICLES), 1);
  ll_emitter_set(
      emitter,
      &(ll_emitter_desc){.rate = 1e30F, .lifetime = {9, 9}, .size = {0.2F, 0.2F}, .limit = 50});
  ll_emitter_emit(emitter, UINT32_MAX);
  ck_assert_uint_eq(ll_emitter_advance(emitter, 1, true), 50);
  stage_render();
  ASSERT_GREY(MIDDLE, MIDDLE, 1);

  ll_object_destroy(object);
  ck_assert_uint_eq(ll_emitter_advance(emitter, 1, true), 0);
  stage_render();
  ASSERT_GREY(MIDDLE, MIDDLE, 0);
}

START_TEST(a_polyline_may_repeat_its_points) {
  const ll_polyline_point points[] = {
      {{-1, 0, 0}, 0, {1, 1, 1, 1}}, {{-1, 0, 0}, 0, {1, 1, 1, 1}}, {{1, 0, 0}, 0, {1, 1, 1, 1}}};
  ll_object object = ll_object_create(ll_scene_root(stage.scene), "line");
  ll_polyline_set(ll_polyline_create(add_streamed(object, LL_STREAM_POLYLINE)),
                  &(ll_polyline_desc){.points = points, .count = 3, .width = 0.25F});
  stage_render();
  ASSERT_GREY(MIDDLE, MIDDLE, 1);
  ASSERT_GREY(MIDDLE, MIDDLE + 6, 0);
}

START_TEST(outlines_may_cross_be_flat_or_be_refused) {
  float points[] = {-1, -1, 1, 1, 1, -1, -1, 1, 5, 5, 6, 6, 7, 7};
  const ll_outline outline = {points, (uint32_t[]){4, 4, 7}, 3};
  const ll_mesh_desc *face = ll_outline_extrude(ll_outline_clean(&outline, false), 0);
  add_mesh(ll_mesh_create(face), ll_material_create(&WHITE));
  stage_render();
  ASSERT_GREY(4, MIDDLE, 1);
  ASSERT_GREY(MIDDLE, 4, 0);

  points[0] = NAN;
  ck_assert_ptr_null(ll_outline_clean(&outline, false));
}

SUITE(motion) {
  tcase_add_checked_fixture(tests, stage_open, stage_close);
  tcase_add_test(tests, a_clip_holds_its_ends_and_refuses_to_be_cut_short);
  tcase_add_test(tests, a_skin_follows_its_bone_and_may_name_no_other);
  tcase_add_test(tests, an_emitter_keeps_to_its_limit_and_outlives_its_object);
  tcase_add_test(tests, a_polyline_may_repeat_its_points);
  tcase_add_test(tests, outlines_may_cross_be_flat_or_be_refused);
}
