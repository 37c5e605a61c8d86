/* Taking kinematic bodies and characters through a step, to where they have been put. */
#include "physics/bullet/adapter.h"

/* In metres and radians a second, the fastest starts: of a platform or a door, and of a bat or a
   flipper. A quarter turn in a sixtieth of a second is over both. */
static const btScalar BROAD_START = 25, SLENDER_SPEED = 50, SLENDER_SPIN = 90;
/* A body is broad if it measures this many metres along two of its axes. */
static const btScalar BROAD = 1.5;

bool bullet_is_teleport(const bullet_body *body, double speed, double spin, double last_speed) {
  if (btMax(speed, spin) <= btMax(BROAD_START, 2 * last_speed)) {
    return false;
  }
  if (!body || !body->isInWorld() || !body->isKinematicObject()) {
    return true;
  }
  btVector3 min, max;
  body->getCollisionShape()->getAabb(btTransform::getIdentity(), min, max);
  const btVector3 size = max - min;
  /* A swing about a point within its own length accounts for some of its speed. */
  return (size.x() >= BROAD) + (size.y() >= BROAD) + (size.z() >= BROAD) > 1 ||
         spin > SLENDER_SPIN || speed > SLENDER_SPEED + spin * size[size.maxAxis()];
}

void bullet_body_ride(bullet_body *body, const float *velocity, bullet_body *ground) {
  body->drift = to_vector(velocity);
  body->ridden = ground && ground->dynamic() ? ground : nullptr;
  body->stirred |= !body->drift.isZero();
}

/* A character has no mass to give way with, so it would hold down a dynamic body that it is on. */
static void ignore_ridden(bullet_body &body, bool ignored) {
  body.setIgnoreCollisionCheck(body.ridden, ignored);
  body.ridden->setIgnoreCollisionCheck(&body, ignored);
  btOverlappingPairCache &cache = *body.world->getPairCache();
  btBroadphasePair *pair =
      cache.findPair(body.getBroadphaseHandle(), body.ridden->getBroadphaseHandle());
  if (pair) {
    cache.cleanOverlappingPair(*pair, &body.world->dispatcher);
  }
}

void depart(bullet_body &body, btScalar seconds) {
  const btTransform start = body.getInterpolationWorldTransform(), end = body.getWorldTransform();
  btVector3 linear(0, 0, 0), angular(0, 0, 0);
  if (body.stirred && !(start == end)) {
    btTransformUtil::calculateVelocity(start, end, seconds, linear, angular);
    body.setInterpolationWorldTransform(end);
  }
  const btScalar speed = btMax(linear.length(), angular.length());
  body.under_way =
      speed > 0 && !bullet_is_teleport(&body, linear.length(), angular.length(), body.last_speed);
  body.last_speed = speed;
  if (body.under_way) {
    body.setWorldTransform(start);
    body.world->updateSingleAabb(&body);
  }
  body.setLinearVelocity(body.under_way ? linear : body.drift);
  body.setAngularVelocity(body.under_way ? angular : btVector3(0, 0, 0));

  /* It is awake only while it moves, so that what rests on it can sleep. */
  body.forceActivationState(body.stirred ? DISABLE_DEACTIVATION : ISLAND_SLEEPING);
  body.stirred = body.under_way;
  if (body.ridden) {
    ignore_ridden(body, true);
  }
}

void arrive(bullet_body &body) {
  if (body.under_way) {
    body.setWorldTransform(body.getInterpolationWorldTransform());
    body.world->updateSingleAabb(&body);
  }
}

void dismount(bullet_body &body) {
  if (body.ridden) {
    ignore_ridden(body, false);
  }
  body.ridden = nullptr;
  body.drift.setZero();
}
