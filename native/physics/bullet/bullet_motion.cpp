/* Moving bodies by their velocities, without letting a fast or spinning one through anything.

   Bullet's own continuous collision leaves out compounds and spin, and swallows the bounce. Here a
   body stops just inside what it would hit and keeps its velocity, for the next step to collide. */
#include "physics/bullet/adapter.h"

#include <LinearMath/btAabbUtil2.h>

static const btScalar FASTEST = 1e5;
static const btScalar FASTEST_SPIN = 1e3;
/* A body is swept when some point of it moves by this share of its least half width. Another
   dynamic body is thick enough for twice that. */
static const btScalar FAST = 0.4;
static const int MOST_ADVANCES = 200;
/* A core that is nearer than this share of its skin has been put inside something. */
static const btScalar TOUCHING = 1e-6;

namespace {

/* Where a body goes in this step. */
struct path {
  btTransform start;
  btVector3 shift{0, 0, 0}, turn{0, 0, 0};

  path(const bullet_body &body, btScalar seconds) : start(body.getWorldTransform()) {
    if (body.stepped) {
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

/* A convex shape of a body, on that body's path. */
struct mover {
  const path &way;
  const convex &shape; /* in the world, at the start */
  btScalar arm = 0;    /* the farthest that a point is from the axis of the turn */

  mover(const path &taken, const convex &placed) : way(taken), shape(placed) {
    if (way.turn.length2() > 0) {
      const btVector3 axis = way.turn.normalized();
      for (const btVector3 &point : shape.points) {
        arm = btMax(arm, axis.cross(point - way.start.getOrigin()).length());
      }
    }
  }

  /* The most that any point moves along a direction in the whole step. */
  btScalar advance(const btVector3 &direction) const {
    return way.shift.dot(direction) + way.turn.cross(direction).length() * arm;
  }

  /* The share of the step for which `moved`, its shape at `now`, surely stays above a plane that
     rises at `rate`. Each point has its own speed, so one that the body pivots on is no hindrance.
   */
  btScalar time_above(const convex &moved, btScalar now, const btVector3 &normal, btScalar level,
                      btScalar rate) const {
    const btVector3 center = way.start.getOrigin() + way.shift * now;
    const btScalar curving = way.turn.cross(normal).length() * way.turn.length() * arm;
    const btScalar fastest = advance(-normal) + rate;
    btScalar least = BT_LARGE_FLOAT;
    for (size_t index = 0; fastest > 0 && index < moved.points.size(); index++) {
      const btVector3 &point = moved.points[index];
      const btScalar room = normal.dot(point) - moved.radius - level;
      const btScalar closing = rate - normal.dot(way.shift + way.turn.cross(point - center));
      const btScalar mean = (closing + btSqrt(closing * closing + 2 * curving * room)) / 2;
      least = mean > 0 ? btMin(least, room / btMin(mean, fastest)) : least;
    }
    return least;
  }

  const convex &at(btScalar share, convex &moved) const {
    if (share == 0 || (arm == 0 && way.shift.isZero())) {
      return shape;
    }
    moved.place(shape, way.at(share) * way.start.inverse());
    return moved;
  }

  void bounds(btScalar margin, btVector3 &min, btVector3 &max) const {
    shape.bounds(margin + btMin(way.turn.length(), 2.0) * arm, min, max);
    min.setMin(min + way.shift);
    max.setMax(max + way.shift);
  }
};

} // namespace

/* Conservative advancement: lowers `share` to where `own` has closed half of its gap to `other`, or
   is half a skin from it. False if they overlap from the start. */
static bool approach(const mover &own, const mover &other, btScalar skin, btScalar &share) {
  static convex moved[2];
  btScalar now = 0, stop = 0;
  for (int advances = 0; advances < MOST_ADVANCES; advances++) {
    const convex &first = own.at(now, moved[0]), &second = other.at(now, moved[1]);
    const contact_point closest = closest_point(first, second);
    if (advances == 0 && closest.gap <= TOUCHING * skin) {
      return false;
    }
    stop = advances == 0 ? btMin(skin, closest.gap) / 2 : stop;
    if (closest.gap <= stop) {
      break;
    }
    const btVector3 &normal = closest.normal;
    now += own.time_above(first, now, normal, second.top(normal) + stop / 2, other.advance(normal));
    if (now >= share) {
      return true;
    }
  }
  share = now;
  return true;
}

/* Sweeps the core of each solid, which clears a floor that the solid itself slides on. */
static void sweep(bullet_body &body, const bullet_body &other, btScalar seconds, btScalar &share) {
  static convex core, middle;
  const path way(body, seconds), other_way(other, seconds);
  const btScalar swing = btMin(other_way.turn.length(), 2.0) * other.extent;
  for (const solid &each : body.solids) {
    core.place(each.core(), way.start * each.frame);
    const mover own(way, core);
    btVector3 min, max;
    own.bounds(each.skin + swing, min, max);
    min.setMin(min - other_way.shift);
    max.setMax(max - other_way.shift);

    each_piece_in(other, each, min, max, [&](const solid &, const convex &piece) {
      const mover obstacle(other_way, piece);
      if (!approach(own, obstacle, each.skin, share)) {
        middle.points = {way.start * each.frame.getOrigin()};
        approach(mover(way, middle), obstacle, each.half_width, share);
      }
    });
  }
}

static btScalar travel(const bullet_body &body, btScalar seconds) {
  const btScalar spin = body.getAngularVelocity().length() * body.lever;
  return body.stepped ? (body.getLinearVelocity().length() + spin) * seconds : 0;
}

static bool fast(const bullet_body &body, btScalar seconds, btScalar times = 1) {
  return body.continuous && travel(body, seconds) > times * FAST * body.half_width;
}

static btDbvtVolume swept_volume(const bullet_body &body, btScalar seconds) {
  const path way(body, seconds);
  const btVector3 swing = btVector3(1, 1, 1) * btMin(way.turn.length(), 2.0) * body.lever;
  btVector3 min = body.getBroadphaseHandle()->m_aabbMin - swing;
  btVector3 max = body.getBroadphaseHandle()->m_aabbMax + swing;
  min.setMin(min + way.shift);
  max.setMax(max + way.shift);
  return btDbvtVolume::FromMM(min, max);
}

static void avoid(bullet_body &body, bullet_body &other, btScalar seconds) {
  if (&other == &body || !other.hasContactResponse() || !(body.layers & other.meets) ||
      !body.checkCollideWith(&other) || (other.dynamic() && !fast(body, seconds, 2))) {
    return;
  }
  btScalar share = other.stepped ? 1 : body.share;
  sweep(body, other, seconds, share);
  body.share = btMin(body.share, share);
  /* They meet only if the other stops there too. */
  if (other.stepped && other.continuous) {
    other.share = btMin(other.share, share);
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
    if (fast(*body, seconds, 2)) {
      paths.insert(volume, body);
    }
    each_body_in(&world, volume.Mins(), volume.Maxs(), [&](bullet_body &other) {
      if (!fast(other, seconds, 2)) {
        avoid(*body, other, seconds);
      }
    });
  }
  paths.collideTT(paths.m_root, paths.m_root, crossings);
}

static btVector3 limited(const btVector3 &vector, btScalar limit) {
  btScalar squared = vector.length2();
  if (squared <= limit * limit) {
    return vector;
  }
  return std::isfinite(squared) ? vector * (limit / btSqrt(squared)) : btVector3(0, 0, 0);
}

void bullet_world::integrateTransforms(btScalar seconds) {
  std::vector<bullet_body *> swept;
  for (int index = 0; index < m_nonStaticRigidBodies.size(); index++) {
    bullet_body &body = *body_of(m_nonStaticRigidBodies[index]);
    body.stepped = body.dynamic() && body.isActive();
    body.share = 1;
    if (body.stepped) {
      body.setLinearVelocity(limited(body.getLinearVelocity(), FASTEST) * body.getLinearFactor());
      body.setAngularVelocity(limited(body.getAngularVelocity(), FASTEST_SPIN) *
                              body.getAngularFactor());
      if (fast(body, seconds)) {
        swept.push_back(&body);
      }
    } else if (!body.dynamic()) {
      arrive(body);
    }
  }
  hold_back(*this, swept, seconds);

  for (int index = 0; index < m_nonStaticRigidBodies.size(); index++) {
    bullet_body &body = *body_of(m_nonStaticRigidBodies[index]);
    if (body.stepped) {
      body.proceedToTransform(path(body, seconds).at(body.share));
      updateSingleAabb(&body);
    } else if (!body.dynamic()) {
      dismount(body);
    }
  }
}
