/* Convex shapes with sharp edges and known faces, and where two of them touch. Bullet's own shapes
   are rounded by a margin, and most pairs of them give one point a step. */
#pragma once

#include <LinearMath/btTransform.h>
#include <vector>

/* For each face, the indices of its corners in order. */
using face_list = std::vector<std::vector<int>>;

/* All that is within `radius` of the hull of `points`. A sphere has one and a capsule two. */
struct convex {
  std::vector<btVector3> points, normals;
  const face_list *faces = nullptr; /* one for each normal */
  btScalar radius = 0;

  static convex box(const btVector3 &half);
  /* Becomes `local` as it is at `transform`. */
  void place(const convex &local, const btTransform &transform);
  /* Becomes a triangle with two faces. */
  void place(const btVector3 *corners, const btTransform &transform);

  /* How far it reaches along a unit vector. */
  btScalar top(const btVector3 &direction) const {
    btScalar most = -BT_LARGE_FLOAT;
    for (const btVector3 &point : points) {
      most = btMax(most, point.dot(direction));
    }
    return most + radius;
  }
  btScalar bottom(const btVector3 &direction) const {
    return -top(-direction);
  }
  /* How far a face is along its own normal. */
  btScalar level(size_t face) const {
    return normals[face].dot(points[(*faces)[face][0]]) + radius;
  }
  void bounds(btScalar margin, btVector3 &min, btVector3 &max) const;
};

/* The normal points at the first of two shapes, and the point is on the second. */
struct contact_point {
  btVector3 point, normal;
  btScalar gap;
};

/* Where they are nearest, or the shortest way out of their overlap. */
contact_point closest_point(const convex &first, const convex &second);

/* The same for shapes that rest on each other, and quicker. An overlap of under `shallow` may be
   left by a face though an edge is nearer. Of a gap over `within`, only the normal is found. */
contact_point resting_point(const convex &first, const convex &second, btScalar shallow,
                            btScalar within);

/* Adds the corners of the area over which they face each other along `normal`, where the gap is at
   most `reach`. There are none if neither turns a face to the other. */
void add_contact_patch(const convex &first, const convex &second, const btVector3 &normal,
                       btScalar reach, std::vector<contact_point> &patch);

/* One convex collider, or one triangle of a mesh, that a body is near. */
struct surface_piece {
  convex shape;
  contact_point closest;
  std::vector<contact_point> contacts;
};

/* Finds the contacts of `body` with each piece as if the pieces were one surface. It has none
   that are wider than `reach`. Faces that are out of line by at most `flush` count as level. */
void find_seamless_contacts(const convex &body, const std::vector<surface_piece *> &pieces,
                            btScalar reach, btScalar flush);
