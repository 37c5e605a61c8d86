/* Draws a view's lines. Their shader makes its own depth test, with slack for slopes. */
#include "render/gbuffer.h"
#include "render/passes.h"
#include "render/variants.h"

static const shader_family LINE_SHADER = {"line.vert", "line.frag", {0}};

/* A line is two vertices as it stands. */
static const gpu_layout_desc LINE_LAYOUT = {
    .buffers = {{offsetof(ll_line, to)}},
    .attributes = {{GPU_FLOAT3, offsetof(ll_line, from)},
                   {GPU_UNORM8X4, offsetof(ll_line, from_color)}},
};

static struct {
  gpu_layout layout;
  gpu_buffer ends;
} pass;

static ll_status draw_lines(frame_state *frame) {
  const ll_view *view = frame->view;
  if (!view->lines || view->line_count == 0) {
    return LL_OK;
  }
  if (variant_use(&LINE_SHADER, 0) != LL_OK) {
    return LL_FAILED;
  }
  if (!pass.layout.id) {
    pass.layout = gpu_layout_create(&LINE_LAYOUT);
  }

  gpu_buffer_fill(&pass.ends, GPU_STREAMED, view->lines, view->line_count * sizeof(ll_line));
  gpu_begin_pass(&(gpu_pass){.framebuffer = frame_image_framebuffer(frame, frame->image)});
  gbuffer_bind();
  gpu_set_state((gpu_state){.blend = GPU_BLEND_ALPHA});
  frame_draw(frame, &(gpu_draw_desc){.primitive = GPU_LINES,
                                     .layout = &pass.layout,
                                     .vertices = {pass.ends},
                                     .count = view->line_count * 2});
  return LL_OK;
}

static void release(void) {
  gpu_layout_release(&pass.layout);
  gpu_buffer_release(&pass.ends);
}

const render_pass line_pass = {.name = "lines", .draw = draw_lines, .release = release};
