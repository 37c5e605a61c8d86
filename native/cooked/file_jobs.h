/* For those that build on the jobs which read files. */
#pragma once

#include "lluna.h"

/* Waits for a job of ll_file_read, and destroys it. The caller frees the bytes; NULL on failure. */
char *file_job_take(ll_job job, size_t *size);
