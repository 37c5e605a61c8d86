/* The window, gamepads, their events and the clock. */

typedef struct ll_window_desc {
  const char *title;
  int32_t width, height; /* in pixels, as is every size and position here */
  bool offscreen;        /* only an OpenGL context, with no display needed; draw to targets */
  bool vsync;
  bool fullscreen; /* over the whole desktop; the size is then what it returns to */
  bool fixed_size; /* the user cannot resize it */
  /* Above 0, the size is multiplied by ll_window_scale, or by this if it is more, and follows that.
     A window for which the display then has no room is maximised. */
  double least_scale;
} ll_window_desc;

/* Starts the slow part of opening a visible window on another thread. Until ll_window_open, nothing
   else in this header may be called but the clock, the key positions and ll_window_close. */
void ll_window_prepare(void);
/* Opens the process's one window with an OpenGL 4.5 context.
   Fails, in words fit for a user, with no display or with an older OpenGL. */
ll_status ll_window_open(const ll_window_desc *desc);
void ll_window_close(void);
void ll_window_swap(void);
void ll_window_set_title(const char *title);

/* Takes RGBA bytes, top row first. */
void ll_window_set_icon(int32_t width, int32_t height, const void *pixels);

/* The size of the window in pixels, as two numbers. Event positions use the same unit. */
void ll_window_size(int32_t *size);

/* Asks for another size. While fullscreen, it is the size that the window returns to. */
ll_status ll_window_set_size(int32_t width, int32_t height);

/* How many times its usual size in pixels an interface on this window should be, to suit the
   desktop; 0 if there is none. A change comes with LL_EVENT_REDRAW. */
double ll_window_scale(void);

void ll_window_set_vsync(bool vsync);

typedef struct ll_display_mode {
  int32_t width, height;
  int32_t refresh_rate; /* in hertz; 0 if unknown */
} ll_display_mode;

/* One mode of the display that the window is on, counting from 0 and from the largest.
   False past the last. */
bool ll_display_mode_at(int32_t index, ll_display_mode *mode);

/* With a NULL mode, fullscreen covers the desktop as it is. Otherwise the display switches to the
   nearest mode that is at least as large; fails if it has none. */
ll_status ll_window_set_fullscreen(bool fullscreen, const ll_display_mode *mode);
bool ll_window_is_fullscreen(void);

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

/* Lets the input method have the keys, or keeps them from it, as when the window opens. Without it
   a key still gives its own character as text. */
void ll_text_input_enable(bool enabled);

/* Says where the caret is, for the input method to put its candidates beside. */
void ll_text_input_place(int32_t x, int32_t y, int32_t height);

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
  LL_EVENT_GAMEPAD_ADDED,
  LL_EVENT_GAMEPAD_REMOVED,
  LL_EVENT_GAMEPAD_DOWN,
  LL_EVENT_GAMEPAD_UP,
  LL_EVENT_GAMEPAD_AXIS,
  LL_EVENT_COMPOSITION, /* an input method's unfinished text; empty when that ends */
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
  const char *text;     /* typed text, a dropped file's path, or an added gamepad's name */
  int32_t gamepad;      /* from 1: the lowest number that was free when it was plugged in */
  int32_t control;      /* its button or axis, as SDL numbers them */
  float value;          /* of the axis: -1 to 1 with right and down positive, or 0 to 1 */
  int32_t caret;        /* how many characters of a composition lie before its caret */
} ll_event;

/* Takes the next event, waiting up to `timeout` seconds for one. False when there is none. */
bool ll_event_poll(ll_event *event, double timeout);

/* What a key says on a US keyboard: "" for a gap in the numbering from 0, NULL past its end. */
const char *ll_key_position(int32_t index);

enum {
  LL_MAX_GAMEPADS = 8
};

/* Starts or stops gamepad events. Starting scans the system's devices, which takes a while, and
   reports each gamepad that is already there as added. Closing the window stops them. */
ll_status ll_gamepads_enable(bool enabled);

/* Seconds on a clock that never steps back. */
double ll_clock(void);

/* Locks an open file until it is closed or the process ends. False if another holds the lock;
   where the file system has no locks, true. */
bool ll_file_lock(int32_t descriptor);

/* Waits until all that has been written to the file system of an open file is on the disk. */
ll_status ll_file_sync_drive(int32_t descriptor);
