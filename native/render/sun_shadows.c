/* The sun's cascades. Each is a cube whose size does not depend on where the camera looks, and
   which moves in whole pixels, so that the edges of shadows keep still when the camera moves. */
#include "render/shadow_map.h"
#include "render/shadows.h"

/* Each cascade reaches this many times as far as the one before. */
static const float CASCADE_RATIO = 2.6F;
/* The share of a cascade inside the rim where it fades into the next. */
static const float CASCADE_CORE = 0.85F;

static shadow_map map;

/* The sphere around all that the camera sees within a distance. */
static void fit_sphere(const render_camera *camera, float distance, float *ahead, float *radius) {
  float corner = glm_vec2_norm((float *)camera->extent);
  if (!camera->perspective) {
    *ahead = distance / 2;
    *radius = hypotf(corner, distance / 2);
    return;
  }
  float cosine = 1 / hypotf(1, corner);
  *ahead = corner > 1 ? distance * cosine : distance / (2 * cosine);
  *radius = corner > 1 ? *ahead * corner : *ahead;
}

/* In doubles, which keep the pixel grid exact far from the world's origin. */
static double along(const float *axis, const float *point) {
  return (double)axis[0] * point[0] + (double)axis[1] * point[1] + (double)axis[2] * point[2];
}

static void place_cascade(cascade_setup *setup, int cascade, const render_camera *camera,
                          float distance) {
  float ahead;
  float radius;
  fit_sphere(camera, distance, &ahead, &radius);
  radius /= CASCADE_CORE;
  setup->scales[cascade] = 1 / radius;

  /* By two pixels, which also keeps the pattern of half-transparent casters in place. */
  double step = 4 / ((double)setup->scales[cascade] * setup->resolution);
  for (int axis = 0; axis < 3; axis++) {
    double eye = along(setup->axes[axis], camera->position);
    double center = eye + along(setup->axes[axis], camera->forward) * ahead;
    setup->centers[axis][cascade] = round(center / step) * step - eye;
  }
}

static void find_projection(const cascade_setup *setup, int cascade, mat4 eye_to_clip) {
  glm_mat4_identity(eye_to_clip);
  for (int axis = 0; axis < 3; axis++) {
    float scale = setup->scales[cascade] * (axis < 2 ? 1 : 0.5F);
    glm_vec3_scale((float *)setup->axes[axis], scale, eye_to_clip[axis]);
    eye_to_clip[axis][3] = (axis < 2 ? 0 : 0.5F) - setup->centers[axis][cascade] * scale;
  }
  glm_mat4_transpose(eye_to_clip);
}

ll_status sun_shadows_draw(frame_state *frame, const light *sun, cascade_setup *setup) {
  const render_camera *camera = &frame->camera;
  int32_t count = sun->desc.cascades;
  bool coarse = frame->view->shadows == LL_SHADOWS_COARSE;
  int32_t size = sun->desc.shadow_resolution / (coarse ? 2 : 1);
  *setup = (cascade_setup){.resolution = size, .count = count};
  shadow_axes(sun->direction, setup->axes[0], setup->axes[1]);
  glm_vec3_negate_to((float *)sun->direction, setup->axes[2]);

  /* The shader always weighs four, so the last is repeated. */
  float distance = fminf(sun->desc.shadow_distance, camera->far_plane);
  for (int cascade = 0; cascade < LL_MAX_CASCADES; cascade++) {
    place_cascade(setup, cascade, camera,
                  distance / powf(CASCADE_RATIO, fmaxf(count - 1 - cascade, 0)));
  }

  shadow_map_start(&map, size * count, size);
  for (int cascade = 0; cascade < count; cascade++) {
    mat4 eye_to_clip;
    find_projection(setup, cascade, eye_to_clip);
    gpu_rectangle tile = {cascade * size, 0, size, size};
    if (shadow_map_draw(&map, frame, tile, eye_to_clip, sun->direction) != LL_OK) {
      return LL_FAILED;
    }
  }

  if (map.drawn) {
    gpu_bind_shadow_map(IMAGE_SUN_SHADOWS, &map.image);
    frame->lighting |=
        LIGHTING_SUN_SHADOWS | (sun->desc.soft_shadows && !coarse ? LIGHTING_SOFT_SHADOWS : 0);
  }
  return LL_OK;
}

void sun_shadows_release(void) {
  shadow_map_release(&map);
}
