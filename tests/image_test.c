/* Each kind and format of image, filled and then drawn from; and tasks. */
#include "stage.h"

#include "gpu/gpu.h"
#include "gpu/tasks.h"
#include "platform/thread.h"
#include "resource/target.h"
#include "resource/texture.h"

#include <stdio.h>

static const uint8_t COLORS[6][4] = {{255, 0, 0, 255},   {0, 255, 0, 255},   {0, 0, 255, 255},
                                     {255, 255, 0, 255}, {0, 255, 255, 255}, {255, 0, 255, 255}};

/* Fills the stage with what a line of GLSL reads from `image`. */
static void show(const gpu_image *image, const char *sampler, const char *reading) {
  char ending[512];
  snprintf(ending, sizeof ending,
           "layout(binding = BINDING_PREPARED) uniform %s image;\n"
           "layout(location = 0) out vec4 color;\n"
           "void main() { color = %s; color = vec4(color.rgb * color.a, 1.0); }\n",
           sampler, reading);
  gpu_program program = {0};
  gpu_program_desc desc = {"screen.vert", "include/frame_image.glsl", .fragment_ending = ending};
  ck_assert_msg(gpu_program_load(&program, &desc) == LL_OK, "%s", ll_last_error());

  gpu_pass pass = {0};
  ck_assert_int_eq(target_framebuffer(stage.target, &pass.framebuffer), LL_OK);
  gpu_begin_pass(&pass);
  gpu_set_program(program);
  gpu_bind_image(BINDING_PREPARED, image, gpu_clamped(LL_FILTER_TRILINEAR));
  gpu_draw(&(gpu_draw_desc){.count = 3});
  gpu_program_release(&program);
  stage_read(stage.target);
}

/* Of up to 4 by 4 pixels. */
static void paint(const gpu_image *image, int32_t level, int32_t layer, const uint8_t color[4]) {
  uint8_t pixels[16][4];
  for (int index = 0; index < 16; index++) {
    memcpy(pixels[index], color, 4);
  }
  gpu_image_write_level(image, level, layer, pixels);
}

START_TEST(each_mip_level_holds_what_it_was_given) {
  gpu_image image = gpu_image_create((gpu_image_desc){4, 2, .levels = GPU_ALL_LEVELS});
  ck_assert_int_eq(image.levels, 3);
  for (int level = 0; level < image.levels; level++) {
    paint(&image, level, 0, COLORS[level]);
  }
  show(&image, "sampler2D", "textureLod(image, vec2(0.5), floor(gl_FragCoord.x / 16.0))");
  ASSERT_BYTES(8, 8, 255, 0, 0);
  ASSERT_BYTES(24, 8, 0, 255, 0);
  ASSERT_BYTES(40, 8, 0, 0, 255);
}

START_TEST(an_array_keeps_its_layers_apart_in_its_mipmaps) {
  gpu_image image = gpu_image_create(
      (gpu_image_desc){4, 4, .kind = GPU_IMAGE_ARRAY, .layers = 3, .levels = GPU_ALL_LEVELS});
  for (int layer = 0; layer < image.layers; layer++) {
    paint(&image, 0, layer, COLORS[layer]);
  }
  gpu_image_refresh(&image);
  show(&image, "sampler2DArray",
       "textureLod(image, vec3(0.5, 0.5, floor(gl_FragCoord.x / 16.0)), 2.0)");
  ASSERT_BYTES(8, 8, 255, 0, 0);
  ASSERT_BYTES(24, 8, 0, 255, 0);
  ASSERT_BYTES(40, 8, 0, 0, 255);
}

START_TEST(a_cube_has_its_faces_in_order_and_can_be_drawn_into) {
  gpu_image image = gpu_image_create((gpu_image_desc){4, 4, .kind = GPU_IMAGE_CUBE});
  for (int face = 0; face < 5; face++) {
    paint(&image, 0, face, COLORS[face]);
  }
  gpu_begin_pass(&(gpu_pass){.framebuffer = gpu_framebuffer_create_at(&image, 0, 5),
                             .clear_color = true,
                             .color = {1, 0, 1, 1}});
  show(&image, "samplerCube",
       "texture(image, mat3(1.0)[int(gl_FragCoord.x) / 16 % 3] * ((int(gl_FragCoord.x) & 8) == 0 ? "
       "1.0 : -1.0))");
  for (int face = 0; face < 6; face++) {
    ASSERT_BYTES(8 * face + 4, 9, COLORS[face][0], COLORS[face][1], COLORS[face][2]);
  }
}

START_TEST(a_3d_image_blends_between_its_layers) {
  gpu_image image = gpu_image_create((gpu_image_desc){4, 4, .kind = GPU_IMAGE_3D, .layers = 2});
  paint(&image, 0, 0, COLORS[0]);
  paint(&image, 0, 1, COLORS[2]);
  show(&image, "sampler3D", "texture(image, vec3(0.5, 0.5, floor(gl_FragCoord.x / 16.0) / 2.0))");
  ASSERT_BYTES(8, 8, 255, 0, 0);
  check_pixel(24, 8, 127.5, 0, 127.5, 1, __LINE__);
  ASSERT_BYTES(40, 8, 0, 0, 255);
}

/* A block whose top two rows have its first colour, a red of 132, and the rest its second, blue. */
#define COLOR_BLOCK 0x00, 0x80, 0x1F, 0x00, 0x00, 0x00, 0x55, 0x55
#define CHANNEL_BLOCK(value) value, 0, 0, 0, 0, 0, 0, 0

