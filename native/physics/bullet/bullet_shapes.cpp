/* Bullet's shapes, and the hulls and triangle trees that colliders of one mesh share. */
#include "physics/bullet/adapter.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <BulletCollision/CollisionShapes/btShapeHull.h>
#include <LinearMath/btConvexHullComputer.h>

/* Bullet rounds a box's edges by its margin, and grows a hull by it. */
static const btScalar BOX_MARGIN = 0.01;
static const btScalar HULL_MARGIN = 0.002;
static const int MOST_HULL_POINTS = 256;
/* Finding the faces of a rounder hull takes milliseconds, and it rolls rather than slides. */
static const int MOST_FACED_POINTS = 100;
static const int MOST_QUANTIZED_TRIANGLES = 1 << 21;
/* A core is this much of the least half width. */
static const btScalar CORE = 0.8;
static const btScalar HULL_CORE = 0.4;

/* The hull and the tree are each made when first needed. */
struct bullet_mesh {
  btTriangleMesh triangles;
  std::vector<btVector3> points; /* of the hull, once there is one */
  btVector3 center{0, 0, 0};
  btScalar volume = 0;
  bool wrapped = false;
  btTriangleInfoMap edges;
  std::unique_ptr<btBvhTriangleMeshShape> tree;
};

bullet_mesh *bullet_mesh_create(const ll_mesh_desc *desc) {
  auto mesh = std::make_unique<bullet_mesh>();
  for (uint32_t index = 0; index < desc->vertex_count; index++) {
    mesh->points.push_back(to_vector(desc->vertices[index].position));
    mesh->triangles.findOrAddVertex(mesh->points.back(), false);
  }
  for (uint32_t index = 0; index < desc->index_count; index += 3) {
    const uint32_t *corners = desc->indices + index;
    const btVector3 &first = mesh->points[corners[0]];
    if ((mesh->points[corners[1]] - first).cross(mesh->points[corners[2]] - first).length2() > 0) {
      mesh->triangles.addTriangleIndices(corners[0], corners[1], corners[2]);
    }
  }
  return mesh->triangles.getNumTriangles() ? mesh.release() : nullptr;
}

void bullet_mesh_destroy(bullet_mesh *mesh) {
  delete mesh;
}

/* Sums the tetrahedra between each face and one corner. A flat hull has that corner's plane. */
static void weigh(bullet_mesh &mesh, const btConvexHullComputer &hull) {
  const btVector3 apex = hull.vertices[0];
  btVector3 moment(0, 0, 0), sum(0, 0, 0);
  for (int face = 0; face < hull.faces.size(); face++) {
    const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[face]];
    const btVector3 a = hull.vertices[first->getSourceVertex()] - apex;
    for (auto edge = first->getNextEdgeOfFace(); edge != first; edge = edge->getNextEdgeOfFace()) {
      const btVector3 b = hull.vertices[edge->getSourceVertex()] - apex;
      const btVector3 c = hull.vertices[edge->getTargetVertex()] - apex;
      const btScalar volume = btFabs(a.triple(b, c)) / 6;
      mesh.volume += volume;
      moment += (a + b + c) * (volume / 4);
    }
  }
  for (const btVector3 &point : mesh.points) {
    sum += point;
  }
  mesh.center = mesh.volume > SIMD_EPSILON ? apex + moment / mesh.volume : sum / mesh.points.size();
}

static void wrap(bullet_mesh &mesh) {
  btConvexHullComputer hull;
  hull.compute(mesh.points[0], sizeof(btVector3), static_cast<int>(mesh.points.size()), 0, 0);
  mesh.wrapped = true;
  if (!hull.vertices.size()) {
    return;
  }
  mesh.points.assign(&hull.vertices[0], &hull.vertices[0] + hull.vertices.size());
  weigh(mesh, hull);

  if (hull.vertices.size() > MOST_HULL_POINTS) {
    btConvexHullShape exact(mesh.points[0], hull.vertices.size());
    exact.setMargin(0);
    btShapeHull fewer(&exact);
    if (fewer.buildHull(0, 1)) {
      mesh.points.assign(fewer.getVertexPointer(), fewer.getVertexPointer() + fewer.numVertices());
    }
  }
}

static std::unique_ptr<btCollisionShape> make_hull(bullet_mesh &mesh, const btVector3 &scale) {
  if (!mesh.wrapped) {
    wrap(mesh);
  }
  auto hull = std::make_unique<btConvexHullShape>();
  for (const btVector3 &point : mesh.points) {
    hull->addPoint((point - mesh.center) * scale, false);
  }
  hull->setMargin(HULL_MARGIN);
  hull->recalcLocalAabb();
  return hull;
}

static std::unique_ptr<btCollisionShape> make_triangles(bullet_mesh &mesh, const btVector3 &scale) {
  if (!mesh.tree) {
    bool quantized = mesh.triangles.getNumTriangles() < MOST_QUANTIZED_TRIANGLES;
    mesh.tree = std::make_unique<btBvhTriangleMeshShape>(&mesh.triangles, quantized);
    btGenerateInternalEdgeInfo(mesh.tree.get(), &mesh.edges);
  }
  return std::make_unique<btScaledBvhTriangleMeshShape>(mesh.tree.get(), scale);
}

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

void find_faces(bullet_body &body) {
  if (body.faced) {
    return;
  }
  body.faced = true;
  for (solid &each : body.solids) {
    auto *shape = dynamic_cast<btPolyhedralConvexShape *>(each.shape.get());
    if (shape && shape->getNumVertices() <= MOST_FACED_POINTS) {
      shape->initializePolyhedralFeatures();
    }
  }
}

solid::solid(const bullet_part &described) : part(described), frame(to_transform(part.pose)) {
  const btVector3 size = to_vector(part.shape.size);
  const btScalar box = btFabs(size.x() * size.y() * size.z());
  if (part.shape.kind == LL_SHAPE_MESH) {
    shape = make_triangles(*part.mesh, size);
    volume = core = 0;
  } else if (part.shape.kind == LL_SHAPE_HULL) {
    shape = make_hull(*part.mesh, size);
    frame.setOrigin(frame * (part.mesh->center * size));
    volume = part.mesh->volume * box;

    btVector3 min, max;
    shape->getAabb(btTransform::getIdentity(), min, max);
    core = HULL_CORE * (max - min)[(max - min).minAxis()] / 2;
  } else {
    shape = make_primitive(part.shape);
    /* A capsule is a cylinder less what its round ends leave out, and a sphere is a short one. */
    const btScalar round = SIMD_PI / 4 * size.x() * size.x() * (size.y() - size.x() / 3);
    volume = part.shape.kind == LL_SHAPE_BOX ? box : round;
    core = CORE * size[size.minAxis()] / 2;
  }
}

std::unique_ptr<btConvexShape> solid::make_core() const {
  if (part.shape.kind == LL_SHAPE_HULL) {
    return std::make_unique<btSphereShape>(core);
  }
  ll_shape smaller = part.shape;
  for (float &size : smaller.size) {
    size -= static_cast<float>(2 * core * (1 - CORE) / CORE);
  }
  return make_primitive(smaller);
}
