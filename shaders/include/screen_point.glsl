// The inputs of a fragment shader that follows lighting.vert. Include it first.
#ifdef SOFTWARE
#define SETUP_VARYINGS
#endif
#include "include/frame.glsl"
#include "include/gbuffer_read.glsl"
#include "include/light_setup.glsl"

layout(location = 0) noperspective in vec4 far_point;

#ifdef SOFTWARE
layout(location = 2) flat in vec4 flat_depth_axis;
layout(location = 3) flat in Viewer flat_viewer;
#define DEPTH_AXIS flat_depth_axis
#define VIEWER flat_viewer
#else
#define DEPTH_AXIS frame.clip_to_eye[2]
#define VIEWER frame.viewer
#endif

// Where this pixel is in eye space, if it has that depth.
vec3 point_at_depth(float depth) {
  vec4 point = far_point + DEPTH_AXIS * depth;
  return point.xyz / point.w;
}

// Leaves the pixel alone unless it shows a surface, or with false the background. llvmpipe would
// run the rest all the same, so there the depth test has done it.
void only_on_surfaces(bool wanted) {
#ifndef SOFTWARE
  if (read_depth(ivec2(gl_FragCoord.xy)) > 0.0 != wanted) {
    discard;
  }
#endif
}
