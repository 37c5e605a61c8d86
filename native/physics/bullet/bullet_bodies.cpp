/* Bullet's bodies: their shape and mass, and moving and pushing them. */
#include "physics/bullet/adapter.h"

/* Bullet's own thresholds stop a body that is visibly moving. */
static const btScalar SLEEP_SPEED = 0.05;
static const btScalar SLEEP_SPIN = 0.1;
static const btScalar LEAST_VOLUME = 1e-9;
static const btScalar SHAPELESS_INERTIA = 0.1;

void bullet_body_wake(bullet_body *body) {
  body->stirred = true;
  body->activate();
}

void wake_neighbours(bullet_body *body) {
  struct : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy *other) override {
      bullet_body_wake(body_of(other));
      return true;
    }
  } waker;
  const btBroadphaseProxy *proxy = body->getBroadphaseHandle();
  if (proxy && body->hasContactResponse()) {
    /* Scenery has nothing to wake. */
    body->world->broadphase.btDbvtBroadphase::aabbTest(proxy->m_aabbMin, proxy->m_aabbMax, waker);
  }
}

static void leave_world(bullet_body *body) {
  if (body->isInWorld()) {
    wake_neighbours(body);
    body->world->removeRigidBody(body);
  }
}

bullet_body *bullet_body_create(bullet_world *world) {
  auto *body = new bullet_body(world);
  body->setFlags(BT_DISABLE_WORLD_GRAVITY); /* nor its gyroscopic force: the step adds both */
  body->setSleepingThresholds(SLEEP_SPEED, SLEEP_SPIN);
  return body;
}

void bullet_body_destroy(bullet_body *body) {
  leave_world(body);
  delete body;
}

/* Finds the centre of mass and the axes of inertia of solids of one density. */
static void balance(bullet_body *body) {
  btCompoundShape loose(false);
  std::vector<btScalar> masses;
  btScalar total = 0;
  for (solid &each : body->solids) {
    loose.addChildShape(each.frame, each.shape.get());
    masses.push_back(btMax(each.volume, LEAST_VOLUME));
    total += masses.back();
  }
  for (btScalar &mass : masses) {
    mass /= total;
  }
  loose.calculatePrincipalAxisTransform(masses.data(), body->center, body->unit_inertia);
}

static void assemble(bullet_body *body) {
  body->whole.reset();
  body->center.setIdentity();
  body->unit_inertia = btVector3(1, 1, 1) * SHAPELESS_INERTIA;
  if (body->solids.empty()) {
    body->whole = std::make_unique<btEmptyShape>();
  } else if (body->solids.size() == 1) {
    solid &only = body->solids[0];
    std::swap(body->center, only.frame);
    if (body->dynamic()) {
      only.shape->calculateLocalInertia(1, body->unit_inertia);
    }
  } else {
    if (body->dynamic()) {
      balance(body);
    }
    auto compound = std::make_unique<btCompoundShape>();
    for (solid &each : body->solids) {
      each.frame = body->center.inverseTimes(each.frame);
      compound->addChildShape(each.frame, each.shape.get());
    }
    body->whole = std::move(compound);
  }
  body->setCollisionShape(body->whole ? body->whole.get() : body->solids[0].shape.get());
}

static void measure(bullet_body *body) {
  body->extent = body->lever = 0;
  if (body->isKinematicObject()) {
    btVector3 middle;
    body->getCollisionShape()->getBoundingSphere(middle, body->extent);
    body->lever = body->extent += middle.length();
  }
  for (size_t index = 0; body->dynamic() && index < body->solids.size(); index++) {
    const solid &each = body->solids[index];
    for (const btVector3 &point : each.outline().points) {
      const btScalar distance = (each.frame * point).length();
      body->lever = btMax(body->lever, distance);
      body->extent = btMax(body->extent, distance + each.outline().radius);
    }
  }
}

static int flags_for(int32_t motion, bool trigger) {
  int flags = btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK;
  if (trigger) {
    return flags | btCollisionObject::CF_KINEMATIC_OBJECT |
           btCollisionObject::CF_NO_CONTACT_RESPONSE;
  }
  if (motion == LL_MOTION_STATIC) {
    return flags | btCollisionObject::CF_STATIC_OBJECT;
  }
  return motion == LL_MOTION_DYNAMIC ? flags : flags | btCollisionObject::CF_KINEMATIC_OBJECT;
}

