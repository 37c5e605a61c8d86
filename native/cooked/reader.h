/* Reading cooked files. api/cooked.h has the rest. */
#pragma once

#include "lluna.h"

/* As ll_cooked_read, but a section of another type is an error too. */
ll_cooked *cooked_read_as(const char *path, uint32_t section, int32_t type);
