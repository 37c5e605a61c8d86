// The inputs of a fragment shader that follows lighting.vert. Include it first.
#define SETUP_VARYINGS
#include "include/frame.glsl"
#include "include/light_setup.glsl"

layout(location = 0) noperspective in vec4 far_point;
layout(location = 1) flat in vec4 depth_axis;
layout(location = 2) flat in Viewer viewer;

// Where this pixel is in eye space, if it has that depth.
vec3 point_at_depth(float depth) {
  vec4 point = far_point + depth_axis * depth;
  return point.xyz / point.w;
}
