/* Hulls, how well they fit a mesh, and joining those that fit as well together. */
#pragma once

#include <LinearMath/btVector3.h>
#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

using point = std::array<float, 3>;
using cloud = std::vector<point>;

inline btVector3 vector_of(const point &at) {
  return {at[0], at[1], at[2]};
}

struct hull {
  explicit hull(const cloud &around);

  cloud points;
  cloud corners; /* three a triangle */
  btVector3 min, max;
  btScalar area = 0;
};

/* Measures how far hulls stand out from a mesh, to within about `spacing`. */
class clearance {
public:
  /* `corners` has three a triangle. What is within `tolerance` of those is not told apart from
     what is inside. */
  clearance(const cloud &corners, btScalar tolerance, btScalar spacing);

  /* It gives up, with some greater number, once that is over `limit`. */
  btScalar error_of(const hull &shape, btScalar limit = BT_LARGE_FLOAT);
  /* Makes it that many times less exact, and far quicker. */
  void coarsen(btScalar factor);

private:
  struct triangle {
    btVector3 a, b, c, min, max;
  };

  btScalar at(const btVector3 &place);
  btScalar distance_to(const btVector3 &place);
  bool holds(const btVector3 &place) const;

  std::vector<triangle> triangles;
  btScalar near, step;
  size_t last_nearest = 0;
  std::unordered_map<uint64_t, btScalar> cells;
};

/* Joins hulls while their error stays within `tolerance`, and then until there are only `most`. */
std::vector<hull> join_hulls(std::vector<hull> hulls, clearance &air, btScalar tolerance,
                             size_t most);
