// What every user's shader may call. These names are public: see docs/shaders.md. Whatever a user
// declares is given the prefix "user_", so no name of the renderer's can collide with theirs.
#include "include/frame.glsl"

float time() {
  return frame.time;
}

vec2 screen_size() {
  return frame.size;
}

float pixel_scale() {
  return frame.scale;
}

vec3 camera_position() {
  return frame.camera_position;
}

vec3 camera_forward() {
  return frame.viewer.forward;
}
