/* Moving bodies by their velocities, without letting a fast or spinning one through anything.

   Bullet's own continuous collision leaves out compounds and spin, and swallows the bounce. Here a
   body stops just inside what it would hit and keeps its velocity, for the next step to collide. */
#include "physics/bullet/sweeps.h"

static const btScalar FASTEST = 1e5;
static const btScalar FASTEST_SPIN = 1e3;
/* Two dynamic bodies give way to each other, so they may close this many times as fast. */
static const btScalar BETWEEN_DYNAMIC = 2;

static bool fast(const bullet_body &body, btScalar seconds, btScalar times = 1) {
  return body.stepped && outruns(travel(body, seconds) / times, body);
}

/* Whether others must look for it along its path, and not only where it is. */
static bool swept(const bullet_body &body, btScalar seconds) {
  return body.under_way || fast(body, seconds);
}

static bool collide(const bullet_body &body, const bullet_body &other) {
  return &other != &body && other.hasContactResponse() && (body.layers & other.meets) &&
         body.checkCollideWith(&other);
}

static void avoid(bullet_body &body, bullet_body &other, btScalar seconds) {
  if (!body.stepped || !body.continuous || !collide(body, other) ||
      (other.dynamic() && !fast(body, seconds, BETWEEN_DYNAMIC))) {
    return;
  }
  btScalar share = other.stepped ? 1 : body.share;
  sweep(body, other, seconds, share);
  if (share < body.share) {
    body.share = share;
    body.pusher = other.under_way ? &other : nullptr;
  }
  /* They meet only if the other stops there too. */
  if (other.stepped && other.continuous && share < other.share) {
    other.share = share;
    other.pusher = nullptr;
  }
}

/* A kinematic body cannot be held back. So what it is about to strike gets its contacts a step
   early, with the gap that there is still to close. */
void bullet_world::foresee(bullet_body &body, bullet_body &striker, btScalar seconds) {
  const solid *own = nullptr, *other = nullptr;
  convex struck, shape, piece;
  btScalar share = 1;
  sweep(body, striker, seconds, share,
        [&](const solid &first, const solid &second, const convex &met) {
          own = &first;
          other = &second;
          struck = met;
        });
  if (!own) {
    return;
  }

  const path way(body, seconds), other_way(striker, seconds);
  const btTransform pose = way.at(share), other_pose = other_way.at(share);
  shape.place(own->outline(), pose * own->frame);
  piece.place(struck, other_pose * other_way.start.inverse());
  std::vector<contact_point> patch;
  const contact_point closest = closest_point(shape, piece);
  add_contact_patch(shape, piece, closest.normal, own->reach, patch);
  if (patch.empty()) {
    patch.push_back(closest);
  }

  btPersistentManifold *manifold = dispatcher.getNewManifold(&body, &striker);
  m_predictiveManifolds.push_back(manifold);
  for (const contact_point &contact : patch) {
    const btVector3 arm = contact.point - pose.getOrigin();
    const btVector3 other_arm = contact.point - other_pose.getOrigin();
    const btScalar closing = contact.normal.dot(other_way.shift + other_way.turn.cross(other_arm) -
                                                way.shift - way.turn.cross(arm));
    btManifoldPoint point(arm, other_arm, contact.normal,
                          btMax(contact.gap + closing * share, 0.0));
    point.m_positionWorldOnA = way.start.getOrigin() + arm;
    point.m_positionWorldOnB = other_way.start.getOrigin() + other_arm;
    join_solids(point, body, *own, striker, *other);
    manifold->addManifoldPoint(point, true);
  }
  body.activate();
}

void bullet_world::createPredictiveContacts(btScalar seconds) {
  releasePredictiveContacts();
  in_the_way.clear();
  for (int index = 0; index < m_nonStaticRigidBodies.size(); index++) {
    bullet_body &striker = *body_of(m_nonStaticRigidBodies[index]);
    if (!striker.under_way || !striker.hasContactResponse()) {
      continue;
    }
    const btScalar distance = travel(striker, seconds);
    const btDbvtVolume volume = swept_volume(striker, seconds);
    each_body_in(this, volume.Mins(), volume.Maxs(), [&](bullet_body &body) {
      if (body.dynamic() && outruns(distance, body) && collide(body, striker)) {
        in_the_way.emplace_back(&body, &striker);
      }
    });
  }
  for (const auto &[body, striker] : in_the_way) {
    foresee(*body, *striker, seconds);
  }
}

/* A body that was struck late in a step has only the speed that kept it ahead for that step. It
   gets the rest now, since the striker may stop before the next. */
