/* Shares the search for contacts between processors. */
#include "physics/bullet/adapter.h"

extern "C" {
#include "platform/helpers.h"
}

static const int FEWEST_SHARED = 512;
static const int SHARED_RANGE = 128;

/* Two convex shapes that have met before have their manifold, and write nothing else. Other pairs
   make and free manifolds, whose order decides what the solver finds. */
static bool stands_alone(const btBroadphasePair &pair) {
  return pair.m_algorithm && body_of(pair.m_pProxy0)->getCollisionShape()->isConvex() &&
         body_of(pair.m_pProxy1)->getCollisionShape()->isConvex();
}

namespace {

struct dispatch {
  btBroadphasePair *pairs;
  btCollisionDispatcher &dispatcher;
  const btDispatcherInfo &info;

  void collide(uint32_t first, uint32_t count, bool alone) const {
    for (uint32_t index = first; index < first + count; index++) {
      if (!claimed(pairs[index]) && stands_alone(pairs[index]) == alone) {
        btCollisionDispatcher::defaultNearCallback(pairs[index], dispatcher, info);
      }
    }
  }
};

} // namespace

static void collide_alone(void *shared, uint32_t first, uint32_t count) {
  static_cast<const dispatch *>(shared)->collide(first, count, true);
}

void sharing_dispatcher::dispatchAllCollisionPairs(btOverlappingPairCache *cache,
                                                   const btDispatcherInfo &info, btDispatcher *) {
  const int count = cache->getNumOverlappingPairs();
  if (!count) {
    return;
  }
  claim_pairs(*this, *cache);
  dispatch shared{cache->getOverlappingPairArrayPtr(), *this, info};
  if (count < FEWEST_SHARED) {
    collide_alone(&shared, 0, count);
  } else {
    helpers_share(collide_alone, &shared, count, SHARED_RANGE);
  }
  shared.collide(0, count, false);
  collide_claimed(*this, *cache);
}
