// A point light's volume: an octagon that faces the viewer and touches the front of its sphere.
#include "include/frame.glsl"

layout(binding = 8) uniform samplerBuffer light_table;

layout(location = 0) flat out vec4 place;
layout(location = 1) flat out vec3 color;
layout(location = 2) flat out Viewer viewer;
layout(location = 5) flat out mat3x4 pixel_to_eye;
layout(location = 8) flat out vec4 depth_axis;

void main() {
  viewer = frame.viewer;
  mat4 to_eye = frame.clip_to_eye;
  pixel_to_eye = mat3x4(to_eye[0] * 2.0 / frame.size.x, to_eye[1] * -2.0 / frame.size.y,
                        to_eye[3] - to_eye[0] + to_eye[1]);
  depth_axis = to_eye[2];
  place = texelFetch(light_table, 2 * gl_InstanceID + 2);
  color = texelFetch(light_table, 2 * gl_InstanceID + 3).rgb;
  float range = 1.0 / place.w;
  int corner = (gl_VertexID & 1) == 0 ? -(gl_VertexID >> 1) : (gl_VertexID + 1) >> 1;
  vec2 rim = vec2(cos(float(corner) * 0.785398), sin(float(corner) * 0.785398)) * 1.0824;

  vec4 nearest = frame.eye_to_clip * vec4(place.xyz - frame.viewer.forward * range * 1.5, 1.0);
  if (nearest.z > nearest.w) {
    gl_Position = vec4(rim * 1.5, 1.0, 1.0);
    return;
  }

  vec3 back = toward_viewer(frame.viewer, place.xyz);
  vec3 side = normalize(cross(back, abs(back.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  float away = length(place.xyz);
  float radius = range * mix(1.0, sqrt(max(away - range, 0.0) / (away + range)), frame.viewer.perspective);
  vec3 point = place.xyz + back * range + (side * rim.x + cross(back, side) * rim.y) * radius;
  gl_Position = frame.eye_to_clip * vec4(point, 1.0);
}
