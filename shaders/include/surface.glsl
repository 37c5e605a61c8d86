// A point of a surface, as a material describes it and as lights see it.

struct Surface {
  vec3 base_color; // linear
  vec3 normal;     // on the world's axes
  vec3 emission;
  float metallic;
  float roughness;
  float occlusion; // the share of ambient light that arrives
  float spare;     // 0 to 1, carried through the GBuffer for effects to read
  bool unlit;      // the base colour is shown as it is
  bool shadowed;   // shadows fall on it
};
