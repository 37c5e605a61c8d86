/* Hulls, how well they fit a mesh, and joining those that fit as well together. */
#include "import/convex/hulls.h"

#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>
#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btConvexHullComputer.h>
#include <algorithm>
#include <queue>

/* Across the open underside of a floor tile the winding number is just under a half. */
static const btScalar LEAST_WINDING = 0.3;

hull::hull(const cloud &around) : min(vector_of(around[0])), max(min) {
  btConvexHullComputer made;
  made.compute(around[0].data(), sizeof(point), static_cast<int>(around.size()), 0, 0);
  for (int index = 0; index < made.vertices.size(); index++) {
    points.push_back(around[made.original_vertex_index[index]]);
    min.setMin(vector_of(points.back()));
    max.setMax(vector_of(points.back()));
  }

  for (int face = 0; face < made.faces.size(); face++) {
    const btConvexHullComputer::Edge *first = &made.edges[made.faces[face]];
    const point &a = points[first->getSourceVertex()];
    for (const auto *edge = first->getNextEdgeOfFace(); edge->getNextEdgeOfFace() != first;
         edge = edge->getNextEdgeOfFace()) {
      const point &b = points[edge->getSourceVertex()], &c = points[edge->getTargetVertex()];
      corners.insert(corners.end(), {a, b, c});
      area += (vector_of(b) - vector_of(a)).cross(vector_of(c) - vector_of(a)).length() / 2;
    }
  }
}

clearance::clearance(const cloud &corners, btScalar tolerance, btScalar spacing)
    : near(tolerance), step(spacing) {
  for (size_t first = 0; first < corners.size(); first += 3) {
    const btVector3 a = vector_of(corners[first]);
    triangle each = {a, vector_of(corners[first + 1]), vector_of(corners[first + 2]), a, a};
    for (const btVector3 &corner : {each.b, each.c}) {
      each.min.setMin(corner);
      each.max.setMax(corner);
    }
    triangles.push_back(each);
  }
}

/* The last place was close by, so its triangle rules out most of the others by their bounds. */
btScalar clearance::distance_to(const btVector3 &place) {
  static btVoronoiSimplexSolver solver;
  btScalar least = BT_LARGE_FLOAT;
  auto measure = [&](size_t index) {
    const triangle &each = triangles[index];
    btVector3 bounded = place;
    bounded.setMax(each.min);
    bounded.setMin(each.max);
    if (bounded.distance2(place) < least) {
      btSubSimplexClosestResult result;
      solver.closestPtPointTriangle(place, each.a, each.b, each.c, result);
      if (result.m_closestPointOnSimplex.distance2(place) < least) {
        least = result.m_closestPointOnSimplex.distance2(place);
        last_nearest = index;
      }
    }
  };
  measure(last_nearest);
  for (size_t index = 0; index < triangles.size(); index++) {
    measure(index);
  }
  return btSqrt(least);
}

/* By the winding number, which holds for meshes that are open or overlap, and which leaves the
   inside of a room empty. */
bool clearance::holds(const btVector3 &place) const {
  btScalar half_angles = 0;
  for (const triangle &each : triangles) {
    const btVector3 a = each.a - place, b = each.b - place, c = each.c - place;
    const btScalar to_a = a.length(), to_b = b.length(), to_c = c.length();
    half_angles += btAtan2(a.triple(b, c), to_a * to_b * to_c + a.dot(b) * to_c + b.dot(c) * to_a +
                                               c.dot(a) * to_b);
  }
  return half_angles > LEAST_WINDING * SIMD_2_PI;
}

/* The first place that is asked about in each cell of a grid answers for the rest. */
btScalar clearance::at(const btVector3 &place) {
  const int AXIS_BITS = 21;
  uint64_t cell = 0;
  for (int axis = 0; axis < 3; axis++) {
    const auto number = static_cast<int64_t>(std::floor((place - triangles[0].a)[axis] / step));
    cell = cell << AXIS_BITS | (number & ((1 << AXIS_BITS) - 1));
  }
  auto [known, is_new] = cells.emplace(cell, 0);
  if (is_new) {
    const btScalar distance = distance_to(place);
    known->second = distance > near && holds(place) ? 0 : distance;
  }
  return known->second;
}

