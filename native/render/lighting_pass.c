/* Hands the frame's lights to the GPU, and shades the GBuffer with them in one pass. */
#include "render/clusters.h"
#include "render/culling.h"
#include "render/gbuffer.h"
#include "render/passes.h"
#include "render/variants.h"

#include <string.h>

enum {
  SUN = 1 << 0,
  MORE_SUNS = 1 << 1,
  POINT_LIGHTS = 1 << 2,
  EXTRAS = 1 << 3,
};

static const shader_family LIGHTING_SHADER = {
    "lighting.vert", "lighting.frag", {"SUN", "MORE_SUNS", "POINT_LIGHTS", "EXTRAS"}};

/* The Lights block and a row of light_table, as shaders/include/light_setup.glsl and lights.glsl
 * read them. */
typedef struct light_uniforms {
  float ambient[3];
  int32_t first_sun;
  float to_sun[3];
  int32_t sun_end;
  float sun_color[3];
  float tiles_per_pixel;
  int32_t cluster_counts[4];
  float slicing[4];
} light_uniforms;

typedef struct light_row {
  float place[3]; /* a position in eye space, or the direction towards a sun */
  float inverse_range;
  float color[4];
} light_row;

static struct {
  SCRATCH(light_row) rows; /* a dark light, the point lights in view, then the suns */
  SCRATCH(light_sphere) spheres;
  cluster_grid grid;
  gpu_buffer light_table, cluster_table;
} pass;

static light_row *add_row(const light *source) {
  light_row *row = SCRATCH_PUSH(pass.rows);
  *row = (light_row){0};
  memcpy(row->color, source->desc.color, sizeof source->desc.color);
  return row;
}

static bool shines(const light *source, int32_t kind) {
  const float *color = source->desc.color;
  return source->desc.kind == kind && (color[0] != 0 || color[1] != 0 || color[2] != 0);
}

static void gather_point_lights(const light_list *lights, const render_camera *camera) {
  /* Light 0 reaches nothing, so a GPU skips it at the test of range. */
  *SCRATCH_RESIZE(pass.rows, 1) = (light_row){.inverse_range = 1e12F};
  pass.spheres.count = 0;

  for (uint32_t index = 0; index < lights->count; index++) {
    const light *source = &lights->lights[index];
    float range = source->desc.range;
    if (shines(source, LL_LIGHT_POINT) && range > 0 &&
        sphere_in_frustum(camera->planes, source->position, range)) {
      light_row *row = add_row(source);
      glm_vec3_sub((float *)source->position, (float *)camera->position, row->place);
      row->inverse_range = 1 / range;

      light_sphere *sphere = SCRATCH_PUSH(pass.spheres);
      camera_locate(camera, source->position, sphere->center);
      sphere->radius = range;
    }
  }
}

/* Returns the features that they need. The last goes in the block, where it is cheapest to read. */
static uint32_t gather_suns(const light_list *lights, light_uniforms *uniforms) {
  size_t first = pass.rows.count;
  for (uint32_t index = 0; index < lights->count; index++) {
    const light *source = &lights->lights[index];
    if (shines(source, LL_LIGHT_DIRECTIONAL)) {
      glm_vec3_negate_to((float *)source->direction, add_row(source)->place);
    }
  }
  if (pass.rows.count == first) {
    return 0;
  }

  size_t last = pass.rows.count - 1;
  glm_vec3_copy(pass.rows.items[last].place, uniforms->to_sun);
  glm_vec3_copy(pass.rows.items[last].color, uniforms->sun_color);
  uniforms->first_sun = first;
  uniforms->sun_end = last;
  return last > first ? SUN | MORE_SUNS : SUN;
}

static void bind_clusters(const render_camera *camera, light_uniforms *uniforms) {
  cluster_grid *grid = &pass.grid;
  clusters_fill(grid, camera, pass.spheres.items, pass.spheres.count);
  gpu_buffer_fill(&pass.cluster_table, GPU_STREAMED, grid->table.items, SCRATCH_BYTES(grid->table));
  gpu_bind_table(TABLE_CLUSTERS, pass.cluster_table, GPU_TABLE_INT);

  uniforms->tiles_per_pixel = 1.0F / grid->tile_size;
  glm_ivec3_copy((ivec3){grid->columns, grid->rows, grid->slices}, uniforms->cluster_counts);
  glm_vec3_copy((vec3){grid->start, grid->stretch, grid->density}, uniforms->slicing);
}

ll_status lighting_pass(frame_state *frame, const light_list *lights) {
  light_uniforms uniforms = {0};
  memcpy(uniforms.ambient, frame->view->ambient, sizeof uniforms.ambient);
  gather_point_lights(lights, &frame->camera);
  uint32_t features = gather_suns(lights, &uniforms) | (frame->extras ? EXTRAS : 0);
  frame->stats.lights = pass.rows.count - 1;

  gpu_buffer_fill(&pass.light_table, GPU_STREAMED, pass.rows.items, SCRATCH_BYTES(pass.rows));
  gpu_bind_table(TABLE_LIGHTS, pass.light_table, GPU_TABLE_VEC4);
  if (pass.spheres.count) {
    bind_clusters(&frame->camera, &uniforms);
    features |= POINT_LIGHTS;
  }
  gpu_set_uniforms(UNIFORMS_LIGHTS, &uniforms, sizeof uniforms);
  gbuffer_bind();
  if (variant_use(&LIGHTING_SHADER, features) != LL_OK) {
    return LL_FAILED;
  }

  /* The triangle lies on the far plane, so the depth test leaves the background as cleared. */
  const float *background = frame->view->clear_color;
  gpu_begin_pass(&(gpu_pass){.framebuffer = gbuffer_picture(frame),
                             .clear_color = true,
                             .color = {background[0], background[1], background[2], 1}});
  gpu_set_state((gpu_state){.depth_test = GPU_DEPTH_LESS});
  frame_draw(frame, &(gpu_draw_desc){.count = 3});
  return LL_OK;
}

void lighting_pass_release(void) {
  free(pass.rows.items);
  free(pass.spheres.items);
  clusters_release(&pass.grid);
  gpu_buffer_release(&pass.light_table);
  gpu_buffer_release(&pass.cluster_table);
  memset(&pass, 0, sizeof pass);
}
