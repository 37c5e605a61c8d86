// Repeatable randomness. Public: see docs/shaders.md.

// From 0 to 1, and unrelated between any two places.
float hash(vec3 place) {
  uvec3 bits = floatBitsToUint(place + 0.0);
  uint mixed = 0x9E3779B9u;
  for (int axis = 0; axis < 3; axis++) {
    mixed = (mixed ^ bits[axis] ^ bits[axis] >> 16) * 0x85EBCA6Bu;
    mixed = (mixed ^ mixed >> 13) * 0xC2B2AE35u;
  }
  return float((mixed ^ mixed >> 16) >> 8) / 16777216.0;
}

// From 0 to 1, smooth, with about one bump in each unit.
float value_noise(vec3 place) {
  vec3 cell = floor(place);
  vec3 share = smoothstep(0.0, 1.0, place - cell);
  vec4 corners[2];
  for (int z = 0; z < 2; z++) {
    corners[z] = vec4(hash(cell + vec3(0, 0, z)), hash(cell + vec3(1, 0, z)),
                      hash(cell + vec3(0, 1, z)), hash(cell + vec3(1, 1, z)));
  }
  vec4 square = mix(corners[0], corners[1], share.z);
  vec2 line = mix(square.xy, square.zw, share.y);
  return mix(line.x, line.y, share.x);
}
