/* Where bodies that move and turn would meet during a step. */
#include "physics/bullet/sweeps.h"

/* A body is swept when some point moves by this share of its least half width. */
static const btScalar FAST = 0.4;
static const int MOST_ADVANCES = 200;
/* A core that is nearer than this share of its skin has been put inside something. */
static const btScalar TOUCHING = 1e-6;

namespace {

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

/* It is the core of each solid that is swept, which clears a floor that the solid slides on. */
void sweep(const bullet_body &body, const bullet_body &other, btScalar seconds, btScalar &share,
           const hit_visitor &hit) {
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

    each_piece_in(other, each, min, max, [&](const solid &part, const convex &piece) {
      const mover obstacle(other_way, piece);
      const btScalar before = share;
      if (!approach(own, obstacle, each.skin, share)) {
        middle.points = {way.start * each.frame.getOrigin()};
        approach(mover(way, middle), obstacle, each.half_width, share);
      }
      if (hit && share < before) {
        hit(each, part, piece);
      }
    });
  }
}

btScalar travel(const bullet_body &body, btScalar seconds) {
  const path way(body, seconds);
  return way.shift.length() + way.turn.length() * body.lever;
}

bool outruns(btScalar distance, const bullet_body &body) {
  return body.continuous && distance > FAST * body.half_width;
}

btDbvtVolume swept_volume(const bullet_body &body, btScalar seconds) {
  const path way(body, seconds);
  const btVector3 swing = btVector3(1, 1, 1) * btMin(way.turn.length(), 2.0) * body.lever;
  btVector3 min = body.getBroadphaseHandle()->m_aabbMin - swing;
  btVector3 max = body.getBroadphaseHandle()->m_aabbMax + swing;
  min.setMin(min + way.shift);
  max.setMax(max + way.shift);
  return btDbvtVolume::FromMM(min, max);
}
