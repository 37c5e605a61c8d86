/* Contacts with several pieces as if they were one surface.

   Asked by itself, a tile tells a body that comes up to it that there is an edge in the way. But a
   body that lies on a plane cannot hit what is wholly behind that plane. So this finds the planes
   that the body lies on, and lets the pieces behind each push only along its normal. */
#include "physics/bullet/convex.h"

#include <algorithm>

/* Cosines: between faces that are parallel, and between normals that are as good as the same. */
static const btScalar PARALLEL = 0.9999;
static const btScalar ALIKE = 0.9994;
/* And between triangles of ground that only undulates. */
static const btScalar GENTLE = 0.98;
/* The share of `flush` that is put down to the rounding of positions. */
static const btScalar NOISE = 0.05;

namespace {

struct plane {
  btVector3 normal;
  btScalar level, gap;
  std::vector<size_t> members; /* the pieces that have a face in it */

  bool has(size_t piece) const {
    return std::find(members.begin(), members.end(), piece) != members.end();
  }
};

struct surface {
  const convex &body;
  const std::vector<surface_piece *> &pieces;
  const btScalar reach, flush;
  std::vector<plane> planes = {};

  bool behind(size_t piece, const plane &cover) const {
    return pieces[piece]->shape.top(cover.normal) <= cover.level + NOISE * flush;
  }

  plane plane_at(const btVector3 &normal, btScalar level) const {
    plane found = {normal, level, 0, {}};
    for (size_t index = 0; index < pieces.size(); index++) {
      const convex &shape = pieces[index]->shape;
      if (std::any_of(shape.normals.begin(), shape.normals.end(),
                      [&](const btVector3 &own) { return own.dot(normal) > PARALLEL; }) &&
          btFabs(shape.top(normal) - level) <= flush) {
        found.members.push_back(index);
        found.level = btMax(found.level, shape.top(normal));
      }
    }
    found.gap = body.bottom(normal) - found.level;
    return found;
  }

  /* Whether no other direction is a shorter way out of all its members together. */
  bool is_way_out(const plane &candidate) const {
    for (size_t member : candidate.members) {
      const btVector3 &other = pieces[member]->closest.normal;
      if (other.dot(candidate.normal) > ALIKE) {
        continue;
      }
      btScalar top = -BT_LARGE_FLOAT;
      for (size_t each : candidate.members) {
        top = btMax(top, pieces[each]->shape.top(other));
      }
      if (body.bottom(other) - top > body.bottom(candidate.normal) - candidate.level) {
        return false;
      }
    }
    return true;
  }

  /* Whether the lowest part of the body is over a member, and not in a gap between them. */
  bool carries(const plane &candidate) const {
    std::vector<contact_point> patch;
    for (size_t member : candidate.members) {
      const convex &shape = pieces[member]->shape;
      const btScalar lowest = body.bottom(candidate.normal) - shape.top(candidate.normal);
      add_contact_patch(body, shape, candidate.normal, lowest + flush, patch);
      if (!patch.empty()) {
        return true;
      }
    }
    return false;
  }

  void find_planes() {
    btVector3 middle(0, 0, 0);
    for (const btVector3 &point : body.points) {
      middle += point / body.points.size();
    }
    std::vector<plane> tried;
    for (size_t index = 0; index < pieces.size(); index++) {
      const surface_piece &piece = *pieces[index];
      for (size_t face = 0; face < piece.shape.normals.size(); face++) {
        const btVector3 &normal = piece.shape.normals[face];
        const btScalar level = piece.shape.level(face);
        /* The body must be mostly in front of the face, and near it. */
        if (normal.dot(middle) < level) {
          continue;
        }
        const btScalar gap = body.bottom(normal) - level;
        if (gap > reach || level - normal.dot(piece.closest.point) > reach - btMin(gap, 0.0) ||
            std::any_of(tried.begin(), tried.end(), [&](const plane &known) {
              return known.normal.dot(normal) > PARALLEL && known.has(index);
            })) {
          continue;
        }
        tried.push_back(plane_at(normal, level));
        if (is_way_out(tried.back()) && carries(tried.back())) {
          planes.push_back(tried.back());
        }
      }
    }
  }

  /* The side of the next tile is a plane too, but all of it is behind the floor's. Of two that
     cover each other, the one that the body is deeper in goes. */
  void drop_covered_planes() {
    std::stable_sort(planes.begin(), planes.end(),
                     [](const plane &a, const plane &b) { return a.gap < b.gap; });
    for (auto each = planes.begin(); each != planes.end();) {
      auto covered = [&](size_t member) {
        return std::any_of(planes.begin(), planes.end(), [&](const plane &other) {
          return &other != &*each && behind(member, other);
        });
      };
      const bool hidden = std::all_of(each->members.begin(), each->members.end(), covered);
      each = hidden ? planes.erase(each) : each + 1;
    }
  }

  const plane *cover_of(size_t piece) const {
    const plane *cover = nullptr;
    for (const plane &each : planes) {
      if (each.has(piece)) {
        return &each;
      }
      cover = !cover && behind(piece, each) ? &each : cover;
    }
    return cover;
  }

