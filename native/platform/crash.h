/* A crashing program's last words, for a bug report. */
#pragma once

/* Has a crash print its signal and the C stack to standard error before it ends the program. */
void crash_report_from_now(void);
