/* Where bodies that move and turn would meet during a step. */
#pragma once

#include "physics/bullet/adapter.h"

/* Where a body goes in this step. */
struct path {
  btTransform start;
  btVector3 shift{0, 0, 0}, turn{0, 0, 0};

  path(const bullet_body &body, btScalar seconds) : start(body.getWorldTransform()) {
    if (body.dynamic() ? body.isActive() : body.under_way) {
      shift = body.getLinearVelocity() * seconds;
      turn = body.getAngularVelocity() * seconds;
    }
  }

  /* Bullet's own integration goes wrong past an eighth of a turn a step. */
  btTransform at(btScalar share) const {
    btTransform pose(start.getBasis(), start.getOrigin() + shift * share);
    if (turn.length2() > 0) {
      const btQuaternion turned(turn, turn.length() * share);
      pose.setRotation((turned * start.getRotation()).normalized());
    }
    return pose;
  }
};

/* How far some point of it may go. */
btScalar travel(const bullet_body &body, btScalar seconds);
/* Whether moving that far against it could take something too deep into it, or through. */
bool outruns(btScalar distance, const bullet_body &body);
btDbvtVolume swept_volume(const bullet_body &body, btScalar seconds);

/* The piece is where it is at the start of the step. */
using hit_visitor = std::function<void(const solid &own, const solid &other, const convex &piece)>;
/* Lowers `share` of the step to where `body` is just inside `other`, and tells each time it does.
 */
void sweep(const bullet_body &body, const bullet_body &other, btScalar seconds, btScalar &share,
           const hit_visitor &hit = nullptr);
