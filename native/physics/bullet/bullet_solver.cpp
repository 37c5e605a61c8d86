/* Solving islands in which heavy bodies bear on light ones.

   Each of Bullet's iterations passes on only the share of a load that the masses' ratio allows, so
   such an island would need thousands. It gets a nonsmooth conjugate gradient step after each, and
   goes on until it is solved. Bullet's own btNNCGConstraintSolver takes speeds for impulses. */
#include "physics/bullet/adapter.h"

/* The error in speed that is left, in m/s for each second of the step. */
static const btScalar TOLERANCE = 1e-2;
/* At most this many times the usual iterations, and fewer where there are many rows. */
static const int MOST_EFFORT = 50, LEAST_EFFORT = 2;
static const int ROWS_AT_MOST_EFFORT = 200;
static const int PLAIN_ITERATIONS = 2;
/* In metres. A shorter spring does not swing. */
static const btScalar SHORTEST_SPAN = 0.1;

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

  /* `iterate` returns the greatest error that it met. */
  void solve(const btContactSolverInfo &info, const std::function<btScalar()> &iterate) const {
    const size_t count = rows.size();
    const int effort = MOST_EFFORT * ROWS_AT_MOST_EFFORT / btMax<int>(count, ROWS_AT_MOST_EFFORT);
    const btScalar tolerance = TOLERANCE * info.m_timeStep;
    std::vector<btScalar> before(count), direction(count);
    btScalar last_change = 0;

    for (int64_t left = int64_t{info.m_numIterations} * btMax(effort, LEAST_EFFORT);;) {
      for (size_t index = 0; index < count; index++) {
        before[index] = impulse(*rows[index]);
      }
      if (iterate() <= tolerance || --left == 0) {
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

/* Leaves it along axes that depend only on the normal, for `warm_start`. */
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
static void steady_links(const island &group, btScalar seconds) {
  for (btTypedConstraint *joint : group.joints) {
    const joint_load &load = load_of(*joint);
    const btScalar least = 2 * seconds * load.pull;
    btRigidBody *ends[] = {&joint->getRigidBodyA(), &joint->getRigidBodyB()};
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

bool island_solver::pick(btConstraintArray &pool, row_list &rows) {
  auto loaded = [&](int id) {
    const btRigidBody *body = m_tmpSolverBodyPool[id].m_originalBody;
    return !body || body->getInvMass() == 0 || body_of(body)->loaded;
  };
  bool all = true;
  for (int index = 0; index < pool.size(); index++) {
    btSolverConstraint &row = pool[index];
    if (!loaded(row.m_solverBodyIdA) || !loaded(row.m_solverBodyIdB)) {
      all = false;
    } else if (row.m_jacDiagABInv > 0) {
      rows.push_back(&row);
    }
  }
  return all;
}

void island_solver::solve_overlaps(const btContactSolverInfo &info) {
  accelerator pushes{m_tmpSolverBodyPool, {}, true};
  const bool all = pick(m_tmpSolverContactConstraintPool, pushes.rows);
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
      worst = btMax(worst, btFabs(error));
    }
    return worst;
  });
  if (!all) {
    solveGroupCacheFriendlySplitImpulseIterations(nullptr, 0, nullptr, 0, nullptr, 0, info,
                                                  nullptr);
  }
}

/* Joints and friction start from their last impulses, as contacts do. Their rows' axes change, so
   those are split among them anew. */
void island_solver::warm_start() {
  const accelerator speeds{m_tmpSolverBodyPool, {}, false};
  for (int index = 0; index < m_tmpSolverNonContactConstraintPool.size(); index++) {
    btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[index];
    const joint_load &load = load_of(row);
    const btScalar share = row.m_contactNormal1.isZero()
                               ? load.angular.dot(row.m_relpos1CrossNormal)
                               : load.linear.dot(row.m_contactNormal1);
    speeds.add(row, btClamped(share, row.m_lowerLimit, row.m_upperLimit));
  }

  row_list frictions;
  pick(m_tmpSolverContactFrictionConstraintPool, frictions);
  for (btSolverConstraint *row : frictions) {
    const btManifoldPoint &point = point_of(m_tmpSolverContactConstraintPool[row->m_frictionIndex]);
    btVector3 first, second;
    btPlaneSpace1(point.m_normalWorldOnB, first, second);
    const btVector3 grip =
        first * point.m_appliedImpulseLateral1 + second * point.m_appliedImpulseLateral2;
    speeds.add(*row, grip.dot(row->m_contactNormal1.isZero() ? -row->m_contactNormal2
                                                             : row->m_contactNormal1));
  }
}

btScalar island_solver::iterate(const row_list &rows, size_t first_friction, const island &group,
                                btScalar seconds) {
  btScalar worst = 0;
  for (btTypedConstraint *joint : group.joints) {
    if (joint->isEnabled() && load_of(*joint).span > 0) {
      const int first = getOrInitSolverBody(joint->getRigidBodyA(), seconds);
      const int second = getOrInitSolverBody(joint->getRigidBodyB(), seconds);
      joint->solveConstraintObsolete(m_tmpSolverBodyPool[first], m_tmpSolverBodyPool[second],
                                     seconds);
      worst = btMax(worst, btFabs(load_of(*joint).error));
    }
  }
  for (size_t index = 0; index < rows.size(); index++) {
    btSolverConstraint &row = *rows[index];
    if (index >= first_friction) {
      const btSolverConstraint &contact = m_tmpSolverContactConstraintPool[row.m_frictionIndex];
      row.m_upperLimit = row.m_friction * contact.m_appliedImpulse;
      row.m_lowerLimit = -row.m_upperLimit;
    }
    const btScalar error = resolveSingleConstraintRowGeneric(
        m_tmpSolverBodyPool[row.m_solverBodyIdA], m_tmpSolverBodyPool[row.m_solverBodyIdB], row);
    worst = btMax(worst, btFabs(error));
  }
  return worst;
}

void island_solver::solve_speeds(const island &group, const btContactSolverInfo &info) {
  accelerator speeds{m_tmpSolverBodyPool, {}, false};
  pick(m_tmpSolverNonContactConstraintPool, speeds.rows);
  const bool all = pick(m_tmpSolverContactConstraintPool, speeds.rows);
  const size_t first_friction = speeds.rows.size();
  pick(m_tmpSolverContactFrictionConstraintPool, speeds.rows);

  /* The rest of a heap has its usual iterations, half before and half after. */
  auto iterate_all = [&] {
    for (int count = 0; !all && count < (info.m_numIterations + 1) / 2; count++) {
      solveSingleIteration(0, nullptr, 0, nullptr, 0, group.joints.first, group.joints.count, info,
                           nullptr);
    }
  };
  iterate_all();
  speeds.solve(info, [&] { return iterate(speeds.rows, first_friction, group, info.m_timeStep); });
  iterate_all();
}

void island_solver::keep_joint_loads(const island &group) {
  for (btTypedConstraint *joint : group.joints) {
    load_of(*joint).linear = load_of(*joint).angular = btVector3(0, 0, 0);
  }
  for (int index = 0; index < m_tmpSolverNonContactConstraintPool.size(); index++) {
    const btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[index];
    if (row.m_contactNormal1.isZero()) {
      load_of(row).angular += row.m_relpos1CrossNormal * row.m_appliedImpulse;
    } else {
      load_of(row).linear += row.m_contactNormal1 * row.m_appliedImpulse;
    }
  }
  for (btTypedConstraint *joint : group.joints) {
    joint_load &load = load_of(*joint);
    load.pull = load.span > 0 ? joint->internalGetAppliedImpulse() : load.linear.length();
  }
}

btScalar island_solver::solveGroup(btCollisionObject **bodies, int body_count,
                                   btPersistentManifold **manifolds, int manifold_count,
                                   btTypedConstraint **joints, int joint_count,
                                   const btContactSolverInfo &info, btIDebugDraw *,
                                   btDispatcher *) {
  const island group = {{bodies, body_count}, {manifolds, manifold_count}, {joints, joint_count}};
  if (!mark_loaded(group)) {
    return btSequentialImpulseConstraintSolver::solveGroup(
        bodies, body_count, manifolds, manifold_count, joints, joint_count, info, nullptr, nullptr);
  }

  btContactSolverInfo thorough = info;
  thorough.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
  steady_links(group, info.m_timeStep);
  solveGroupCacheFriendlySetup(bodies, body_count, manifolds, manifold_count, joints, joint_count,
                               thorough, nullptr);
  warm_start();
  solve_overlaps(thorough);
  solve_speeds(group, thorough);
  keep_joint_loads(group);
  solveGroupCacheFriendlyFinish(bodies, body_count, thorough);
  steady_links(group, 0);
  for (btPersistentManifold *manifold : group.manifolds) {
    keep_friction(*manifold);
  }
  return 0;
}
