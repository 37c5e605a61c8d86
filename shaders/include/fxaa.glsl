// Anti-aliasing by the method of Lottes's FXAA: find the edge that a pixel lies on, follow it to
// its ends, and from the pixel's place along that step tell how much of its neighbour it needs.

// The picture as it looks around a place, from 0 to 1. The shader that includes this gives it.
vec3 shown_color(vec2 place);

const float FAINTEST_EDGE = 0.04;
const float FAINTEST_RELATIVE_EDGE = 0.11;
const float LONGEST_SEARCH = 24.0;

// An edge is followed in the channel where it shows most, so that two colours of one brightness
// have theirs smoothed too.
const vec3 CHANNEL_WEIGHTS = vec3(0.7, 1.0, 0.5);
vec3 edge_channel = CHANNEL_WEIGHTS;

float shown_brightness(vec2 place) {
  return dot(shown_color(place), edge_channel);
}

// The distances to the edge's two ends, then how the brightness changes there. `start` lies on the
// edge, between two rows of pixels whose mean is `level`.
vec4 follow_edge(vec2 start, vec2 along, float level, float contrast) {
  vec2 reach = vec2(0.0);
  vec2 change;
  vec2 going = vec2(1.0);
  float stride = 1.0;
  float searched = 0.0;
  do {
    reach += going * stride;
    change = vec2(shown_brightness(start - along * reach.x),
                  shown_brightness(start + along * reach.y)) - level;
    going *= step(abs(change), vec2(0.25 * contrast));
    searched += stride;
    stride = max(floor(searched * 0.5), 1.0);
  } while (going != vec2(0.0) && searched < LONGEST_SEARCH);
  return vec4(reach, change);
}

// Where to read the picture, with a linear filter, for the pixel whose centre is `place`.
vec2 antialiased_place(vec2 place) {
  vec3 middle = shown_color(place);
  mat4x3 beside = mat4x3(shown_color(place + vec2(-1, 0)), shown_color(place + vec2(0, -1)),
                         shown_color(place + vec2(1, 0)), shown_color(place + vec2(0, 1)));
  vec3 steps = CHANNEL_WEIGHTS * max(max(abs(beside[0] - middle), abs(beside[1] - middle)),
                                     max(abs(beside[2] - middle), abs(beside[3] - middle)));
  edge_channel = CHANNEL_WEIGHTS * step(max(steps.gbr, steps.brg), steps);
  edge_channel *= edge_channel.g > 0.0 ? vec3(0, 1, 0) : vec3(1, 0, float(edge_channel.r == 0.0));

  float here = dot(middle, edge_channel);
  vec4 around = edge_channel * beside;
  vec2 most = max(max(around.xy, around.zw), here);
  vec2 least = min(min(around.xy, around.zw), here);
  float brightest = max(most.x, most.y);
  float range = brightest - min(least.x, least.y);
  if (range < max(FAINTEST_EDGE, FAINTEST_RELATIVE_EDGE * brightest)) {
    return place;
  }

  // At the corner of a step the four neighbours cannot tell which way the edge runs.
  vec4 corners = vec4(shown_brightness(place + vec2(-1, -1)), shown_brightness(place + vec2(1, -1)),
                      shown_brightness(place + vec2(-1, 1)), shown_brightness(place + vec2(1, 1)));
  vec2 bend = 2.0 * abs(around.xy + around.zw - 2.0 * here) +
              abs(corners.xx + corners.yz - 2.0 * around.yx) +
              abs(corners.zy + corners.ww - 2.0 * around.wz);
  bool level = bend.y >= bend.x;

  vec2 sides = (level ? around.yw : around.xz) - here;
  bool first = abs(sides.x) >= abs(sides.y);
  float contrast = first ? sides.x : sides.y;
  vec2 along = level ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
  vec2 across = along.yx * (first ? -1.0 : 1.0);

  // The pixel takes from its neighbour only if, at the nearer end, the neighbour's side takes over.
  vec4 ends = follow_edge(place + 0.5 * across, along, here + 0.5 * contrast, abs(contrast));
  float change = ends.x < ends.y ? ends.z : ends.w;
  float covered = 0.5 - (min(ends.x, ends.y) - 0.5) / (ends.x + ends.y - 1.0);
  float share = change * contrast > 0.25 * contrast * contrast ? covered : 0.0;

  // A speck has no edge to follow, so it is softened by how far it stands out.
  float mean = (2.0 * dot(around, vec4(1.0)) + dot(corners, vec4(1.0))) / 12.0;
  float alone = smoothstep(0.4, 1.0, abs(mean - here) / range);
  return place + across * max(share, 0.5 * alone);
}
