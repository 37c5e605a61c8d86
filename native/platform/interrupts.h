/* Getting the main thread's attention, whatever it is doing. */
#pragma once

#include "lluna.h"

/* Starts a thread that calls `is_due` every `period` seconds, with how many have passed. When that
   gives true, `interrupt` soon runs: as a signal handler of the thread that called this or, while
   that thread sleeps, on the new one. No system call is cut short. */
void interrupts_start(double period, bool (*is_due)(double elapsed), void (*interrupt)(void));

/* Neither `is_due` nor `interrupt` runs between these. */
void interrupts_lock(void);
void interrupts_unlock(void);

/* Forbids or allows running the machine code in the pages that hold a range. */
void interrupts_allow_code(uintptr_t start, size_t size, bool allowed);

/* Has `caught` called, as a signal handler, for a fault at any address, until this is given NULL.
   If it returns true the instruction is tried again, and otherwise the process crashes. */
void interrupts_catch_faults(bool (*caught)(uintptr_t address));
