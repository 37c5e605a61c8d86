/* Solving islands, in which heavy bodies may bear on light ones.

   Each plain iteration passes on only the share of a load that the masses' ratio allows, so the
   rows between loaded bodies get faster ones, and go on until they are solved. */
#include "physics/bullet/adapter.h"

/* The error in speed that is left, in m/s for each second of the step. */
static const btScalar TOLERANCE = 1e-2;
/* At most this many times the usual iterations, and fewer where there are many rows. */
static const int MOST_EFFORT = 50, LEAST_EFFORT = 2;
static const int ROWS_AT_MOST_EFFORT = 200;
/* In metres. A shorter spring does not swing. */
static const btScalar SHORTEST_SPAN = 0.1;

static joint_load &load_of(const btSolverConstraint &row) {
  return load_of(*static_cast<btTypedConstraint *>(row.m_originalContactPoint));
}

static const btManifoldPoint &point_of(const btSolverConstraint &row) {
  return *static_cast<btManifoldPoint *>(row.m_originalContactPoint);
}

/* Leaves it along axes that depend only on the normal, for `list_speed_rows`. */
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

/* Bullet takes a contact's gap off its bounce, and so the more the shorter the step. Here one that
   closes in this step bounces in full, and another not yet. */
void island_solver::convertContacts(btPersistentManifold **manifolds, int count,
                                    const btContactSolverInfo &info) {
  btSequentialImpulseConstraintSolver::convertContacts(manifolds, count, info);
  for (int index = 0; index < m_tmpSolverContactConstraintPool.size(); index++) {
    btSolverConstraint &row = m_tmpSolverContactConstraintPool[index];
    const btManifoldPoint &point = point_of(row);
    if (point.m_combinedRestitution == 0 || point.getDistance() <= 0) {
      continue;
    }
    const btSolverBody &first = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    const btSolverBody &second = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    const btScalar parting = row.m_contactNormal1.dot(first.m_linearVelocity) +
                             row.m_relpos1CrossNormal.dot(first.m_angularVelocity) +
                             row.m_contactNormal2.dot(second.m_linearVelocity) +
                             row.m_relpos2CrossNormal.dot(second.m_angularVelocity);
    if (-parting >= info.m_restitutionVelocityThreshold) {
      const btScalar bounce = -parting * point.m_combinedRestitution * row.m_jacDiagABInv;
      const btScalar gap = point.getDistance() / info.m_timeStep * row.m_jacDiagABInv;
      row.m_rhs += row.m_rhs > bounce ? gap : -bounce;
    }
  }
}

row_list &island_solver::list_for(const btSolverConstraint &row) {
  auto bears = [&](int id) {
    const btRigidBody *body = m_tmpSolverBodyPool[id].m_originalBody;
    return !body || body->getInvMass() == 0 || body_of(body)->loaded;
  };
  return bears(row.m_solverBodyIdA) && bears(row.m_solverBodyIdB) ? loaded : others;
}

void island_solver::converge(const btContactSolverInfo &info,
                             const std::function<btScalar()> &prepare) {
  const int count = btMax<int>(loaded.rows.size(), ROWS_AT_MOST_EFFORT);
  const int64_t effort = btMax(MOST_EFFORT * ROWS_AT_MOST_EFFORT / count, LEAST_EFFORT);
  loaded.converge(motions, info.m_numIterations * effort, TOLERANCE * info.m_timeStep, prepare);
}

void island_solver::iterate_plainly(int iterations, const std::function<btScalar()> &prepare) {
  for (int count = 0; !others.rows.empty() && count < iterations; count++) {
    const btScalar errors[] = {prepare(), loaded.iterate(motions), others.iterate(motions)};
    if (errors[0] + errors[1] + errors[2] == 0) {
      return;
    }
  }
}

void island_solver::solve_overlaps(const btContactSolverInfo &info) {
  loaded.rows.clear();
  others.rows.clear();
  for (int index = 0; index < m_tmpSolverContactConstraintPool.size(); index++) {
    btSolverConstraint &row = m_tmpSolverContactConstraintPool[index];
    row_list &list = list_for(row);
    /* Bullet leaves out contacts that do not overlap, and would push a light body through them. */
    const btScalar gap = &list == &loaded ? point_of(row).getDistance() : -1;
    const btScalar target = gap >= 0 ? -(gap + SIMD_EPSILON) / info.m_timeStep * row.m_jacDiagABInv
                                     : row.m_rhsPenetration;
    if (target != 0 && row.m_jacDiagABInv > 0) {
      solver_row &push = list.rows.emplace_back(row, m_tmpSolverBodyPool);
      push.target = target;
      push.impulse = 0;
    }
  }

  motions.assign(m_tmpSolverBodyPool.size(), {});
  auto nothing = [] { return 0.0; };
  converge(info, nothing);
  iterate_plainly(info.m_numIterations, nothing);
  for (int index = 0; index < m_tmpSolverBodyPool.size(); index++) {
    m_tmpSolverBodyPool[index].m_pushVelocity = motions[index].linear();
    m_tmpSolverBodyPool[index].m_turnVelocity = motions[index].angular();
  }
}

void island_solver::read_motion(int id) {
  const btSolverBody &body = m_tmpSolverBodyPool[id];
  motions[id] = {body.m_deltaLinearVelocity, body.m_deltaAngularVelocity};
}

void island_solver::write_motion(int id) {
  m_tmpSolverBodyPool[id].m_deltaLinearVelocity = motions[id].linear();
  m_tmpSolverBodyPool[id].m_deltaAngularVelocity = motions[id].angular();
}

