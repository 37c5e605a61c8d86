/* Any JSON as Lua tables. */
#include "host/table_maker.h"

int json_decode(lua_State *lua) {
  size_t size = 0;
  const char *text = luaL_checklstring(lua, 1, &size);
  auto shared_depth = static_cast<int>(luaL_optinteger(lua, 2, -1));

  simdjson::dom::document document;
  json::element top;
  if (!json::parse(document, {text, size}, top)) {
    return 0;
  }
  json::table_maker(lua, shared_depth).push(top, 0);
  return 1;
}

int json_is_utf8(lua_State *lua) {
  size_t size = 0;
  const char *bytes = luaL_checklstring(lua, 1, &size);
  lua_pushboolean(lua, static_cast<int>(simdjson::validate_utf8(bytes, size)));
  return 1;
}
