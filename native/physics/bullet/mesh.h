/* What the colliders of one mesh share. */
#pragma once

#include "physics/bullet/adapter.h"

extern "C" {
#include "platform/thread.h"
}

#include <atomic>

/* Work that the first thread to want it does, and any other waits for. */
struct once {
  mutex lock = {};
  std::atomic<bool> done{false};

  template <typename action> void run(action work) {
    if (!done) {
      mutex_lock(&lock);
      if (!done) {
        work();
        done = true;
      }
      mutex_unlock(&lock);
    }
  }
};

/* The hull and the tree are each made when first needed, from a copy of the mesh. */
struct bullet_mesh {
  std::atomic<int> holders{1};
  std::vector<float> positions;
  std::vector<uint32_t> indices; /* until there is a tree */
  btVector3 min, max;

  once wrapping;
  std::vector<btVector3> points; /* of the hull */
  std::vector<btVector3> normals;
  face_list faces;
  btVector3 center{0, 0, 0};
  btScalar volume = 0;

  once sorting;
  btTriangleMesh triangles;
  std::unique_ptr<btBvhTriangleMeshShape> made_tree;

  /* Makes the hull. */
  void wrap();
  btBvhTriangleMeshShape &tree();
};

/* A mesh's triangles under a shear, which Bullet's scaled mesh cannot have. */
struct sheared_mesh : btConcaveShape {
  /* Bullet takes its "custom" type for a distance field, and makes nothing of this one. */
  static const int TYPE = FAST_CONCAVE_MESH_PROXYTYPE;
  btBvhTriangleMeshShape &tree;
  btMatrix3x3 stretch, back;

  sheared_mesh(btBvhTriangleMeshShape &triangles, const btMatrix3x3 &matrix);
  void processAllTriangles(btTriangleCallback *callback, const btVector3 &min,
                           const btVector3 &max) const override;
  void getAabb(const btTransform &transform, btVector3 &min, btVector3 &max) const override;
  void setLocalScaling(const btVector3 &) override {
  }
  const btVector3 &getLocalScaling() const override {
    return tree.getLocalScaling();
  }
  void calculateLocalInertia(btScalar, btVector3 &inertia) const override {
    inertia.setZero();
  }
  const char *getName() const override {
    return "sheared mesh";
  }
};
