/* An FBX file's takes, as clips. */
#include "import/fbx/model.h"

#include <stb/stb_ds.h>
#include <string.h>

static void sample_position(const void *node, double time, float *value) {
  fbx_pose pose = fbx_pose_of(node, time);
  memcpy(value, pose.position, sizeof pose.position);
}

static void sample_rotation(const void *node, double time, float *value) {
  fbx_pose pose = fbx_pose_of(node, time);
  memcpy(value, pose.rotation, sizeof pose.rotation);
}

static void sample_scale(const void *node, double time, float *value) {
  fbx_pose pose = fbx_pose_of(node, time);
  memcpy(value, pose.scale, sizeof pose.scale);
}

static void sample_unscaling(const void *node, double time, float *value) {
  fbx_pose pose = fbx_pose_of(node, time);
  memcpy(value, pose.unscaling, sizeof pose.unscaling);
}

/* A node that moves at all has each kind of track, so that a model at another rest can play it. */
static void add_node_tracks(const fbx_take *take, const fbx_node *node, scene_track **tracks) {
  const fbx_signal signals[] = {{TRACK_POSITION, 3, sample_position, node},
                                {TRACK_ROTATION, 4, sample_rotation, node},
                                {TRACK_SCALE, 3, sample_scale, node},
                                {TRACK_SCALE, 3, sample_unscaling, node}};
  const scene_node *moved[] = {node->node, node->node, node->node, node->unscaler};

  double *times = NULL;
  bool moves = fbx_pose_times(node, &times);
  for (size_t index = 0; moves && index < sizeof signals / sizeof *signals; index++) {
    if (moved[index]) {
      scene_track track = fbx_bake(take, signals[index], times);
      track.node = moved[index];
      arrput(*tracks, track);
    }
  }
  arrfree(times);
}

static scene_clip convert_take(const fbx_model *self, const fbx_take *take) {
  fbx_play(self, take);
  scene_track *tracks = NULL;
  for (const fbx_node *node = self->nodes + 1; node < self->nodes + self->node_count; node++) {
    add_node_tracks(take, node, &tracks);
    scene_track weights;
    if (node->mesh_holder->morph_weights && fbx_morph_track(self, take, node, &weights)) {
      arrput(tracks, weights);
    }
  }
  fbx_play(self, NULL);

  size_t count = arrlenu(tracks);
  scene_clip clip = {take->name, count, scene_copy(tracks, count * sizeof *tracks)};
  arrfree(tracks);
  return clip;
}

void fbx_convert_clips(const fbx_model *self) {
  scene *to = self->to;
  to->clips = scene_allocate(self->take_count, sizeof *to->clips);
  for (uint32_t index = 0; index < self->take_count; index++) {
    to->clips[to->clip_count] = convert_take(self, &self->takes[index]);
    to->clip_count += to->clips[to->clip_count].track_count > 0;
  }
}
