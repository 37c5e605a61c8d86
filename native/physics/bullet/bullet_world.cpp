/* Bullet's world, and one step of it. */
#include "physics/bullet/adapter.h"

/* Slower impacts do not bounce, so that bouncing ends. */
static const btScalar SLOWEST_BOUNCE = 0.5;

bullet_world::bullet_world()
    : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration) {
  /* With Bullet's defaults a stack of ten boxes sways until it falls, and leaving an overlap gives
     a body speed. So each step starts from all of the last one's impulses, and overlaps are undone
     by moving and turning alone. */
  btContactSolverInfo &solving = getSolverInfo();
  solving.m_warmstartingFactor = 1;
  solving.m_splitImpulsePenetrationThreshold = 0;
  solving.m_splitImpulseTurnErp = 1;
  solving.m_restitutionVelocityThreshold = SLOWEST_BOUNCE;
  solving.m_minimumSolverBatchSize = 1; /* each island by itself */
  m_gravity.setZero();
}

void bullet_world::set_gravity(const btVector3 &gravity) {
  m_gravity = gravity;
  for (int index = 0; index < m_nonStaticRigidBodies.size(); index++) {
    m_nonStaticRigidBodies[index]->activate();
  }
}

/* Bullet's estimate of how a spin wanders can be wildly out when it is fast, so it may not add
   energy. */
static void precess(bullet_body &body, btScalar seconds) {
  const btVector3 &inertia = body.unit_inertia;
  if (inertia.x() == inertia.y() && inertia.x() == inertia.z()) {
    return;
  }
  auto energy = [&](const btVector3 &spin) {
    const btVector3 local = spin * body.getWorldTransform().getBasis();
    return local.dot(inertia * local);
  };
  const btVector3 before = body.getAngularVelocity();
  const btVector3 after =
      before + body.computeGyroscopicImpulseImplicit_Body(seconds) * body.getAngularFactor();
  const btScalar had = energy(before), has = energy(after);
  body.setAngularVelocity(has > had ? after * btSqrt(had / has) : after);
}

/* Bullet wakes what a kinematic body touches, but not what is joined to it. */
static void wake_joined(btTypedConstraint &joint) {
  for (const btRigidBody *end : {&joint.getRigidBodyA(), &joint.getRigidBodyB()}) {
    if (end->isKinematicObject() && end->isActive()) {
      joint.getRigidBodyA().activate();
      joint.getRigidBodyB().activate();
    }
  }
}

void bullet_world::step(btScalar seconds) {
  for (int index = 0; index < m_nonStaticRigidBodies.size(); index++) {
    bullet_body &body = *body_of(m_nonStaticRigidBodies[index]);
    if (body.dynamic()) {
      /* A sleeper too, which this very step may wake. */
      body.applyCentralForce(m_gravity * body.gravity_scale * body.getMass());
      if (body.isActive()) {
        body.applyDamping(seconds);
        precess(body, seconds);
      }
    } else {
      depart(body, seconds);
    }
  }
  for (int index = 0; index < m_constraints.size(); index++) {
    wake_joined(*m_constraints[index]);
  }
  internalSingleStepSimulation(seconds);
  clearForces();
}

bullet_world *bullet_world_create(void) {
  return new bullet_world;
}

void bullet_world_destroy(bullet_world *world) {
  delete world;
}

void bullet_world_set_gravity(bullet_world *world, const float *gravity) {
  world->set_gravity(to_vector(gravity));
}

void bullet_world_set_iterations(bullet_world *world, int iterations) {
  world->getSolverInfo().m_numIterations = iterations;
}

void bullet_world_step(bullet_world *world, float seconds) {
  world->step(seconds);
}

void bullet_world_contacts(bullet_world *world, void (*visit)(const bullet_contact *)) {
  for (int index = 0; index < world->dispatcher.getNumManifolds(); index++) {
    const btPersistentManifold &manifold = *world->dispatcher.getManifoldByIndexInternal(index);
    const int count = manifold.getNumContacts();
    if (!count) {
      continue;
    }

    const btManifoldPoint *deepest = &manifold.getContactPoint(0);
    btVector3 sum(0, 0, 0);
    btScalar impulse = 0;
    for (int each = 0; each < count; each++) {
      const btManifoldPoint &point = manifold.getContactPoint(each);
      deepest = point.getDistance() < deepest->getDistance() ? &point : deepest;
      sum += point.getPositionWorldOnB();
      impulse += point.getAppliedImpulse();
    }

    bullet_contact contact;
    contact.parts[0] = body_of(manifold.getBody0())->solids[deepest->m_index0].part.user;
    contact.parts[1] = body_of(manifold.getBody1())->solids[deepest->m_index1].part.user;
    store(sum / count, contact.point);
    store(deepest->m_normalWorldOnB, contact.normal);
    contact.gap = static_cast<float>(deepest->getDistance());
    contact.impulse = static_cast<float>(impulse);
    visit(&contact);
  }
}