static const struct {
  gpu_format format;
  uint8_t block[16];
  double top[3], bottom[3];
} COMPRESSED[] = {
    {GPU_BC1, {COLOR_BLOCK}, {132, 0, 0}, {0, 0, 255}},
    {GPU_BC1_SRGB, {COLOR_BLOCK}, {59, 0, 0}, {0, 0, 255}},
    {GPU_BC3, {CHANNEL_BLOCK(51), COLOR_BLOCK}, {26, 0, 0}, {0, 0, 51}},
    {GPU_BC3_SRGB, {CHANNEL_BLOCK(51), COLOR_BLOCK}, {12, 0, 0}, {0, 0, 51}},
    {GPU_BC5, {CHANNEL_BLOCK(200), CHANNEL_BLOCK(40)}, {200, 40, 0}, {200, 40, 0}},
};
enum {
  FORMAT_COUNT = sizeof COMPRESSED / sizeof *COMPRESSED
};

/* The block is the second level: of a 2D image, and then of an array's second layer. */
START_TEST(a_compressed_image_shows_its_blocks) {
  bool array = _i >= FORMAT_COUNT;
  const double *top = COMPRESSED[_i % FORMAT_COUNT].top;
  const double *bottom = COMPRESSED[_i % FORMAT_COUNT].bottom;
  ck_assert(gpu_get_traits()->s3tc);
  gpu_image image = gpu_image_create((gpu_image_desc){
      8, 8, COMPRESSED[_i % FORMAT_COUNT].format, array ? GPU_IMAGE_ARRAY : GPU_IMAGE_2D, 2, 2});
  gpu_image_write_level(&image, 1, array, COMPRESSED[_i % FORMAT_COUNT].block);
  show(&image, array ? "sampler2DArray" : "sampler2D",
       array ? "textureLod(image, vec3(gl_FragCoord.xy / 64.0, 1.0), 1.0)"
             : "textureLod(image, gl_FragCoord.xy / 64.0, 1.0)");
  check_pixel(9, 2, top[0], top[1], top[2], 1.5, __LINE__);
  check_pixel(9, 61, bottom[0], bottom[1], bottom[2], 1.5, __LINE__);
}

typedef struct upload {
  gpu_task task;
  gpu_image image;
  _Atomic bool begun, may_end, discarded;
} upload;

static void make_green(gpu_task *task) {
  upload *self = (upload *)task;
  self->begun = true;
  while (!self->may_end) {
    thread_sleep(0.001);
  }
  self->image = gpu_image_create((gpu_image_desc){4, 4, .format = GPU_RGBA8});
  paint(&self->image, 0, 0, COLORS[1]);
}

static void discard(gpu_task *task) {
  ((upload *)task)->discarded = true;
}

static void wait_until(const _Atomic bool *flag) {
  while (!*flag) {
    thread_sleep(0.001);
  }
}

START_TEST(a_task_makes_an_image_on_another_thread) {
  upload made = {0};
  uint64_t uploaded = gpu_uploaded_bytes();
  gpu_task_start(&made.task, make_green);
  wait_until(&made.begun);
  ck_assert(!gpu_task_is_done(&made.task));
  made.may_end = true;
  gpu_task_finish(&made.task);
  ck_assert_uint_eq(gpu_uploaded_bytes(), uploaded);
  show(&made.image, "sampler2D", "texture(image, vec2(0.5))");
  ASSERT_BYTES(9, 9, 0, 255, 0);
}

START_TEST(nothing_waits_for_a_task_but_those_who_need_it) {
  upload slow = {0}, wanted = {.may_end = true}, unwanted = {0};
  gpu_task_start(&slow.task, make_green);
  gpu_task_start(&unwanted.task, make_green);
  gpu_task_start(&wanted.task, make_green);
  wait_until(&slow.begun);

  gpu_task_finish(&wanted.task);
  gpu_task_cancel(&unwanted.task);
  gpu_task_abandon(&slow.task, discard);
  ck_assert(wanted.image.id && !unwanted.begun && !slow.discarded);
  slow.may_end = true;
  wait_until(&slow.discarded);
}

START_TEST(a_large_texture_is_freed_by_the_thread_for_tasks) {
  upload first = {.may_end = true};
  gpu_task_start(&first.task, make_green);
  wait_until(&first.begun);

  ll_texture texture = ll_texture_create(&(ll_texture_desc){.width = 512, .height = 512});
  texture_bind(BINDING_SOURCE, texture, TEXTURE_LINEAR);
  uint32_t started = gpu_tasks_started();
  ll_texture_destroy(texture);
  ck_assert_uint_eq(gpu_tasks_started(), started + 1);
  gpu_task_finish(&first.task);
}

SUITE(image) {
  tcase_add_checked_fixture(tests, stage_open, stage_close);
  tcase_add_test(tests, each_mip_level_holds_what_it_was_given);
  tcase_add_test(tests, an_array_keeps_its_layers_apart_in_its_mipmaps);
  tcase_add_test(tests, a_cube_has_its_faces_in_order_and_can_be_drawn_into);
  tcase_add_test(tests, a_3d_image_blends_between_its_layers);
  tcase_add_loop_test(tests, a_compressed_image_shows_its_blocks, 0, 2 * FORMAT_COUNT);
  tcase_add_test(tests, a_task_makes_an_image_on_another_thread);
  tcase_add_test(tests, nothing_waits_for_a_task_but_those_who_need_it);
  tcase_add_test(tests, a_large_texture_is_freed_by_the_thread_for_tasks);
}
