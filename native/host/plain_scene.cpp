/* Reads a scene that needs no resolving into columns, in hierarchy order, with no table for each
   object. It explains nothing: whatever is unusual or wrong makes it give up. */
#include "host/table_maker.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace {

using json::element;
using simdjson::dom::object;
using std::string_view;

constexpr double LARGEST = 3.4e38;
constexpr int POSE_NUMBERS = 10, ROTATION = 3, SCALE = 7;
constexpr int SHARED = 0, UNSHARED = 1; /* depths, as table_maker counts them */

struct sibling {
  string_view id;
  double order = 0;

  bool operator<(const sibling &other) const {
    return order < other.order || (order == other.order && id < other.id);
  }
};

struct component : sibling {
  element stored;
};

struct entry : sibling {
  element stored;
  string_view name = "Object", parent;
  bool has_parent = false, has_more = false;
  std::array<double, POSE_NUMBERS> pose = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
  size_t first_component = 0, end_component = 0;
  std::vector<entry *> children;
  int parent_place = 0;
};

struct scene {
  std::vector<entry> entries;
  std::vector<component> components;
  std::vector<entry *> in_order;
};

bool read_number(element value, double &number) {
  return !value.get(number) && std::abs(number) <= LARGEST;
}

bool read_numbers(element value, double *numbers, size_t count) {
  simdjson::dom::array items;
  if (value.get(items) || items.size() != count) {
    return false;
  }
  for (element item : items) {
    if (!read_number(item, *numbers++)) {
      return false;
    }
  }
  return true;
}

bool read_components(element value, entry &owner, std::vector<component> &all) {
  object members, keys;
  if (value.get(members)) {
    return false;
  }
  owner.first_component = all.size();
  for (auto member : members) {
    auto has_id = [&](const component &other) { return other.id == member.key; };
    if (member.value.get(keys) ||
        std::any_of(all.begin() + owner.first_component, all.end(), has_id)) {
      return false;
    }
    all.push_back({{member.key}, member.value});
    for (auto key : keys) {
      if (key.key == "order" && !read_number(key.value, all.back().order)) {
        return false;
      }
    }
  }
  owner.end_component = all.size();
  std::sort(all.begin() + owner.first_component, all.end());
  return true;
}

bool read_key(string_view key, element value, entry &self, scene &whole) {
  double *pose = self.pose.data();
  if (key == "name") {
    return !value.get(self.name);
  } else if (key == "parent") {
    self.has_parent = true;
    return !value.get(self.parent);
  } else if (key == "order") {
    return read_number(value, self.order);
  } else if (key == "position" || key == "scale") {
    return read_numbers(value, key == "scale" ? pose + SCALE : pose, 3);
  } else if (key == "rotation") {
    return read_numbers(value, pose + ROTATION, 4) &&
           std::count(pose + ROTATION, pose + SCALE, 0) < 4;
  } else if (key == "components") {
    return read_components(value, self, whole.components);
  }
  self.has_more = true;
  return key != "prefab";
}

bool read_objects(element value, scene &whole) {
  object members, keys;
  if (value.get(members) || !whole.entries.empty()) {
    return false;
  }
  whole.entries.reserve(members.size());
  for (auto member : members) {
    if (member.value.get(keys) || member.key.find('/') != string_view::npos) {
      return false;
    }
    entry &added = whole.entries.emplace_back();
    added.id = member.key;
    added.stored = member.value;
    for (auto key : keys) {
      if (!read_key(key.key, key.value, added, whole)) {
        return false;
      }
    }
  }
  return true;
}

bool read_file(element top, double version, scene &whole) {
  object members;
  if (top.get(members)) {
    return false;
  }
  double found = 1;
  string_view format;
  for (auto member : members) {
    if ((member.key == "format" && (member.value.get(format) || format != "lluna.scene")) ||
        (member.key == "version" && !read_number(member.value, found)) ||
        (member.key == "objects" && !read_objects(member.value, whole))) {
      return false;
    }
  }
  return found == version;
}

/* Fails if an id comes twice, or a parent is gone or in a loop. */
bool arrange(scene &whole) {
  std::unordered_map<string_view, entry *> by_id(whole.entries.size());
  for (entry &each : whole.entries) {
    if (!by_id.emplace(each.id, &each).second) {
      return false;
    }
  }
  entry root;
  for (entry &each : whole.entries) {
    auto parent = by_id.find(each.parent);
    if (each.has_parent && parent == by_id.end()) {
      return false;
    }
    (each.has_parent ? *parent->second : root).children.push_back(&each);
  }

  for (std::vector<entry *> stack = {&root}; !stack.empty();) {
    entry *next = stack.back();
    stack.pop_back();
    if (next != &root) {
      whole.in_order.push_back(next);
    }
    std::sort(next->children.begin(), next->children.end(),
              [](const entry *a, const entry *b) { return *b < *a; });
    for (entry *child : next->children) {
      child->parent_place = static_cast<int>(whole.in_order.size());
      stack.push_back(child);
    }
  }
  return whole.in_order.size() == whole.entries.size();
}

/* An array that is a field of the table at `holder`, and stays on the stack to be filled. */
class column {
public:
  column(lua_State *state, int holder, const char *name, size_t size) : lua(state) {
    lua_createtable(lua, static_cast<int>(size), 0);
    slot = lua_gettop(lua);
    lua_pushvalue(lua, slot);
    lua_setfield(lua, holder, name);
  }

  void add_top() {
    lua_rawseti(lua, slot, ++count);
  }

  void add(double number) {
    lua_pushnumber(lua, number);
    add_top();
  }

  void add(string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
    add_top();
  }

private:
  lua_State *lua;
  int slot, count = 0;
};

void push_columns(lua_State *lua, const scene &whole) {
  json::table_maker tables(lua, SHARED);
  lua_newtable(lua);
  int holder = lua_gettop(lua), place = 0;
  size_t count = whole.entries.size(), parts = whole.components.size();
  column ids(lua, holder, "ids", count), names(lua, holder, "names", count);
  column parents(lua, holder, "parents", count), more(lua, holder, "more", count);
  column poses(lua, holder, "poses", count * POSE_NUMBERS), owners(lua, holder, "owners", parts);
  column components(lua, holder, "components", parts);
  column component_ids(lua, holder, "component_ids", parts);

  for (const entry *each : whole.in_order) {
    place++;
    ids.add(each->id);
    names.add(each->name);
    parents.add(each->parent_place);
    each->has_more ? tables.push(each->stored, UNSHARED) : lua_pushboolean(lua, false);
    more.add_top();
    for (double number : each->pose) {
      poses.add(number);
    }
    for (size_t index = each->first_component; index < each->end_component; index++) {
      owners.add(place);
      component_ids.add(whole.components[index].id);
      tables.push(whole.components[index].stored, SHARED);
      components.add_top();
    }
  }
  lua_settop(lua, holder);
}

} // namespace

int json_decode_plain_scene(lua_State *lua) {
  size_t size = 0;
  const char *text = luaL_checklstring(lua, 1, &size);
  double version = luaL_checknumber(lua, 2);

  simdjson::dom::parser parser;
  element top;
  scene whole;
  if (!json::parse(parser, {text, size}, top) || !read_file(top, version, whole) ||
      !arrange(whole)) {
    return 0;
  }
  push_columns(lua, whole);
  return 1;
}
