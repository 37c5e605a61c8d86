/* Solving islands in which heavy bodies bear on light ones.

   Each of Bullet's iterations passes on only the share of a load that the masses' ratio allows, so
   such an island would need thousands. It gets a nonsmooth conjugate gradient step after each, and
   goes on until it is solved. Bullet's own btNNCGConstraintSolver takes speeds for impulses. */
#include "physics/bullet/adapter.h"

#include <set>

/* Bullet's own iterations hold a body that bears this many times its mass. An island of more bodies
   than the longest chain is taken for a heap. */
static const btScalar EASY_LOAD = 6;
static const int LONGEST_CHAIN = 64;
/* The error in speed that is left, in m/s for each second of the step. */
static const btScalar TOLERANCE = 1e-2;
/* At most this many times the usual iterations, and fewer where an island has many rows. */
static const int MOST_EFFORT = 50;
static const int ROWS_AT_MOST_EFFORT = 200;
static const int PLAIN_ITERATIONS = 2;
/* In metres. A shorter spring does not swing. */
static const btScalar SHORTEST_SPAN = 0.1;

/* How many of its bodies rest on something outside an island, or hang from it. */
static size_t count_supported(btPersistentManifold **manifolds, int manifold_count,
                              btTypedConstraint **joints, int joint_count) {
  std::set<const btCollisionObject *> supported;
  auto note = [&](const btCollisionObject *a, const btCollisionObject *b) {
    if (a->isStaticOrKinematicObject() || b->isStaticOrKinematicObject()) {
      supported.insert(a->isStaticOrKinematicObject() ? b : a);
    }
  };
  for (int index = 0; index < manifold_count; index++) {
    note(manifolds[index]->getBody0(), manifolds[index]->getBody1());
  }
  for (int index = 0; index < joint_count; index++) {
    note(&joints[index]->getRigidBodyA(), &joints[index]->getRigidBodyB());
  }
  return supported.size();
}

/* Whether a body may bear many times its own weight: that of a heavy one, or of a stack or chain.
 */
static bool loaded(btCollisionObject **bodies, int count,
                   const std::function<size_t()> &supported) {
  btScalar lightest = BT_LARGE_FLOAT, heaviest = 0, total = 0;
  for (int index = 0; index < count; index++) {
    const btScalar mass = body_of(bodies[index])->getMass();
    lightest = mass > 0 ? btMin(lightest, mass) : lightest;
    heaviest = btMax(heaviest, mass);
    total += mass;
  }
  if (far_apart(lightest, heaviest)) {
    return true;
  }
  const size_t feet = count <= LONGEST_CHAIN && total > EASY_LOAD * lightest ? supported() : 0;
  return feet > 0 && total > EASY_LOAD * lightest * feet;
}

namespace {

/* Speeds up an iteration by carrying on in the direction that the last ones took. */
struct accelerator {
  btAlignedObjectArray<btSolverBody> &bodies;
  std::vector<btSolverConstraint *> rows;
  bool pushing; /* the impulses that undo overlaps, and not those that change speeds */

  btScalar &impulse(btSolverConstraint &row) const {
    return pushing ? row.m_appliedPushImpulse : row.m_appliedImpulse;
  }

  void add(btSolverConstraint &row, btScalar amount) const {
    if (amount == 0) {
      return;
    }
    impulse(row) += amount;
    auto apply = [&](btSolverBody &body, const btVector3 &linear, const btVector3 &angular) {
      if (pushing) {
        body.internalApplyPushImpulse(linear * body.m_invMass, angular, amount);
      } else {
        body.internalApplyImpulse(linear * body.m_invMass, angular, amount);
      }
    };
    apply(bodies[row.m_solverBodyIdA], row.m_contactNormal1, row.m_angularComponentA);
    apply(bodies[row.m_solverBodyIdB], row.m_contactNormal2, row.m_angularComponentB);
  }

  void include(btConstraintArray &pool) {
    for (int index = 0; index < pool.size(); index++) {
      if (pool[index].m_jacDiagABInv > 0) {
        rows.push_back(&pool[index]);
      }
    }
  }

