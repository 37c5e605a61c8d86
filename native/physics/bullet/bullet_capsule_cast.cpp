/* Exact sweeps of a capsule, for characters. Bullet's own stop anywhere within a millimetre and
   round the edges of boxes, and a slow character moves less than that in a step. */
#include "physics/bullet/adapter.h"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>
#include <LinearMath/btAabbUtil2.h>

static const int MOST_ITERATIONS = 32;
/* In metres. */
static const btScalar PRECISION = 1e-7, GJK_PRECISION = 1e-10;
static const btScalar LOOK_AHEAD = 0.1;
/* A sweep that closes on a surface by less than this share of its length runs along it. */
static const btScalar PARALLEL = 1e-4;

namespace {

struct separation {
  btVector3 point, normal; /* on the obstacle, and away from it */
  btScalar gap;
};

/* A sweep, in the space of one solid. */
struct capsule_cast : btTriangleCallback {
  btTransform place;
  btVector3 start, half_axis, direction;
  btScalar radius, length, graze;
  void *part;
  bullet_search *search;

  /* Finds the nearest points by GJK. Fails if the capsule's axis is inside the shape. */
  bool measure(const btConvexShape &shape, btScalar travelled, separation &found) const {
    const bool sharp = shape.getShapeType() == BOX_SHAPE_PROXYTYPE;
    const btVector3 middle = start + direction * travelled;
    btVoronoiSimplexSolver simplex;
    simplex.reset();
    btVector3 apart = -direction, own;
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const btVector3 end = middle + (half_axis.dot(apart) < 0 ? half_axis : -half_axis);
      const btVector3 corner = sharp ? shape.localGetSupportingVertex(apart)
                                     : shape.localGetSupportingVertexWithoutMargin(apart);
      if (iteration && apart.dot(apart - (end - corner)) <= GJK_PRECISION * apart.length()) {
        break;
      }
      simplex.addVertex(end - corner, end, corner);
      btVector3 nearer;
      if (!simplex.closest(nearer) || (iteration && nearer.length2() >= apart.length2())) {
        break;
      }
      apart = nearer;
      simplex.compute_points(own, found.point);
      if (apart.length2() < PRECISION * PRECISION) {
        return false;
      }
    }

    const btScalar margin = sharp ? 0 : shape.getMargin();
    found.normal = apart.normalized();
    found.point += found.normal * margin;
    found.gap = apart.length() - margin - radius;
    return true;
  }

  /* Goes on until it is `depth` into the shape. Fails if that is past `limit`, or never. The gap to
     a convex shape is convex in the distance travelled, so Newton's method never overshoots. */
  bool advance(const btConvexShape &shape, btScalar depth, btScalar limit, btScalar &travelled,
               separation &at) const {
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const btScalar closing = -direction.dot(at.normal);
      if (closing < PARALLEL) {
        return false;
      }
      if (at.gap + depth < PRECISION) {
        break;
      }
      travelled += (at.gap + depth) / closing;
      if (travelled > limit || !measure(shape, travelled, at)) {
        return false;
      }
    }
    return true;
  }

  void meet(const btConvexShape &shape) const {
    separation at = {};
    btScalar travelled = 0;
    if (!measure(shape, 0, at) || !advance(shape, 0, length * search->reach, travelled, at)) {
      return;
    }
    bullet_hit hit = {part, {}, {}, static_cast<float>(travelled / length), 0};
    store(place * at.point, hit.point);
    store(place.getBasis() * at.normal, hit.normal);
    if (advance(shape, graze, length + LOOK_AHEAD, travelled, at)) {
      search->found(search, &hit);
    }
  }

  void processTriangle(btVector3 *corners, int, int) override {
    btTriangleShape triangle(corners[0], corners[1], corners[2]);
    triangle.setMargin(0);
    meet(triangle);
  }

  void bounds(btVector3 &min, btVector3 &max) const {
    const btVector3 half_path = direction * (length * search->reach / 2);
    const btVector3 extent =
        half_axis.absolute() + half_path.absolute() + btVector3(1, 1, 1) * (radius + graze);
    min = start + half_path - extent;
    max = start + half_path + extent;
  }

  /* Takes a sweep in the world to one solid. */
  void run(const solid &target, const btTransform &body) {
    place = body * target.frame;
    part = target.part.user;
    start = place.invXform(start);
    half_axis = half_axis * place.getBasis();
    direction = direction * place.getBasis();

    btVector3 min, max, target_min, target_max;
    bounds(min, max);
    target.shape->getAabb(btTransform::getIdentity(), target_min, target_max);
    if (!TestAabbAgainstAabb2(min, max, target_min, target_max)) {
      return;
    }
    if (target.shape->isConcave()) {
      static_cast<const btConcaveShape &>(*target.shape).processAllTriangles(this, min, max);
    } else {
      meet(static_cast<const btConvexShape &>(*target.shape));
    }
  }
};

} // namespace

void bullet_cast_capsule(bullet_world *world, const ll_shape *capsule, const ll_pose *pose,
                         const float *motion, float graze, bullet_search *search) {
  const btTransform from = to_transform(*pose);
  capsule_cast cast;
  cast.start = from.getOrigin();
  cast.radius = capsule->size[0] / 2;
  cast.half_axis = from.getBasis().getColumn(1) * (capsule->size[1] / 2 - cast.radius);
  cast.length = to_vector(motion).length();
  cast.direction = to_vector(motion) / cast.length;
  cast.graze = graze;
  cast.search = search;

  btVector3 min, max;
  cast.bounds(min, max);
  each_body_in(world, min, max, [&](bullet_body &body) {
    for (const solid &each : body.solids) {
      if (search->accepts(search, each.part.user)) {
        capsule_cast(cast).run(each, body.getWorldTransform());
      }
    }
  });
}
