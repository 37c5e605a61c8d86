/* Keeping a thread's locale while another thread changes the process's. */
#pragma once

/* Until the second is called, the calling thread keeps the locale that the process has now. */
void locale_hold(void);
void locale_release(void);
