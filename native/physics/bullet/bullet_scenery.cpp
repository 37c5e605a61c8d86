/* Still colliders that came in one go. scenery.h says why they are kept apart. */
#include "physics/bullet/box_tree.h"
#include "physics/bullet/mesh.h"

#include <LinearMath/btAabbUtil2.h>
#include <cfloat>

/* In metres: Bullet's own padding of a body's bounds, and the most that a hull's margin adds. */
static const btScalar PADDING = 0.023;

namespace {

/* With what Bullet's cache of pairs reads of a proxy. */
struct scenery_body : bullet_body {
  btDbvtProxy proxy;
  btDbvtNode leaf;
  bool paired = false; /* ever */

  scenery_body(bullet_world *home, const btDbvtVolume &volume)
      : bullet_body(home),
        proxy(volume.Mins(), volume.Maxs(), static_cast<btCollisionObject *>(this), 0, 0) {
    leaf.volume = volume;
    proxy.leaf = &leaf;
  }
};

} // namespace

struct bullet_scenery {
  scenery_group *group; /* null once it is destroyed */
  bullet_scenery_desc desc;
  std::unique_ptr<scenery_body> body;
};

struct scenery_group {
  bullet_world *world;
  box_tree tree;
  std::vector<bullet_scenery> pieces;
  size_t alive;
  int first_id; /* by which Bullet orders the two sides of a pair */
};

static bounds bounds_of(const bullet_scenery_desc &desc) {
  const bullet_part &part = desc.part;
  btVector3 middle(0, 0, 0), half(0.5, 0.5, 0.5);
  if (part.shape.kind >= LL_SHAPE_HULL) {
    middle = (part.mesh->max + part.mesh->min) / 2;
    half = (part.mesh->max - part.mesh->min) / 2;
  }
  const btTransform place = to_transform(desc.pose) * to_transform(part.pose);
  const btMatrix3x3 axes = place.getBasis() * stretch_of(part);
  middle = place.getOrigin() + axes * middle;
  half = axes.absolute() * half;

  bounds found;
  for (int axis = 0; axis < 3; axis++) {
    const btScalar rounding = 4 * FLT_EPSILON * (btFabs(middle[axis]) + half[axis]);
    const btScalar reach = half[axis] + PADDING + rounding;
    found.min[axis] =
        static_cast<float>(btClamped<btScalar>(middle[axis] - reach, -FLT_MAX, FLT_MAX));
    found.max[axis] =
        static_cast<float>(btClamped<btScalar>(middle[axis] + reach, -FLT_MAX, FLT_MAX));
  }
  return found;
}

static btDbvtVolume volume_of(const bounds &box) {
  return btDbvtVolume::FromMM(to_vector(box.min), to_vector(box.max));
}

static scenery_body &body_at(scenery_group &group, uint32_t index) {
  bullet_scenery &piece = group.pieces[index];
  if (!piece.body) {
    piece.body = std::make_unique<scenery_body>(group.world, volume_of(group.tree.box(index)));
    ll_body_desc still = {};
    still.motion = LL_MOTION_STATIC;
    const bullet_build build = {&piece.desc.part, 1, false, nullptr};
    bullet_body_place(piece.body.get(), &piece.desc.pose, true);
    shape_body(piece.body.get(), &still, &build);
    piece.body->proxy.m_uniqueId = group.first_id + static_cast<int>(index);
    piece.body->setBroadphaseHandle(&piece.body->proxy);
  }
  return *piece.body;
}

template <typename test, typename visitor>
static void search(scenery_group &group, test meets, visitor visit) {
  group.tree.search(meets, [&](uint32_t index) {
    if (group.pieces[index].group) {
      visit(body_at(group, index));
    }
  });
}

static auto overlapping(const btVector3 &min, const btVector3 &max) {
  return [min, max](const bounds &box) {
    return TestAabbAgainstAabb2(min, max, to_vector(box.min), to_vector(box.max));
  };
}

/* Returns whether any of the group is near it. */
static bool find_pairs(scenery_group &group, btBroadphaseProxy *proxy) {
  const bullet_body &body = *body_of(proxy);
  if (!body.dynamic() && (body.hasContactResponse() || !body.carrier)) {
    return false;
  }
  scenery_broadphase &broadphase = group.world->broadphase;
  const btDbvtVolume &volume = static_cast<btDbvtProxy *>(proxy)->leaf->volume;
  bool any = false;
  search(group, overlapping(volume.Mins(), volume.Maxs()), [&](scenery_body &near) {
    broadphase.m_paircache->addOverlappingPair(&near.proxy, proxy);
    broadphase.m_newpairs++;
    any = near.paired = true;
  });
  return any;
}

