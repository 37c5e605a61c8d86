/* Telling which draws of a warm-up are unlike any before. */
#include "gpu/pipelines.h"

#include "base/error.h"

#define typeof __typeof__ /* for stb_ds.h */
#include <stb/stb_ds.h>
#include <stdlib.h>
#include <string.h>

/* The program of each noted pipeline, by a hash of the whole. */
static struct {
  uint64_t key;
  uint32_t value;
} * known;
static new_pipeline **fresh;

/* Member by member, since padding may hold anything. */
static uint64_t hash_of(const pipeline *self) {
  const gpu_state *state = &self->state;
  const gpu_framebuffer *framebuffer = &self->framebuffer;
  uint32_t head[] = {self->program.id,       self->primitive,
                     self->indexed,          state->blend,
                     state->depth_test,      state->cull,
                     state->depth_write,     state->clockwise,
                     state->wireframe,       state->casting,
                     framebuffer->id,        framebuffer->color_count,
                     framebuffer->has_depth, self->layout.buffers[1].per_draw};
  uint64_t hash = stbds_hash_bytes(head, sizeof head, 0);
  hash = stbds_hash_bytes((void *)framebuffer->formats, sizeof framebuffer->formats, hash);
  for (uint64_t left = self->program.images; left; left &= left - 1) {
    const binding_shape *each = &self->bindings[__builtin_ctzll(left)];
    uint8_t members[] = {each->use,
                         each->table,
                         each->image.width,
                         each->image.height,
                         each->image.format,
                         each->image.kind,
                         each->image.layers,
                         each->image.levels,
                         each->sampler.filter,
                         each->sampler.wrap_u,
                         each->sampler.wrap_v,
                         each->sampler.isotropic,
                         each->sampler.undecoded};
    hash = stbds_hash_bytes(members, sizeof members, hash);
  }
  return hash;
}

void pipelines_note(const gpu_draw_desc *desc) {
  pipeline *noted = &gl_context.noted;
  gl_context.noted_draws++;
  if (!noted->program.id) {
    return;
  }
  noted->framebuffer.id = noted->framebuffer.id != 0;
  noted->layout = desc->layout ? desc->layout->desc : (gpu_layout_desc){0};
  noted->primitive = desc->primitive;
  noted->indexed = desc->indices.id != 0;

  uint64_t hash = hash_of(noted);
  if (stbds_hmgeti(known, hash) < 0) {
    stbds_hmput(known, hash, noted->program.id);
    new_pipeline *added = allocate(1, sizeof *added);
    added->shape = *noted;
    arrput(fresh, added);
  }
}

uint32_t pipelines_new_count(void) {
  return arrlen(fresh);
}

new_pipeline *pipelines_new_at(uint32_t index) {
  return fresh[index];
}

void pipelines_remove_new(uint32_t index) {
  gpu_task_cancel(&fresh[index]->task);
  free(fresh[index]);
  arrdel(fresh, index);
}

void pipelines_forget(gpu_program program) {
  for (ptrdiff_t index = arrlen(fresh); index-- > 0;) {
    if (fresh[index]->shape.program.id == program.id) {
      pipelines_remove_new(index);
    }
  }
  for (ptrdiff_t index = hmlen(known); index-- > 0;) {
    if (known[index].value == program.id) {
      uint64_t hash = known[index].key;
      (void)stbds_hmdel(known, hash);
    }
  }
}
