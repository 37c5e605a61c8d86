/* Each step's contacts against the last's, as enters, stays and exits. */
#include "physics/contact_events.h"

#include "physics/object_links.h"

#include <stdlib.h>

/* Solids begin to touch at this gap in metres, and go on for as long as Bullet has a contact. */
static const float CLOSE = 0.005f;

void ll_physics_listen(ll_object object, bool stays) {
  object_link *link = link_find(object);
  if (link) {
    link->heard_in = link->world->heard_in = link->world->step;
    link->stays_in = stays ? link->heard_in : link->stays_in;
  }
}

void contact_events_add(const bullet_contact *contact) {
  const collider_data *parts[] = {contact->parts[0], contact->parts[1]};
  bool swapped = parts[0]->body->serial > parts[1]->body->serial;
  world_data *world = parts[0]->link->world;

  bool heard = false;
  contact_pair found = {.gap = contact->gap, .event.impulse = contact->impulse};
  for (int side = 0; side < 2; side++) {
    const collider_data *part = parts[side != swapped];
    const object_link *link = part->body->link;
    heard |= link->heard_in == world->step;
    found.stays |= link->stays_in == world->step;
    found.serials[side] = part->body->serial;
    found.event.trigger |= part->body->trigger;
    found.event.objects[side] = link->object;
    found.event.colliders[side] = part->item.handle;
  }
  store_vector(vector_of(contact->point), found.event.point);
  store_vector(glms_vec3_scale(vector_of(contact->normal), swapped ? -1 : 1), found.event.normal);
  found.close = contact->impulse > 0 || contact->gap <= (found.event.trigger ? 0 : CLOSE);
  if (heard) {
    arrput(world->pairs, found);
  }
}

static int compare_pairs(const contact_pair *first, const contact_pair *second) {
  int side = first->serials[0] == second->serials[0];
  return (first->serials[side] > second->serials[side]) -
         (first->serials[side] < second->serials[side]);
}

static int by_pair_then_gap(const void *first, const void *second) {
  const contact_pair *a = first, *b = second;
  int order = compare_pairs(a, b);
  return order ? order : (a->gap > b->gap) - (a->gap < b->gap);
}

/* Leaves one entry for each pair of bodies: its deepest, with the impulse of them all. */
static void merge_pairs(contact_pair *list) {
  if (!arrlen(list)) {
    return;
  }
  qsort(list, arrlen(list), sizeof *list, by_pair_then_gap);
  ptrdiff_t last = 0;
  for (ptrdiff_t index = 1; index < arrlen(list); index++) {
    if (compare_pairs(&list[last], &list[index]) == 0) {
      list[last].event.impulse += list[index].event.impulse;
      list[last].close |= list[index].close;
    } else {
      list[++last] = list[index];
    }
  }
  list_truncate(list, last + 1);
}

/* Gives each pair its phase, drops those that have yet to touch, and reports the exits. */
static void match(world_data *world) {
  contact_pair *now = world->pairs, *before = world->last_pairs;
  ptrdiff_t kept = 0, earlier = 0;
  for (ptrdiff_t index = 0; index < arrlen(now); index++) {
    while (earlier < arrlen(before) && compare_pairs(&before[earlier], &now[index]) < 0) {
      earlier++;
    }
    contact_pair *same = earlier < arrlen(before) ? &before[earlier] : NULL;
    if (same && compare_pairs(same, &now[index]) == 0) {
      same->lasts = true;
      now[index].event.id = same->event.id;
      now[index].event.phase = LL_CONTACT_STAY;
      now[kept++] = now[index];
    } else if (now[index].close) {
      now[index].event.id = ++world->contact_id;
      now[index].event.phase = LL_CONTACT_ENTER;
      now[kept++] = now[index];
    }
  }
  list_truncate(now, kept);

  for (ptrdiff_t index = 0; index < arrlen(before); index++) {
    if (!before[index].lasts) {
      before[index].event.phase = LL_CONTACT_EXIT;
      arrput(world->contact_events, before[index].event);
    }
  }
}

void contact_events_report(world_data *world) {
  if (world->heard_in == world->step) {
    bullet_world_contacts(world->bullet, contact_events_add);
  }
  list_truncate(world->contact_events, 0);
  merge_pairs(world->pairs);
  match(world);

  contact_pair *now = world->pairs;
  for (ptrdiff_t index = 0; index < arrlen(now); index++) {
    if (now[index].event.phase == LL_CONTACT_ENTER || now[index].stays) {
      arrput(world->contact_events, now[index].event);
    }
  }
  world->pairs = world->last_pairs;
  world->last_pairs = now;
  list_truncate(world->pairs, 0);
}
