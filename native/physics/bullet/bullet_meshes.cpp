/* The hull and the triangle tree that the colliders of one mesh share. */
#include "physics/bullet/mesh.h"

#include <BulletCollision/CollisionShapes/btShapeHull.h>
#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btConvexHullComputer.h>
#include <algorithm>
#include <set>

static const int MOST_HULL_POINTS = 256;
static const int MOST_QUANTIZED_TRIANGLES = 1 << 21;
/* Bullet finds a hull on a grid. Corners this share of its size from a face are in that face. */
static const btScalar IN_FACE = 3e-4;
/* A plane cuts the hull if a corner is this share of its size outside it. */
static const btScalar OUTSIDE = 1e-3;

static bool has_area(const bullet_mesh &mesh, const uint32_t *corners) {
  auto at = [&](int corner) { return to_vector(&mesh.positions[size_t{3} * corners[corner]]); };
  return (at(1) - at(0)).cross(at(2) - at(0)).length2() > 0;
}

bullet_mesh *bullet_mesh_create(const ll_mesh_desc *desc) {
  auto mesh = std::make_unique<bullet_mesh>();
  mesh->min = btVector3(1, 1, 1) * BT_LARGE_FLOAT;
  mesh->max = -mesh->min;
  mesh->positions.resize(size_t{3} * desc->vertex_count);
  for (size_t index = 0; index < desc->vertex_count; index++) {
    const float *position = desc->vertices[index].position;
    std::copy_n(position, 3, &mesh->positions[3 * index]);
    mesh->min.setMin(to_vector(position));
    mesh->max.setMax(to_vector(position));
  }
  mesh->indices.assign(desc->indices, desc->indices + desc->index_count);

  for (uint32_t index = 0; index < desc->index_count; index += 3) {
    if (has_area(*mesh, desc->indices + index)) {
      return mesh.release();
    }
  }
  return nullptr;
}

bullet_mesh *bullet_mesh_hold(bullet_mesh *mesh) {
  mesh->holders++;
  return mesh;
}

void bullet_mesh_release(bullet_mesh *mesh) {
  if (--mesh->holders == 0) {
    delete mesh;
  }
}

void bullet_mesh_prepare(bullet_mesh *mesh, int32_t kind) {
  if (kind == LL_SHAPE_HULL) {
    mesh->wrap();
  } else {
    mesh->tree();
  }
}

bool bullet_mesh_is_prepared(const bullet_mesh *mesh, int32_t kind) {
  return (kind == LL_SHAPE_HULL ? mesh->wrapping : mesh->sorting).done;
}

