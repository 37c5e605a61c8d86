/* Fonts, and laying out UTF-8 text: shaped, bidirectional, wrapped. Only ll_canvas_text needs a
   window. Invalid bytes show as U+FFFD. Lengths are in pixels and offsets in bytes from 0. */

typedef ll_handle ll_font;

/* Opens a TrueType or OpenType file, which must not change while it is open. Characters that it
   lacks come from `fallback` (0: none), and then from the fonts installed on the system. */
ll_font ll_font_load(const char *path, ll_font fallback);
/* The same from what a job of ll_file_read reads, which it destroys. `name` is for the error. */
ll_font ll_font_commit(const char *name, ll_job job, ll_font fallback);
void ll_font_destroy(ll_font font);

enum {
  LL_TEXT_MAX_SIZE = 1024
};

typedef struct ll_text_style {
  ll_font font;
  float size;           /* of the em, 1 to LL_TEXT_MAX_SIZE */
  float letter_spacing; /* added after each character */
  float line_spacing;   /* multiplies the font's line height; 0 for 1 */
  float width;          /* lines wrap to fit this; 0 for no limit */
  float align;          /* 0 left, 0.5 centre, 1 right: within `width`, or the widest line */
  bool no_kerning;      /* leave pairs such as AV at their plain distance */
  bool no_separators;   /* only \n ends a paragraph: not \r, a form feed or U+2028 */
  bool elide;           /* keep one line, ending in an ellipsis where text is left out */
} ll_text_style;

/* What a reader takes for one character, and where it lies. The end of each paragraph is a cell
   with no width, so there is one for every place that a caret can stand. */
typedef struct ll_text_cell {
  uint32_t offset, line;
  float leading, trailing; /* the x of its edges; leading is the greater in right-to-left text */
} ll_text_cell;

typedef struct ll_text_layout {
  float width, height, line_height;
  uint32_t line_count, cell_count;
  bool elided;
  bool right_to_left;        /* the direction of the first paragraph */
  const ll_text_cell *cells; /* by rising offset */
} ll_text_layout;

/* Layouts are cached. The result is valid until the next call that takes a style. */
const ll_text_layout *ll_text_lay_out(const char *text, size_t size, const ll_text_style *style);

/* The index of the cell that holds a byte offset. A caret there stands at its leading edge. */
uint32_t ll_text_cell_at(const ll_text_layout *layout, uint32_t offset);

/* The offset of the caret position nearest to a point. */
uint32_t ll_text_hit(const ll_text_layout *layout, float x, float y);

/* Text in one letter case and with its accents composed, for comparing names. Valid until the next
   call. */
const char *ll_text_fold(const char *text);

/* Draws text on the canvas from its top left corner. With an `outline`, glyphs are that many
   pixels fatter all round: draw so first, then again without. */
ll_status ll_canvas_text(const char *text, size_t size, const ll_text_style *style, float x,
                         float y, ll_color color, float outline);
