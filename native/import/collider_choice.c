/* Which collider each node of a model gets, by its name or else by the option `collider`. */
#include "import/collider_choice.h"

#include "base/error.h"
#include "import/base/options.h"

#define typeof __typeof__ /* for stb_ds.h */
#include <SDL_stdinc.h>
#include <ctype.h>
#include <stb/stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct convention {
  const char *mark;
  scene_collider collider;
  bool is_prefix, undrawn;
} convention;

/* Unreal's, and then Godot's. */
static const convention CONVENTIONS[] = {
    {"UCX_", COLLIDER_SHELLS, true, true},     {"UBX_", COLLIDER_CUBOID, true, true},
    {"USP_", COLLIDER_SPHERE, true, true},     {"UCP_", COLLIDER_CAPSULE, true, true},
    {"-col", COLLIDER_MESH, false, false},     {"-colonly", COLLIDER_MESH, false, true},
    {"-convcol", COLLIDER_HULL, false, false}, {"-convcolonly", COLLIDER_HULL, false, true},
};

/* Whether a collider by name stands for the nodes of each name that has no such mark. */
typedef struct plain_name {
  char *key;
  bool value;
} plain_name;

typedef struct choice {
  scene *scene;
  plain_name *names;
  bool *covered;   /* by node */
  bool *has_shape; /* by node: a mesh, or an unnamed child with one, as gltfpack makes of that */
  uint32_t drawn_count;
} choice;

/* What is left of a text without a last `separator` and the digits after it. */
static size_t without_number(const char *text, size_t length, char separator) {
  size_t start = length;
  while (start > 0 && isdigit((unsigned char)text[start - 1])) {
    start--;
  }
  return start > 0 && start < length && text[start - 1] == separator ? start - 1 : length;
}

/* A name taken apart: "ns:UCX_Door_01.002" has the subject "Door_01" and the copy ".002". */
typedef struct marked_name {
  const convention *convention;
  const char *subject, *copy;
  size_t length;
} marked_name;

static const char *without_namespace(const char *name) {
  return strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
}

static marked_name read_name(const scene_node *node) {
  const char *name = without_namespace(node->name);
  size_t length = without_number(name, strlen(name), '.');
  for (size_t index = 0; index < sizeof CONVENTIONS / sizeof *CONVENTIONS; index++) {
    const convention *each = &CONVENTIONS[index];
    size_t mark = strlen(each->mark);
    if (length >= mark && each->is_prefix && strncmp(name, each->mark, mark) == 0) {
      return (marked_name){each, name + mark, name + length, length - mark};
    }
    if (length >= mark && !each->is_prefix &&
        SDL_strncasecmp(name + length - mark, each->mark, mark) == 0) {
      return (marked_name){each, name, name + length, length - mark};
    }
  }
  return (marked_name){0};
}

static void find_shapes(const choice *self) {
  const scene_node *nodes = self->scene->nodes;
  for (const scene_node *node = nodes; node < nodes + self->scene->node_count; node++) {
    self->has_shape[node - nodes] = node->mesh != NULL;
    if (node->mesh && node->parent && !node->name[0]) {
      self->has_shape[node->parent - nodes] = true;
    }
  }
}

/* Whether what is said of a node's parent goes for it too: it is in a group, or is that's mesh. */
static bool follows_parent(const choice *self, const scene_node *node) {
  const scene_node *parent = node->parent;
  return parent && !parent->mesh &&
         (!node->name[0] || !self->has_shape[parent - self->scene->nodes]);
}

static void read_marks(choice *self) {
  for (uint32_t index = 0; index < self->scene->node_count; index++) {
    scene_node *node = &self->scene->nodes[index], *parent = node->parent;
    const convention *own = read_name(node).convention;
    if (own) {
      node->collider = own->collider;
      node->undrawn = own->undrawn;
    } else if (follows_parent(self, node) && parent->collider) {
      node->collider = parent->collider;
      node->undrawn = parent->undrawn;
    } else {
      shput(self->names, without_namespace(node->name), false);
    }
    self->drawn_count += node->mesh && !node->undrawn;
  }
}

