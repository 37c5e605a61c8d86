/* Which bodies of an island may bear many times their own weight, and so need more iterations. */
#include "physics/bullet/adapter.h"

#include <set>

/* Bullet's own iterations hold a body that bears this many times its mass. */
static const btScalar EASY_LOAD = 1.5;
/* An island of more bodies is a heap, of which only the part under a heavy body is worked on. */
static const int LARGEST_STACK = 64;
/* A load passes on through contacts that are within the angle of this cosine. */
static const btScalar ONWARD = 0.3;

/* How many of its bodies rest on something outside it, or hang from it. */
static size_t count_supported(const island &group) {
  std::set<const btCollisionObject *> supported;
  auto note = [&](const btCollisionObject *a, const btCollisionObject *b) {
    if (a->isStaticOrKinematicObject() || b->isStaticOrKinematicObject()) {
      supported.insert(a->isStaticOrKinematicObject() ? b : a);
    }
  };
  for (const btPersistentManifold *manifold : group.manifolds) {
    note(manifold->getBody0(), manifold->getBody1());
  }
  for (const btTypedConstraint *joint : group.joints) {
    note(&joint->getRigidBodyA(), &joint->getRigidBodyB());
  }
  return supported.size();
}

/* Marks `under`, which `over` pushes in a direction, if that is a load. True if it is news. */
static bool pass_load(bullet_body &over, bullet_body &under, const btVector3 &direction,
                      btScalar lightest) {
  if (!over.dynamic() || !under.dynamic() || !under.load_direction.isZero()) {
    return false;
  }
  const bool heavy = far_apart(lightest, over.mass) && over.mass > under.mass;
  if (!heavy && over.load_direction.dot(direction) < ONWARD) {
    return false;
  }
  over.loaded = under.loaded = true;
  under.load_direction = direction;
  return true;
}

/* Follows the loads of a heap's heavy bodies through its contacts. Whatever has a joint counts. */
static bool trace_loads(const island &group, btScalar lightest) {
  for (btTypedConstraint *joint : group.joints) {
    for (const btRigidBody *end : {&joint->getRigidBodyA(), &joint->getRigidBodyB()}) {
      if (end->getInvMass() > 0) {
        body_of(end)->loaded = true;
      }
    }
  }
  bool any = group.joints.count > 0;
  for (bool spreading = true; spreading; any |= spreading) {
    spreading = false;
    for (const btPersistentManifold *manifold : group.manifolds) {
      if (manifold->getNumContacts()) {
        bullet_body &a = *body_of(manifold->getBody0()), &b = *body_of(manifold->getBody1());
        const btVector3 &normal = manifold->getContactPoint(0).m_normalWorldOnB;
        spreading |= pass_load(b, a, normal, lightest) || pass_load(a, b, -normal, lightest);
      }
    }
  }
  return any;
}

bool mark_loaded(const island &group) {
  btScalar lightest = BT_LARGE_FLOAT, heaviest = 0, total = 0;
  for (const btCollisionObject *object : group.bodies) {
    bullet_body &body = *body_of(object);
    body.loaded = false;
    body.stacked = group.bodies.count > 1 && group.bodies.count <= LARGEST_STACK &&
                   body.getCollisionShape()->getShapeType() == BOX_SHAPE_PROXYTYPE;
    body.load_direction.setZero();
    lightest = body.dynamic() ? btMin(lightest, body.mass) : lightest;
    heaviest = btMax(heaviest, body.mass);
    total += body.mass;
  }
  bool loaded = far_apart(lightest, heaviest);
  if (group.bodies.count > LARGEST_STACK) {
    return loaded && trace_loads(group, lightest);
  }

  if (!loaded && total > EASY_LOAD * lightest) {
    const size_t supported = count_supported(group);
    loaded = supported > 0 && total > EASY_LOAD * lightest * supported;
  }
  for (const btCollisionObject *object : group.bodies) {
    body_of(object)->loaded = loaded;
  }
  return loaded;
}
