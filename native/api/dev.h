/* Guests: further Lua states, each on a C stack of its own, that take turns with the main one.
   A guest owns every handle made while it runs. The player has none of this header. */

typedef ll_handle ll_guest;

/* Makes a guest that will call the function which `require(module)` returns. */
ll_guest ll_guest_create(const char *module);

enum {
  LL_GUEST_WAITING, /* it gave its turn back and can be resumed */
  LL_GUEST_ENDED,
  LL_GUEST_FAILED,    /* ll_guest_reply holds the error */
  LL_GUEST_ABANDONED, /* its watchdog stopped it; ll_guest_reply holds the reason */
};

/* Hands the guest a message and runs it until it yields or ends. The first message is its
   function's argument; later ones are what `host.yield` returns. */
int32_t ll_guest_resume(ll_guest handle, const char *message, size_t size);

/* What the guest last yielded or returned. Valid until it is resumed or destroyed. */
const char *ll_guest_reply(ll_guest handle, size_t *size);

/* All that it gave `host.post` in its last turn, however that ended. Valid for as long. */
const char *ll_guest_posted(ll_guest handle, size_t *size);

/* Closes the guest's state, wherever it stands, and destroys every handle it owns. */
void ll_guest_destroy(ll_guest handle);

/* What a Lua state tells its watchdog. `host.watch` gives the address. */
typedef struct ll_watch {
  bool on;
  bool resting;       /* it is waiting for the engine, so no time counts */
  uint32_t turn;      /* changing it starts the count afresh */
  const char *script; /* the path of the script being called, "" if unknown, NULL if none is */
  double seconds, kilobytes; /* the limits */
  const char *time_cause, *memory_cause;
} ll_watch;

/* Tells the running state's watchdog of compiled code. Only a state that has told of some can be
   abandoned inside it. `position` is "path:line", or "" if that is in no script. */
void ll_watch_add_trace(uintptr_t start, size_t size, const char *position);
void ll_watch_forget_traces(void);

/* Counts a target's pixels whose red, green or blue is more than `tolerance` (of 255) from a
   file's. Fails if the sizes differ. The error gives the cause without the path. */
ll_status ll_target_compare_png(ll_target target, const char *path, int32_t tolerance,
                                int32_t *differing);
