/* Getting the main thread's attention, whatever it is doing. */
#pragma once

#include "lluna.h"

/* Starts a thread that calls `is_due` every `period` seconds, with how many have passed. When that
   gives true, `interrupt` runs on the thread that called this, as a signal handler. */
void interrupts_start(double period, bool (*is_due)(double elapsed), void (*interrupt)(void));

/* `is_due` does not run between these. */
void interrupts_lock(void);
void interrupts_unlock(void);

/* Forbids or allows running the machine code in the pages that hold a range. */
void interrupts_allow_code(uintptr_t start, size_t size, bool allowed);

/* Has `caught` called, as a signal handler, for a fault at any address, until this is given NULL.
   If it returns true the instruction is tried again, and otherwise the process crashes. */
void interrupts_catch_faults(bool (*caught)(uintptr_t address));
