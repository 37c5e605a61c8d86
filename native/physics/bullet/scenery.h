/* The broadphase: Bullet's own, and beside it the scenery.

   Bullet takes over 10 microseconds to make a body and put it in its trees, which stalls the frame
   in which a level appears. So the still colliders that come in one go share a tree of their own,
   and each gets a body only when a moving one or a query first comes near it. That body is never
   in Bullet's trees or lists, so when it is made has no effect on any result. */
#pragma once

#include "physics/bullet/bullet.h"

#include <btBulletDynamicsCommon.h>
#include <vector>

struct scenery_group;

struct scenery_broadphase : btDbvtBroadphase {
  std::vector<scenery_group *> groups;

  btBroadphaseProxy *createProxy(const btVector3 &min, const btVector3 &max, int shape, void *user,
                                 int group, int mask, btDispatcher *dispatcher) override;
  void setAabb(btBroadphaseProxy *proxy, const btVector3 &min, const btVector3 &max,
               btDispatcher *dispatcher) override;
  void rayTest(const btVector3 &from, const btVector3 &to, btBroadphaseRayCallback &callback,
               const btVector3 &min, const btVector3 &max) override;
  void aabbTest(const btVector3 &min, const btVector3 &max,
                btBroadphaseAabbCallback &callback) override;
};
