/* The shapes of a collider: Bullet's, and the sharp ones for contacts and continuous collision. */
#include "physics/bullet/mesh.h"

#include <LinearMath/btConvexHullComputer.h>

/* Bullet rounds a box's edges by its margin, and grows a hull by it. */
static const btScalar BOX_MARGIN = 0.01;
static const btScalar HULL_MARGIN = 0.002;
/* A skin is this much of the least half width. */
static const btScalar SKIN = 0.2;
/* No corner is more skins than this from the core. */
static const btScalar TIP = 2;
/* A flat hull is given this half width, in metres. */
static const btScalar THINNEST = 5e-4;
/* Contacts reach this share of the radius, but no farther than Bullet's bounds of a pair do. */
static const btScalar REACH = 0.02;
static const btScalar FARTHEST_REACH = 0.04;

std::unique_ptr<btConvexShape> make_primitive(const ll_shape &shape) {
  const btVector3 half = to_vector(shape.size) / 2;
  if (shape.kind == LL_SHAPE_BOX) {
    auto box = std::make_unique<btBoxShape>(half);
    box->setMargin(btMin(box->getMargin(), BOX_MARGIN));
    return box;
  }
  if (shape.kind == LL_SHAPE_CAPSULE && half.y() > half.x()) {
    return std::make_unique<btCapsuleShape>(half.x(), 2 * (half.y() - half.x()));
  }
  return std::make_unique<btSphereShape>(half.x());
}

static bool sheared(const bullet_part &part) {
  return !to_vector(part.shear).isZero();
}

/* A hull about its centre of mass, or a sheared box. */
static convex stretched_outline(const bullet_part &part) {
  convex shape = convex::box({0.5, 0.5, 0.5});
  btVector3 center(0, 0, 0);
  if (part.shape.kind == LL_SHAPE_HULL) {
    part.mesh->wrap();
    shape = {part.mesh->points, part.mesh->normals, &part.mesh->faces, 0};
    center = part.mesh->center;
  }
  const btMatrix3x3 stretch = stretch_of(part), back = stretch.inverse();
  for (btVector3 &point : shape.points) {
    point = stretch * (point - center);
  }
  for (btVector3 &normal : shape.normals) {
    normal = (normal * back).safeNormalize();
  }
  return shape;
}

static convex primitive_outline(const ll_shape &shape) {
  const btVector3 half = to_vector(shape.size) / 2;
  const btScalar straight = half.y() - half.x();
  if (shape.kind == LL_SHAPE_BOX) {
    return convex::box(half);
  }
  if (straight > 0) {
    return {{{0, -straight, 0}, {0, straight, 0}}, {}, nullptr, half.x()};
  }
  return {{{0, 0, 0}}, {}, nullptr, half.x()};
}

solid::solid(const bullet_part &described) : part(described), frame(to_transform(part.pose)) {
  const btVector3 size = to_vector(part.shape.size);
  const int32_t kind = part.shape.kind;
  volume = btFabs(size.x() * size.y() * size.z());
  half_width = size[size.minAxis()] / 2;

  if (kind == LL_SHAPE_MESH) {
    if (sheared(part)) {
      shape = std::make_unique<sheared_mesh>(part.mesh->tree(), stretch_of(part));
    } else {
      shape = std::make_unique<btScaledBvhTriangleMeshShape>(&part.mesh->tree(), size);
    }
    volume = half_width = 0;
  } else if (kind == LL_SHAPE_HULL || sheared(part)) {
    made_outline = stretched_outline(part);
    const std::vector<btVector3> &points = made_outline.points;
    auto hull = std::make_unique<btConvexHullShape>(points[0], static_cast<int>(points.size()));
    hull->setMargin(HULL_MARGIN);
    hull->recalcLocalAabb();
    shape = std::move(hull);

    half_width = made_outline.normals.empty() ? 0 : BT_LARGE_FLOAT;
    for (size_t face = 0; face < made_outline.normals.size(); face++) {
      half_width = btMin(half_width, made_outline.level(face));
    }
    if (half_width < THINNEST / 2) {
      made_outline.radius = half_width = THINNEST;
    }
    if (kind == LL_SHAPE_HULL) {
      frame.setOrigin(frame * (stretch_of(part) * part.mesh->center));
      volume *= part.mesh->volume;
    }
  } else {
    shape = make_primitive(part.shape);
    made_outline = primitive_outline(part.shape);
    /* A capsule is a cylinder less what its round ends leave out, and a sphere is a short one. */
    const btScalar round = SIMD_PI / 4 * size.x() * size.x() * (size.y() - size.x() / 3);
    volume = kind == LL_SHAPE_BOX ? volume : round;
  }
  skin = SKIN * half_width;
  reach = btMin(REACH * shape->getAngularMotionDisc(), FARTHEST_REACH);
}

/* Shrinking takes far more off a sharp tip than off a face, and would let the tip go in deep. */
static void add_tips(convex &core, const convex &outline, btScalar depth) {
  const convex blunt = core;
  for (size_t index = 0; blunt.radius == 0 && index < outline.points.size(); index++) {
    const convex tip = {{outline.points[index]}, {}, nullptr, 0};
    const contact_point closest = closest_point(tip, blunt);
    if (closest.gap > depth) {
      core.points.push_back(tip.points[0] - closest.normal * depth);
    }
  }
}

const convex &solid::core() const {
  if (!made_core.points.empty()) {
    return made_core;
  }
  made_core = outline();
  if (made_core.radius > 0) {
    made_core.radius -= skin;
  } else if (shape->getShapeType() == BOX_SHAPE_PROXYTYPE) {
    made_core = convex::box(to_vector(part.shape.size) / 2 - btVector3(1, 1, 1) * skin);
  } else {
    btConvexHullComputer hull;
    const btScalar taken = hull.compute(made_core.points[0], sizeof(btVector3),
                                        static_cast<int>(made_core.points.size()), skin, 0);
    made_core = {{{0, 0, 0}}, {}, nullptr, half_width - skin};
    if (taken > 0 && hull.vertices.size()) {
      made_core = {{&hull.vertices[0], &hull.vertices[0] + hull.vertices.size()}, {}, nullptr, 0};
    }
    add_tips(made_core, outline(), TIP * skin);
  }
  return made_core;
}
