/* Projected Gauss-Seidel iterations, and speeding them up where they would take thousands. Bullet's
   own btNNCGConstraintSolver takes speeds for impulses. */
#include "physics/bullet/rows.h"

static const int PLAIN_ITERATIONS = 2;

static twist response_of(const btSolverBody &body, const btVector3 &along, const btVector3 &about) {
  if (!body.m_originalBody) {
    return {};
  }
  return {along * body.m_invMass * body.m_linearFactor, about * body.m_angularFactor};
}

solver_row::solver_row(btSolverConstraint &row, const btAlignedObjectArray<btSolverBody> &pool)
    : axes{{row.m_contactNormal1, row.m_relpos1CrossNormal},
           {row.m_contactNormal2, row.m_relpos2CrossNormal}},
      responses{
          response_of(pool[row.m_solverBodyIdA], row.m_contactNormal1, row.m_angularComponentA),
          response_of(pool[row.m_solverBodyIdB], row.m_contactNormal2, row.m_angularComponentB)},
      bodies{row.m_solverBodyIdA, row.m_solverBodyIdB}, friction(row.m_friction),
      mass(row.m_jacDiagABInv), target(row.m_rhs), softness(row.m_cfm), lower(row.m_lowerLimit),
      upper(row.m_upperLimit), impulse(row.m_appliedImpulse), source(&row) {
}

btScalar row_list::iterate(motion_list &motions) {
  btScalar worst = 0, sum = 0;
  for (solver_row &row : rows) {
    if (row.contact >= 0) {
      row.upper = row.friction * rows[row.contact].impulse;
      row.lower = -row.upper;
      if (row.upper == 0 && row.impulse == 0) {
        row.step = 0;
        continue;
      }
    }
    const twist::pair speed =
        row.axes[0].products(motions[row.bodies[0]]) + row.axes[1].products(motions[row.bodies[1]]);
    const btScalar wanted =
        row.target + row.impulse * (1 - row.softness) - (speed[0] + speed[1]) * row.mass;
    const btScalar next = btMin(btMax(wanted, row.lower), row.upper);
    const btScalar step = next - row.impulse;
    row.step = step;
    if (step != 0) {
      row.impulse = next;
      apply(row, step, motions);
      const btScalar error = step / row.mass;
      worst = btMax(worst, btFabs(error));
      sum += error * step;
    }
  }
  change = sum;
  return worst;
}

void row_list::converge(motion_list &motions, int64_t most_iterations, btScalar tolerance,
                        const std::function<btScalar()> &prepare) {
  directions.assign(motions.size(), {});
  btScalar last_change = 0;

  for (int64_t left = most_iterations;;) {
    const btScalar error = prepare();
    before = motions;
    if (btMax(error, iterate(motions)) <= tolerance || --left == 0) {
      return;
    }

    /* It starts afresh when things got worse, and ends with plain iterations. */
    const bool onward = change < last_change && left > PLAIN_ITERATIONS;
    const btScalar momentum = onward ? change / last_change : 0;
    for (solver_row &row : rows) {
      if (momentum * row.direction == 0) {
        row.direction = row.step;
        continue;
      }
      const btScalar now = row.impulse, wanted = now + momentum * row.direction;
      row.impulse = btMin(btMax(wanted, btMin(now, row.lower)), btMax(now, row.upper));
      row.direction = row.impulse - now + row.step;
      if (row.impulse != wanted) {
        apply(row, row.impulse - wanted, motions);
      }
    }
    for (size_t index = 0; index < motions.size(); index++) {
      motions[index].add(directions[index], momentum);
      directions[index] = motions[index];
      directions[index].add(before[index], -1);
    }
    last_change = change;
  }
}
