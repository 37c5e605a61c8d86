/* What the adapter's own files share. Nothing outside this folder includes it. */
#pragma once

#include "physics/bullet.h"

#include <btBulletDynamicsCommon.h>
#include <functional>
#include <memory>
#include <vector>

inline btVector3 to_vector(const float *numbers) {
  return {numbers[0], numbers[1], numbers[2]};
}

inline btTransform to_transform(const ll_pose &pose) {
  const float *turn = pose.rotation;
  return btTransform(btQuaternion(turn[0], turn[1], turn[2], turn[3]), to_vector(pose.position));
}

inline void store(const btVector3 &vector, float *numbers) {
  for (int axis = 0; axis < 3; axis++) {
    numbers[axis] = static_cast<float>(vector[axis]);
  }
}

/* One collider of a body. Its shape's user pointer leads back here. */
struct solid {
  bullet_part part;
  std::unique_ptr<btCollisionShape> shape;
  btTransform frame; /* about its own centre of mass, in the space of the body's */
  btScalar volume;
  btScalar core; /* the least half width of its core */

  explicit solid(const bullet_part &described);
  /* A slightly smaller shape, so that sliding along a floor never hits it. A hull's is a sphere. */
  std::unique_ptr<btConvexShape> make_core() const;
  bool meets(const solid &other) const {
    return (part.layer & other.part.meets) != 0;
  }
};

struct bullet_body : btRigidBody {
  bullet_world *world;
  std::vector<solid> solids;
  std::unique_ptr<btCollisionShape> whole;         /* unless there is exactly one solid */
  btTransform center = btTransform::getIdentity(); /* of mass, in the object's space */
  btVector3 unit_inertia{1, 1, 1};
  btScalar gravity_scale = 1, core = 0;
  btScalar share = 1; /* of this step's motion that is free of obstacles */
  uint32_t layers = 0, meets = 0;
  const void *carrier = nullptr;
  bool continuous = false;
  bool hulled = false, cornered = false; /* some solid is a hull; is a hull or a box */
  bool faced = false;                    /* find_faces has been at it */
  bool stirred = false; /* it is kinematic, and its contacts need looking at again */
  bool stepped = false;

  explicit bullet_body(bullet_world *home) : btRigidBody(0, nullptr, nullptr), world(home) {
  }
  bool dynamic() const {
    return !isStaticOrKinematicObject();
  }
};

inline bullet_body *body_of(const btCollisionObject *object) {
  return static_cast<bullet_body *>(const_cast<btCollisionObject *>(object));
}

inline bullet_body *body_of(const btBroadphaseProxy *proxy) {
  return body_of(static_cast<btCollisionObject *>(proxy->m_clientObject));
}

/* Finds many pairs' contacts on several threads, with the same result as on one. */
struct sharing_dispatcher : btCollisionDispatcher {
  using btCollisionDispatcher::btCollisionDispatcher;
  void dispatchAllCollisionPairs(btOverlappingPairCache *cache, const btDispatcherInfo &info,
                                 btDispatcher *self) override;
};

/* What a Bullet world needs to outlive it. */
struct world_machinery : btOverlapFilterCallback {
  btDefaultCollisionConfiguration configuration;
  sharing_dispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;

  world_machinery();
  bool needBroadphaseCollision(btBroadphaseProxy *first, btBroadphaseProxy *second) const override;
};

struct bullet_world : world_machinery, btDiscreteDynamicsWorld {
  btRigidBody ground{0, nullptr, nullptr}; /* what joints to the world hold on to */

  bullet_world();
  void set_gravity(const btVector3 &gravity);
  void step(btScalar seconds);
  void updateAabbs() override {
  } /* whatever moves a body does so at once */
  void predictUnconstraintMotion(btScalar) override {
  } /* `step` damps, and nothing predicts */
  void createPredictiveContacts(btScalar) override {
  }
  void integrateTransforms(btScalar seconds) override;
};

/* bullet_shapes.cpp */
std::unique_ptr<btConvexShape> make_primitive(const ll_shape &shape);
/* Lets hulls meet boxes and hulls with whole faces, not one point a step. That takes
   time and memory, which boxes among boxes do not need. */
void find_faces(bullet_body &body);

/* bullet_queries.cpp */
void each_body_in(bullet_world *world, const btVector3 &min, const btVector3 &max,
                  const std::function<void(bullet_body &)> &visit);
/* How much of its motion a fast body can make before it is inside something. */
btScalar free_share(bullet_body &body, btScalar seconds);
