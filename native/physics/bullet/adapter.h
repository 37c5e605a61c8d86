/* What the adapter's own files share. Nothing outside this folder includes it. */
#pragma once

#include "physics/bullet/bullet.h"
#include "physics/bullet/convex.h"
#include "physics/bullet/rows.h"
#include "physics/bullet/scenery.h"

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
  btScalar half_width; /* the least */
  btScalar skin;       /* by which its core is smaller all round than its outline */
  btScalar reach;      /* the widest gap at which it has contacts */

  explicit solid(const bullet_part &described);
  /* These are for a convex solid. */
  const convex &outline() const {
    return made_outline;
  }
  const convex &core() const;
  bool meets(const solid &other) const {
    return (part.layer & other.part.meets) != 0;
  }

private:
  convex made_outline;
  mutable convex made_core; /* when first needed */
};

struct bullet_body : btRigidBody {
  bullet_world *world;
  std::vector<solid> solids;
  std::unique_ptr<btCollisionShape> whole;         /* unless there is exactly one solid */
  btTransform center = btTransform::getIdentity(); /* of mass, in the object's space */
  btVector3 unit_inertia{1, 1, 1};
  btScalar mass = 0, gravity_scale = 1;
  btScalar half_width = 0; /* the least of any solid */
  /* Unless it is static, the farthest from its centre that it reaches, and that a turn moves it. */
  btScalar extent = 0, lever = 0;
  btScalar share = 1;                  /* of this step's motion that is free of obstacles */
  const bullet_body *pusher = nullptr; /* that obstacle, if it is kinematic and moving */
  uint32_t layers = 0, meets = 0;
  const void *carrier = nullptr;
  bool continuous = false;
  bool plain = false;                /* it is dynamic, and one box, sphere or capsule */
  bool loaded = false;               /* it got more iterations when it was last solved */
  bool stacked = false;              /* it is a box, last solved with others but not in a heap */
  btVector3 load_direction{0, 0, 0}; /* in which a heavier body of its heap pushes it */
  bool stirred = false;              /* it is kinematic, and its contacts need looking at again */
  bool stepped = false;
  bool under_way = false;   /* it is kinematic, and moves in this step */
  btScalar last_speed = 0;  /* at which it was moved in the last */
  btVector3 drift{0, 0, 0}; /* this and the next are a character's, for one step */
  bullet_body *ridden = nullptr;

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

/* Whether two masses are too different for Bullet's own iterations to hold one on the other. */
inline bool far_apart(btScalar less, btScalar more) {
  return more > 4 * less;
}

template <typename item> struct span {
  item *first;
  int count;

  item *begin() const {
    return first;
  }
  item *end() const {
    return first + count;
  }
};

/* Bodies that are solved together, and what is between them. */
struct island {
  span<btCollisionObject *> bodies;
  span<btPersistentManifold *> manifolds;
  span<btTypedConstraint *> joints;
};

/* Gives more iterations to the bodies of an island that bear many times their weight. */
struct island_solver : btSequentialImpulseConstraintSolver {
  btScalar solveGroup(btCollisionObject **bodies, int body_count, btPersistentManifold **manifolds,
                      int manifold_count, btTypedConstraint **joints, int joint_count,
                      const btContactSolverInfo &info, btIDebugDraw *, btDispatcher *) override;
  void convertBodies(btCollisionObject **bodies, int count,
                     const btContactSolverInfo &info) override;
  void convertContacts(btPersistentManifold **manifolds, int count,
                       const btContactSolverInfo &info) override;

private:
  row_list loaded, others; /* the rows that are between loaded bodies, and the rest */
  motion_list motions;
  std::vector<int> places; /* of each of Bullet's contact rows in its list, or -1 */

  row_list &list_for(const btSolverConstraint &row);
  void converge(const btContactSolverInfo &info, const std::function<btScalar()> &prepare);
  /* Over both lists, unless all rows are loaded. */
  void iterate_plainly(int iterations, const std::function<btScalar()> &prepare);
  void read_motion(int id);
  void write_motion(int id);
  void list_speed_rows();
  btScalar pull_springs(const island &group, btScalar seconds);
  void solve_overlaps(const btContactSolverInfo &info);
  void solve_speeds(const island &group, const btContactSolverInfo &info);
  void keep_joint_loads(const island &group);
};

/* What that solver knows of a joint. */
struct joint_load {
  btVector3 linear{0, 0, 0}, angular{0, 0, 0}; /* the last step's impulses */
  btScalar arms[2] = {0, 0};                   /* from each body's centre to its anchor */
  /* Only of a spring: how long it is, and the error in speed that the last iteration met. */
  btScalar span = 0, error = 0;
  btScalar pull = 0; /* the length of `linear`, or a spring's impulse */
};

inline joint_load &load_of(btTypedConstraint &joint) {
  return *static_cast<joint_load *>(joint.getUserConstraintPtr());
}

/* Bullet writes all over its pools as it makes them, and its own sizes come to 7 MB, which would
   hold up the frame that first needs a world. Past these it allocates each thing. */
inline btDefaultCollisionConstructionInfo small_pools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 128;
  return info;
}

