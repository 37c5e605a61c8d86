#pragma once

#include <lua.h>

/* host.list_cache_lines(values, count, lines, capacity): gives the number of cache lines that hold
   an array's tables and FFI values, and writes as many of their addresses as fit into the FFI array
   `lines`. A number stands for the line at that address. Only the start of a large value counts. */
int prefetch_list_lines(lua_State *lua);
