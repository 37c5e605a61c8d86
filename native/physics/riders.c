/* Showing what stands on a platform where it belongs on it. The steps follow a platform that is
   moved once a frame a little late, but it is drawn where it is, so its riders are drawn ahead. */
#include "physics/riders.h"

#include "physics/interpolation.h"
#include "physics/object_links.h"
#include "physics/platforms.h"
#include "physics/poses.h"

static const int TALLEST_STACK = 16;
/* A body rests on what pushes it up by at least this share of the contact's normal. */
static const float SUPPORTING = 0.5f;
/* A change of platform is smoothed over about this many seconds, down to this many metres. */
static const float EASING = 0.08f, NEGLIGIBLE = 1e-4f;
/* A platform that leaves a body behind by this many metres a second has been teleported. */
static const float FASTEST_SLIP = 25;

static bool is_passing(const body_data *body) {
  return body->passage.step + 1 == body->world->step;
}

static void note_support(const bullet_contact *contact) {
  bool first_is_upper = contact->normal[1] > 0;
  body_data *upper = ((collider_data *)contact->parts[!first_is_upper])->body;
  const body_data *lower = ((collider_data *)contact->parts[first_is_upper])->body;
  if (fabsf(contact->normal[1]) >= SUPPORTING && !lower->trigger &&
      (upper->lead.supported_in != upper->world->step || lower->desc.motion == LL_MOTION_STATIC)) {
    upper->lead.support = lower->item.handle;
    upper->lead.supported_in = upper->world->step;
  }
}

void riders_find_supports(world_data *world) {
  if (arrlen(world->platforms)) {
    bullet_world_contacts(world->bullet, note_support);
  }
}

static const body_data *support_of(const body_data *body) {
  if (body->desc.motion == LL_MOTION_CHARACTER) {
    return pool_find(&body_pool, body->walker.ground);
  }
  const body_data *support = pool_find(&body_pool, body->lead.support);
  bool recent = body->lead.supported_in + 1 == body->world->step;
  return support && recent && support->desc.motion != LL_MOTION_STATIC ? support : NULL;
}

/* What is at the bottom of the stack that it stands on. */
static const body_data *platform_of(const body_data *body) {
  for (int height = 0; body && height < TALLEST_STACK; height++) {
    if (body_is_scripted(body)) {
      return ll_object_alive(body->link->object) ? body : NULL;
    }
    body = support_of(body);
  }
  return NULL;
}

/* Whether its parent shows it ahead already. */
static bool is_below_path(const body_data *body) {
  for (ll_object each = body->link->object; each; each = ll_object_parent(each)) {
    const object_link *link = link_find(each);
    if (link && link->path.keys) {
      return true;
    }
  }
  return false;
}

/* How far the part of the platform under the body is drawn from where the steps have it. */
static displacement gap_to(const body_data *body, const body_data *platform) {
  world_data *world = body->world;
  ll_pose stepped, drawn;
  if (is_passing(platform)) {
    stepped = pose_blend(&platform->passage.last_end, &platform->passage.end, world->blended);
    drawn = pose_unscaled(shown_pose(world, platform->link->object));
  } else {
    drawn = pose_unscaled(true_pose(world, platform->link->object, 0));
    world->playing_back = true;
    stepped = pose_unscaled(true_pose(world, platform->link->object, 0));
    world->playing_back = false;
  }
  if (same_place(&stepped, &drawn)) {
    return (displacement){0};
  }

  ll_pose outer = shown_pose(world, ll_object_parent(body->link->object));
  ll_pose own = interpolation_blend(body);
  own = pose_compose(&outer, &own);
  ll_pose carried = pose_relative(&stepped, &own);
  carried = pose_compose(&drawn, &carried);
  displacement gap = {glms_vec3_sub(vector_of(carried.position), vector_of(own.position)),
                      rotation_between(&stepped, &drawn)};
  if (body->desc.motion == LL_MOTION_CHARACTER) {
    gap.turn.x = gap.turn.z = 0;
  }
  return gap;
}

static bool is_left_behind(const body_data *body, displacement gap) {
  ll_body_state state;
  bullet_body_read_state(body->bullet, &state);
  float speed = FASTEST_SLIP + glms_vec3_norm(vector_of(state.velocity));
  return body->desc.motion == LL_MOTION_DYNAMIC &&
         glms_vec3_norm(gap.move) > speed * (body->world->delay + body->world->step_seconds);
}

static displacement plus(displacement first, displacement second, float times) {
  return (displacement){glms_vec3_muladds(second.move, times, first.move),
                        glms_vec3_muladds(second.turn, times, first.turn)};
}

static bool is_negligible(displacement self) {
  return glms_vec3_norm(self.move) + glms_vec3_norm(self.turn) < NEGLIGIBLE;
}

static void update_lead(body_data *body, float seconds, bool was_leading) {
  lead *self = &body->lead;
  const body_data *platform = is_below_path(body) ? NULL : platform_of(body);
  displacement gap = platform ? gap_to(body, platform) : (displacement){0};
  if (is_left_behind(body, gap)) {
    platform = NULL;
    gap = (displacement){0};
  }

  ll_body handle = platform ? platform->item.handle : 0;
  if (was_leading && handle != self->platform) {
    self->excess = plus(self->shown, gap, -1);
  }
  self->platform = handle;
  /* A character that has jumped keeps pace with its platform, and so keeps its lead. */
  if (body->walker.ground || glms_vec3_norm2(body->walker.drift) == 0) {
    float left = is_negligible(self->excess) ? 0 : expf(-seconds / EASING);
    self->excess = plus((displacement){0}, self->excess, left);
  }
  self->shown = plus(gap, self->excess, 1);
}

static bool has_lead(const body_data *body) {
  return glms_vec3_norm2(body->lead.shown.move) + glms_vec3_norm2(body->lead.shown.turn) > 0;
}

void riders_show(world_data *world, float seconds) {
  ll_scene_update(world->scene);
  platforms_notice(world);
  if (!arrlen(world->platforms) && !world->leading) {
    return;
  }

  bool was_leading = world->leading;
  world->leading = arrlen(world->platforms) > 0;
  for (ptrdiff_t index = 0; index < arrlen(world->movers); index++) {
    body_data *body = pool_find(&body_pool, world->movers[index]);
    if (body_is_scripted(body) || !interpolation_is_blended(body) ||
        !(has_lead(body) || platform_of(body))) {
      body->lead.platform = 0;
      continue;
    }
    interpolation_adopt(body);
    if (body->lead.teleported_in != world->step) {
      update_lead(body, seconds, was_leading);
      interpolation_show(body);
      world->leading |= has_lead(body);
    }
  }
}