/* Looks over its surface, and over that at half the size, since it may enclose a hollow. */
btScalar clearance::error_of(const hull &shape, btScalar limit) {
  btVector3 middle(0, 0, 0);
  for (const point &each : shape.points) {
    middle += vector_of(each) / static_cast<btScalar>(shape.points.size());
  }

  btScalar error = at(middle);
  for (btScalar size : {1.0, 0.5}) {
    for (size_t first = 0; first < shape.corners.size() && error <= limit; first += 3) {
      auto corner = [&](int at) { return middle.lerp(vector_of(shape.corners[first + at]), size); };
      const btVector3 a = corner(0), b = corner(1), c = corner(2);
      const int rows = 1 + static_cast<int>(btMax(a.distance(b), a.distance(c)) / step);
      for (int row = 1; row <= rows && error <= limit; row++) {
        const btVector3 left = a.lerp(b, 1.0 * row / rows), right = a.lerp(c, 1.0 * row / rows);
        const int places = 1 + static_cast<int>(left.distance(right) / step);
        for (int place = 0; place < places; place++) {
          error = btMax(error, at(left.lerp(right, (place + 0.5) / places)));
        }
      }
    }
  }
  return error;
}

void clearance::coarsen(btScalar factor) {
  step *= factor;
  cells.clear();
}

namespace {

hull around_both(const hull &first, const hull &second) {
  cloud points = first.points;
  points.insert(points.end(), second.points.begin(), second.points.end());
  return hull(points);
}

struct joining {
  btScalar cost;
  size_t first, second;
  bool operator<(const joining &other) const {
    return std::tie(other.cost, other.first, other.second) < std::tie(cost, first, second);
  }
};

/* Joins neighbours, first those that share the most of their surface. Measuring the error takes
   far longer than making a hull, so that is left until a pair's turn. */
std::vector<hull> join_within(std::vector<hull> hulls, clearance &air, btScalar tolerance,
                              size_t fewest) {
  std::priority_queue<joining> queue;
  std::vector<bool> is_gone(hulls.size());
  auto offer = [&](size_t second) {
    const btVector3 reach = btVector3(2, 2, 2) * tolerance;
    const hull &own = hulls[second];
    for (size_t first = 0; first < second; first++) {
      const hull &other = hulls[first];
      if (!is_gone[first] &&
          TestAabbAgainstAabb2(own.min - reach, own.max + reach, other.min, other.max)) {
        queue.push({around_both(own, other).area - own.area - other.area, first, second});
      }
    }
  };
  for (size_t index = 0; index < hulls.size(); index++) {
    offer(index);
  }

  for (size_t left = hulls.size(); left > fewest && !queue.empty();) {
    const joining next = queue.top();
    queue.pop();
    if (is_gone[next.first] || is_gone[next.second]) {
      continue;
    }
    hull joined = around_both(hulls[next.first], hulls[next.second]);
    if (air.error_of(joined, tolerance) <= tolerance) {
      is_gone[next.first] = is_gone[next.second] = true;
      is_gone.push_back(false);
      hulls.push_back(std::move(joined));
      offer(hulls.size() - 1);
      left--;
    }
  }

  std::vector<hull> kept;
  for (size_t index = 0; index < hulls.size(); index++) {
    if (!is_gone[index]) {
      kept.push_back(std::move(hulls[index]));
    }
  }
  return kept;
}

} // namespace

std::vector<hull> join_hulls(std::vector<hull> hulls, clearance &air, btScalar tolerance,
                             size_t most) {
  const btScalar GROWTH = 1.5;
  hulls = join_within(std::move(hulls), air, tolerance, 1);
  while (hulls.size() > most) {
    tolerance *= GROWTH;
    air.coarsen(GROWTH);
    hulls = join_within(std::move(hulls), air, tolerance, most);
  }
  return hulls;
}
