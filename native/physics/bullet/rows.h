/* Iterating over the rows that Bullet makes of an island's contacts and joints. Most of a step goes
   here, so they are copied to a form that is half as much work as Bullet's own. */
#pragma once

#include <BulletDynamics/ConstraintSolver/btSolverConstraint.h>
#include <cstdint>
#include <functional>
#include <vector>

/* A linear and an angular vector, as pairs of numbers that the processor takes at once. */
struct twist {
  using pair = btScalar __attribute__((vector_size(2 * sizeof(btScalar))));
  pair parts[3] = {};

  twist() = default;
  twist(const btVector3 &along, const btVector3 &about)
      : parts{{along.x(), along.y()}, {along.z(), about.x()}, {about.y(), about.z()}} {
  }
  btVector3 linear() const {
    return {parts[0][0], parts[0][1], parts[1][0]};
  }
  btVector3 angular() const {
    return {parts[1][1], parts[2][0], parts[2][1]};
  }
  /* The two add up to the dot product. */
  pair products(const twist &other) const {
    return parts[0] * other.parts[0] + parts[1] * other.parts[1] + parts[2] * other.parts[2];
  }
  void add(const twist &other, btScalar times) {
    parts[0] += other.parts[0] * times;
    parts[1] += other.parts[1] * times;
    parts[2] += other.parts[2] * times;
  }
};

/* One direction in which two bodies are held. */
struct solver_row {
  twist axes[2];      /* what of each body's motion counts */
  twist responses[2]; /* how each moves under a unit impulse */
  int bodies[2];
  int contact = -1; /* of friction: the row whose impulse sets its limits */
  btScalar friction, mass, target, softness, lower, upper, impulse;
  btScalar step = 0;      /* by which the last iteration changed the impulse */
  btScalar direction = 0; /* in which `converge` carries it on */
  btSolverConstraint *source;

  solver_row(btSolverConstraint &row, const btAlignedObjectArray<btSolverBody> &pool);
};

/* What the impulses so far do to each of the solver's bodies. */
using motion_list = std::vector<twist>;

struct row_list {
  std::vector<solver_row> rows;

  /* Solves each row in turn, and returns the greatest error in speed that it met. */
  btScalar iterate(motion_list &motions);
  /* Iterates until the error is within `tolerance`, with a nonsmooth conjugate gradient step after
     each. `prepare` comes before each, and returns an error of its own. */
  void converge(motion_list &motions, int64_t most_iterations, btScalar tolerance,
                const std::function<btScalar()> &prepare);

private:
  /* What the rows' directions together do to each body, which is less work than row by row. */
  motion_list directions, before;
  btScalar change = 0; /* twice the energy of the last iteration's steps */
};

inline void apply(const solver_row &row, btScalar impulse, motion_list &motions) {
  motions[row.bodies[0]].add(row.responses[0], impulse);
  motions[row.bodies[1]].add(row.responses[1], impulse);
}
