/* Rays, sweeps and overlaps. Each solid is asked by itself, so a hit knows its collider. */
#include "physics/bullet/mesh.h"

using body_visitor = std::function<void(bullet_body &)>;

/* A sweep that closes on a surface by less than this share of its length only grazes it. */
static const btScalar GRAZING = 1e-4;

namespace {

struct proxy_visitor : btBroadphaseRayCallback {
  const body_visitor &visit;

  explicit proxy_visitor(const body_visitor &visitor) : visit(visitor) {
  }
  bool process(const btBroadphaseProxy *proxy) override {
    visit(*body_of(proxy));
    return true;
  }
};

struct sweep_result : btCollisionWorld::ClosestConvexResultCallback {
  using ClosestConvexResultCallback::ClosestConvexResultCallback;

  /* Whatever the second argument says, Bullet gives the normal in world space. */
  btScalar addSingleResult(btCollisionWorld::LocalConvexResult &result, bool) override {
    const btVector3 motion = m_convexToWorld - m_convexFromWorld;
    if (result.m_hitNormalLocal.dot(motion) >= -GRAZING * motion.length()) {
      return m_closestHitFraction;
    }
    return ClosestConvexResultCallback::addSingleResult(result, true);
  }
};

struct overlap_result : btCollisionWorld::ContactResultCallback {
  const btCollisionObject *probe = nullptr;
  bullet_hit hit = {};
  bool touching = false;

  btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *first, int, int,
                           const btCollisionObjectWrapper *, int, int) override {
    const bool swapped = first->getCollisionObject() != probe;
    if (-point.getDistance() >= hit.depth) {
      touching = true;
      hit.depth = static_cast<float>(-point.getDistance());
      store(swapped ? point.getPositionWorldOnA() : point.getPositionWorldOnB(), hit.point);
      store(swapped ? -point.m_normalWorldOnB : point.m_normalWorldOnB, hit.normal);
    }
    return 0;
  }
};

} // namespace

void each_body_in(bullet_world *world, const btVector3 &min, const btVector3 &max,
                  const body_visitor &visit) {
  proxy_visitor visitor(visit);
  world->broadphase.aabbTest(min, max, visitor);
}

/* `shape` is null for a ray. */
static void each_body_along(bullet_world *world, const btConvexShape *shape,
                            const btTransform &from, const btVector3 &motion,
                            const body_visitor &visit) {
  btVector3 min(0, 0, 0), max(0, 0, 0);
  if (shape) {
    shape->getAabb(btTransform(from.getBasis()), min, max);
  }
  proxy_visitor visitor(visit);
  visitor.m_lambda_max = motion.length();
  for (int axis = 0; axis < 3; axis++) {
    const btScalar along = motion[axis] / visitor.m_lambda_max;
    visitor.m_rayDirectionInverse[axis] = along == 0 ? BT_LARGE_FLOAT : 1 / along;
    visitor.m_signs[axis] = along < 0;
  }
  world->broadphase.rayTest(from.getOrigin(), from.getOrigin() + motion, visitor, min, max);
}

/* Bullet grows a hull by its margin, and finds the way to it only roughly. False, changing nothing,
   unless the ray enters the hull sooner than `result` says. */
static bool cast_ray_at_faces(const convex &hull, const btTransform &place,
                              btCollisionWorld::ClosestRayResultCallback &result) {
  const btVector3 start = place.invXform(result.m_rayFromWorld);
  const btVector3 way = place.invXform(result.m_rayToWorld) - start;
  btScalar enters = 0, leaves = result.m_closestHitFraction;
  const btVector3 *entry = nullptr;
  for (size_t face = 0; face < hull.normals.size(); face++) {
    const btVector3 &normal = hull.normals[face];
    const btScalar height = normal.dot(start) - hull.level(face), closing = -normal.dot(way);
    if (height > 0 && closing <= 0) {
      return false;
    }
    if (closing < 0) {
      leaves = btMin(leaves, height / closing);
    } else if (height > enters * closing) {
      enters = height / closing;
      entry = &normal;
    }
  }
  if (!entry || enters > leaves) {
    return false;
  }
  result.m_closestHitFraction = enters;
  result.m_hitPointWorld = place * (start + way * enters);
  result.m_hitNormalWorld = place.getBasis() * *entry;
  return true;
}