/* Sums the tetrahedra between each face and one corner. A flat hull has that corner's plane. */
static void weigh(bullet_mesh &mesh, const btConvexHullComputer &hull) {
  const btVector3 apex = mesh.points[0];
  btVector3 moment(0, 0, 0), sum(0, 0, 0);
  for (int face = 0; face < hull.faces.size(); face++) {
    const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[face]];
    const btVector3 a = mesh.points[first->getSourceVertex()] - apex;
    for (auto edge = first->getNextEdgeOfFace(); edge != first; edge = edge->getNextEdgeOfFace()) {
      const btVector3 b = mesh.points[edge->getSourceVertex()] - apex;
      const btVector3 c = mesh.points[edge->getTargetVertex()] - apex;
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

static btVector3 normal_of(const std::vector<btVector3> &points, const std::vector<int> &face) {
  btVector3 sum(0, 0, 0);
  for (size_t index = 2; index < face.size(); index++) {
    const btVector3 &first = points[face[0]];
    sum += (points[face[index - 1]] - first).cross(points[face[index]] - first);
  }
  return sum.length2() > 0 ? sum.normalized() : sum;
}

/* Puts points that are nearly in a plane in order around it, less those inside their outline. */
static void order_around(const std::vector<btVector3> &points, const btVector3 &normal,
                         std::vector<int> &face) {
  btVector3 middle(0, 0, 0), across, up;
  for (int corner : face) {
    middle += points[corner] / face.size();
  }
  btPlaneSpace1(normal, across, up);
  auto angle = [&](int corner) {
    return btAtan2(up.dot(points[corner] - middle), across.dot(points[corner] - middle));
  };
  std::stable_sort(face.begin(), face.end(), [&](int a, int b) { return angle(a) < angle(b); });

  for (size_t index = 0; face.size() > 3 && index < face.size();) {
    const btVector3 &before = points[face[(index + face.size() - 1) % face.size()]];
    const btVector3 &here = points[face[index]], &after = points[face[(index + 1) % face.size()]];
    if (normal.triple(here - before, after - here) > 0) {
      index++;
    } else {
      face.erase(face.begin() + index);
      index = 0;
    }
  }
}

/* The grid breaks a slanted face into several, which this joins again. */
static void join_faces(bullet_mesh &mesh, const btConvexHullComputer &hull) {
  btVector3 min = mesh.points[0], max = min;
  for (const btVector3 &point : mesh.points) {
    min.setMin(point);
    max.setMax(point);
  }
  /* Corners in a row along an edge make a sliver, whose normal may point anywhere. */
  auto cuts = [&](const btVector3 &normal, int corner) {
    const btScalar highest =
        normal.dot(mesh.points[corner]) + OUTSIDE * normal.absolute().dot(max - min) + SIMD_EPSILON;
    return normal.isZero() ||
           std::any_of(mesh.points.begin(), mesh.points.end(),
                       [&](const btVector3 &point) { return normal.dot(point) > highest; });
  };
  std::set<std::vector<int>> known;
  for (int index = 0; index < hull.faces.size(); index++) {
    const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[index]];
    std::vector<int> own = {first->getSourceVertex()}, face;
    for (auto edge = first->getNextEdgeOfFace(); edge != first; edge = edge->getNextEdgeOfFace()) {
      own.push_back(edge->getSourceVertex());
    }
    const btVector3 normal = normal_of(mesh.points, own);
    const btScalar lowest =
        normal.dot(mesh.points[own[0]]) - IN_FACE * normal.absolute().dot(max - min) - SIMD_EPSILON;
    for (size_t corner = 0; corner < mesh.points.size(); corner++) {
      if (normal.dot(mesh.points[corner]) >= lowest ||
          std::count(own.begin(), own.end(), static_cast<int>(corner))) {
        face.push_back(static_cast<int>(corner));
      }
    }
    /* A flat hull has the same corners on both sides. */
    if (cuts(normal, own[0]) || (!known.insert(face).second && hull.faces.size() > 2)) {
      continue;
    }
    order_around(mesh.points, normal, face);
    const btVector3 joined = normal_of(mesh.points, face);
    mesh.normals.push_back(cuts(joined, face[0]) ? normal : joined);
    mesh.faces.push_back(face);
  }
}

/* Leaves the points that are corners of the hull, as they were before the grid moved them. */
static void keep_corners(bullet_mesh &mesh, btConvexHullComputer &hull) {
  hull.compute(mesh.points[0], sizeof(btVector3), static_cast<int>(mesh.points.size()), 0, 0);
  std::vector<btVector3> corners(hull.vertices.size());
  for (int index = 0; index < hull.vertices.size(); index++) {
    corners[index] = mesh.points[hull.original_vertex_index[index]];
  }
  if (!corners.empty()) {
    mesh.points = corners;
  }
}

static void make_hull(bullet_mesh &mesh) {
  for (size_t index = 0; index < mesh.positions.size(); index += 3) {
    mesh.points.push_back(to_vector(&mesh.positions[index]));
  }
  btConvexHullComputer hull;
  keep_corners(mesh, hull);
  weigh(mesh, hull);

  if (hull.vertices.size() > MOST_HULL_POINTS) {
    btConvexHullShape exact(mesh.points[0], hull.vertices.size());
    exact.setMargin(0);
    btShapeHull fewer(&exact);
    if (fewer.buildHull(0, 1)) {
      mesh.points.assign(fewer.getVertexPointer(), fewer.getVertexPointer() + fewer.numVertices());
      keep_corners(mesh, hull);
    }
  }
  join_faces(mesh, hull);
  mesh.points.shrink_to_fit();
}

void bullet_mesh::wrap() {
  wrapping.run([&] { make_hull(*this); });
}

static void make_tree(bullet_mesh &mesh) {
  for (size_t index = 0; index < mesh.positions.size(); index += 3) {
    mesh.triangles.findOrAddVertex(to_vector(&mesh.positions[index]), false);
  }
  const std::vector<uint32_t> indices = std::move(mesh.indices);
  for (size_t index = 0; index < indices.size(); index += 3) {
    if (has_area(mesh, &indices[index])) {
      mesh.triangles.addTriangleIndices(indices[index], indices[index + 1], indices[index + 2]);
    }
  }
  const bool quantized = mesh.triangles.getNumTriangles() < MOST_QUANTIZED_TRIANGLES;
  mesh.made_tree = std::make_unique<btBvhTriangleMeshShape>(&mesh.triangles, quantized);
}

btBvhTriangleMeshShape &bullet_mesh::tree() {
  sorting.run([&] { make_tree(*this); });
  return *made_tree;
}

sheared_mesh::sheared_mesh(btBvhTriangleMeshShape &triangles, const btMatrix3x3 &matrix)
    : tree(triangles), stretch(matrix), back(matrix.inverse()) {
  m_shapeType = TYPE;
}

void sheared_mesh::processAllTriangles(btTriangleCallback *callback, const btVector3 &min,
                                       const btVector3 &max) const {
  struct stretcher : btTriangleCallback {
    btMatrix3x3 matrix;
    btTriangleCallback *next;
    void processTriangle(btVector3 *corners, int section, int index) override {
      btVector3 moved[] = {matrix * corners[0], matrix * corners[1], matrix * corners[2]};
      next->processTriangle(moved, section, index);
    }
  } each;
  each.matrix = stretch;
  each.next = callback;

  btVector3 low, high;
  btTransformAabb(min, max, 0, btTransform(back), low, high);
  tree.processAllTriangles(&each, low, high);
}

void sheared_mesh::getAabb(const btTransform &transform, btVector3 &min, btVector3 &max) const {
  tree.getAabb(transform * btTransform(stretch), min, max);
}
