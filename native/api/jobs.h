/* Jobs: work that runs on another thread. Each kind of work has its own call that starts one, and
   another that takes its result. */

typedef ll_handle ll_job;

/* Queues one that its call left unstarted, as those named `_read` do. */
void ll_job_start(ll_job handle);
/* Whether it has ended, so that waiting takes no time. True of a stale handle. */
bool ll_job_is_done(ll_job handle);
/* Waits until it has ended, and gives the status and the error that it ended with. One that has
   not begun runs now, on this thread. */
ll_status ll_job_wait(ll_job handle);
/* Frees it, with whatever result was not taken. It never waits: one that has not begun never
   will, and one that is running is told to stop, and is freed when it does. */
void ll_job_destroy(ll_job handle);

/* Has a worker get a few megabytes ready for Lua to grow into, unless they are. */
void ll_memory_prepare(void);