static void follow_through(btPersistentManifold &manifold) {
  bullet_body &body = *body_of(manifold.getBody0());
  const bullet_body &striker = *body_of(manifold.getBody1());
  btManifoldPoint *struck = nullptr;
  btScalar least = BT_LARGE_FLOAT;
  for (int index = 0; index < manifold.getNumContacts(); index++) {
    btManifoldPoint &point = manifold.getContactPoint(index);
    const btScalar closing =
        point.m_normalWorldOnB.dot(striker.getVelocityInLocalPoint(point.m_localPointB) -
                                   body.getVelocityInLocalPoint(point.m_localPointA));
    if (point.m_appliedImpulse > 0 && closing < least) {
      struck = &point;
      least = closing;
    }
  }
  if (struck && least > 0) {
    body.applyCentralImpulse(struck->m_normalWorldOnB * least * body.mass);
    struck->m_appliedImpulse += least * body.mass;
  }
}

/* Sets the share of its motion that each fast body can make before it is inside something. */
static void hold_back(bullet_world &world, const std::vector<bullet_body *> &bodies,
                      btScalar seconds) {
  struct crossing : btDbvt::ICollide {
    btScalar seconds;
    void Process(const btDbvtNode *first, const btDbvtNode *second) override {
      auto *a = static_cast<bullet_body *>(first->data),
           *b = static_cast<bullet_body *>(second->data);
      avoid(*a, *b, seconds);
      avoid(*b, *a, seconds);
    }
  } crossings;
  crossings.seconds = seconds;

  btDbvt paths;
  for (bullet_body *body : bodies) {
    const btDbvtVolume volume = swept_volume(*body, seconds);
    paths.insert(volume, body);
    if (body->stepped) {
      each_body_in(&world, volume.Mins(), volume.Maxs(), [&](bullet_body &other) {
        if (!swept(other, seconds)) {
          avoid(*body, other, seconds);
        }
      });
    }
  }
  paths.collideTT(paths.m_root, paths.m_root, crossings);
  for (const auto &[body, striker] : world.in_the_way) {
    if (!swept(*body, seconds)) {
      avoid(*body, *striker, seconds);
    }
  }
}

static btVector3 limited(const btVector3 &vector, btScalar limit) {
  btScalar squared = vector.length2();
  if (squared <= limit * limit) {
    return vector;
  }
  return std::isfinite(squared) ? vector * (limit / btSqrt(squared)) : btVector3(0, 0, 0);
}

/* A body that a kinematic one has stopped goes with it for the rest of the step. */
static btTransform destination(const bullet_body &body, btScalar seconds) {
  const btTransform stopped = path(body, seconds).at(body.share);
  if (!body.pusher) {
    return stopped;
  }
  const path way(*body.pusher, seconds);
  const btVector3 carried = way.at(1) * way.at(body.share).invXform(stopped.getOrigin());
  const btVector3 shift = (carried - stopped.getOrigin()) * body.getLinearFactor();
  return btTransform(stopped.getBasis(), stopped.getOrigin() + shift);
}

void bullet_world::integrateTransforms(btScalar seconds) {
  std::vector<bullet_body *> movers;
  for (int index = 0; index < m_nonStaticRigidBodies.size(); index++) {
    bullet_body &body = *body_of(m_nonStaticRigidBodies[index]);
    body.stepped = body.dynamic() && body.isActive();
    body.share = 1;
    body.pusher = nullptr;
    if (body.stepped) {
      body.setLinearVelocity(limited(body.getLinearVelocity(), FASTEST) * body.getLinearFactor());
      body.setAngularVelocity(limited(body.getAngularVelocity(), FASTEST_SPIN) *
                              body.getAngularFactor());
    }
    if (swept(body, seconds)) {
      movers.push_back(&body);
    }
  }
  hold_back(*this, movers, seconds);

  for (int index = 0; index < m_nonStaticRigidBodies.size(); index++) {
    bullet_body &body = *body_of(m_nonStaticRigidBodies[index]);
    if (body.stepped) {
      body.proceedToTransform(destination(body, seconds));
      updateSingleAabb(&body);
    }
  }
  for (int index = 0; index < m_predictiveManifolds.size(); index++) {
    follow_through(*m_predictiveManifolds[index]);
  }
  for (int index = 0; index < m_nonStaticRigidBodies.size(); index++) {
    bullet_body &body = *body_of(m_nonStaticRigidBodies[index]);
    if (!body.dynamic()) {
      arrive(body);
      dismount(body);
    }
  }
}
