/* The back end for meshes: executes a queue of draws into the GBuffer. */
#include "render/gbuffer.h"
#include "render/passes.h"
#include "render/queue.h"
#include "render/variants.h"

static const shader_family MESH_SHADER = {
    "mesh.vert", "mesh.frag", {MATERIAL_FEATURE_NAMES, "VERTEX_COLORS", "EXTRAS"}};

static const gpu_layout_desc MESH_LAYOUT = {
    .buffers = {{sizeof(ll_vertex)}, {sizeof(uint32_t), .per_instance = true}},
    .attributes = {{GPU_FLOAT3, offsetof(ll_vertex, position)},
                   {GPU_FLOAT3, offsetof(ll_vertex, normal)},
                   {GPU_FLOAT2, offsetof(ll_vertex, uv)},
                   {GPU_UNORM8X4, offsetof(ll_vertex, color)},
                   {GPU_UINT, .buffer = 1}},
};

static struct {
  draw_queue queue;
  gpu_layout layout;
  gpu_buffer instances;
} pass;

static void submit(frame_state *frame, const queued_draw *draw) {
  gpu_set_state((gpu_state){
      .depth_test = GPU_DEPTH_GREATER_EQUAL,
      .depth_write = true,
      .cull = draw->features & MATERIAL_DOUBLE_SIDED ? GPU_CULL_NONE : GPU_CULL_BACK,
      .clockwise = draw->mirrored,
  });

  mesh_upload(draw->mesh);
  frame_draw(frame, &(gpu_draw_desc){.layout = &pass.layout,
                                     .vertices = {draw->mesh->vertex_buffer, pass.instances},
                                     .indices = draw->mesh->index_buffer,
                                     .first = draw->part->first_index,
                                     .count = draw->part->index_count,
                                     .first_instance = draw->first_instance,
                                     .instance_count = draw->instance_count});
  frame->stats.triangles += draw->part->index_count / 3 * draw->instance_count;
}

ll_status geometry_pass(frame_state *frame, const draw_list *draws) {
  const batch_set *set = batches_of(draws);
  draw_queue *queue = &pass.queue;
  queue_fill(queue, draws, set, &frame->camera);
  frame->extras = queue->emissive;
  frame->stats.objects = queue->instances.count;

  gbuffer_begin_pass(frame);
  if (queue->draws.count == 0) {
    return LL_OK;
  }
  if (!pass.layout.id) {
    pass.layout = gpu_layout_create(&MESH_LAYOUT);
  }
  gpu_buffer_fill(&pass.instances, GPU_STREAMED, queue->instances.items,
                  SCRATCH_BYTES(queue->instances));
  gpu_bind_table(TABLE_TRANSFORMS, set->transforms, GPU_TABLE_VEC4);

  const queued_draw *previous = NULL;
  for (size_t index = 0; index < queue->draws.count; index++) {
    const queued_draw *draw = &queue->draws.items[index];
    if ((!previous || draw->features != previous->features) &&
        variant_use(&MESH_SHADER, draw->features | (frame->extras ? DRAW_EXTRAS : 0)) != LL_OK) {
      return LL_FAILED;
    }
    if (!previous || draw->material != previous->material) {
      material_bind(draw->material, UNIFORMS_MATERIAL);
    }
    submit(frame, draw);
    previous = draw;
  }
  return LL_OK;
}

void geometry_pass_release(void) {
  queue_release(&pass.queue);
  gpu_layout_release(&pass.layout);
  gpu_buffer_release(&pass.instances);
}
