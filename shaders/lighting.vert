// One triangle over the whole frame, on the far plane.
//
// It hands the uniforms on as flat varyings. A GPU hardly minds; llvmpipe fetches a fragment
// shader's uniforms anew for every pixel, which costs it as much as the lighting does.
#include "include/frame.glsl"
#include "include/light_setup.glsl"

layout(location = 0) noperspective out vec4 far_point; // homogeneous, in eye space
layout(location = 1) flat out vec4 depth_axis;         // what a depth of 1 adds to it
layout(location = 2) flat out Viewer viewer;
layout(location = 5) flat out LightSetup lights;

void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
  far_point = frame.clip_to_eye * gl_Position;
  depth_axis = frame.clip_to_eye[2];
  viewer = frame.viewer;
  lights = light_setup;
}