/* Joints, and friction under a load, start from their last impulses, as contacts do. Their rows'
   axes change, so those are split among them anew. */
void island_solver::list_speed_rows() {
  loaded.rows.clear();
  others.rows.clear();
  auto warm_start = [&](solver_row &row, btScalar impulse) {
    row.impulse += impulse;
    apply(row, impulse, motions);
  };

  for (int index = 0; index < m_tmpSolverNonContactConstraintPool.size(); index++) {
    btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[index];
    const joint_load &load = load_of(row);
    const btScalar share = row.m_contactNormal1.isZero()
                               ? load.angular.dot(row.m_relpos1CrossNormal)
                               : load.linear.dot(row.m_contactNormal1);
    if (row.m_jacDiagABInv > 0) {
      warm_start(list_for(row).rows.emplace_back(row, m_tmpSolverBodyPool),
                 btClamped(share, row.m_lowerLimit, row.m_upperLimit));
    }
  }

  places.assign(m_tmpSolverContactConstraintPool.size(), -1);
  for (int index = 0; index < m_tmpSolverContactConstraintPool.size(); index++) {
    btSolverConstraint &row = m_tmpSolverContactConstraintPool[index];
    if (row.m_jacDiagABInv > 0) {
      row_list &list = list_for(row);
      places[index] = static_cast<int>(list.rows.size());
      list.rows.emplace_back(row, m_tmpSolverBodyPool);
    }
  }

  for (int index = 0; index < m_tmpSolverContactFrictionConstraintPool.size(); index++) {
    btSolverConstraint &row = m_tmpSolverContactFrictionConstraintPool[index];
    if (!(row.m_jacDiagABInv > 0) || places[row.m_frictionIndex] < 0) {
      continue;
    }
    row_list &list = list_for(row);
    solver_row &friction = list.rows.emplace_back(row, m_tmpSolverBodyPool);
    friction.contact = places[row.m_frictionIndex];
    if (&list == &loaded) {
      const btManifoldPoint &point = point_of(*list.rows[friction.contact].source);
      btVector3 first, second;
      btPlaneSpace1(point.m_normalWorldOnB, first, second);
      const btVector3 grip =
          first * point.m_appliedImpulseLateral1 + second * point.m_appliedImpulseLateral2;
      warm_start(friction, grip.dot(row.m_contactNormal1.isZero() ? -row.m_contactNormal2
                                                                  : row.m_contactNormal1));
    }
  }
}

/* Springs have no rows. Returns the greatest error that they met. */
btScalar island_solver::pull_springs(const island &group, btScalar seconds) {
  btScalar worst = 0;
  for (btTypedConstraint *joint : group.joints) {
    if (joint->isEnabled() && load_of(*joint).span > 0) {
      const int first = getOrInitSolverBody(joint->getRigidBodyA(), seconds);
      const int second = getOrInitSolverBody(joint->getRigidBodyB(), seconds);
      write_motion(first);
      write_motion(second);
      joint->solveConstraintObsolete(m_tmpSolverBodyPool[first], m_tmpSolverBodyPool[second],
                                     seconds);
      read_motion(first);
      read_motion(second);
      worst = btMax(worst, btFabs(load_of(*joint).error));
    }
  }
  return worst;
}

void island_solver::solve_speeds(const island &group, const btContactSolverInfo &info) {
  for (int id = 0; id < m_tmpSolverBodyPool.size(); id++) {
    read_motion(id);
  }
  list_speed_rows();

  /* The rest of a heap has its usual iterations, half before and half after. */
  auto springs = [&] { return pull_springs(group, info.m_timeStep); };
  iterate_plainly(info.m_numIterations / 2, springs);
  converge(info, springs);
  iterate_plainly(info.m_numIterations - info.m_numIterations / 2, springs);

  for (int id = 0; id < m_tmpSolverBodyPool.size(); id++) {
    write_motion(id);
  }
  for (const row_list *list : {&loaded, &others}) {
    for (const solver_row &row : list->rows) {
      row.source->m_appliedImpulse = row.impulse;
    }
  }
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
  const bool any_loaded = mark_loaded(group);
  /* Bullet's own loop knows how many iterations each joint is to have. */
  if (!any_loaded && joint_count > 0) {
    return btSequentialImpulseConstraintSolver::solveGroup(
        bodies, body_count, manifolds, manifold_count, joints, joint_count, info, nullptr, nullptr);
  }

  btContactSolverInfo thorough = info;
  thorough.m_solverMode |= any_loaded ? SOLVER_USE_2_FRICTION_DIRECTIONS : 0;
  steady_links(group, info.m_timeStep);
  solveGroupCacheFriendlySetup(bodies, body_count, manifolds, manifold_count, joints, joint_count,
                               thorough, nullptr);
  /* A spring has no rows, so Bullet has not listed the static body that it may hold on to. */
  for (btTypedConstraint *joint : group.joints) {
    getOrInitSolverBody(joint->getRigidBodyA(), info.m_timeStep);
    getOrInitSolverBody(joint->getRigidBodyB(), info.m_timeStep);
  }
  solve_overlaps(thorough);
  solve_speeds(group, thorough);
  keep_joint_loads(group);
  solveGroupCacheFriendlyFinish(bodies, body_count, thorough);
  steady_links(group, 0);
  for (int index = 0; any_loaded && index < manifold_count; index++) {
    keep_friction(*manifolds[index]);
  }
  return 0;
}
