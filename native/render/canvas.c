/* Turns the canvas's shapes, images and text into quadrilaterals. */
#include "base/error.h"
#include "render/canvas_batch.h"
#include "resource/target.h"
#include "text/atlas.h"
#include "text/layout.h"

#include <math.h>

enum {
  ALPHA_MASK = 0xFF,
  LARGE_AREA = 4096, /* in pixels: from here a cheaper shader is worth a draw of its own */
  MAX_OUTLINE = 64
};

static const float GLYPH = -1;
static const float MAX_MITRE = 16;

typedef struct span {
  float left, top, right, bottom;
} span;

static void set_corners(canvas_vertex *corners, canvas_vertex look, span area, span local) {
  for (int i = 0; i < 4; i++) {
    bool right = i == 1 || i == 2;
    bool bottom = i >= 2;
    corners[i] = look;
    corners[i].x = right ? area.right : area.left;
    corners[i].y = bottom ? area.bottom : area.top;
    corners[i].local[0] = right ? local.right : local.left;
    corners[i].local[1] = bottom ? local.bottom : local.top;
  }
}

static void add_span(canvas_mode mode, ll_handle image, canvas_vertex look, span area, span local) {
  if (canvas_shows(area.left, area.top, area.right, area.bottom)) {
    canvas_vertex corners[4];
    set_corners(corners, look, area, local);
    canvas_add_quad(mode, image, corners);
  }
}

static bool is_large(span area) {
  return area.right > area.left && (area.right - area.left) * (area.bottom - area.top) > LARGE_AREA;
}

static void add_plain(span area, ll_color color) {
  canvas_mode cheap = (color & ALPHA_MASK) == ALPHA_MASK ? CANVAS_OPAQUE : CANVAS_TINT;
  add_span(is_large(area) ? cheap : CANVAS_SHAPES, 0, (canvas_vertex){.color = color}, area, area);
}

/* `look` holds the box's centre as its position. */
static void add_box_part(canvas_vertex look, span area) {
  span local = {area.left - look.x, area.top - look.y, area.right - look.x, area.bottom - look.y};
  add_span(CANVAS_SHAPES, 0, look, area, local);
}

static void add_box(span box, ll_color color, float radius, float border, float softness) {
  float half_width = (box.right - box.left) / 2;
  float half_height = (box.bottom - box.top) / 2;
  if (!(half_width > 0 && half_height > 0)) {
    return;
  }
  radius = fminf(fmaxf(radius, 0), fminf(half_width, half_height));
  canvas_vertex look = {.x = box.left + half_width,
                        .y = box.top + half_height,
                        .shape = {half_width, half_height, radius, border},
                        .softness = softness,
                        .color = color};

  float out = softness / 2;
  float in = ceilf(fmaxf(radius, border) + out);
  span outer = {box.left - out, box.top - out, box.right + out, box.bottom + out};
  span inner = {box.left + in, box.top + in, box.right - in, box.bottom - in};
  if (!is_large(inner)) {
    add_box_part(look, outer);
    return;
  }
  if (!(border > 0)) {
    add_plain(inner, color);
  }
  add_box_part(look, (span){outer.left, outer.top, outer.right, inner.top});
  add_box_part(look, (span){outer.left, inner.bottom, outer.right, outer.bottom});
  add_box_part(look, (span){outer.left, inner.top, inner.left, inner.bottom});
  add_box_part(look, (span){inner.right, inner.top, outer.right, inner.bottom});
}

void ll_canvas_rect(float x, float y, float width, float height, ll_color color, float radius,
                    float border) {
  span box = {x, y, x + width, y + height};
  bool whole =
      x == floorf(x) && y == floorf(y) && width == floorf(width) && height == floorf(height);
  if (whole && radius == 0 && border == 0 && !canvas_moved()) {
    add_plain(box, color);
  } else {
    add_box(box, color, radius, border, 1);
  }
}

void ll_canvas_shadow(float x, float y, float width, float height, ll_color color, float radius,
                      float blur) {
  add_box((span){x, y, x + width, y + height}, color, radius, 0, fmaxf(1, 2 * blur));
}

