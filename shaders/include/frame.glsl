// What is the same for a whole frame; render/frame.c fills it.
//
// Positions are in "eye space": the world's axes, with the camera at the origin, which keeps them
// precise far from the world's own origin. Depth is 1 at the near plane and 0 at the far one.

struct Viewer {
  vec3 forward;
  float perspective; // 1, or 0 for an orthographic view
  float exposure;
};

layout(std140, binding = BINDING_FRAME_BLOCK) uniform Frame {
  mat4 eye_to_clip;
  mat4 clip_to_eye;
  vec3 camera_position; // in the world
  vec2 size;            // in pixels
  float time;           // in seconds
  float scale;          // its pixels for each of the screen's
  Viewer viewer;
} frame;

// The unit vector from a point towards whoever looks at it.
vec3 toward_viewer(Viewer viewer, vec3 position) {
  return -normalize(mix(viewer.forward, position, viewer.perspective));
}

// How many metres high the picture is, that many metres ahead. Public: see docs/shaders.md.
float view_height(float depth) {
  return 2.0 * length(frame.clip_to_eye[1].xyz) * mix(1.0, depth, frame.viewer.perspective);
}
