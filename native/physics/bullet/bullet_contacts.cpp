/* Which pairs collide, where they touch, and how their surfaces combine. */
#include "physics/bullet/adapter.h"

#include <BulletCollision/CollisionDispatch/btCompoundCompoundCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>

namespace {

/* Bullet finds one point a step between a triangle and a box or a hull, and a box that slides on
   one point rocks and sinks. This adds every corner that lies on the triangle. */
struct corners_on_triangle : btConvexConvexAlgorithm {
  using btConvexConvexAlgorithm::btConvexConvexAlgorithm;

  void processCollision(const btCollisionObjectWrapper *first,
                        const btCollisionObjectWrapper *second, const btDispatcherInfo &info,
                        btManifoldResult *result) override {
    btConvexConvexAlgorithm::processCollision(first, second, info, result);
    const auto &shape = *static_cast<const btPolyhedralConvexShape *>(first->getCollisionShape());
    const btVector3 *corners =
        static_cast<const btTriangleShape *>(second->getCollisionShape())->m_vertices1;
    const btTransform &to_world = second->getWorldTransform();
    const btTransform to_mesh = to_world.inverseTimes(first->getWorldTransform());

    const btVector3 front =
        (corners[1] - corners[0]).cross(corners[2] - corners[0]).safeNormalize();
    const btScalar side = front.dot(to_mesh.getOrigin() - corners[0]);
    const btVector3 normal = side < 0 ? -front : front;
    /* A box's corners include its margin. */
    const btScalar margin = shape.getShapeType() == BOX_SHAPE_PROXYTYPE ? 0 : shape.getMargin();

    for (int index = 0; index < shape.getNumVertices(); index++) {
      btVector3 point;
      shape.getVertex(index, point);
      point = to_mesh * point;
      const btScalar height = normal.dot(point - corners[0]);
      bool over = btFabs(height) < getManifold()->getContactBreakingThreshold();
      for (int edge = 0; over && edge < 3; edge++) {
        over = front.triple(corners[(edge + 1) % 3] - corners[edge], point - corners[edge]) >= 0;
      }
      if (over) {
        result->addContactPoint(to_world.getBasis() * normal, to_world * (point - normal * height),
                                height - margin);
      }
    }
  }
};

struct corners_maker : btCollisionAlgorithmCreateFunc {
  btGjkEpaPenetrationDepthSolver depths;

  btCollisionAlgorithm *CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo &info,
                                                 const btCollisionObjectWrapper *first,
                                                 const btCollisionObjectWrapper *second) override {
    void *memory = info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(corners_on_triangle));
    return new (memory) corners_on_triangle(info.m_manifold, info, first, second, &depths, 0, 0);
  }
};

} // namespace

bool world_machinery::needBroadphaseCollision(btBroadphaseProxy *first,
                                              btBroadphaseProxy *second) const {
  bullet_body *a = body_of(first), *b = body_of(second);
  if (!(a->layers & b->meets)) {
    return false;
  }
  bool solid = a->hasContactResponse() && b->hasContactResponse();
  bool needed = solid ? a->dynamic() || b->dynamic() : a->carrier != b->carrier;
  if (needed && solid && (a->hulled || b->hulled) && a->cornered && b->cornered) {
    find_faces(*a);
    find_faces(*b);
  }
  return needed;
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

/* Bullet turns a contact's normal but keeps its place and depth, which would make a ball hop. */
static void remeasure(btManifoldPoint &point, const btManifoldPoint &found, const ll_shape &shape,
                      const bullet_body *const *bodies) {
  const btVector3 &normal = point.m_normalWorldOnB;
  const bool round = shape.kind == LL_SHAPE_SPHERE || shape.kind == LL_SHAPE_CAPSULE;
  const btVector3 own = found.m_positionWorldOnA +
                        (found.m_normalWorldOnB - normal) * (round ? shape.size[0] / 2 : 0);
  point.m_distance1 = (own - found.m_positionWorldOnB).dot(normal);
  point.m_positionWorldOnA = own;
  point.m_positionWorldOnB = own - normal * point.m_distance1;
  point.m_localPointA = bodies[0]->getWorldTransform().invXform(own);
  point.m_localPointB = bodies[1]->getWorldTransform().invXform(point.m_positionWorldOnB);
}

static bool finish_contact(btManifoldPoint &point, const btCollisionObjectWrapper *first, int, int,
                           const btCollisionObjectWrapper *second, int section, int triangle) {
  const bullet_body *bodies[] = {body_of(first->getCollisionObject()),
                                 body_of(second->getCollisionObject())};
  const solid *a = solid_of(first), *b = solid_of(second);
  point.m_index0 = a ? static_cast<int>(a - bodies[0]->solids.data()) : 0;
  point.m_index1 = b ? static_cast<int>(b - bodies[1]->solids.data()) : 0;
  const bullet_part &one = bodies[0]->solids[point.m_index0].part;
  const bullet_part &other = bodies[1]->solids[point.m_index1].part;
  point.m_combinedFriction = btSqrt(one.friction * other.friction);
  point.m_combinedRestitution = btMax(one.bounce, other.bounce);

  /* Keeps bodies from tripping on the edges inside a flat mesh. Bullet can do so only for a mesh
     that is a whole body and is not mirrored. */
  const float *scale = other.shape.size;
  if (other.shape.kind == LL_SHAPE_MESH && !bodies[1]->whole &&
      scale[0] * scale[1] * scale[2] > 0) {
    const btManifoldPoint found = point;
    btAdjustInternalEdgeContacts(point, second, first, section, triangle);
    remeasure(point, found, one.shape, bodies);

    /* On a hard hit that may turn the contact so far that it pulls the body through. */
    const btVector3 to_middle = first->getWorldTransform().getOrigin() - found.m_positionWorldOnB;
    if (point.m_normalWorldOnB.dot(to_middle) <= 0) {
      point = found;
    }
  }
  return true;
}

world_machinery::world_machinery() {
  static corners_maker corners;
  dispatcher.registerCollisionCreateFunc(BOX_SHAPE_PROXYTYPE, TRIANGLE_SHAPE_PROXYTYPE, &corners);
  dispatcher.registerCollisionCreateFunc(CONVEX_HULL_SHAPE_PROXYTYPE, TRIANGLE_SHAPE_PROXYTYPE,
                                         &corners);
  broadphase.getOverlappingPairCache()->setOverlapFilterCallback(this);
  gContactAddedCallback = finish_contact;
  gCompoundChildShapePairCallback = shapes_meet;
  gCompoundCompoundChildShapePairCallback = shapes_meet;
}
