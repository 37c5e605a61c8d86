/* What voices need to know of the output. */
#pragma once

#include "lluna.h"

bool output_is_open(void);
bool output_is_loopback(void);
