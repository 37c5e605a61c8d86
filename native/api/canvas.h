/* Batched, anti-aliased 2D drawing over the window or a target, in pixels from the top left.
   Shapes given outside begin and end, or with coordinates that are not finite, draw nothing. */

/* 0xRRGGBBAA in sRGB, not premultiplied. */
typedef uint32_t ll_color;

/* Starts drawing over what `target` (0: the window) holds, dropping any unfinished drawing. */
ll_status ll_canvas_begin(ll_target target);
/* Sends what is batched to the GPU. Images are read then at the latest. */
ll_status ll_canvas_end(void);
/* As ll_scene_warm_up, for drawing `texture` on the target, or with 0 for text and shapes. */
ll_status ll_canvas_warm_up(ll_target target, ll_texture texture, bool ahead);

/* Confines later drawing to a rectangle, replacing the previous one. */
void ll_canvas_clip(int32_t x, int32_t y, int32_t width, int32_t height);

/* Moves each point of later drawing to (xx x + yx y + dx, xy x + yy y + dy), replacing the previous
   transform. The clip is not moved. Drawing begins with the identity: 1, 0, 0, 1, 0, 0. */
void ll_canvas_transform(float xx, float xy, float yx, float yy, float dx, float dy);

/* A rounded rectangle: filled, or only a `border` that wide inside its edge. */
void ll_canvas_rect(float x, float y, float width, float height, ll_color color, float radius,
                    float border);
/* A rounded rectangle whose edge fades from `blur` pixels inside to as many outside. */
void ll_canvas_shadow(float x, float y, float width, float height, ll_color color, float radius,
                      float blur);
/* A rectangle that blends from left to right, or from top to bottom. */
void ll_canvas_gradient(float x, float y, float width, float height, ll_color from, ll_color to,
                        bool vertical);
/* A line with round ends. */
void ll_canvas_line(float x1, float y1, float x2, float y2, ll_color color, float width);
/* A filled convex polygon of `count` x, y pairs, in either winding. */
void ll_canvas_polygon(const float *points, uint32_t count, ll_color color);

/* Stretches a texture over a rectangle. A target, which must not be the one being drawn to,
   replaces what is there without blending. */
ll_status ll_canvas_texture(ll_texture texture, float x, float y, float width, float height,
                            ll_color tint);
ll_status ll_canvas_target(ll_target target, float x, float y, float width, float height);
/* Stretches a rectangle of a texture's pixels. Those around it do not bleed in. */
ll_status ll_canvas_texture_part(ll_texture texture, float x, float y, float width, float height,
                                 ll_color tint, float part_x, float part_y, float part_width,
                                 float part_height);
