// What is the same for a whole frame; render/renderer.c fills it.
//
// Positions are in "eye space": the world's axes, with the camera at the origin, which keeps them
// precise far from the world's own origin. Depth is 1 at the near plane and 0 at the far one.

layout(std140, binding = 0) uniform Frame {
  mat4 eye_to_clip;
  mat4 clip_to_eye;
  vec3 camera_position; // in the world
  float perspective;    // 1, or 0 for an orthographic view
  vec3 camera_forward;
  float exposure;
  vec3 clear_color; // sRGB
  vec2 size;        // in pixels
} frame;

// The unit vector from a point towards whoever looks at it.
vec3 toward_viewer(vec3 position) {
  return -normalize(mix(frame.camera_forward, position, frame.perspective));
}

// Pixels from the top left, for a point in normalised device coordinates.
vec2 device_to_pixel(vec2 device) {
  return (device * vec2(0.5, -0.5) + 0.5) * frame.size;
}