  /* `iterate` returns the square of the greatest error that it met. */
  void solve(const btContactSolverInfo &info, const std::function<btScalar()> &iterate) const {
    const size_t count = rows.size();
    const int effort = MOST_EFFORT * ROWS_AT_MOST_EFFORT / btMax<int>(count, ROWS_AT_MOST_EFFORT);
    const btScalar tolerance = TOLERANCE * info.m_timeStep;
    std::vector<btScalar> before(count), direction(count);
    btScalar last_change = 0;

    for (int64_t left = int64_t{info.m_numIterations} * btMax(effort, 1);;) {
      for (size_t index = 0; index < count; index++) {
        before[index] = impulse(*rows[index]);
      }
      if (iterate() <= tolerance * tolerance || --left == 0) {
        return;
      }
      btScalar change = 0;
      for (size_t index = 0; index < count; index++) {
        const btScalar step = impulse(*rows[index]) - before[index];
        change += step * step / rows[index]->m_jacDiagABInv;
      }

      /* It starts afresh when things got worse, and ends with plain iterations. */
      const bool onward = change < last_change && left > PLAIN_ITERATIONS;
      const btScalar momentum = onward ? change / last_change : 0;
      for (size_t index = 0; index < count; index++) {
        btSolverConstraint &row = *rows[index];
        const btScalar now = impulse(row);
        const btScalar next = btClamped(now + momentum * direction[index],
                                        btMin(now, row.m_lowerLimit), btMax(now, row.m_upperLimit));
        add(row, next - now);
        direction[index] = next - before[index];
      }
      last_change = change;
    }
  }
};

} // namespace

static joint_load &load_of(const btSolverConstraint &row) {
  return load_of(*static_cast<btTypedConstraint *>(row.m_originalContactPoint));
}

static const btManifoldPoint &point_of(const btSolverConstraint &row) {
  return *static_cast<btManifoldPoint *>(row.m_originalContactPoint);
}

static void keep_friction(btPersistentManifold &manifold) {
  for (int index = 0; index < manifold.getNumContacts(); index++) {
    btManifoldPoint &point = manifold.getContactPoint(index);
    const btVector3 grip = point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1 +
                           point.m_lateralFrictionDir2 * point.m_appliedImpulseLateral2;
    btVector3 first, second;
    btPlaneSpace1(point.m_normalWorldOnB, first, second);
    point.m_appliedImpulseLateral1 = grip.dot(first);
    point.m_appliedImpulseLateral2 = grip.dot(second);
  }
}

/* A light link under a heavy load would swing faster than steps can follow, and so ever wider. It
   gets the inertia that slows it enough, or with no `seconds` its own again. */
static void steady_links(btTypedConstraint **joints, int count, btScalar seconds) {
  for (int index = 0; index < count; index++) {
    const joint_load &load = load_of(*joints[index]);
    const btScalar least = 2 * seconds * load.pull;
    btRigidBody *ends[] = {&joints[index]->getRigidBodyA(), &joints[index]->getRigidBodyB()};
    for (int side = 0; side < 2; side++) {
      if (ends[side]->getInvMass() == 0) {
        continue;
      }
      bullet_body &body = *body_of(ends[side]);
      btScalar mass = seconds > 0 ? body.getMass() : body.mass;
      btVector3 inertia = seconds > 0 ? body.getLocalInertia() : body.unit_inertia * mass;
      inertia.setMax(btVector3(1, 1, 1) * least * load.arms[side]);
      mass = load.span > 0 ? btMax(mass, least / btMax(load.span, SHORTEST_SPAN)) : mass;
      body.setMassProps(mass, inertia);
      body.updateInertiaTensor();
    }
  }
}

/* Bullet gives no contacts to a body whose position is wholly locked, though it can still turn. The
   locks multiply whatever inverse mass it has here by zero. */
void island_solver::convertBodies(btCollisionObject **bodies, int count,
                                  const btContactSolverInfo &info) {
  btSequentialImpulseConstraintSolver::convertBodies(bodies, count, info);
  for (int index = 0; index < m_tmpSolverBodyPool.size(); index++) {
    btSolverBody &body = m_tmpSolverBodyPool[index];
    if (body.m_originalBody && body.m_linearFactor.isZero() && !body.m_angularFactor.isZero()) {
      body.m_invMass = btVector3(1, 1, 1) * body.m_originalBody->getInvMass();
    }
  }
}

void island_solver::solve_overlaps(const btContactSolverInfo &info) {
  accelerator pushes{m_tmpSolverBodyPool, {}, true};
  pushes.include(m_tmpSolverContactConstraintPool);
  /* Bullet leaves out contacts that do not overlap, and would push a light body through them. */
  for (btSolverConstraint *row : pushes.rows) {
    const btScalar gap = point_of(*row).getDistance();
    if (gap >= 0) {
      row->m_rhsPenetration = -(gap + SIMD_EPSILON) / info.m_timeStep * row->m_jacDiagABInv;
    }
  }
  pushes.solve(info, [&] {
    btScalar worst = 0;
    for (const btSolverConstraint *row : pushes.rows) {
      const btScalar error =
          resolveSplitPenetrationImpulse(m_tmpSolverBodyPool[row->m_solverBodyIdA],
                                         m_tmpSolverBodyPool[row->m_solverBodyIdB], *row);
      worst = btMax(worst, error * error);
    }
    return worst;
  });
}

