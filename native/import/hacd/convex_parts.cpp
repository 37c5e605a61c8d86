/* Convex shapes that stand for a mesh, by HACD and Bullet's hulls. */
#include "import/hacd/convex_parts.h"

#include <HACD/hacdHACD.h>
#include <LinearMath/btConvexHullComputer.h>
#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <meshoptimizer.h>
#include <numeric>

extern "C" {
#include "base/error.h"
}

namespace {

using point = std::array<float, 3>;
using cloud = std::vector<point>;

struct indexed_mesh {
  cloud points;
  std::vector<unsigned> indices;
};

btVector3 vector_of(const point &at) {
  return {at[0], at[1], at[2]};
}

double knob(const char *n, double d) { return getenv(n) ? atof(getenv(n)) : d; }

void keep_used_points(indexed_mesh &mesh) {
  mesh.points.resize(meshopt_optimizeVertexFetch(mesh.points.data(), mesh.indices.data(),
                                                 mesh.indices.size(), mesh.points.data(),
                                                 mesh.points.size(), sizeof(point)));
}

/* Triangles with no area are left out. */
indexed_mesh weld(triangles from) {
  indexed_mesh mesh;
  std::map<point, unsigned> numbers;
  for (uint32_t first = 0; first < from.count; first += 3) {
    point corners[3];
    std::copy_n(from.corners[first], 9, corners[0].data());
    const btVector3 origin = vector_of(corners[0]);
    if ((vector_of(corners[1]) - origin).cross(vector_of(corners[2]) - origin).isZero()) {
      continue;
    }
    for (const point &corner : corners) {
      auto [known, is_new] = numbers.emplace(corner, mesh.points.size());
      if (is_new) {
        mesh.points.push_back(corner);
      }
      mesh.indices.push_back(known->second);
    }
  }
  return mesh;
}

void simplify(indexed_mesh &mesh) {
  const size_t most = 3 * knob("TRIS", 1000);
  std::vector<unsigned> fewer(mesh.indices.size());
  if (mesh.indices.size() <= most) return;
  size_t count = meshopt_simplify(fewer.data(), mesh.indices.data(), mesh.indices.size(),
                                  mesh.points[0].data(), mesh.points.size(), sizeof(point), most,
                                  0.01F, 0, nullptr);
  if (count > 2 * most) {
    count = meshopt_simplifySloppy(fewer.data(), mesh.indices.data(), mesh.indices.size(),
                                   mesh.points[0].data(), mesh.points.size(), sizeof(point), 2 * most,
                                   1, nullptr);
  }
  fewer.resize(count);
  mesh.indices = fewer;
  keep_used_points(mesh);
}

std::vector<cloud> decompose(const indexed_mesh &mesh) {
  std::vector<HACD::Vec3<HACD::Real>> points;
  std::vector<HACD::Vec3<long>> faces;
  for (const point &at : mesh.points) {
    points.emplace_back(at[0], at[1], at[2]);
  }
  for (size_t first = 0; first < mesh.indices.size(); first += 3) {
    faces.emplace_back(mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]);
  }

  HACD::HACD solver;
  solver.SetPoints(points.data());
  solver.SetNPoints(points.size());
  solver.SetTriangles(faces.data());
  solver.SetNTriangles(faces.size());
  solver.SetNClusters(1);
  solver.SetConcavity(knob("CONC", 100));
  solver.SetConnectDist(knob("CONN", 30));
  solver.SetAddFacesPoints(knob("FACES", 1));
  solver.SetAddExtraDistPoints(knob("EXTRA", 1));
  solver.SetAddNeighboursDistPoints(knob("NEIGH", 1));
  solver.SetNVerticesPerCH(4);
  solver.Compute();

  std::vector<cloud> parts(solver.GetNClusters());
  for (size_t corner = 0; corner < mesh.indices.size(); corner++) {
    parts[solver.GetPartition()[corner / 3]].push_back(mesh.points[mesh.indices[corner]]);
  }
  return parts;
}

cloud hull_triangles(const cloud &points) {
  btConvexHullComputer hull;
  hull.compute(points[0].data(), sizeof(point), static_cast<int>(points.size()), 0, 0);
  cloud corners;
  for (int face = 0; face < hull.faces.size(); face++) {
    const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[face]];
    for (auto edge = first->getNextEdgeOfFace(); edge->getNextEdgeOfFace() != first;
         edge = edge->getNextEdgeOfFace()) {
      for (int vertex : {first->getSourceVertex(), edge->getSourceVertex(), edge->getTargetVertex()}) {
        corners.push_back(points[hull.original_vertex_index[vertex]]);
      }
    }
  }
  return corners;
}

triangles *give_hulls(const std::vector<cloud> &parts, uint32_t *count) {
  auto *hulls = static_cast<triangles *>(allocate(parts.size(), sizeof(triangles)));
  *count = 0;
  for (const cloud &part : parts) {
    const cloud corners = hull_triangles(part);
    if (!corners.empty()) {
      void *copy = duplicate(corners.data(), corners.size(), sizeof(point));
      hulls[(*count)++] = {static_cast<float(*)[3]>(copy), static_cast<uint32_t>(corners.size())};
    }
  }
  return hulls;
}

} // namespace

triangles *convex_parts(triangles mesh, uint32_t *count) {
  indexed_mesh welded = weld(mesh);
  simplify(welded);
  return give_hulls(decompose(welded), count);
}

triangles *convex_shells(triangles mesh, uint32_t *count) {
  return give_hulls({weld(mesh).points}, count);
}
