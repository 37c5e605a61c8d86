// One triangle over the whole frame, on the far plane. It hands the uniforms on as flat varyings,
// for the reason that include/light_setup.glsl gives.
#include "include/frame.glsl"
#include "include/light_setup.glsl"

layout(location = 0) noperspective out vec4 far_point; // homogeneous, in eye space
layout(location = 1) flat out vec4 depth_axis;         // what a depth of 1 adds to it
layout(location = 2) flat out Viewer viewer;
layout(location = 5) flat out LightSetup out_lights;
#if defined(GRADIENT) || defined(PANORAMA)
layout(location = 13) flat out SkySetup out_sky;
#endif
#ifdef FOG
layout(location = 16) flat out FogSetup out_fog;
#endif
#ifdef SUN_SHADOWS
layout(location = 18) flat out CascadeSetup out_cascades;
#endif
layout(location = 26) noperspective out vec3 sky_ray;

void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
  far_point = frame.clip_to_eye * gl_Position;
  depth_axis = frame.clip_to_eye[2];
  viewer = frame.viewer;

  // The parallel rays of an orthographic view would see one colour, so for the sky they spread.
  vec3 aside = mat2x3(frame.clip_to_eye) * gl_Position.xy;
  float spread = viewer.perspective > 0.0 ? 1.0 : 0.5 / length(frame.clip_to_eye[1].xyz);
  sky_ray = viewer.forward + aside * spread;

  out_lights = light_setup;
#if defined(GRADIENT) || defined(PANORAMA)
  out_sky = sky_setup;
#endif
#ifdef FOG
  out_fog = fog_setup;
#endif
#ifdef SUN_SHADOWS
  out_cascades = cascade_setup;
#endif
}
