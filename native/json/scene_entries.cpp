/* Reads a scene or a prefab into rows. What they mean is for lua/engine/scene/loader/ to say. */
#include "json/document.h"

extern "C" {
#include "base/error.h"
#include "jobs/jobs.h"
}

#include <cmath>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

using json::element;
using simdjson::dom::object;
using std::string_view;

constexpr double LARGEST = 3.4e38;
constexpr int ROTATION = 3, SCALE = 7;
constexpr ll_scene_entry DEFAULT_ENTRY = {
    {0, 0, 0, 0, 0, 0, 1, 1, 1, 1}, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
constexpr string_view BYTE_ORDER_MARK = "\xEF\xBB\xBF";

struct component {
  double order;
  string_view id;
  element stored;
};

struct reading {
  simdjson::padded_string file;
  std::string format;
  int32_t version;

  std::vector<ll_scene_entry> rows;
  std::vector<int32_t> examples;
  std::string text;
  ll_scene_entries result;

  std::unordered_map<std::string, int32_t> known_traits;
  /* Of the entry that is being read. */
  std::string traits;
  std::vector<component> components;

  int32_t add_text(string_view added) {
    auto offset = static_cast<int32_t>(text.size());
    text.append(added).push_back('\0');
    return offset;
  }

  string_view id_of(const ll_scene_entry &row) const {
    return {text.data() + row.id, static_cast<size_t>(row.id_size)};
  }
};

void append_text(std::string &key, string_view text) {
  auto size = static_cast<uint32_t>(text.size());
  key.append(reinterpret_cast<const char *>(&size), sizeof size).append(text);
}

/* Bytes that are the same only for equal values. */
void append_value(std::string &key, element value) {
  key.push_back(static_cast<char>(value.type()));
  if (value.is_object()) {
    object members = value.get_object().value_unsafe();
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
    key.append(reinterpret_cast<const char *>(&number), sizeof number);
  } else if (value.is_bool()) {
    key.push_back(static_cast<char>(value.get_bool().value_unsafe()));
  }
}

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

bool read_components(element value, std::vector<component> &all) {
  object members, keys;
  if (value.get(members) || !all.empty()) {
    return false;
  }
  for (auto member : members) {
    auto has_id = [&](const component &other) { return other.id == member.key; };
    if (member.value.get(keys) || std::any_of(all.begin(), all.end(), has_id)) {
      return false;
    }
    all.push_back({0, member.key, member.value});
    for (auto key : keys) {
      if (key.key == "order" && !read_number(key.value, all.back().order)) {
        return false;
      }
    }
  }
  std::sort(all.begin(), all.end(), [](const component &a, const component &b) {
    return a.order < b.order || (a.order == b.order && a.id < b.id);
  });
  return true;
}

bool read_key(reading &self, ll_scene_entry &row, string_view key, element value) {
  string_view text;
  if (key == "name" && !value.get(text)) {
    row.flags |= LL_ENTRY_NAME;
    row.name = self.add_text(text);
  } else if (key == "parent" && !value.get(text)) {
    row.flags |= LL_ENTRY_PARENT;
    row.parent_id = self.add_text(text);
    row.parent_id_size = static_cast<int32_t>(text.size());
  } else if (key == "order") {
    row.flags |= LL_ENTRY_ORDER;
    return read_number(value, row.order);
  } else if (key == "position") {
    row.flags |= LL_ENTRY_POSITION;
    return read_numbers(value, row.pose, 3);
  } else if (key == "rotation") {
    row.flags |= LL_ENTRY_ROTATION;
    return read_numbers(value, row.pose + ROTATION, 4) &&
           std::count(row.pose + ROTATION, row.pose + SCALE, 0) < 4;
  } else if (key == "scale") {
    row.flags |= LL_ENTRY_SCALE;
    return read_numbers(value, row.pose + SCALE, 3);
  } else if (key == "components") {
    return read_components(value, self.components);
  } else {
    append_text(self.traits, key);
    append_value(self.traits, value);
    return key != "name" && key != "parent";
  }
  return true;
}

bool read_entry(reading &self, string_view id, element stored) {
  object keys;
  if (stored.get(keys)) {
    return false;
  }
  ll_scene_entry &row = self.rows.emplace_back(DEFAULT_ENTRY);
  row.id = self.add_text(id);
  row.id_size = static_cast<int32_t>(id.size());
  row.flags = id.find('/') == string_view::npos ? 0 : LL_ENTRY_INNER;

  self.traits.assign(1, static_cast<char>(row.flags));
  self.components.clear();
  bool overrides = row.flags != 0;
  for (auto key : keys) {
    overrides = overrides || key.key == "prefab";
    if (!read_key(self, row, key.key, key.value)) {
      return false;
    }
  }

  /* An override names the component that it changes by its id, which is then a trait too. */
  row.component_ids = static_cast<int32_t>(self.text.size());
  for (const component &each : self.components) {
    self.add_text(each.id);
    append_text(self.traits, overrides ? each.id : "");
    append_value(self.traits, each.stored);
  }
  auto next = static_cast<int32_t>(self.examples.size()) + 1;
  row.traits = self.known_traits.try_emplace(self.traits, next).first->second;
  if (row.traits == next) {
    self.examples.push_back(self.add_text(simdjson::minify(stored)));
  }
  return true;
}

bool read_objects(reading &self, element value) {
  object members;
  if (value.get(members) || !self.rows.empty()) {
    return false;
  }
  self.rows.reserve(members.size());
  for (auto member : members) {
    if (!read_entry(self, member.key, member.value) || self.text.size() > INT32_MAX) {
      return false;
    }
  }
  return true;
}

bool read_file(reading &self) {
  simdjson::dom::document document;
  element top;
  object members;
  if (!json::parse(document, self.file, top) || top.get(members)) {
    return false;
  }
  double version = 1;
  string_view format;
  for (auto member : members) {
    if ((member.key == "format" && (member.value.get(format) || format != self.format)) ||
        (member.key == "version" && !read_number(member.value, version)) ||
        (member.key == "objects" && !read_objects(self, member.value))) {
      return false;
    }
  }
  return version == self.version;
}

/* Fails if an id comes twice. */
bool sort_by_id(reading &self) {
  auto precedes = [&](const auto &a, const auto &b) { return self.id_of(a) < self.id_of(b); };
  auto is_same = [&](const auto &a, const auto &b) { return self.id_of(a) == self.id_of(b); };
  /* Saved files are in this order already. */
  if (!std::is_sorted(self.rows.begin(), self.rows.end(), precedes)) {
    std::sort(self.rows.begin(), self.rows.end(), precedes);
  }
  return std::adjacent_find(self.rows.begin(), self.rows.end(), is_same) == self.rows.end();
}

/* Takes rows that are sorted by id. Puts them in siblings' order, from 1, and finds each parent. */
void sort_by_order(reading &self) {
  const std::vector<ll_scene_entry> &by_id = self.rows;
  std::vector<std::pair<double, size_t>> keys(by_id.size());
  for (size_t index = 0; index < keys.size(); index++) {
    keys[index] = {by_id[index].order, index};
  }
  std::sort(keys.begin(), keys.end());
  std::vector<int32_t> places(keys.size());
  for (size_t place = 0; place < keys.size(); place++) {
    places[keys[place].second] = static_cast<int32_t>(place) + 1;
  }

  std::vector<ll_scene_entry> sorted(keys.size() + 1);
  auto precedes = [&](const ll_scene_entry &row, string_view id) { return self.id_of(row) < id; };
  auto parent = by_id.end();
  for (size_t index = 0; index < keys.size(); index++) {
    ll_scene_entry &row = sorted[places[index]] = by_id[index];
    if (row.flags & LL_ENTRY_PARENT) {
      string_view id(self.text.data() + row.parent_id, row.parent_id_size);
      auto is_found = [&] { return parent != by_id.end() && self.id_of(*parent) == id; };
      parent = is_found() ? parent : std::lower_bound(by_id.begin(), by_id.end(), id, precedes);
      row.parent = is_found() ? places[parent - by_id.begin()] : 0;
    }
  }
  self.rows = std::move(sorted);
}

ll_status run(void *work) {
  auto &self = *static_cast<reading *>(work);
  bool is_read = read_file(self) && sort_by_id(self);
  self.file = simdjson::padded_string();
  self.known_traits = {};
  if (!is_read) {
    return fail(LL_INVALID, "the file is not as Lluna writes one");
  }
  sort_by_order(self);
  self.result = {self.rows.data(),
                 self.examples.data(),
                 self.text.data(),
                 static_cast<int32_t>(self.rows.size()) - 1,
                 static_cast<int32_t>(self.examples.size()),
                 static_cast<int32_t>(self.text.size())};
  return LL_OK;
}

void free_reading(void *work) {
  delete static_cast<reading *>(work);
}

constexpr job_type READ_SCENE = {run, free_reading};

} // namespace

ll_job ll_scene_file_read(const char *text, size_t size, const char *format, int32_t version) {
  string_view file(text, size);
  if (file.substr(0, BYTE_ORDER_MARK.size()) == BYTE_ORDER_MARK) {
    file.remove_prefix(BYTE_ORDER_MARK.size());
  }
  auto *work = new reading();
  work->file = json::padded(file);
  work->format = format;
  work->version = version;
  return job_create(&READ_SCENE, work);
}

const ll_scene_entries *ll_scene_file_entries(ll_job job) {
  const auto *done = static_cast<const reading *>(job_result(job, &READ_SCENE));
  return done ? &done->result : nullptr;
}
