/* The contacts of a dynamic body with the surfaces around it, found afresh each step and handed to
   Bullet as manifolds. Bullet's own search takes one pair at a time, and so cannot see a seam.
   It also gathers a patch over several steps, which a heavy load does not wait for. So these are
   found together: contacts with static, kinematic and compound bodies, with hulls, in a stack and
   under a load. */
#include "physics/bullet/adapter.h"

#include <algorithm>

extern "C" {
#include "platform/helpers.h"
}

/* In metres, unless the body is so small that its contacts reach less far. */
static const btScalar FLUSH = 0.003;
/* The cosine between normals that share a manifold. */
static const btScalar SAME_NORMAL = 0.9999;
/* And between those of a contact and the one that it carries on from. */
static const btScalar NEAR_NORMAL = 0.95;
/* The share of its size by which that may have moved on the body, unless it bears a load. */
static const btScalar SAME_SPOT = 0.1;
/* The corners of a patch are chosen from the one farthest this way, which suits no level's axes,
   so that a body at rest keeps the same ones. */
static const btVector3 SLANT(0.83, 0.47, 0.29);
/* In bodies, whose contacts several threads find. */
static const uint32_t FEWEST_SHARED = 32, SHARED_RANGE = 8;

namespace {

struct found_contact : contact_point {
  const solid *own, *other;
  btScalar slack; /* how much deeper than those that are kept a point may be, and be left out */
};

/* Bullet frees it with its pair. */
struct surface_pair : btCollisionAlgorithm {
  bullet_body &body, &surface;
  std::vector<btPersistentManifold *> manifolds;
  std::vector<found_contact> found;
  btVector3 apart{0, 1, 0}; /* the axis that last parted them, which likely does so again */

  surface_pair(btDispatcher *dispatcher, bullet_body &moving, bullet_body &still)
      : btCollisionAlgorithm({dispatcher, 0}), body(moving), surface(still) {
  }
  ~surface_pair() override {
    keep_manifolds(0);
  }

  void keep_manifolds(size_t count) {
    for (; manifolds.size() > count; manifolds.pop_back()) {
      m_dispatcher->releaseManifold(manifolds.back());
    }
  }

  btPersistentManifold &emptied_manifold(size_t index) {
    if (index == manifolds.size()) {
      manifolds.push_back(m_dispatcher->getNewManifold(&body, &surface));
    }
    manifolds[index]->clearManifold();
    return *manifolds[index];
  }

  void getAllContactManifolds(btManifoldArray &all) override {
    for (btPersistentManifold *each : manifolds) {
      all.push_back(each);
    }
  }
  void processCollision(const btCollisionObjectWrapper *, const btCollisionObjectWrapper *,
                        const btDispatcherInfo &, btManifoldResult *) override {
  }
  btScalar calculateTimeOfImpact(btCollisionObject *, btCollisionObject *, const btDispatcherInfo &,
                                 btManifoldResult *) override {
    return 1;
  }
};

struct owned_piece : surface_piece {
  surface_pair *pair;
  const solid *part;
};

using contact_iterator = std::vector<found_contact>::iterator;

} // namespace

/* Bullet is quicker with two dynamic primitives, and good enough unless they bear a load or are a
   stack. It drops a box's corner as soon as that lifts, so a stack would rock and walk. */
static bool needs_patches(const bullet_body &a, const bullet_body &b) {
  return a.hasContactResponse() && b.hasContactResponse() &&
         (!a.plain || !b.plain || a.loaded || b.loaded || (a.stacked && b.stacked) ||
          far_apart(btMin(a.getInvMass(), b.getInvMass()), btMax(a.getInvMass(), b.getInvMass())));
}

void claim_pairs(btCollisionDispatcher &dispatcher, btOverlappingPairCache &cache) {
  btBroadphasePairArray &pairs = cache.getOverlappingPairArray();
  for (int index = 0; index < pairs.size(); index++) {
    btBroadphasePair &pair = pairs[index];
    bullet_body &a = *body_of(pair.m_pProxy0), &b = *body_of(pair.m_pProxy1);
    if (claimed(pair) ? pair.m_algorithm != nullptr : !needs_patches(a, b)) {
      continue;
    }
    /* A sleeper keeps the contacts that it will wake with. */
    if (!dispatcher.needsCollision(&a, &b)) {
      continue;
    }
    /* The smaller of two dynamic bodies is the one that crosses the other's seams. */
    const bool first_moves = a.dynamic() && (!b.dynamic() || a.extent < b.extent);
    cache.cleanOverlappingPair(pair, &dispatcher);
    void *memory = dispatcher.allocateCollisionAlgorithm(sizeof(surface_pair));
    pair.m_algorithm =
        new (memory) surface_pair(&dispatcher, first_moves ? a : b, first_moves ? b : a);
    pair.m_internalTmpValue = 1;
  }
}

