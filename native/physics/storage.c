/* The pools of everything in a world, and the lists that it keeps of them. */
#include "physics/storage.h"

pool link_pool = POOL(object_link, "physical object", 1 << 20, NULL);
pool body_pool = POOL(body_data, "body", 1 << 20, NULL);
pool collider_pool = POOL(collider_data, "collider", 1 << 20, NULL);

void list_remove(ll_handle *list, ll_handle handle) {
  for (ptrdiff_t index = arrlen(list) - 1; index >= 0; index--) {
    if (list[index] == handle) {
      arrdel(list, index);
      return;
    }
  }
}

void body_mark_stale(body_data *self) {
  if (!self->stale) {
    self->stale = true;
    arrput(self->world->stale, self->item.handle);
  }
}

void body_tell_pose(body_data *self, bool jump) {
  if (self->bullet) {
    bullet_body_place(self->bullet, &self->pose, jump);
  } else {
    body_mark_stale(self);
  }
}
