/* A crashing program's last words, for a bug report. */
#pragma once

#include <stdio.h>

/* Has a crash print its signal and the C stack to standard error before it ends the program. */
void crash_report_from_now(void);

/* Has running out of this thread's stack write `report` to `stream`, and end with status 1. */
void crash_report_overflow(FILE *stream, const char *report, size_t size);
