/* Flat outlines, and solids made from them. Each result is valid until that call is next made. */

/* Closed contours in a plane whose y is up. */
typedef struct ll_outline {
  const float *points;  /* x and y of each */
  const uint32_t *ends; /* for each contour, how many points it and those before it have */
  uint32_t contour_count;
} ll_outline;

/* The boundary of what an outline fills, with nothing crossing, and the inside on its left. Where
   contours overlap they make a hole, unless `by_direction`: then only opposed ones do. */
const ll_outline *ll_outline_clean(const ll_outline *outline, bool by_direction);

/* The same, of what is left when the clockwise contours are cut out of the others. */
const ll_outline *ll_outline_cut(const ll_outline *outline);

/* A clean outline as a closed solid around z = 0; with no depth, as one face towards +Z. */
const ll_mesh_desc *ll_outline_extrude(const ll_outline *outline, float depth);

/* The clean outline of some text, in pixels from its top left corner. */
const ll_outline *ll_text_outline(const char *text, size_t size, const ll_text_style *style);
