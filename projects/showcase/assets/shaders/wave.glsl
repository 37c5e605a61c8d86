// Waves a sheet that hangs from x = 0.
uniform float height = 0.14; // @range(0, 1)

void vertex(inout Vertex v) {
  float phase = 5.0 * v.position.x - 4.0 * time() + 2.0 * v.position.y;
  v.position.z += height * v.position.x * sin(phase);
  v.normal = vec3(-height * (sin(phase) + 5.0 * v.position.x * cos(phase)), 0.0, 1.0);
}