/* Puts the pieces that are `within` a solid's shape at the front, and returns how many they are. */
static size_t gather(const solid &own, const convex &shape, span<surface_pair *> pairs,
                     btScalar within, std::vector<owned_piece> &pieces) {
  btVector3 min, max;
  shape.bounds(within, min, max);
  size_t used = 0;
  for (surface_pair *pair : pairs) {
    each_piece_in(pair->surface, own, min, max, [&](const solid &part, const convex &met) {
      if (shape.bottom(pair->apart) - met.top(pair->apart) > within) {
        return;
      }
      const contact_point closest = resting_point(shape, met, btMin(FLUSH, own.reach), within);
      if (closest.gap > within) {
        pair->apart = closest.normal;
        return;
      }
      pieces.resize(btMax(pieces.size(), used + 1));
      owned_piece &piece = pieces[used++];
      piece.shape = met;
      piece.closest = closest;
      piece.pair = pair;
      piece.part = &part;
    });
  }
  return used;
}

static void find_contacts(const solid &own, span<surface_pair *> pairs) {
  /* Kept for their memory. */
  thread_local convex shape;
  thread_local std::vector<owned_piece> pieces;
  thread_local std::vector<surface_piece *> near;

  shape.place(own.outline(), pairs.first[0]->body.getWorldTransform() * own.frame);
  const btScalar flush = btMin(FLUSH, own.reach);
  size_t used = gather(own, shape, pairs, own.reach, pieces);
  btScalar depth = 0;
  for (size_t index = 0; index < used; index++) {
    depth = btMax(depth, -pieces[index].closest.gap);
  }
  /* The shortest way out of one piece may lead into another that is not yet near. */
  if (depth > own.reach) {
    used = gather(own, shape, pairs, own.reach + depth, pieces);
  }

  /* A dynamic hull by itself is flush with nothing, and has many faces to look through. */
  near.clear();
  for (size_t index = 0; index < used; index++) {
    const bullet_body &owner = pieces[index].pair->surface;
    if (owner.dynamic() && !owner.whole && !owner.plain) {
      find_seamless_contacts(shape, {&pieces[index]}, own.reach, flush);
    } else {
      near.push_back(&pieces[index]);
    }
  }
  find_seamless_contacts(shape, near, own.reach, flush);
  /* A thin body's sweep would stop at a point that no contact holds, if that reached its core. */
  const btScalar slack = btMin(flush, own.skin / 2);
  for (size_t index = 0; index < used; index++) {
    for (const contact_point &contact : pieces[index].contacts) {
      pieces[index].pair->found.push_back({contact, &own, pieces[index].part, slack});
    }
  }
}

/* Moves to the front the four or fewer that span most of their area, and returns where they end. */
static contact_iterator choose_corners(contact_iterator first, contact_iterator last) {
  const btScalar least = first->slack * first->slack;
  auto end = first;
  auto take = [&](auto score, btScalar above) {
    auto best = std::max_element(end, last, [&](const found_contact &a, const found_contact &b) {
      return score(a.point) < score(b.point);
    });
    if (best != last && score(best->point) > above) {
      std::iter_swap(end++, best);
    }
  };
  auto distance = [&](const btVector3 &point) { return point.distance2(first->point); };
  auto area = [&](const btVector3 &point) {
    return first->normal.triple(first[1].point - first->point, point - first->point);
  };

  take([&](const btVector3 &point) { return point.dot(SLANT); }, -BT_LARGE_FLOAT);
  take(distance, least);
  if (end - first == 2) {
    take(area, least);
    take([&](const btVector3 &point) { return -area(point); }, least);
  }
  if (end - first == 3) {
    take(
        [&](const btVector3 &point) {
          return btMin(distance(point),
                       btMin(point.distance2(first[1].point), point.distance2(first[2].point)));
        },
        least);
  }
  return end;
}

/* Four corners leave out much of a round patch, and a load over that part would tip it. Moves to
   `first` the point that is farthest beyond each of their sides, and returns where those end. */
static contact_iterator choose_more_corners(contact_iterator corners, contact_iterator first,
                                            contact_iterator last) {
  const int sides[][2] = {{0, 2}, {2, 1}, {1, 3}, {3, 0}};
  auto end = first;
  for (const auto &[from, to] : sides) {
    const btVector3 outward =
        corners->normal.cross(corners[to].point - corners[from].point).safeNormalize();
    auto nearer = [&](const found_contact &a, const found_contact &b) {
      return outward.dot(a.point) < outward.dot(b.point);
    };
    const btVector3 &reached = std::max_element(corners, end, nearer)->point;
    const auto best = std::max_element(end, last, nearer);
    if (best != last && outward.dot(best->point - reached) > corners->slack) {
      std::iter_swap(end++, best);
    }
  }
  return end;
}

static btManifoldPoint to_bullet(const surface_pair &pair, const found_contact &contact) {
  const btVector3 own = contact.point + contact.normal * contact.gap;
  btManifoldPoint point(pair.body.getWorldTransform().invXform(own),
                        pair.surface.getWorldTransform().invXform(contact.point), contact.normal,
                        contact.gap);
  point.m_positionWorldOnA = own;
  point.m_positionWorldOnB = contact.point;
  join_solids(point, pair.body, *contact.own, pair.surface, *contact.other);
  return point;
}

