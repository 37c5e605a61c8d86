/* Reads a scene that needs no resolving into rows, in hierarchy order, with no Lua value for each
   object. It explains nothing: whatever is unusual or wrong makes it give up. */
#include "host/table_maker.h"

extern "C" {
#include "lluna.h"
}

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
constexpr string_view NOT_IN_IDS("/\0", 2);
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
  int shared = 0; /* its place among those that differ */
};

struct entry : sibling {
  element stored;
  string_view name = "Object", parent;
  bool has_parent = false, has_more = false;
  std::array<double, POSE_NUMBERS> pose = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
  size_t first_component = 0, end_component = 0, first_child = 0, end_child = 0;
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
  whole.components.reserve(members.size());
  for (auto member : members) {
    if (member.value.get(keys) || member.key.find_first_of(NOT_IN_IDS) != string_view::npos) {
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

/* What arranging takes of an entry, kept apart so that sorting reads little memory. */
struct member : sibling {
  entry *self, *parent;
};

bool id_precedes(const sibling &a, const sibling &b) {
  return a.id < b.id;
}

/* Sorts by parent, then as siblings. Fails if an id comes twice, or a parent is gone. */
bool sort_families(std::vector<member> &members) {
  /* Saved files have their ids in order. */
  if (!std::is_sorted(members.begin(), members.end(), id_precedes)) {
    std::sort(members.begin(), members.end(), id_precedes);
  }
  for (auto each = members.begin(); each != members.end(); each++) {
    if (each != members.begin() && each[-1].id == each->id) {
      return false;
    }
    if (each->self->has_parent) {
      sibling wanted = {each->self->parent};
      auto parent = std::lower_bound(members.begin(), members.end(), wanted, id_precedes);
      if (parent == members.end() || parent->id != wanted.id) {
        return false;
      }
      each->parent = parent->self;
    }
  }
  std::sort(members.begin(), members.end(), [](const member &a, const member &b) {
    return a.parent == b.parent ? a < b : std::less<>()(a.parent, b.parent);
  });
  return true;
}

/* Fails as that does, or if parents are in a loop. */
bool arrange(scene &whole) {
  std::vector<member> members;
  members.reserve(whole.entries.size());
  for (entry &each : whole.entries) {
    members.push_back({each, &each, nullptr});
  }
  if (!sort_families(members)) {
    return false;
  }

  entry root;
  for (size_t index = 0; index < members.size(); index++) {
    entry &parent = members[index].parent ? *members[index].parent : root;
    parent.first_child = parent.end_child ? parent.first_child : index;
    parent.end_child = index + 1;
  }
  for (std::vector<entry *> stack = {&root}; !stack.empty();) {
    entry *next = stack.back();
    stack.pop_back();
    if (next != &root) {
      whole.in_order.push_back(next);
    }
    for (size_t index = next->end_child; index > next->first_child; index--) {
      stack.push_back(members[index - 1].self);
      stack.back()->parent_place = static_cast<int>(whole.in_order.size());
    }
  }
  return whole.in_order.size() == whole.entries.size();
}

/* Gives the table on top of the stack an array of rows, and their number. */
template <typename row>
row *add_rows(lua_State *lua, const char *name, const char *count_name, size_t count) {
  auto *rows = static_cast<row *>(lua_newuserdata(lua, count * sizeof(row)));
  lua_setfield(lua, -2, name);
  lua_pushnumber(lua, static_cast<double>(count));
  lua_setfield(lua, -2, count_name);
  return rows;
}

int32_t add_text(std::string &all, string_view text) {
  auto offset = static_cast<int32_t>(all.size());
  all.append(text).push_back('\0');
  return offset;
}

void push_rows(lua_State *lua, scene &whole) {
  json::table_maker tables(lua, SHARED);
  /* In the file's order, in which the document is read fastest. */
  for (component &each : whole.components) {
    each.shared = tables.share(each.stored, SHARED);
  }

  lua_newtable(lua);
  auto *objects = add_rows<ll_plain_object>(lua, "objects", "object_count", whole.entries.size());
  auto *parts = add_rows<ll_plain_part>(lua, "parts", "part_count", whole.components.size());
  std::string text;
  int32_t place = 0;
  lua_newtable(lua);
  for (const entry *each : whole.in_order) {
    ll_plain_object &row = objects[place++];
    row = {{}, each->parent_place, add_text(text, each->id), add_text(text, each->name)};
    std::copy(each->pose.begin(), each->pose.end(), row.pose);
    if (each->has_more) {
      tables.push(each->stored, UNSHARED);
      lua_rawseti(lua, -2, place);
    }
    for (size_t index = each->first_component; index < each->end_component; index++) {
      const component &part = whole.components[index];
      *parts++ = {place, part.shared, add_text(text, part.id)};
    }
  }
  lua_setfield(lua, -2, "more");
  tables.push_text(text);
  lua_setfield(lua, -2, "text");
  lua_pushvalue(lua, tables.shared());
  lua_setfield(lua, -2, "components");
}

} // namespace

int json_decode_plain_scene(lua_State *lua) {
  size_t size = 0;
  const char *text = luaL_checklstring(lua, 1, &size);
  double version = luaL_checknumber(lua, 2);

  simdjson::dom::document document;
  element top;
  scene whole;
  if (!json::parse(document, {text, size}, top) || !read_file(top, version, whole) ||
      !arrange(whole)) {
    return 0;
  }
  push_rows(lua, whole);
  return 1;
}
