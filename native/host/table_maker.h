/* Turns simdjson's document into Lua tables, each made at its final size. This header is C++. */
#pragma once

extern "C" {
#include "host/json.h"
#include "platform/heap.h"

#include <lauxlib.h>
}

#include <algorithm>
#include <simdjson.h>
#include <string>
#include <unordered_map>

namespace json {

using simdjson::dom::element;
using simdjson::dom::element_type;

constexpr size_t MAX_DEPTH = 1000;
constexpr int SLOTS_PER_LEVEL = 4;

inline void append_bytes(std::string &key, const void *bytes, size_t size) {
  key.append(static_cast<const char *>(bytes), size);
}

inline void append_text(std::string &key, std::string_view text) {
  auto size = static_cast<uint32_t>(text.size());
  append_bytes(key, &size, sizeof size);
  key.append(text);
}

/* Bytes that are the same only for equal values. */
inline void append_value(std::string &key, element value) {
  key.push_back(static_cast<char>(value.type()));
  if (value.is_object()) {
    simdjson::dom::object members = value.get_object().value_unsafe();
    for (auto member : members) {
      key.push_back(':');
      append_text(key, member.key);
      append_value(key, member.value);
    }
    key.push_back('}');
  } else if (value.is_array()) {
    simdjson::dom::array items = value.get_array().value_unsafe();
    for (element item : items) {
      append_value(key, item);
    }
    key.push_back(']');
  } else if (value.is_string()) {
    append_text(key, value.get_string().value_unsafe());
  } else if (value.is_number()) {
    double number = value.get_double().value_unsafe();
    append_bytes(key, &number, sizeof number);
  } else if (value.is_bool()) {
    key.push_back(static_cast<char>(value.get_bool().value_unsafe()));
  }
}

/* The elements last as long as the document. */
inline bool parse(simdjson::dom::document &document, std::string_view text, element &top) {
  simdjson::dom::parser parser;
  simdjson::padded_string padded(text.size());
  if (!padded.data() || parser.allocate(text.size(), MAX_DEPTH - 1) ||
      document.allocate(std::max(text.size(), simdjson::dom::MINIMAL_DOCUMENT_CAPACITY))) {
    return false;
  }
  heap_prefer_huge_pages(padded.data(), text.size());
  heap_prefer_huge_pages(document.tape.get(), text.size() * sizeof(uint64_t));
  heap_prefer_huge_pages(document.string_buf.get(), text.size());
  text.copy(padded.data(), text.size());
  return !parser.parse_into_document(document, padded).get(top);
}

class table_maker {
public:
  /* Keeps an array of the shared tables on the stack. */
  table_maker(lua_State *state, int depth) : lua(state), shared_depth(depth) {
    luaL_checkstack(lua, SLOTS_PER_LEVEL * MAX_DEPTH, "JSON");
    lua_newtable(lua);
    shared_tables = lua_gettop(lua);
  }

  void push(element value, int depth) {
    switch (value.type()) {
    case element_type::OBJECT:
      depth == shared_depth ? lua_rawgeti(lua, shared_tables, share(value, depth))
                            : push_object(value, depth);
      break;
    case element_type::ARRAY:
      push_array(value, depth);
      break;
    case element_type::STRING:
      push_text(value.get_string().value_unsafe());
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

  /* Counts from 1 in `shared()`, where the object is put unless an equal one is there. */
  int share(element value, int depth) {
    key.clear();
    append_value(key, value);
    auto [place, is_new] = places.try_emplace(key, static_cast<int>(places.size()) + 1);
    if (is_new) {
      push_object(value, depth);
      lua_rawseti(lua, shared_tables, place->second);
    }
    return place->second;
  }

  int shared() const {
    return shared_tables;
  }

  void push_text(std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
  }

private:
  lua_State *lua;
  int shared_depth, shared_tables;
  std::unordered_map<std::string, int> places;
  std::string key;

  void push_array(element value, int depth) {
    simdjson::dom::array items = value.get_array().value_unsafe();
    lua_createtable(lua, static_cast<int>(items.size()), 0);
    int index = 0;
    for (element item : items) {
      push(item, depth + 1);
      lua_rawseti(lua, -2, ++index);
    }
  }

  void push_object(element value, int depth) {
    simdjson::dom::object members = value.get_object().value_unsafe();
    lua_createtable(lua, 0, static_cast<int>(members.size()));
    for (auto member : members) {
      push_text(member.key);
      push(member.value, depth + 1);
      lua_rawset(lua, -3);
    }
  }
};

} // namespace json
