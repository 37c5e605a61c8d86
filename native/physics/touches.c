/* What touches what: each step's contacts against the last's, as enters, stays and exits. */
#include "physics/world.h"

#include <stdlib.h>

/* Solids begin to touch at this gap in metres, and go on for as long as Bullet has a contact. */
static const float CLOSE = 0.005f;

void ll_physics_listen(ll_object object, bool stays) {
  site_data *site = site_find(object);
  if (site) {
    site->heard_in = site->world->heard_in = site->world->step;
    site->stays_in = stays ? site->heard_in : site->stays_in;
  }
}

void touches_add(const bullet_contact *contact) {
  const collider_data *parts[] = {contact->parts[0], contact->parts[1]};
  bool swapped = parts[0]->body->serial > parts[1]->body->serial;
  world_data *world = parts[0]->site->world;

  bool heard = false;
  touching found = {.gap = contact->gap, .touch.impulse = contact->impulse};
  for (int side = 0; side < 2; side++) {
    const collider_data *part = parts[side != swapped];
    const site_data *site = part->body->site;
    heard |= site->heard_in == world->step;
    found.stays |= site->stays_in == world->step;
    found.serials[side] = part->body->serial;
    found.touch.trigger |= part->body->trigger;
    found.touch.objects[side] = site->object;
    found.touch.colliders[side] = part->item.handle;
  }
  store_vector(vector_of(contact->point), found.touch.point);
  store_vector(glms_vec3_scale(vector_of(contact->normal), swapped ? -1 : 1), found.touch.normal);
  found.close = contact->impulse > 0 || contact->gap <= (found.touch.trigger ? 0 : CLOSE);
  if (heard) {
    arrput(world->touching, found);
  }
}

static int compare_pairs(const touching *first, const touching *second) {
  int side = first->serials[0] == second->serials[0];
  return (first->serials[side] > second->serials[side]) -
         (first->serials[side] < second->serials[side]);
}

static int by_pair_then_gap(const void *first, const void *second) {
  const touching *a = first, *b = second;
  int order = compare_pairs(a, b);
  return order ? order : (a->gap > b->gap) - (a->gap < b->gap);
}

/* Leaves one entry for each pair of bodies: its deepest, with the impulse of them all. */
static void merge_pairs(touching *list) {
  if (!arrlen(list)) {
    return;
  }
  qsort(list, arrlen(list), sizeof *list, by_pair_then_gap);
  ptrdiff_t last = 0;
  for (ptrdiff_t index = 1; index < arrlen(list); index++) {
    if (compare_pairs(&list[last], &list[index]) == 0) {
      list[last].touch.impulse += list[index].touch.impulse;
      list[last].close |= list[index].close;
    } else {
      list[++last] = list[index];
    }
  }
  list_truncate(list, last + 1);
}

/* Gives each pair its phase, drops those that have yet to touch, and reports the exits. */
static void match(world_data *world) {
  touching *now = world->touching, *before = world->touched;
  ptrdiff_t kept = 0, earlier = 0;
  for (ptrdiff_t index = 0; index < arrlen(now); index++) {
    while (earlier < arrlen(before) && compare_pairs(&before[earlier], &now[index]) < 0) {
      earlier++;
    }
    touching *same = earlier < arrlen(before) ? &before[earlier] : NULL;
    if (same && compare_pairs(same, &now[index]) == 0) {
      same->lasts = true;
      now[index].touch.id = same->touch.id;
      now[index].touch.phase = LL_TOUCH_STAY;
      now[kept++] = now[index];
    } else if (now[index].close) {
      now[index].touch.id = ++world->touch_id;
      now[index].touch.phase = LL_TOUCH_ENTER;
      now[kept++] = now[index];
    }
  }
  list_truncate(now, kept);

  for (ptrdiff_t index = 0; index < arrlen(before); index++) {
    if (!before[index].lasts) {
      before[index].touch.phase = LL_TOUCH_EXIT;
      arrput(world->touches, before[index].touch);
    }
  }
}

void touches_report(world_data *world) {
  if (world->heard_in == world->step) {
    bullet_world_contacts(world->bullet, touches_add);
  }
  list_truncate(world->touches, 0);
  merge_pairs(world->touching);
  match(world);

  touching *now = world->touching;
  for (ptrdiff_t index = 0; index < arrlen(now); index++) {
    if (now[index].touch.phase == LL_TOUCH_ENTER || now[index].stays) {
      arrput(world->touches, now[index].touch);
    }
  }
  world->touching = world->touched;
  world->touched = now;
  list_truncate(world->touching, 0);
}
