/* The passes of a frame, in the order they run. Each fails only if its shader does not compile. */
#pragma once

#include "render/frame.h"
#include "render/lists.h"

/* Fills the GBuffer with the solid things in view. */
ll_status geometry_pass(frame_state *frame);
/* Draws a light's queue into the current pass. */
ll_status draw_casters(frame_state *frame, const draw_queue *queue);
/* Draws the numbers of a queue's entries, blended ones too, into the current pass. */
ll_status draw_ids(frame_state *frame, const draw_queue *queue);
void mesh_shader_try(ll_shader shader, int32_t stage);
void mesh_passes_release(void);

/* Draws the shadow maps, binds all that shaders/include/lights.glsl reads, and sets the frame's
   lighting bits. */
ll_status lights_prepare(frame_state *frame, const light_list *lights);
/* Adds the lighting bits that these could set, wherever the camera is and however bright they are,
   to those of other lights. */
uint32_t lights_needs(const light_list *lights, uint32_t needs);
void lights_release(void);

/* Fills the frame's image with the lit GBuffer and the background. */
ll_status lighting_pass(frame_state *frame);
/* Whether the frame is to keep its alpha. The lights must have been prepared. */
bool frame_is_transparent(const frame_state *frame);
/* Light stays in floats only if a later pass adds to it. Otherwise it is tone mapped at once. */
static inline frame_image frame_lit_image(const frame_state *frame, bool blends) {
  return blends || frame->view->effect_count || frame->transparent ? FRAME_IMAGE_LIGHT
                                                                   : FRAME_IMAGE_PICTURE;
}
/* Starts a transparent frame's coverage. */
ll_status solid_coverage_pass(frame_state *frame);
/* If there is anything to blend, runs the leading effects that belong under it. */
ll_status under_effects_pass(frame_state *frame);
/* Draws over the frame's image, which is a light image if there is anything to blend. */
ll_status blended_pass(frame_state *frame);

/* Fills the frame's image with what its area of the output holds. */
ll_status backdrop_pass(frame_state *frame);
/* Runs the remaining effects, and leaves the frame on a picture image, tone mapped and
   anti-aliased. */
ll_status finishing_pass(frame_state *frame);
/* In place of that: runs each effect both as the last and before others. `blends` says that the
   frame may be on a light image without any. */
ll_status finishing_warm_up(frame_state *frame, bool blends);
void effect_try(ll_shader shader);
/* Draws a frame image on the next smaller one, or mixes `weight` of it into the next larger. */
ll_status blur_step(frame_state *frame, frame_image from, frame_image onto, float weight);

/* The coverage image that is free. */
frame_image other_coverage(const frame_state *frame);
/* Puts the coverage on FRAME_IMAGE_HALF as grey; and mixes that back in, once it has been blurred.
 */
ll_status coverage_halve(frame_state *frame);
ll_status coverage_take_blurred(frame_state *frame, float weight);
/* Writes a transparent frame's picture into its area of the output. */
ll_status straight_alpha_pass(frame_state *frame);

/* In place of lighting and finishing: shows the view's buffer on FRAME_IMAGE_PICTURE. */
ll_status buffer_pass(frame_state *frame);

/* Blends the view's lines over the picture. */
ll_status line_pass(frame_state *frame);
void line_pass_release(void);
