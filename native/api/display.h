/* What the pace of frames depends on. */

/* In hertz, of the display that the window is on now. 0 if that is unknown, or with no window. */
int32_t ll_display_refresh_rate(void);

/* Whether the window is minimised or otherwise unmapped, as of the last poll for events. Wayland
   never says so. */
bool ll_window_is_hidden(void);

/* Sleeps for up to a second, more exactly than a poll for events does. */
void ll_sleep(double seconds);