/* What a Bullet world needs to outlive it. */
struct world_machinery : btOverlapFilterCallback {
  btDefaultCollisionConfiguration configuration{small_pools()};
  sharing_dispatcher dispatcher{&configuration};
  scenery_broadphase broadphase;
  island_solver solver;

  world_machinery();
  bool needBroadphaseCollision(btBroadphaseProxy *first, btBroadphaseProxy *second) const override;
};

struct bullet_world : world_machinery, btDiscreteDynamicsWorld {
  btRigidBody ground{0, nullptr, nullptr}; /* what joints to the world hold on to */

  /* For one step: dynamic bodies, each with a kinematic one that is fast enough to pass through. */
  std::vector<std::pair<bullet_body *, bullet_body *>> in_the_way;

  bullet_world();
  ~bullet_world() override {
    releasePredictiveContacts();
  }
  void set_gravity(const btVector3 &gravity);
  void step(btScalar seconds);
  void updateAabbs() override {
  } /* whatever moves a body does so at once */
  void predictUnconstraintMotion(btScalar) override {
  } /* `step` damps */
  void createPredictiveContacts(btScalar seconds) override;
  void foresee(bullet_body &body, bullet_body &striker, btScalar seconds);
  void integrateTransforms(btScalar seconds) override;
};

/* bullet_shapes.cpp */
std::unique_ptr<btConvexShape> make_primitive(const ll_shape &shape);

/* What takes a unit box, or a mesh, to a part's size and shear. */
inline btMatrix3x3 stretch_of(const bullet_part &part) {
  const float *shear = part.shear;
  return btMatrix3x3(1, 0, shear[1], shear[0], 1, shear[2], 0, 0, 1)
      .scaled(to_vector(part.shape.size));
}

/* bullet_bodies.cpp */
/* As bullet_body_build, for a body that is not in the world, and stays out of it. */
void shape_body(bullet_body *body, const ll_body_desc *desc, const bullet_build *build);
/* Bullet lets a sleeper hang in the air when what it lay on goes. */
void wake_neighbours(bullet_body *body);

/* bullet_kinematic.cpp, for bodies that are not dynamic */
/* Gives it its velocity. It waits where the step begins, as dynamic bodies do, to meet them. */
void depart(bullet_body &body, btScalar seconds);
void arrive(bullet_body &body);
/* Ends what bullet_body_ride began. */
void dismount(bullet_body &body);

/* bullet_queries.cpp */
void each_body_in(bullet_world *world, const btVector3 &min, const btVector3 &max,
                  const std::function<void(bullet_body &)> &visit);

/* bullet_pieces.cpp */
/* The piece is in the world, and lasts until the visitor returns. */
using piece_visitor = std::function<void(const solid &, const convex &)>;
/* Leaves out the solids that `asker` does not meet. */
void each_piece_in(const bullet_body &body, const solid &asker, const btVector3 &min,
                   const btVector3 &max, const piece_visitor &visit);

/* bullet_contacts.cpp */
/* Notes which solids a contact is between, and their friction and bounce together. */
void join_solids(btManifoldPoint &point, const bullet_body &first, const solid &one,
                 const bullet_body &second, const solid &other);

/* bullet_loads.cpp */
/* Sets `loaded` for each of its bodies. True if any is. */
bool mark_loaded(const island &group);

/* bullet_manifolds.cpp */
/* Takes from Bullet, for as long as they last, the pairs whose contacts it finds badly. */
void claim_pairs(btCollisionDispatcher &dispatcher, btOverlappingPairCache &cache);
inline bool claimed(const btBroadphasePair &pair) {
  return pair.m_internalTmpValue != 0;
}
void collide_claimed(btCollisionDispatcher &dispatcher, btOverlappingPairCache &cache);
