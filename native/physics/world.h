/* The worlds, for the calls that are given a handle of one. */
#pragma once

#include "physics/storage.h"

extern pool world_pool;
