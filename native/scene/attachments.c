/* Attachments: what objects hold for the renderer, each listed while its object is active. */
#include "platform/heap.h"
#include "scene/storage.h"

#include <stdlib.h>

void attachments_free_lists(scene_data *scene) {
  for (int kind = 0; kind < ATTACHMENT_KIND_COUNT; kind++) {
    if (attachment_types[kind]) {
      attachment_types[kind]->free(scene);
    }
    free(scene->owners[kind].items);
  }
}

static void write_entry(attachment_data *self, uint32_t entry) {
  const attachment_type *type = attachment_types[self->kind];
  const node *object = node_at(self->object);
  self->entry = entry;
  object->scene->owners[self->kind].items[entry] = handle_index(self->item.handle);
  type->write(self, object->scene);

  /* The update that is due will place it. */
  if (!object->moved) {
    type->place(self, object);
    placing_finish(object->scene);
  }
}

static void add_entry(attachment_data *self, scene_data *scene) {
  entry_owners *owners = &scene->owners[self->kind];
  SCRATCH_RESIZE(*owners, owners->count + 1);
  attachment_types[self->kind]->resize(scene, owners->count);
  write_entry(self, owners->count - 1);
}

/* The last takes its place. */
static void remove_entry(const attachment_data *self, scene_data *scene) {
  entry_owners *owners = &scene->owners[self->kind];
  attachment_types[self->kind]->resize(scene, --owners->count);
  write_entry(attachment_at(owners->items[owners->count]), self->entry);
}

static void set_listed(attachment_data *self, bool wanted) {
  const node *object = node_at(self->object);
  if (wanted && !self->listed) {
    add_entry(self, object->scene);
  } else if (!wanted && self->listed) {
    remove_entry(self, object->scene);
    all_placements[handle_index(self->item.handle)].last = false;
  }
  self->listed = wanted;
}

void attachments_relist(const node *self) {
  for (uint32_t index = self->first_attachment; index; index = attachment_at(index)->next) {
    set_listed(attachment_at(index), self->active);
  }
}

void attachments_destroy(node *self) {
  while (self->first_attachment) {
    ll_attachment_destroy(attachment_at(self->first_attachment)->item.handle);
  }
}

void attachments_finish_update(scene_data *scene) {
  for (int kind = 0; kind < ATTACHMENT_KIND_COUNT; kind++) {
    if (attachment_types[kind] && attachment_types[kind]->update) {
      attachment_types[kind]->update(scene);
    }
  }
}

ll_attachment attachment_create(ll_object object, const attachment_type *type,
                                attachment_data initial) {
  if (!attachment_pool.items) {
    pool_start(&attachment_pool, heap_map(attachment_pool.capacity * sizeof(attachment_data)));
    all_placements = heap_map(attachment_pool.capacity * sizeof(placement));
  }
  node *owner = pool_get(&node_pool, object);
  attachment_data *self = owner ? pool_add(&attachment_pool) : NULL;
  if (!self) {
    return 0;
  }

  pool_item item = self->item;
  attachment_types[type->kind] = type;
  *self = initial;
  self->kind = type->kind;
  self->item = item;
  self->object = node_index(owner);
  self->next = owner->first_attachment;
  owner->first_attachment = handle_index(item.handle);
  set_listed(self, owner->active);
  return item.handle;
}

attachment_data *attachment_get(ll_attachment attachment, attachment_kind kind) {
  attachment_data *self = pool_find(&attachment_pool, attachment);
  if (!self || self->kind != kind) {
    pool_stale(&attachment_pool);
    return NULL;
  }
  return self;
}

void attachment_rewrite(attachment_data *self) {
  if (self->listed) {
    write_entry(self, self->entry);
  }
}

void ll_attachment_destroy(ll_attachment attachment) {
  attachment_data *self = pool_find(&attachment_pool, attachment);
  if (!self) {
    return;
  }
  set_listed(self, false);

  uint32_t *link = &node_at(self->object)->first_attachment;
  while (*link != handle_index(attachment)) {
    link = &attachment_at(*link)->next;
  }
  *link = self->next;
  pool_remove(&attachment_pool, self);
}
