/* The outlines of laid-out text, with its curves cut into straight pieces. */
#include "outline/contours.h"
#include "text/layout.h"

#include FT_OUTLINE_H

/* How far a piece may stray from its curve, as a share of the em. */
static const float TOLERANCE = 0.001F;

typedef struct pen {
  contours drawn;
  vec2 origin, at;
  float scale, tolerance; /* in pixels */
} pen;

static void place(const pen *self, const FT_Vector *point, vec2 placed) {
  placed[0] = self->origin[0] + point->x * self->scale;
  placed[1] = self->origin[1] + point->y * self->scale;
}

static int line_to(const FT_Vector *to, void *user) {
  pen *self = user;
  place(self, to, self->at);
  contours_add(&self->drawn, self->at[0], self->at[1]);
  return 0;
}

static int move_to(const FT_Vector *to, void *user) {
  contours_close(&((pen *)user)->drawn);
  return line_to(to, user);
}

/* Adds all but the ends of a cubic curve. */
static void add_curve(pen *self, vec2 points[4]) {
  float bend = 0;
  for (int index = 0; index < 2; index++) {
    vec2 middle;
    glm_vec2_lerp(points[index], points[index + 2], 0.5F, middle);
    bend = fmaxf(bend, glm_vec2_distance(middle, points[index + 1]));
  }
  int pieces = ceilf(sqrtf(1.5F * bend / self->tolerance));
  for (int piece = 1; piece < pieces; piece++) {
    float t = (float)piece / pieces;
    contours_add(&self->drawn,
                 glm_bezier(t, points[0][0], points[1][0], points[2][0], points[3][0]),
                 glm_bezier(t, points[0][1], points[1][1], points[2][1], points[3][1]));
  }
}

static int curve_to(pen *self, const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    float pull) {
  vec2 points[4] = {{self->at[0], self->at[1]}};
  place(self, first, points[1]);
  place(self, second, points[2]);
  place(self, to, points[3]);
  glm_vec2_lerp(points[0], points[1], pull, points[1]);
  glm_vec2_lerp(points[3], points[2], pull, points[2]);
  add_curve(self, points);
  return line_to(to, self);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *user) {
  return curve_to(user, first, second, to, 1);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user) {
  return curve_to(user, control, control, to, 2.0F / 3);
}

const ll_outline *ll_text_outline(const char *text, size_t size, const ll_text_style *style) {
  static const FT_Outline_Funcs calls = {move_to, line_to, conic_to, cubic_to, 0, 0};
  static pen self;
  const text_layout *layout = (const text_layout *)ll_text_lay_out(text, size, style);
  if (!layout) {
    return NULL;
  }

  contours_start(&self.drawn);
  self.tolerance = TOLERANCE * style->size;
  for (uint32_t index = 0; index < layout->glyph_count; index++) {
    const placed_glyph *glyph = &layout->glyphs[index];
    const font_data *font = font_get(glyph->font);
    if (!font || FT_Load_Glyph(font->face, glyph->index, FT_LOAD_NO_SCALE) != 0 ||
        font->face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
      continue;
    }
    glm_vec2_copy((vec2){glyph->x, -glyph->y}, self.origin);
    self.scale = style->size / font->face->units_per_EM;

    /* Fonts differ in which way they go round, and the glyphs of two may overlap. */
    FT_Outline *outline = &font->face->glyph->outline;
    if (FT_Outline_Get_Orientation(outline) == FT_ORIENTATION_TRUETYPE) {
      FT_Outline_Reverse(outline);
    }
    FT_Outline_Decompose(outline, &calls, &self);
    contours_close(&self.drawn);
  }
  return ll_outline_clean(contours_finish(&self.drawn), true);
}
