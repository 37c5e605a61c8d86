/* For those that build on the jobs which read files. */
#pragma once

#include "lluna.h"

/* Waits for a job of ll_file_read, and destroys it. The caller frees the bytes; NULL on failure. */
char *file_job_take(ll_job job, size_t *size);

/* As ll_cooked_read, but a section of another type is an error too. */
ll_cooked *cooked_read_as(const char *path, uint32_t section, int32_t type);