  /* A ramp rises out of the floor. The edge at its foot is in the floor, so its slope is met. */
  const btVector3 *slope_of(const surface_piece &piece) const {
    const btVector3 *slope = nullptr;
    for (const plane &floor : planes) {
      if (floor.normal.dot(piece.closest.point) > floor.level + flush) {
        continue;
      }
      btScalar widest = btMin(piece.closest.gap, 0.0) + btMin(floor.gap, 0.0) - flush;
      for (size_t face = 0; face < piece.shape.normals.size(); face++) {
        const btVector3 &normal = piece.shape.normals[face];
        if (!rises(piece.shape, face, floor)) {
          continue;
        }
        const btScalar gap = body.bottom(normal) - piece.shape.level(face);
        if (gap > widest) {
          widest = gap;
          slope = &normal;
        } else if (!slope && undulates(piece, normal, floor)) {
          slope = &normal;
        }
      }
    }
    return slope;
  }

  /* The plane of the next triangle of rolling ground may cut through the far end of a wide body,
     but its edge is no more in the way for that. */
  static bool undulates(const surface_piece &piece, const btVector3 &normal, const plane &floor) {
    return piece.shape.points.size() == 3 && normal.dot(floor.normal) > GENTLE &&
           piece.closest.normal.dot(floor.normal) < GENTLE;
  }

  bool rises(const convex &shape, size_t face, const plane &floor) const {
    const std::vector<int> &corners = (*shape.faces)[face];
    return shape.normals[face].dot(floor.normal) > 0 &&
           std::any_of(corners.begin(), corners.end(), [&](int corner) {
             return floor.normal.dot(shape.points[corner]) > floor.level + NOISE * flush;
           });
  }

  /* The pieces that no plane accounts for, deepest first. */
  std::vector<size_t> exposed() const {
    std::vector<size_t> found;
    for (size_t index = 0; index < pieces.size(); index++) {
      if (pieces[index]->closest.gap <= reach && !cover_of(index) && !slope_of(*pieces[index])) {
        found.push_back(index);
      }
    }
    std::stable_sort(found.begin(), found.end(), [&](size_t a, size_t b) {
      return pieces[a]->closest.gap < pieces[b]->closest.gap;
    });
    return found;
  }

  /* A body on a ridge or a rail lies on no face, but its contact there has a plane as well. */
  plane tangent(size_t piece) const {
    const contact_point &closest = pieces[piece]->closest;
    return {closest.normal, pieces[piece]->shape.top(closest.normal), closest.gap, {}};
  }

  /* The end of the next rail is a face, but all of it is behind such a plane. */
  void drop_planes_behind(const plane &cover) {
    auto hidden = [&](const plane &each) {
      return each.normal.dot(cover.normal) < ALIKE &&
             std::all_of(each.members.begin(), each.members.end(),
                         [&](size_t member) { return behind(member, cover); });
    };
    planes.erase(std::remove_if(planes.begin(), planes.end(), hidden), planes.end());
  }

  void meet(surface_piece &piece, const btVector3 &normal) const {
    add_contact_patch(body, piece.shape, normal, reach, piece.contacts);
    /* Edges that cross, and round shapes, meet at a point that is no patch's corner. */
    const contact_point &closest = piece.closest;
    if (closest.gap <= reach && closest.normal.dot(normal) > ALIKE &&
        std::none_of(piece.contacts.begin(), piece.contacts.end(), [&](const contact_point &each) {
          return each.gap <= closest.gap + NOISE * flush;
        })) {
      /* A round body is pushed through its middle, wherever the normal is turned. */
      const btVector3 across =
          closest.normal * closest.gap + (closest.normal - normal) * body.radius;
      const btScalar gap = across.dot(normal);
      piece.contacts.push_back({closest.point + across - normal * gap, normal, gap});
    }
  }
};

} // namespace

void find_seamless_contacts(const convex &body, const std::vector<surface_piece *> &pieces,
                            btScalar reach, btScalar flush) {
  surface all{body, pieces, reach, flush};
  if (pieces.size() > 1) {
    all.find_planes();
    all.drop_covered_planes();
    for (size_t index : all.exposed()) {
      all.drop_planes_behind(all.tangent(index));
    }
  }

  std::vector<plane> ramps;
  for (size_t index = 0; index < pieces.size(); index++) {
    surface_piece &piece = *pieces[index];
    piece.contacts.clear();
    if (const plane *cover = all.cover_of(index)) {
      all.meet(piece, cover->normal);
    } else if (const btVector3 *slope = all.slope_of(piece)) {
      all.meet(piece, *slope);
      if (!piece.contacts.empty()) {
        ramps.push_back({*slope, piece.shape.top(*slope), 0, {}});
      }
    }
  }

  const std::vector<size_t> exposed = all.exposed();
  all.planes.clear();
  /* In a hollow a box lies on no face, and the next face rises out of the plane of its contact. */
  for (size_t index : exposed) {
    all.planes.push_back(all.tangent(index));
  }
  std::vector<const btVector3 *> slopes;
  slopes.reserve(exposed.size());
  for (size_t index : exposed) {
    slopes.push_back(all.slope_of(*pieces[index]));
  }

  all.planes = std::move(ramps);
  for (size_t place = 0; place < exposed.size(); place++) {
    const size_t index = exposed[place];
    if (const plane *cover = all.cover_of(index)) {
      all.meet(*pieces[index], cover->normal);
    } else if (slopes[place]) {
      all.meet(*pieces[index], *slopes[place]);
    } else {
      all.meet(*pieces[index], pieces[index]->closest.normal);
      all.planes.push_back(all.tangent(index));
    }
  }
}