void shape_body(bullet_body *body, const ll_body_desc *desc, const bullet_build *build) {
  const btTransform from_center = body->center.inverse();
  body->setCollisionFlags(flags_for(desc->motion, build->trigger));
  body->carrier = build->carrier;
  body->under_way = false;

  body->solids = std::vector<solid>(build->parts, build->parts + build->part_count);
  body->layers = body->meets = 0;
  body->half_width = BT_LARGE_FLOAT;
  for (solid &each : body->solids) {
    each.shape->setUserPointer(&each);
    body->layers |= each.part.layer;
    body->meets |= each.part.meets;
    body->half_width = btMin(body->half_width, each.half_width);
  }
  assemble(body);
  measure(body);
  body->plain = body->dynamic() && !body->whole &&
                body->getCollisionShape()->getShapeType() != CONVEX_HULL_SHAPE_PROXYTYPE;

  const btTransform shift = from_center * body->center;
  body->setWorldTransform(body->getWorldTransform() * shift);
  body->setInterpolationWorldTransform(body->getInterpolationWorldTransform() * shift);
  if (!body->dynamic()) {
    body->setLinearVelocity({0, 0, 0});
    body->setAngularVelocity({0, 0, 0});
    body->clearForces();
  }
  bullet_body_configure(body, desc);
}

void bullet_body_build(bullet_body *body, const ll_body_desc *desc, const bullet_build *build) {
  leave_world(body);
  shape_body(body, desc, build);
  body->world->addRigidBody(body);
  body->world->updateSingleAabb(body);
  wake_neighbours(body);
}

static btVector3 unlocked(const bool *locks) {
  return btVector3(!locks[0], !locks[1], !locks[2]);
}

void bullet_body_configure(bullet_body *body, const ll_body_desc *desc) {
  /* Setting a mass of zero would mark a kinematic body as static. */
  const int flags = body->getCollisionFlags();
  body->mass = body->dynamic() ? desc->mass : 0;
  body->setMassProps(body->mass, body->unit_inertia * body->mass);
  body->setCollisionFlags(flags);
  body->updateInertiaTensor();

  body->setDamping(desc->linear_damping, desc->angular_damping);
  body->setLinearFactor(unlocked(desc->lock_position));
  body->setAngularFactor(unlocked(desc->lock_rotation));
  body->gravity_scale = desc->gravity_scale;
  body->continuous = desc->continuous;
  const int awake = desc->can_sleep ? ACTIVE_TAG : DISABLE_DEACTIVATION;
  body->forceActivationState(body->dynamic() ? awake : ISLAND_SLEEPING);
  bullet_body_wake(body);
}

void bullet_body_place(bullet_body *body, const ll_pose *pose, bool jump) {
  wake_neighbours(body);
  body->setWorldTransform(to_transform(*pose) * body->center);
  if (jump || !body->isKinematicObject()) {
    body->setInterpolationWorldTransform(body->getWorldTransform());
  }
  body->updateInertiaTensor();
  bullet_body_wake(body);
  if (body->isInWorld()) {
    body->world->updateSingleAabb(body);
    wake_neighbours(body);
  }
}

bool bullet_body_stepped(const bullet_body *body) {
  return body && body->stepped;
}

void bullet_body_read_pose(const bullet_body *body, ll_pose *pose) {
  const btTransform transform = body->getWorldTransform() * body->center.inverse();
  const btQuaternion rotation = transform.getRotation();
  store(transform.getOrigin(), pose->position);
  store({rotation.x(), rotation.y(), rotation.z()}, pose->rotation);
  pose->rotation[3] = static_cast<float>(rotation.w());
}

void bullet_body_read_state(const bullet_body *body, ll_body_state *state) {
  store(body->getLinearVelocity(), state->velocity);
  store(body->getAngularVelocity(), state->angular_velocity);
  state->sleeping = body->dynamic() && !body->isActive();
}

void bullet_body_push(bullet_body *body, int32_t kind, const float *vector, const float *point) {
  const btVector3 amount = to_vector(vector);
  const btVector3 arm =
      point ? to_vector(point) - body->getCenterOfMassPosition() : btVector3(0, 0, 0);
  switch (kind) {
  case LL_PUSH_VELOCITY:
    body->setLinearVelocity(amount * body->getLinearFactor());
    break;
  case LL_PUSH_ANGULAR_VELOCITY:
    body->setAngularVelocity(amount * body->getAngularFactor());
    break;
  case LL_PUSH_FORCE:
    body->applyForce(amount, arm);
    break;
  case LL_PUSH_TORQUE:
    body->applyTorque(amount);
    break;
  case LL_PUSH_IMPULSE:
    body->applyImpulse(amount, arm);
    break;
  default:
    body->applyTorqueImpulse(amount);
  }
  if (!amount.isZero()) {
    body->activate();
  }
}