static bool cast_at(bullet_body &body, const solid &target, const btConvexShape *shape,
                    const btTransform &from, const btVector3 &motion, btScalar reach,
                    bullet_hit &hit) {
  const btTransform to(from.getBasis(), from.getOrigin() + motion);
  const btTransform place = body.getWorldTransform() * target.frame;
  auto report = [&](const auto &result) {
    if (result.m_closestHitFraction >= reach) {
      return false;
    }
    hit = {target.part.user, {}, {}, static_cast<float>(result.m_closestHitFraction), 0};
    store(result.m_hitPointWorld, hit.point);
    store(result.m_hitNormalWorld.normalized(), hit.normal);
    return true;
  };

  if (shape) {
    sweep_result result(from.getOrigin(), to.getOrigin());
    result.m_closestHitFraction = reach;
    btCollisionWorld::objectQuerySingle(shape, from, to, &body, target.shape.get(), place, result,
                                        0);
    return report(result);
  }
  btCollisionWorld::ClosestRayResultCallback result(from.getOrigin(), to.getOrigin());
  result.m_closestHitFraction = reach;
  if (target.shape->getShapeType() == sheared_mesh::TYPE) {
    /* Bullet would try every triangle in the ray's bounds, instead of following it. */
    const auto &mesh = static_cast<const sheared_mesh &>(*target.shape);
    const btMatrix3x3 back = mesh.back.timesTranspose(place.getBasis());
    auto inside = [&](const btTransform &end) {
      return btTransform(btMatrix3x3::getIdentity(), back * (end.getOrigin() - place.getOrigin()));
    };
    btCollisionWorld::rayTestSingle(inside(from), inside(to), &body, &mesh.tree,
                                    btTransform::getIdentity(), result);
    result.m_hitNormalWorld = result.m_hitNormalWorld * back;
  } else if (target.shape->getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE &&
             target.outline().radius == 0) {
    return cast_ray_at_faces(target.outline(), place, result) && report(result);
  } else {
    btCollisionWorld::rayTestSingle(from, to, &body, target.shape.get(), place, result);
  }
  return report(result);
}

void bullet_cast(bullet_world *world, const ll_shape *shape, const ll_pose *pose,
                 const float *motion, bullet_search *search) {
  const auto swept = shape->kind == LL_SHAPE_POINT ? nullptr : make_primitive(*shape);
  const btTransform from = to_transform(*pose);
  const btVector3 path = to_vector(motion);
  each_body_along(world, swept.get(), from, path, [&](bullet_body &body) {
    for (const solid &each : body.solids) {
      bullet_hit hit;
      if (search->accepts(search, each.part.user) &&
          cast_at(body, each, swept.get(), from, path, search->reach, hit)) {
        search->found(search, &hit);
      }
    }
  });
}

void bullet_overlap(bullet_world *world, const ll_shape *shape, const ll_pose *pose,
                    bullet_search *search) {
  const auto volume = make_primitive(*shape);
  btCollisionObject probe, target;
  probe.setCollisionShape(volume.get());
  probe.setWorldTransform(to_transform(*pose));

  btVector3 min, max;
  volume->getAabb(probe.getWorldTransform(), min, max);
  each_body_in(world, min, max, [&](bullet_body &body) {
    for (const solid &each : body.solids) {
      if (!search->accepts(search, each.part.user)) {
        continue;
      }
      target.setCollisionShape(each.shape.get());
      target.setWorldTransform(body.getWorldTransform() * each.frame);
      overlap_result result;
      result.probe = &probe;
      result.hit.part = each.part.user;
      world->contactPairTest(&probe, &target, result);
      if (result.touching) {
        search->found(search, &result.hit);
      }
    }
  });
}
