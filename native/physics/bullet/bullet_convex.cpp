/* The distance between two convex shapes, by Bullet's GJK and EPA, and the area where they meet. */
#include "physics/bullet/convex.h"

#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <algorithm>

static const face_list BOX_FACES = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
static const face_list TRIANGLE_FACES = {{0, 1, 2}, {0, 1, 2}};
/* In metres. */
static const btScalar ROUNDING = 1e-6;
/* The cosine of the widest angle at which a face is still turned to a direction. */
static const btScalar FACING = 0.7;
/* A hull's face may be uneven by this share of its size. */
static const btScalar UNEVEN = 1e-3;
/* Past this many pairs of a face and a corner, a search is quicker than trying them all. */
static const size_t MOST_FACE_TESTS = 1024;
/* The cosine between a face's normal and that of a contact that rests on it. */
static const btScalar RESTING = 0.9999;
/* Shapes are lifted this share of a shallow overlap apart, to find where they rest. */
static const btScalar LIFT = 0.01;
/* And this many metres, this often, to mend a search that has lost its way. */
static const btScalar CLEARANCE = 1e-4;
static const int MOST_LIFTS = 8;

convex convex::box(const btVector3 &half) {
  convex shape;
  for (int corner = 0; corner < 8; corner++) {
    shape.points.push_back(
        half * btVector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
  }
  shape.normals = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
  shape.faces = &BOX_FACES;
  return shape;
}

void convex::place(const convex &local, const btTransform &transform) {
  *this = local;
  for (btVector3 &point : points) {
    point = transform * point;
  }
  for (btVector3 &normal : normals) {
    normal = transform.getBasis() * normal;
  }
}

void convex::place(const btVector3 *corners, const btTransform &transform) {
  points = {transform * corners[0], transform * corners[1], transform * corners[2]};
  const btVector3 front = (points[1] - points[0])
                              .safeNormalize()
                              .cross((points[2] - points[0]).safeNormalize())
                              .safeNormalize();
  normals = {front, -front};
  faces = &TRIANGLE_FACES;
  radius = 0;
}

void convex::bounds(btScalar margin, btVector3 &min, btVector3 &max) const {
  min = max = points[0];
  for (const btVector3 &point : points) {
    min.setMin(point);
    max.setMax(point);
  }
  const btVector3 extra = btVector3(1, 1, 1) * (radius + margin);
  min -= extra;
  max += extra;
}

static btConvexPointCloudShape cloud_of(const convex &shape) {
  return {const_cast<btVector3 *>(shape.points.data()), static_cast<int>(shape.points.size()),
          btVector3(1, 1, 1), false};
}

/* Finding the way out of an overlap is several times the work of finding a distance, and less sure.
   So this lifts the first shape clear along the normal of `found`, and takes the way back if that
   is better. False, changing nothing, if the cosine between the two is not above `alike`. */
static bool find_lifted(const convex &first, const convex &second, btScalar lift, btScalar alike,
                        contact_point &found) {
  const btConvexPointCloudShape one = cloud_of(first), other = cloud_of(second);
  const btTransform lifted(btMatrix3x3::getIdentity(), found.normal * lift);
  btGjkEpaSolver2::sResults result;
  if (!btGjkEpaSolver2::Distance(&other, btTransform::getIdentity(), &one, lifted, found.normal,
                                 result) ||
      !(-result.normal.dot(found.normal) > alike)) {
    return false;
  }
  /* A normal that is a little off makes the far end of a wide shape look like a deep overlap. */
  const btVector3 normal = -result.normal;
  const btScalar gap = first.bottom(normal) - second.top(normal);
  if (gap > found.gap) {
    found.normal = normal;
    found.gap = gap;
  }
  found.point = result.witnesses[0] + found.normal * second.radius;
  return true;
}

contact_point closest_point(const convex &first, const convex &second) {
  const btConvexPointCloudShape one = cloud_of(first), other = cloud_of(second);
  const btTransform &here = btTransform::getIdentity();
  const btVector3 guess = first.points[0] - second.points[0];
  btGjkEpaSolver2::sResults result;
  const bool found = btGjkEpaSolver2::Distance(&one, here, &other, here, guess, result) ||
                     btGjkEpaSolver2::Penetration(&one, here, &other, here, guess, result, false);

  contact_point best = {first.points[0], {0, 1, 0}, -BT_LARGE_FLOAT};
  auto consider = [&](const btVector3 &normal) {
    const btScalar gap = first.bottom(normal) - second.top(normal);
    if (gap > best.gap) {
      best.normal = normal;
      best.gap = gap;
    }
  };
  const bool directed = found && result.normal.length2() > 0.5;
  consider(directed ? result.normal.normalized() : best.normal);

  /* Shapes that touch exactly leave GJK no direction to go by. */
  if (!directed || best.gap + first.radius + second.radius < result.distance - ROUNDING) {
    for (const btVector3 &normal : second.normals) {
      consider(normal);
    }
    for (const btVector3 &normal : first.normals) {
      consider(-normal);
    }
  }
  if (found) {
    best.point = result.witnesses[1] + best.normal * second.radius;
  } else {
    best.point += best.normal * (second.top(best.normal) - best.normal.dot(best.point));
  }

  /* Where edges cross and all but touch, no face is the way either. */
  const btScalar radii = first.radius + second.radius, expected = found ? result.distance : 0;
  for (int lifts = 0; lifts < MOST_LIFTS && best.gap + radii < expected - ROUNDING; lifts++) {
    const btScalar before = best.gap;
    if (!find_lifted(first, second, CLEARANCE - (best.gap + radii), 0, best) ||
        best.gap < before + ROUNDING) {
      break;
    }
  }
  return best;
}

namespace {

/* The face of one shape that the other is farthest in front of, leaving out their radii. */
struct parting_face {
  const convex *owner = nullptr;
  size_t face = 0;
  btVector3 corner{0, 0, 0}; /* the other's lowest */
  btScalar height = -BT_LARGE_FLOAT;

  void try_faces(const convex &shape, const convex &other) {
    for (size_t index = 0; index < shape.normals.size(); index++) {
      const btVector3 &normal = shape.normals[index];
      const btScalar level = shape.level(index) - shape.radius;
      auto lowest = other.points.begin();
      btScalar least = BT_LARGE_FLOAT;
      for (auto point = other.points.begin(); point != other.points.end() && least > height;
           ++point) {
        const btScalar above = normal.dot(*point) - level;
        lowest = above < least ? point : lowest;
        least = btMin(least, above);
      }
      if (least > height) {
        *this = {&shape, index, *lowest, least};
      }
    }
  }

  bool is_under_corner() const {
    const std::vector<int> &indices = (*owner->faces)[face];
    btScalar least = BT_LARGE_FLOAT, most = -BT_LARGE_FLOAT;
    const btVector3 *from = &owner->points[indices.back()];
    for (int index : indices) {
      const btVector3 &to = owner->points[index];
      const btScalar side = owner->normals[face].triple(to - *from, corner - *from);
      least = btMin(least, side);
      most = btMax(most, side);
      from = &to;
    }
    return least > 0 || most < 0;
  }
};

} // namespace

contact_point resting_point(const convex &first, const convex &second, btScalar shallow,
                            btScalar within) {
  if (first.normals.size() * second.points.size() + second.normals.size() * first.points.size() >
      MOST_FACE_TESTS) {
    return closest_point(first, second);
  }
  parting_face best;
  best.try_faces(second, first);
  best.try_faces(first, second);
  if (!best.owner || best.height < -shallow) {
    return closest_point(first, second);
  }

  /* A hull's face is a little uneven, so its height is only a guide. */
  const bool on_second = best.owner == &second;
  const btVector3 normal = best.owner->normals[best.face] * (on_second ? 1 : -1);
  contact_point found = {best.corner, normal, first.bottom(normal) - second.top(normal)};
  const btScalar height = found.gap + first.radius + second.radius;
  if (found.gap > within) {
    return found;
  }
  if (btFabs(height - best.height) < ROUNDING && best.is_under_corner()) {
    found.point += normal * (second.radius - (on_second ? height : 0));
    return found;
  }
  if (height < ROUNDING && find_lifted(first, second, LIFT * shallow - height, RESTING, found)) {
    return found;
  }
  return closest_point(first, second);
}

namespace {

/* The face that a shape turns to a direction, or all its points if it has no faces. */
struct feature {
  std::vector<btVector3> corners;
  btVector3 normal{0, 0, 0};
  btScalar alignment = -1;

  void find(const convex &shape, const btVector3 &direction) {
    const btScalar top = shape.top(direction) - shape.radius;
    const std::vector<int> *best = nullptr;
    alignment = -1;
    for (size_t face = 0; face < shape.normals.size(); face++) {
      const std::vector<int> &indices = (*shape.faces)[face];
      if (shape.normals[face].dot(direction) > alignment &&
          reaches(shape, indices, direction, top)) {
        normal = shape.normals[face];
        alignment = normal.dot(direction);
        best = &indices;
      }
    }
    corners.clear();
    for (size_t index = 0; index < (best ? best->size() : shape.points.size()); index++) {
      corners.push_back(shape.points[best ? (*best)[index] : index]);
    }
    corners.resize(best ? corners.size() : btMin<size_t>(corners.size(), 2));
  }

  static bool reaches(const convex &shape, const std::vector<int> &indices,
                      const btVector3 &direction, btScalar top) {
    const btScalar size =
        shape.points[indices[0]].distance(shape.points[indices[indices.size() / 2]]);
    for (int index : indices) {
      if (shape.points[index].dot(direction) >= top - UNEVEN * size) {
        return true;
      }
    }
    return false;
  }
};

} // namespace

/* Keeps what is on the side of a plane that `inward` points to, of a polygon, line or point. */
static void clip(std::vector<btVector3> &corners, const btVector3 &on, const btVector3 &inward) {
  if (std::all_of(corners.begin(), corners.end(),
                  [&](const btVector3 &corner) { return inward.dot(corner - on) >= -ROUNDING; })) {
    return;
  }
  thread_local std::vector<btVector3> kept;
  kept.clear();
  const size_t count = corners.size();
  for (size_t index = 0; index < count; index++) {
    const btVector3 &from = corners[index], &to = corners[index + 1 < count ? index + 1 : 0];
    const btScalar start = inward.dot(from - on) + ROUNDING, end = inward.dot(to - on) + ROUNDING;
    if (start >= 0) {
      kept.push_back(from);
    }
    if ((start >= 0) != (end >= 0) && (count > 2 || index == 0)) {
      kept.push_back(from.lerp(to, start / (start - end)));
    }
  }
  corners.swap(kept);
}

void add_contact_patch(const convex &first, const convex &second, const btVector3 &normal,
                       btScalar reach, std::vector<contact_point> &patch) {
  thread_local feature upper, lower;
  upper.find(first, -normal);
  lower.find(second, normal);
  const bool on_second = lower.alignment >= upper.alignment - ROUNDING;
  const feature &face = on_second ? lower : upper;
  std::vector<btVector3> &corners = on_second ? upper.corners : lower.corners;
  if (face.alignment < FACING) {
    return;
  }

  const size_t count = face.corners.size();
  btVector3 middle(0, 0, 0);
  for (const btVector3 &corner : face.corners) {
    middle += corner / count;
  }
  for (size_t index = 0; index < count && !corners.empty(); index++) {
    const btVector3 &from = face.corners[index];
    const btVector3 side = normal.cross(face.corners[(index + 1) % count] - from).safeNormalize();
    clip(corners, from, side.dot(middle - from) < 0 ? -side : side);
  }

  for (const btVector3 &corner : corners) {
    const btScalar height = face.normal.dot(corner - middle) / face.alignment;
    const btScalar gap = height - first.radius - second.radius;
    if (gap <= reach) {
      patch.push_back({corner + normal * (second.radius - (on_second ? height : 0)), normal, gap});
    }
  }
}
