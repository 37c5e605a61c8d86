/* The window, its events and the clock. */

typedef struct ll_window_desc {
  const char *title;
  int32_t width, height;
  bool offscreen; /* only an OpenGL context, with no display needed; draw to targets */
  bool vsync;
} ll_window_desc;

/* Opens the process's one window with an OpenGL 4.5 context.
   Fails, in words fit for a user, with no display or with an older OpenGL. */
ll_status ll_window_open(const ll_window_desc *desc);
void ll_window_close(void);
void ll_window_swap(void);
void ll_window_set_title(const char *title);

/* The size of the window in pixels, as two numbers. Event positions use the same unit. */
void ll_window_size(int32_t *size);

/* Hides the cursor and reports its movement without bounds. */
void ll_window_lock_cursor(bool locked);

enum {
  LL_CURSOR_ARROW,
  LL_CURSOR_TEXT,
  LL_CURSOR_HAND,
  LL_CURSOR_RESIZE_X,
  LL_CURSOR_RESIZE_Y,
  LL_CURSOR_REFUSE,
  LL_CURSOR_COUNT
};
ll_status ll_window_set_cursor(int32_t cursor);

/* The text stays valid until the next call. */
const char *ll_clipboard_get(void);
void ll_clipboard_set(const char *text);

enum {
  LL_EVENT_QUIT = 1,
  LL_EVENT_REDRAW, /* resized or uncovered */
  LL_EVENT_FOCUS,
  LL_EVENT_BLUR,
  LL_EVENT_KEY_DOWN,
  LL_EVENT_KEY_UP,
  LL_EVENT_TEXT,
  LL_EVENT_MOUSE_DOWN,
  LL_EVENT_MOUSE_UP,
  LL_EVENT_MOUSE_MOVE,
  LL_EVENT_MOUSE_LEAVE,
  LL_EVENT_WHEEL,
  LL_EVENT_DROP_FILE,
};

/* Strings stay valid until the next poll. */
typedef struct ll_event {
  int32_t kind;
  float x, y;   /* the cursor, from the top left */
  float dx, dy; /* its movement, or the wheel's notches (up is positive) */
  int32_t button, clicks;
  bool ctrl, shift, alt, repeated;
  const char *key;      /* what the key cap says in the user's layout */
  const char *position; /* what it would say on a US keyboard */
  const char *text;     /* typed text, or a dropped file's path */
} ll_event;

/* Takes the next event, waiting up to `timeout` seconds for one. False when there is none. */
bool ll_event_poll(ll_event *event, double timeout);

/* Seconds on a clock that never steps back. */
double ll_clock(void);
