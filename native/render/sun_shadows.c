/* The sun's cascades. Each is a cube whose size depends on neither where the camera looks nor how
   much it sees, and which moves in whole pixels. So the edges of shadows keep still when the camera
   moves or zooms, and when its window is resized. */
#include "render/shadow_map.h"
#include "render/shadows.h"

/* Each cascade reaches this many times as far as the one before. */
static const float CASCADE_RATIO = 2.6F;
/* The share of a cascade inside the rim where it fades into the next. */
static const float CASCADE_CORE = 0.85F;

/* A sphere ahead of the camera, in shares of its cascade's distance. */
typedef struct cascade_sphere {
  float ahead, radius;
} cascade_sphere;

/* The first is around all that a view of 60 degrees and 16:9 sees. */
static const cascade_sphere PERSPECTIVE_SPHERE = {0.64727F, 0.76226F};
static const cascade_sphere ORTHOGRAPHIC_SPHERE = {0.5F, 0.66F};

static shadow_map map;

/* What a wide view sees beside a cascade falls to the next, so only the last adapts. In perspective
   it slides back, which leaves its pixels in place. An orthographic view has no greatest width, so
   there it grows, but only in steps that double its area. */
static cascade_sphere fit_sphere(const render_camera *camera, float distance, bool last) {
  cascade_sphere sphere = camera->perspective ? PERSPECTIVE_SPHERE : ORTHOGRAPHIC_SPHERE;
  float corner = glm_vec2_norm((float *)camera->extent);
  if (last && camera->perspective) {
    sphere.ahead = fminf(sphere.ahead, 1 / hypotf(1, corner));
  } else if (last) {
    float needed = hypotf(corner / distance, sphere.ahead) / sphere.radius;
    sphere.radius *= exp2f(fmaxf(ceilf(2 * log2f(needed)), 0) / 2);
  }
  return sphere;
}

/* In doubles, which keep the pixel grid exact far from the world's origin. */
static double along(const float *axis, const float *point) {
  return (double)axis[0] * point[0] + (double)axis[1] * point[1] + (double)axis[2] * point[2];
}

static void place_cascade(cascade_setup *setup, int cascade, const render_camera *camera,
                          float distance) {
  cascade_sphere sphere = fit_sphere(camera, distance, cascade >= setup->count - 1);
  float ahead = sphere.ahead * distance;
  setup->scales[cascade] = CASCADE_CORE / (sphere.radius * distance);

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
