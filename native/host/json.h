/* JSON as Lua tables, read by simdjson. */
#pragma once

#include <lua.h>

/* host.decode_json(text): the value, with null as a light userdata of NULL; nothing if the text is
   not strict JSON in UTF-8. */
int json_decode(lua_State *lua);

/* host.is_utf8(bytes): whether they are well-formed UTF-8. */
int json_is_utf8(lua_State *lua);