btBroadphaseProxy *scenery_broadphase::createProxy(const btVector3 &min, const btVector3 &max,
                                                   int shape, void *user, int group, int mask,
                                                   btDispatcher *dispatcher) {
  btBroadphaseProxy *proxy =
      btDbvtBroadphase::createProxy(min, max, shape, user, group, mask, dispatcher);
  for (scenery_group *each : groups) {
    find_pairs(*each, proxy);
  }
  return proxy;
}

void scenery_broadphase::setAabb(btBroadphaseProxy *proxy, const btVector3 &min,
                                 const btVector3 &max, btDispatcher *dispatcher) {
  const btDbvtProxy &moved = *static_cast<btDbvtProxy *>(proxy);
  const btDbvtVolume before = moved.leaf->volume;
  btDbvtBroadphase::setAabb(proxy, min, max, dispatcher);
  if (!groups.empty() && !before.Contain(moved.leaf->volume)) {
    for (scenery_group *each : groups) {
      find_pairs(*each, proxy);
    }
  }
}

void scenery_broadphase::rayTest(const btVector3 &from, const btVector3 &to,
                                 btBroadphaseRayCallback &callback, const btVector3 &min,
                                 const btVector3 &max) {
  btDbvtBroadphase::rayTest(from, to, callback, min, max);
  auto crossed = [&](const bounds &box) {
    const btVector3 grown[] = {to_vector(box.min) - max, to_vector(box.max) - min};
    btScalar enters = 0;
    return btRayAabb2(from, callback.m_rayDirectionInverse, callback.m_signs, grown, enters, 0,
                      callback.m_lambda_max);
  };
  for (scenery_group *each : groups) {
    search(*each, crossed, [&](scenery_body &body) { callback.process(&body.proxy); });
  }
}

void scenery_broadphase::aabbTest(const btVector3 &min, const btVector3 &max,
                                  btBroadphaseAabbCallback &callback) {
  btDbvtBroadphase::aabbTest(min, max, callback);
  for (scenery_group *each : groups) {
    search(*each, overlapping(min, max),
           [&](scenery_body &body) { callback.process(&body.proxy); });
  }
}

void bullet_scenery_create(bullet_world *world, uint32_t count, bullet_scenery_source *describe,
                           void *argument) {
  std::vector<bullet_scenery> pieces;
  std::vector<bounds> boxes;
  pieces.reserve(count);
  boxes.reserve(count);
  for (uint32_t index = 0; index < count; index++) {
    bullet_scenery &piece = pieces.emplace_back();
    piece.desc = describe(argument, index, &piece);
    boxes.push_back(bounds_of(piece.desc));
    /* Now, and not in the middle of play. */
    if (piece.desc.part.shape.kind >= LL_SHAPE_HULL) {
      bullet_mesh_prepare(piece.desc.part.mesh, piece.desc.part.shape.kind);
    }
  }

  scenery_broadphase &broadphase = world->broadphase;
  auto *group = new scenery_group{world, box_tree(std::move(boxes)), std::move(pieces), count,
                                  broadphase.m_gid + 1};
  for (bullet_scenery &piece : group->pieces) {
    piece.group = group;
  }
  broadphase.m_gid += static_cast<int>(count);
  broadphase.groups.push_back(group);

  const btAlignedObjectArray<btRigidBody *> &movers = world->getNonStaticRigidBodies();
  for (int index = 0; index < movers.size(); index++) {
    if (find_pairs(*group, movers[index]->getBroadphaseHandle())) {
      bullet_body_wake(body_of(movers[index]));
    }
  }
}

void bullet_scenery_destroy(bullet_scenery *piece) {
  scenery_group *group = piece->group;
  bullet_world &world = *group->world;
  /* Whatever lies on it, or is inside it, has been paired with it. */
  if (piece->body && piece->body->paired) {
    wake_neighbours(piece->body.get());
    world.getPairCache()->removeOverlappingPairsContainingProxy(&piece->body->proxy,
                                                                &world.dispatcher);
  }
  piece->body.reset();
  piece->group = nullptr;

  if (--group->alive == 0) {
    std::vector<scenery_group *> &groups = world.broadphase.groups;
    groups.erase(std::find(groups.begin(), groups.end(), group));
    delete group;
  }
}