void ll_canvas_gradient(float x, float y, float width, float height, ll_color from, ll_color to,
                        bool vertical) {
  span area = {x, y, x + width, y + height};
  if (canvas_shows(area.left, area.top, area.right, area.bottom)) {
    canvas_vertex corners[4];
    set_corners(corners, (canvas_vertex){.color = from}, area, area);
    corners[2].color = corners[vertical ? 3 : 1].color = to;
    canvas_add_quad(CANVAS_TINT, 0, corners);
  }
}

void ll_canvas_line(float x1, float y1, float x2, float y2, ll_color color, float width) {
  float length = hypotf(x2 - x1, y2 - y1);
  float reach = width / 2 + 1;
  if (!(width > 0) || !isfinite(x1 + y1 + x2 + y2) ||
      !canvas_shows(fminf(x1, x2) - reach, fminf(y1, y2) - reach, fmaxf(x1, x2) + reach,
                    fmaxf(y1, y2) + reach)) {
    return;
  }

  canvas_vertex look = {
      .shape = {(length + width) / 2, width / 2, width / 2, 0}, .softness = 1, .color = color};
  span local = {-length / 2 - reach, -reach, length / 2 + reach, reach};
  canvas_vertex corners[4];
  set_corners(corners, look, local, local);

  float cosine = length > 0 ? (x2 - x1) / length : 1;
  float sine = length > 0 ? (y2 - y1) / length : 0;
  for (canvas_vertex *each = corners; each < corners + 4; each++) {
    each->x = (x1 + x2) / 2 + each->local[0] * cosine - each->local[1] * sine;
    each->y = (y1 + y2) / 2 + each->local[0] * sine + each->local[1] * cosine;
  }
  canvas_add_quad(CANVAS_SHAPES, 0, corners);
}

/* A polygon's corner, moved so that both of its edges move outwards by `distance`. */
static canvas_vertex offset_corner(const float *points, uint32_t count, uint32_t index,
                                   float distance, ll_color color) {
  float normal[2] = {0, 0};
  for (uint32_t edge = index + count - 1; edge <= index + count; edge++) {
    const float *from = points + 2 * (edge % count);
    const float *to = points + 2 * ((edge + 1) % count);
    float length = fmaxf(hypotf(to[0] - from[0], to[1] - from[1]), 1e-6F);
    normal[0] += (to[1] - from[1]) / length / 2;
    normal[1] -= (to[0] - from[0]) / length / 2;
  }
  distance *= fminf(1 / (normal[0] * normal[0] + normal[1] * normal[1] + 1e-6F), MAX_MITRE);
  const float *point = points + 2 * (index % count);
  return (canvas_vertex){
      .x = point[0] + normal[0] * distance, .y = point[1] + normal[1] * distance, .color = color};
}

/* The fading edge lies wholly outside, so that neighbouring polygons show no seam. */
void ll_canvas_polygon(const float *points, uint32_t count, ll_color color) {
  if (!points || count < 3) {
    return;
  }
  span bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  float area = 0;
  for (uint32_t i = 0; i < count; i++) {
    const float *point = points + 2 * i;
    const float *next = points + 2 * ((i + 1) % count);
    area += point[0] * next[1] - next[0] * point[1];
    bounds = (span){fminf(bounds.left, point[0]), fminf(bounds.top, point[1]),
                    fmaxf(bounds.right, point[0]), fmaxf(bounds.bottom, point[1])};
  }
  if (area == 0 || !isfinite(area) ||
      !canvas_shows(bounds.left - 1, bounds.top - 1, bounds.right + 1, bounds.bottom + 1)) {
    return;
  }

  float outwards = area > 0 ? 1 : -1;
  ll_color clear = color & ~(ll_color)ALPHA_MASK;
  canvas_vertex first = offset_corner(points, count, 0, 0, color);
  for (uint32_t i = 0; i < count; i++) {
    canvas_vertex from = offset_corner(points, count, i, 0, color);
    canvas_vertex to = offset_corner(points, count, i + 1, 0, color);
    canvas_add_quad(CANVAS_SHAPES, 0, (canvas_vertex[]){first, from, to, to});
    canvas_add_quad(CANVAS_SHAPES, 0,
                    (canvas_vertex[]){from, to,
                                      offset_corner(points, count, i + 1, outwards, clear),
                                      offset_corner(points, count, i, outwards, clear)});
  }
}