/* Gives the impulse of a contact of the last step to the nearest of this one. */
static void hand_on(surface_pair &pair, const btManifoldPoint &old) {
  btManifoldPoint *heir = nullptr;
  btScalar nearest = btPow(pair.body.loaded ? pair.body.extent : SAME_SPOT * pair.body.extent, 2);
  for (btPersistentManifold *manifold : pair.manifolds) {
    for (int index = 0; index < manifold->getNumContacts(); index++) {
      btManifoldPoint &point = manifold->getContactPoint(index);
      const btScalar distance = point.m_localPointA.distance2(old.m_localPointA);
      if (distance < nearest && point.m_index0 == old.m_index0 &&
          point.m_normalWorldOnB.dot(old.m_normalWorldOnB) > NEAR_NORMAL) {
        nearest = distance;
        heir = &point;
      }
    }
  }
  if (heir) {
    heir->m_appliedImpulse += old.m_appliedImpulse;
    heir->m_appliedImpulseLateral1 += old.m_appliedImpulseLateral1;
    heir->m_appliedImpulseLateral2 += old.m_appliedImpulseLateral2;
  }
}

static void fill_manifolds(surface_pair &pair) {
  static std::vector<btManifoldPoint> before;
  before.clear();
  for (const btPersistentManifold *manifold : pair.manifolds) {
    for (int index = 0; index < manifold->getNumContacts(); index++) {
      before.push_back(manifold->getContactPoint(index));
    }
  }

  size_t used = 0;
  auto add_manifold = [&](contact_iterator first, contact_iterator last) {
    btPersistentManifold *manifold = first == last ? nullptr : &pair.emptied_manifold(used++);
    for (; first != last; ++first) {
      manifold->addManifoldPoint(to_bullet(pair, *first), true);
    }
  };

  /* Points that only nearly touch get a manifold apart, so as not to crowd out those that do. */
  for (auto first = pair.found.begin(); first != pair.found.end();) {
    const found_contact deepest = *std::min_element(
        first, pair.found.end(), [](const auto &a, const auto &b) { return a.gap < b.gap; });
    const btScalar widest =
        deepest.gap > deepest.slack ? BT_LARGE_FLOAT : deepest.gap + deepest.slack;
    const auto last = std::partition(first, pair.found.end(), [&](const found_contact &each) {
      return each.own == deepest.own && each.other == deepest.other && !(each.gap > widest) &&
             !(each.normal.dot(deepest.normal) < SAME_NORMAL);
    });
    const auto end = choose_corners(first, last);
    add_manifold(first, end);
    if (pair.body.loaded && end - first == MANIFOLD_CACHE_SIZE) {
      add_manifold(end, choose_more_corners(first, end, last));
    }
    first = last;
  }
  pair.keep_manifolds(used);
  pair.found.clear();

  for (const btManifoldPoint &old : before) {
    if (old.m_appliedImpulse > 0) {
      hand_on(pair, old);
    }
  }
}

/* Each item is all the pairs of one body, and only those are written to. */
static void find_for_bodies(void *items, uint32_t first, uint32_t count) {
  for (uint32_t index = first; index < first + count; index++) {
    const span<surface_pair *> pairs = static_cast<span<surface_pair *> *>(items)[index];
    for (const solid &own : pairs.first[0]->body.solids) {
      find_contacts(own, pairs);
    }
  }
}

void collide_claimed(btCollisionDispatcher &dispatcher, btOverlappingPairCache &cache) {
  const btBroadphasePairArray &pairs = cache.getOverlappingPairArray();
  std::vector<surface_pair *> awake;
  for (int index = 0; index < pairs.size(); index++) {
    auto *pair =
        claimed(pairs[index]) ? static_cast<surface_pair *>(pairs[index].m_algorithm) : nullptr;
    if (pair && dispatcher.needsCollision(&pair->body, &pair->surface)) {
      awake.push_back(pair);
    }
  }
  std::stable_sort(awake.begin(), awake.end(), [](const surface_pair *a, const surface_pair *b) {
    return a->body.getWorldArrayIndex() < b->body.getWorldArrayIndex();
  });

  std::vector<span<surface_pair *>> by_body;
  for (surface_pair *&pair : awake) {
    if (by_body.empty() || &by_body.back().first[0]->body != &pair->body) {
      by_body.push_back({&pair, 0});
    }
    by_body.back().count++;
  }
  if (by_body.size() < FEWEST_SHARED) {
    find_for_bodies(by_body.data(), 0, by_body.size());
  } else {
    helpers_share(find_for_bodies, by_body.data(), by_body.size(), SHARED_RANGE);
  }
  for (surface_pair *pair : awake) {
    fill_manifolds(*pair);
  }
}
