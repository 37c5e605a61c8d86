/* Convex shapes that stand for a mesh. HACD cuts it into patches, but it keeps every loose brick
   apart and lets some patches span an opening, so they are checked and then joined. */
#include "import/convex/convex_parts.h"

#include "import/convex/hulls.h"

#include <HACD/hacdHACD.h>
#include <algorithm>
#include <map>
#include <meshoptimizer.h>
#include <numeric>

extern "C" {
#include "base/error.h"
}

namespace {

const size_t MOST_PARTS = 32;
/* HACD's time grows with the square of this. */
const size_t MOST_TRIANGLES = 1500;

/* Shares of the mesh's diagonal. */
const float SIMPLIFYING_ERROR = 0.005F;
const btScalar MOST_TOLERANCE = 0.04, LEAST_TOLERANCE = 0.005;
/* HACD scales a mesh to this diagonal. */
const btScalar HACD_DIAGONAL = 2000;

struct indexed_mesh {
  cloud points;
  std::vector<unsigned> indices;

  cloud corners() const {
    cloud all;
    for (unsigned index : indices) {
      all.push_back(points[index]);
    }
    return all;
  }
};

/* Triangles with no area are left out. */
indexed_mesh weld(const cloud &corners) {
  indexed_mesh mesh;
  std::map<point, unsigned> numbers;
  for (const point *first = corners.data(); first < corners.data() + corners.size(); first += 3) {
    const btVector3 origin = vector_of(first[0]);
    if ((vector_of(first[1]) - origin).cross(vector_of(first[2]) - origin).isZero()) {
      continue;
    }
    for (const point *corner = first; corner < first + 3; corner++) {
      auto [known, is_new] = numbers.emplace(*corner, mesh.points.size());
      if (is_new) {
        mesh.points.push_back(*corner);
      }
      mesh.indices.push_back(known->second);
    }
  }
  return mesh;
}

indexed_mesh weld(triangles mesh) {
  cloud corners(mesh.count);
  for (uint32_t index = 0; index < mesh.count; index++) {
    std::copy_n(mesh.corners[index], 3, corners[index].begin());
  }
  return weld(corners);
}

/* Keeping the topology cannot make many loose pieces few. */
indexed_mesh simplify(const indexed_mesh &mesh) {
  const size_t most = 3 * MOST_TRIANGLES;
  if (mesh.indices.size() <= most) {
    return mesh;
  }
  indexed_mesh fewer = mesh;
  size_t count = meshopt_simplify(fewer.indices.data(), mesh.indices.data(), mesh.indices.size(),
                                  mesh.points[0].data(), mesh.points.size(), sizeof(point), most,
                                  SIMPLIFYING_ERROR, 0, nullptr);
  if (count > 2 * most || count == 0) {
    count = meshopt_simplifySloppy(fewer.indices.data(), mesh.indices.data(), mesh.indices.size(),
                                   mesh.points[0].data(), mesh.points.size(), sizeof(point),
                                   2 * most, 1, nullptr);
  }
  fewer.indices.resize(count);
  return weld(fewer.corners());
}

/* The corners of each patch's triangles. `concavity` is a share of the mesh's diagonal. */
std::vector<cloud> cut_into_patches(const indexed_mesh &mesh, btScalar concavity) {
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
  solver.SetConcavity(concavity * HACD_DIAGONAL);
  solver.SetConnectDist(-1);
  solver.SetAddFacesPoints(true);
  solver.SetNVerticesPerCH(4); /* Its own hulls are not used. */
  solver.Compute();

  std::vector<cloud> patches(solver.GetNClusters());
  for (size_t corner = 0; corner < mesh.indices.size(); corner++) {
    patches[solver.GetPartition()[corner / 3]].push_back(mesh.points[mesh.indices[corner]]);
  }
  return patches;
}

/* Adds the hull of a patch, or if that stands too far out, those of its two halves. */
void add_fitting(cloud patch, clearance &air, btScalar tolerance, std::vector<hull> &hulls) {
  hull whole(patch);
  if (patch.size() == 3 || air.error_of(whole, tolerance) <= tolerance) {
    hulls.push_back(std::move(whole));
    return;
  }

  const int axis = (whole.max - whole.min).maxAxis();
  std::vector<size_t> firsts(patch.size() / 3);
  std::iota(firsts.begin(), firsts.end(), 0);
  auto middle = [&](size_t at) {
    return patch[3 * at][axis] + patch[3 * at + 1][axis] + patch[3 * at + 2][axis];
  };
  std::stable_sort(firsts.begin(), firsts.end(),
                   [&](size_t a, size_t b) { return middle(a) < middle(b); });

  cloud halves[2];
  for (size_t rank = 0; rank < firsts.size(); rank++) {
    std::copy_n(&patch[3 * firsts[rank]], 3, std::back_inserter(halves[2 * rank / firsts.size()]));
  }
  for (cloud &half : halves) {
    add_fitting(std::move(half), air, tolerance, hulls);
  }
}

void add_hulls(const std::vector<hull> &hulls, convex_set &set) {
  set.hulls =
      static_cast<triangles *>(reallocate(set.hulls, set.count + hulls.size(), sizeof(triangles)));
  for (const hull &each : hulls) {
    if (each.area > 0) {
      void *corners = duplicate(each.corners.data(), each.corners.size(), sizeof(point));
      set.hulls[set.count++] = {static_cast<float(*)[3]>(corners),
                                static_cast<uint32_t>(each.corners.size())};
    }
  }
}

void add_parts(const indexed_mesh &mesh, float most_error, convex_set &set) {
  const indexed_mesh simple = simplify(mesh);
  if (simple.indices.empty()) {
    return;
  }

  std::vector<hull> hulls = {hull(simple.points)};
  const btScalar diagonal = hulls[0].min.distance(hulls[0].max);
  const btScalar share = btClamped(most_error / diagonal, LEAST_TOLERANCE, MOST_TOLERANCE);
  const btScalar tolerance = share * diagonal;
  clearance air(simple.corners(), tolerance, tolerance / 2);
  if (air.error_of(hulls[0], tolerance) > tolerance) {
    hulls.clear();
    for (cloud &patch : cut_into_patches(simple, share / 2)) {
      add_fitting(std::move(patch), air, tolerance, hulls);
    }
    hulls = join_hulls(std::move(hulls), air, tolerance, MOST_PARTS);
  }

  for (const hull &each : hulls) {
    set.error = std::max(set.error, static_cast<float>(air.error_of(each)));
  }
  add_hulls(hulls, set);
}

/* The corners of the triangles of each connected piece. */
std::map<unsigned, cloud> shells_of(const indexed_mesh &mesh) {
  std::vector<unsigned> leaders(mesh.points.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  auto leader_of = [&](unsigned index) {
    while (leaders[index] != index) {
      index = leaders[index] = leaders[leaders[index]];
    }
    return index;
  };
  for (size_t corner = 0; corner < mesh.indices.size(); corner++) {
    const unsigned leader = leader_of(mesh.indices[corner - corner % 3]);
    leaders[leader_of(mesh.indices[corner])] = leader;
  }

  std::map<unsigned, cloud> shells;
  for (unsigned index : mesh.indices) {
    shells[leader_of(index)].push_back(mesh.points[index]);
  }
  return shells;
}

/* A mirrored copy may face inwards, and would be taken for a room. */
void face_outwards(cloud &corners) {
  const btVector3 apex = vector_of(corners[0]);
  btScalar volume = 0;
  for (size_t first = 0; first < corners.size(); first += 3) {
    volume +=
        (vector_of(corners[first]) - apex)
            .triple(vector_of(corners[first + 1]) - apex, vector_of(corners[first + 2]) - apex);
  }
  if (volume < 0) {
    std::reverse(corners.begin(), corners.end());
  }
}

} // namespace

convex_set convex_parts(triangles mesh, float most_error) {
  convex_set set = {};
  add_parts(weld(mesh), most_error, set);
  return set;
}

convex_set convex_shells(triangles mesh, float most_error) {
  convex_set set = {};
  for (auto &[leader, corners] : shells_of(weld(mesh))) {
    face_outwards(corners);
    add_parts(weld(corners), most_error, set);
  }
  return set;
}
