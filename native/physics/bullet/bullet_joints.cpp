/* Bullet's fixed and hinge constraints, and a spring between two points. */
#include "physics/bullet/adapter.h"

#include <BulletDynamics/ConstraintSolver/btSolverBody.h>

/* Chains stretch unless joints get this many times the iterations that do for contacts. */
static const int JOINT_EFFORT = 3;

namespace {

/* Bullet's springs act along fixed axes. This one acts along the line between its ends, and is
   solved implicitly so that no stiffness makes it unstable. The solver's rows cannot be that soft,
   so it takes its turn through the hook that runs on each iteration. */
struct spring : btTypedConstraint {
  btVector3 anchors[2], arms[2], direction;
  btScalar length = 0, stiffness = 0, damping = 0;
  btScalar stretch = 0, mobility = 0;

  spring(btRigidBody &first, btRigidBody &second, const btTransform *frames)
      : btTypedConstraint(D6_SPRING_CONSTRAINT_TYPE, first, second), anchors{
                                                                         frames[0].getOrigin(),
                                                                         frames[1].getOrigin()} {
  }

  void buildJacobian() override {
    const btVector3 from = m_rbA.getWorldTransform() * anchors[0];
    const btVector3 to = m_rbB.getWorldTransform() * anchors[1];
    arms[0] = from - m_rbA.getCenterOfMassPosition();
    arms[1] = to - m_rbB.getCenterOfMassPosition();
    direction = (to - from).safeNormalize();
    stretch = from.distance(to) - length;
    load_of(*this).span = btMax(from.distance(to), SIMD_EPSILON);
    mobility = m_rbA.computeImpulseDenominator(from, direction) +
               m_rbB.computeImpulseDenominator(to, direction);
  }

  btScalar speed_of(const btSolverBody &body, const btVector3 &arm) const {
    btVector3 velocity;
    body.getVelocityInLocalPointNoDelta(arm, velocity);
    velocity += body.getDeltaLinearVelocity() + body.getDeltaAngularVelocity().cross(arm);
    return velocity.dot(direction);
  }

  void pull(btSolverBody &solved, const btRigidBody &body, const btVector3 &arm, btScalar impulse) {
    solved.internalApplyImpulse(direction * body.getInvMass(),
                                body.getInvInertiaTensorWorld() * arm.cross(direction), impulse);
  }

  void solveConstraintObsolete(btSolverBody &first, btSolverBody &second,
                               btScalar seconds) override {
    const btScalar parting = speed_of(second, arms[1]) - speed_of(first, arms[0]);
    const btScalar resistance = (stiffness * seconds + damping) * seconds;
    const btScalar wanted = stiffness * stretch * seconds + resistance * parting;
    const btScalar impulse = (wanted - m_appliedImpulse) / (1 + resistance * mobility);
    m_appliedImpulse += impulse;
    load_of(*this).error = impulse * mobility;
    pull(first, m_rbA, arms[0], impulse);
    pull(second, m_rbB, arms[1], -impulse);
    if (btFabs(m_appliedImpulse) >= getBreakingImpulseThreshold()) {
      setEnabled(false);
    }
  }

  void getInfo1(btConstraintInfo1 *info) override {
    info->m_numConstraintRows = info->nub = 0;
  }
  void getInfo2(btConstraintInfo2 *) override {
  }
  void setParam(int, btScalar, int) override {
  }
  btScalar getParam(int, int) const override {
    return 0;
  }
};

} // namespace

struct bullet_joint {
  bullet_world *world;
  std::unique_ptr<btTypedConstraint> constraint;
  joint_load load;
};

bullet_joint *bullet_joint_create(const ll_joint_desc *desc, bullet_body *first,
                                  bullet_body *second, const ll_pose *frames) {
  bullet_world *world = first->world;
  btRigidBody &other = second ? *second : world->ground;
  const btTransform local[] = {
      first->center.inverseTimes(to_transform(frames[0])),
      second ? second->center.inverseTimes(to_transform(frames[1])) : to_transform(frames[1]),
  };

  auto *joint = new bullet_joint{world, nullptr, {}};
  if (desc->kind == LL_JOINT_SPRING) {
    joint->constraint = std::make_unique<spring>(*first, other, local);
  } else if (desc->kind == LL_JOINT_HINGE) {
    joint->constraint = std::make_unique<btHingeConstraint>(*first, other, local[0], local[1]);
  } else {
    joint->constraint = std::make_unique<btFixedConstraint>(*first, other, local[0], local[1]);
  }
  joint->load.arms[0] = local[0].getOrigin().length();
  joint->load.arms[1] = local[1].getOrigin().length();
  joint->constraint->setUserConstraintPtr(&joint->load);
  joint->constraint->setOverrideNumSolverIterations(JOINT_EFFORT *
                                                    world->getSolverInfo().m_numIterations);

  const bool apart = second && !desc->collide;
  world->addConstraint(joint->constraint.get(), apart);
  btBroadphasePair *pair = apart ? world->getPairCache()->findPair(first->getBroadphaseHandle(),
                                                                   second->getBroadphaseHandle())
                                 : nullptr;
  if (pair) {
    world->getPairCache()->cleanOverlappingPair(*pair, &world->dispatcher);
  }
  return joint;
}

static void wake_ends(bullet_joint *joint) {
  joint->constraint->getRigidBodyA().activate();
  joint->constraint->getRigidBodyB().activate();
}

void bullet_joint_destroy(bullet_joint *joint) {
  wake_ends(joint);
  joint->world->removeConstraint(joint->constraint.get());
  delete joint;
}

void bullet_joint_configure(bullet_joint *joint, const ll_joint_desc *desc, float seconds) {
  btTypedConstraint &constraint = *joint->constraint;
  constraint.setBreakingImpulseThreshold(desc->break_force > 0 ? desc->break_force * seconds
                                                               : SIMD_INFINITY);
  if (desc->kind == LL_JOINT_HINGE) {
    auto &hinge = static_cast<btHingeConstraint &>(constraint);
    /* Bullet reads a lower limit above the upper as none. */
    hinge.setLimit(desc->limited ? btMin(desc->min_angle, desc->max_angle) : 1,
                   desc->limited ? btMax(desc->min_angle, desc->max_angle) : -1);
    hinge.enableAngularMotor(desc->motor_torque > 0, desc->motor_speed,
                             desc->motor_torque * seconds);
  } else if (desc->kind == LL_JOINT_SPRING) {
    auto &coil = static_cast<spring &>(constraint);
    coil.length = desc->length;
    coil.stiffness = desc->stiffness;
    coil.damping = desc->damping;
  }
  wake_ends(joint);
}

bool bullet_joint_broken(const bullet_joint *joint) {
  return !joint->constraint->isEnabled();
}

float bullet_joint_angle(bullet_joint *hinge) {
  return static_cast<float>(static_cast<btHingeConstraint &>(*hinge->constraint).getHingeAngle());
}
