/* JSON as Lua tables, read by simdjson. */
#pragma once

#include <lua.h>

/* host.decode_json(text [, depth]): the value, with null as a light userdata of NULL; nothing if
   the text is not strict JSON in UTF-8. Equal objects that are `depth` levels down are one table.
 */
int json_decode(lua_State *lua);

/* host.is_utf8(bytes): whether they are well-formed UTF-8. */
int json_is_utf8(lua_State *lua);

/* host.decode_plain_scene(text, version): an engine.PlainScene, which lua/engine/native/plain.lua
   describes; nothing if the text is any other kind of scene, or of another version. */
int json_decode_plain_scene(lua_State *lua);