ll_status ll_canvas_texture_part(ll_texture texture, float x, float y, float width, float height,
                                 ll_color tint, float part_x, float part_y, float part_width,
                                 float part_height) {
  const ll_texture_desc *desc = ll_texture_get(texture);
  if (!desc) {
    return LL_STALE;
  }
  if (isfinite(part_x + part_y + part_width + part_height) && part_width >= 0 && part_height >= 0) {
    span part = {part_x / desc->width, part_y / desc->height, (part_x + part_width) / desc->width,
                 (part_y + part_height) / desc->height};
    float inset_x = fminf(part_width, 1) / 2 / desc->width;
    float inset_y = fminf(part_height, 1) / 2 / desc->height;
    canvas_vertex look = {.shape = {part.left + inset_x, part.top + inset_y, part.right - inset_x,
                                    part.bottom - inset_y},
                          .color = tint};
    add_span(CANVAS_TEXTURE, texture, look, (span){x, y, x + width, y + height}, part);
  }
  return LL_OK;
}

ll_status ll_canvas_texture(ll_texture texture, float x, float y, float width, float height,
                            ll_color tint) {
  const ll_texture_desc *desc = ll_texture_get(texture);
  return desc ? ll_canvas_texture_part(texture, x, y, width, height, tint, 0, 0, desc->width,
                                       desc->height)
              : LL_STALE;
}

ll_status ll_canvas_target(ll_target target, float x, float y, float width, float height) {
  gpu_framebuffer source = {0};
  ll_status status =
      target ? target_framebuffer(target, &source) : fail(LL_INVALID, "the window is no image");
  if (status == LL_OK &&
      !(width == source.width && height == source.height && canvas_copy(&source, x, y))) {
    add_span(CANVAS_TARGET, target, (canvas_vertex){.color = UINT32_MAX},
             (span){x, y, x + width, y + height}, (span){0, 0, 1, 1});
  }
  return status;
}

static void add_glyph(glyph_key key, float x, float y, ll_color color) {
  float reach = 4 * key.size + key.outline;
  if (!canvas_shows(x - reach, y - reach, x + reach, y + reach)) {
    return;
  }
  float left = floorf(x + 0.5F / ATLAS_PHASES);
  key.phase = fmaxf(0, (x - left) * ATLAS_PHASES + 0.5F);

  glyph_image image = {0};
  if (!atlas_find(&key, &image)) {
    canvas_flush();
    atlas_clear();
    atlas_find(&key, &image);
  }
  left += image.left;
  float top = roundf(y) + image.top;
  /* A filtered glyph fades out into the gap around it. */
  float rim = canvas_moved() && image.width ? ATLAS_GAP / 2.0F : 0;
  add_span(CANVAS_SHAPES, 0, (canvas_vertex){.softness = GLYPH, .color = color},
           (span){left - rim, top - rim, left + image.width + rim, top + image.height + rim},
           (span){image.x - rim, image.y - rim, image.x + image.width + rim,
                  image.y + image.height + rim});
}

ll_status ll_canvas_text(const char *text, size_t size, const ll_text_style *style, float x,
                         float y, ll_color color, float outline) {
  if (!(outline >= 0 && outline <= MAX_OUTLINE)) {
    return fail(LL_INVALID, "an outline is 0 to %d pixels wide, not %g", MAX_OUTLINE, outline);
  }
  const text_layout *layout = (const text_layout *)ll_text_lay_out(text, size, style);
  if (!layout) {
    return LL_INVALID;
  }
  for (uint32_t i = 0; i < layout->glyph_count; i++) {
    const placed_glyph *glyph = &layout->glyphs[i];
    add_glyph((glyph_key){glyph->font, glyph->index, 0, style->size, outline}, x + glyph->x,
              y + glyph->y, color);
  }
  return LL_OK;
}