void island_solver::solve_speeds(btTypedConstraint **joints, int count,
                                 const btContactSolverInfo &info) {
  accelerator speeds{m_tmpSolverBodyPool, {}, false};
  speeds.include(m_tmpSolverNonContactConstraintPool);
  const std::vector<btSolverConstraint *> joint_rows = speeds.rows;
  speeds.include(m_tmpSolverContactConstraintPool);
  speeds.include(m_tmpSolverContactFrictionConstraintPool);

  /* Joints start from their last load, as contacts do. Their rows' axes change, so it is split
     among them anew. */
  for (btSolverConstraint *row : joint_rows) {
    const joint_load &load = load_of(*row);
    const btScalar share = row->m_contactNormal1.isZero()
                               ? load.angular.dot(row->m_relpos1CrossNormal)
                               : load.linear.dot(row->m_contactNormal1);
    speeds.add(*row, btClamped(share, row->m_lowerLimit, row->m_upperLimit));
  }

  /* So does friction, which `keep_friction` left along axes that depend only on the normal. */
  for (int index = 0; index < m_tmpSolverContactFrictionConstraintPool.size(); index++) {
    btSolverConstraint &row = m_tmpSolverContactFrictionConstraintPool[index];
    const btManifoldPoint &point = point_of(m_tmpSolverContactConstraintPool[row.m_frictionIndex]);
    btVector3 first, second;
    btPlaneSpace1(point.m_normalWorldOnB, first, second);
    const btVector3 grip =
        first * point.m_appliedImpulseLateral1 + second * point.m_appliedImpulseLateral2;
    speeds.add(row,
               grip.dot(index % 2 ? point.m_lateralFrictionDir2 : point.m_lateralFrictionDir1));
  }

  speeds.solve(info, [&] {
    btScalar worst = solveSingleIteration(0, nullptr, 0, nullptr, 0, joints, count, info, nullptr);
    /* Bullet leaves the friction of a contact that has let go as it was. */
    for (int index = 0; index < m_tmpSolverContactFrictionConstraintPool.size(); index++) {
      btSolverConstraint &row = m_tmpSolverContactFrictionConstraintPool[index];
      if (m_tmpSolverContactConstraintPool[row.m_frictionIndex].m_appliedImpulse <= 0) {
        row.m_lowerLimit = row.m_upperLimit = 0;
        speeds.add(row, -row.m_appliedImpulse);
      }
    }
    for (int index = 0; index < count; index++) {
      worst = btMax(worst, btPow(load_of(*joints[index]).error, 2));
    }
    return worst;
  });

  for (int index = 0; index < count; index++) {
    load_of(*joints[index]).linear = load_of(*joints[index]).angular = btVector3(0, 0, 0);
  }
  for (const btSolverConstraint *row : joint_rows) {
    joint_load &load = load_of(*row);
    if (row->m_contactNormal1.isZero()) {
      load.angular += row->m_relpos1CrossNormal * row->m_appliedImpulse;
    } else {
      load.linear += row->m_contactNormal1 * row->m_appliedImpulse;
    }
  }
  for (int index = 0; index < count; index++) {
    joint_load &load = load_of(*joints[index]);
    load.pull = load.span > 0 ? joints[index]->internalGetAppliedImpulse() : load.linear.length();
  }
}

btScalar island_solver::solveGroup(btCollisionObject **bodies, int body_count,
                                   btPersistentManifold **manifolds, int manifold_count,
                                   btTypedConstraint **joints, int joint_count,
                                   const btContactSolverInfo &info, btIDebugDraw *,
                                   btDispatcher *) {
  auto supported = [&] { return count_supported(manifolds, manifold_count, joints, joint_count); };
  const bool hard = loaded(bodies, body_count, supported);
  for (int index = 0; index < body_count; index++) {
    body_of(bodies[index])->loaded = hard && body_count <= LONGEST_CHAIN;
  }
  if (!hard) {
    return btSequentialImpulseConstraintSolver::solveGroup(
        bodies, body_count, manifolds, manifold_count, joints, joint_count, info, nullptr, nullptr);
  }

  btContactSolverInfo thorough = info;
  thorough.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
  steady_links(joints, joint_count, info.m_timeStep);
  solveGroupCacheFriendlySetup(bodies, body_count, manifolds, manifold_count, joints, joint_count,
                               thorough, nullptr);
  solve_overlaps(thorough);
  solve_speeds(joints, joint_count, thorough);
  steady_links(joints, joint_count, 0);
  solveGroupCacheFriendlyFinish(bodies, body_count, thorough);
  for (int index = 0; index < manifold_count; index++) {
    keep_friction(*manifolds[index]);
  }
  return 0;
}
