/* Hearing when chosen objects move, without looking at every one. */
#include "scene/watch.h"

#include "scene/storage.h"

static void (*the_watcher)(ll_object);

void object_watch(ll_object object, void (*watcher)(ll_object)) {
  node *self = pool_find(&node_pool, object);
  if (self) {
    self->watched = true;
    the_watcher = watcher;
  }
}

void node_tell_watcher(const node *self) {
  the_watcher(self->item.handle);
}
