/* Any JSON as Lua tables, each made at its final size. */
#include "json/document.h"

extern "C" {
#include "host/json.h"

#include <lauxlib.h>
}

namespace {

using json::element;
using json::element_type;

constexpr int SLOTS_PER_LEVEL = 2;

void push(lua_State *lua, element value);

void push_text(lua_State *lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

void push_array(lua_State *lua, simdjson::dom::array items) {
  lua_createtable(lua, static_cast<int>(items.size()), 0);
  int index = 0;
  for (element item : items) {
    push(lua, item);
    lua_rawseti(lua, -2, ++index);
  }
}

void push_object(lua_State *lua, simdjson::dom::object members) {
  lua_createtable(lua, 0, static_cast<int>(members.size()));
  for (auto member : members) {
    push_text(lua, member.key);
    push(lua, member.value);
    lua_rawset(lua, -3);
  }
}

void push(lua_State *lua, element value) {
  switch (value.type()) {
  case element_type::OBJECT:
    push_object(lua, value.get_object().value_unsafe());
    break;
  case element_type::ARRAY:
    push_array(lua, value.get_array().value_unsafe());
    break;
  case element_type::STRING:
    push_text(lua, value.get_string().value_unsafe());
    break;
  case element_type::BOOL:
    lua_pushboolean(lua, value.get_bool().value_unsafe());
    break;
  case element_type::NULL_VALUE:
    lua_pushlightuserdata(lua, nullptr);
    break;
  default:
    lua_pushnumber(lua, value.get_double().value_unsafe());
  }
}

} // namespace

int json_decode(lua_State *lua) {
  size_t size = 0;
  const char *text = luaL_checklstring(lua, 1, &size);
  luaL_checkstack(lua, SLOTS_PER_LEVEL * (json::MAX_DEPTH + 1), "JSON");

  simdjson::dom::document document;
  element top;
  if (!json::parse(document, json::padded({text, size}), top)) {
    return 0;
  }
  push(lua, top);
  return 1;
}

int json_is_utf8(lua_State *lua) {
  size_t size = 0;
  const char *bytes = luaL_checklstring(lua, 1, &size);
  lua_pushboolean(lua, static_cast<int>(simdjson::validate_utf8(bytes, size)));
  return 1;
}
