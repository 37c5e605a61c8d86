/* Statuses, handles and their owners. */

typedef int32_t ll_status;
enum {
  LL_OK,
  LL_STALE,   /* a handle names something that is gone */
  LL_INVALID, /* an argument makes no sense */
  LL_FAILED,  /* the system or a file let the call down */
};

/* Why the last failing call on this thread failed. */
const char *ll_last_error(void);

/* A slot index in the low LL_HANDLE_INDEX_BITS and a generation above. It fits a Lua number
   exactly, is never 0, and goes stale for good when what it names is destroyed. */
typedef int64_t ll_handle;
enum {
  LL_HANDLE_INDEX_BITS = 21
};

/* How many handles of every kind are alive. */
uint32_t ll_handle_count(void);