static bool cover_name(choice *self, const marked_name *name, size_t length, const char *copy) {
  size_t size = length + strlen(copy) + 1;
  char *wanted = allocate(size, 1);
  snprintf(wanted, size, "%.*s%s", (int)length, name->subject, copy);
  ptrdiff_t found = length > 0 ? shgeti(self->names, wanted) : -1;
  if (found >= 0) {
    self->names[found].value = true;
  }
  free(wanted);
  return found >= 0;
}

/* Notes what a node that is only a collider stands for. Gives false if that is the whole model. */
static bool cover_subject(choice *self, const scene_node *node) {
  marked_name name = read_name(node);
  if (!name.convention || !name.convention->undrawn) {
    return true;
  }

  bool is_unreals = name.convention->is_prefix;
  size_t unnumbered = is_unreals ? without_number(name.subject, name.length, '_') : name.length;
  if (cover_name(self, &name, name.length, name.copy) ||
      cover_name(self, &name, unnumbered, name.copy) || cover_name(self, &name, name.length, "") ||
      cover_name(self, &name, unnumbered, "") || !is_unreals) {
    return true;
  }
  if (node->parent && node->parent->mesh) {
    self->covered[node->parent - self->scene->nodes] = true;
    return true;
  }
  return self->drawn_count != 1;
}

static void cover_subjects(choice *self) {
  scene_node *nodes = self->scene->nodes;
  bool covers_all = false;
  for (uint32_t index = 0; index < self->scene->node_count; index++) {
    covers_all = !cover_subject(self, &nodes[index]) || covers_all;
  }
  for (uint32_t index = 0; index < self->scene->node_count; index++) {
    const scene_node *parent = nodes[index].parent;
    self->covered[index] = self->covered[index] || covers_all ||
                           shget(self->names, without_namespace(nodes[index].name)) ||
                           (follows_parent(self, &nodes[index]) && self->covered[parent - nodes]);
  }
}

/* Artists hide colliders, and the groups that hold them, but a hidden node would not collide. */
static void show_colliders(const scene *read) {
  bool *holds_one = allocate(read->node_count, sizeof(bool));
  for (uint32_t index = read->node_count; index-- > 0;) {
    const scene_node *node = &read->nodes[index];
    bool shows_something = (node->mesh && !node->undrawn) || node->light || node->camera;
    holds_one[index] = (holds_one[index] || node->undrawn) && !shows_something;
    if (node->parent && holds_one[index]) {
      holds_one[node->parent - read->nodes] = true;
    }
  }

  bool *was_hidden = allocate(read->node_count, sizeof(bool));
  for (uint32_t index = 0; index < read->node_count; index++) {
    scene_node *node = &read->nodes[index];
    bool hidden = node->hidden || (node->parent && was_hidden[node->parent - read->nodes]);
    was_hidden[index] = hidden && holds_one[index];
    node->hidden = hidden && !holds_one[index];
  }
  free(holds_one);
  free(was_hidden);
}

static scene_collider collider_of_option(void) {
  static const char *const NAMES[] = {
      [COLLIDER_MESH] = "mesh", [COLLIDER_PARTS] = "convex", [COLLIDER_BOX] = "box"};
  for (size_t index = 0; index < sizeof NAMES / sizeof *NAMES; index++) {
    if (NAMES[index] && strcmp(option_text("collider", "none"), NAMES[index]) == 0) {
      return index;
    }
  }
  return COLLIDER_NONE;
}

void choose_colliders(scene *read) {
  choice self = {.scene = read,
                 .covered = allocate(read->node_count, sizeof(bool)),
                 .has_shape = allocate(read->node_count, sizeof(bool))};
  if (option_boolean("collider_names", true)) {
    find_shapes(&self);
    read_marks(&self);
    cover_subjects(&self);
    show_colliders(read);
  }

  scene_collider usual = collider_of_option();
  for (uint32_t index = 0; index < read->node_count; index++) {
    scene_node *node = &read->nodes[index];
    if (node->mesh && !node->collider && !self.covered[index]) {
      node->collider = usual;
    }
    /* Only an empty node that holds nothing is a collider itself. */
    if (node->parent && !node->parent->mesh) {
      node->parent->collider = COLLIDER_NONE;
    }
  }
  shfree(self.names);
  free(self.covered);
  free(self.has_shape);
}
