/* Which pairs collide, and how their surfaces combine. */
#include "physics/bullet/adapter.h"

#include <BulletCollision/CollisionDispatch/btCompoundCompoundCollisionAlgorithm.h>

bool world_machinery::needBroadphaseCollision(btBroadphaseProxy *first,
                                              btBroadphaseProxy *second) const {
  bullet_body *a = body_of(first), *b = body_of(second);
  if (!(a->layers & b->meets)) {
    return false;
  }
  bool solid = a->hasContactResponse() && b->hasContactResponse();
  return solid ? a->dynamic() || b->dynamic() : a->carrier != b->carrier;
}

static bool shapes_meet(const btCollisionShape *first, const btCollisionShape *second) {
  const auto *a = static_cast<const solid *>(first->getUserPointer());
  const auto *b = static_cast<const solid *>(second->getUserPointer());
  return !a || !b || a->meets(*b);
}

/* A triangle's wrapper leads up to its mesh. */
static const solid *solid_of(const btCollisionObjectWrapper *wrapper) {
  while (wrapper && !wrapper->getCollisionShape()->getUserPointer()) {
    wrapper = wrapper->m_parent;
  }
  return wrapper ? static_cast<const solid *>(wrapper->getCollisionShape()->getUserPointer())
                 : nullptr;
}

void join_solids(btManifoldPoint &point, const bullet_body &first, const solid &one,
                 const bullet_body &second, const solid &other) {
  point.m_index0 = static_cast<int>(&one - first.solids.data());
  point.m_index1 = static_cast<int>(&other - second.solids.data());
  point.m_combinedFriction = btSqrt(one.part.friction * other.part.friction);
  point.m_combinedRestitution = btMax(one.part.bounce, other.part.bounce);
}

static bool finish_contact(btManifoldPoint &point, const btCollisionObjectWrapper *first, int, int,
                           const btCollisionObjectWrapper *second, int, int) {
  const bullet_body *bodies[] = {body_of(first->getCollisionObject()),
                                 body_of(second->getCollisionObject())};
  const solid *a = solid_of(first), *b = solid_of(second);
  join_solids(point, *bodies[0], a ? *a : bodies[0]->solids[0], *bodies[1],
              b ? *b : bodies[1]->solids[0]);
  return true;
}

world_machinery::world_machinery() {
  broadphase.getOverlappingPairCache()->setOverlapFilterCallback(this);
  gContactAddedCallback = finish_contact;
  gCompoundChildShapePairCallback = shapes_meet;
  gCompoundCompoundChildShapePairCallback = shapes_meet;
}
