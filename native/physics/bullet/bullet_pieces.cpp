/* The convex pieces of a body that lie in a region: its convex colliders and its triangles. */
#include "physics/bullet/adapter.h"

#include <LinearMath/btAabbUtil2.h>

namespace {

struct piece_finder : btTriangleCallback, btDbvt::ICollide {
  const bullet_body &body;
  const solid &asker;
  const btVector3 &min, &max;
  const piece_visitor &visit;
  const solid *part = nullptr;
  btTransform place;
  convex &piece = kept_piece(); /* for its memory */

  piece_finder(const bullet_body &searched, const solid &own, const btVector3 &low,
               const btVector3 &high, const piece_visitor &visitor)
      : body(searched), asker(own), min(low), max(high), visit(visitor) {
  }

  static convex &kept_piece() {
    thread_local convex shape;
    return shape;
  }

  void search(const solid &each) {
    if (!asker.meets(each)) {
      return;
    }
    part = &each;
    place = body.getWorldTransform() * each.frame;
    if (each.shape->isConvex()) {
      piece.place(each.outline(), place);
      offer();
    } else {
      btVector3 low, high;
      btTransformAabb(min, max, 0, place.inverse(), low, high);
      static_cast<const btConcaveShape &>(*each.shape).processAllTriangles(this, low, high);
    }
  }

  void offer() {
    btVector3 low, high;
    piece.bounds(0, low, high);
    if (TestAabbAgainstAabb2(min, max, low, high)) {
      visit(*part, piece);
    }
  }

  void processTriangle(btVector3 *corners, int, int) override {
    piece.place(corners, place);
    offer();
  }

  void Process(const btDbvtNode *leaf) override {
    search(body.solids[leaf->dataAsInt]);
  }
};

} // namespace

void each_piece_in(const bullet_body &body, const solid &asker, const btVector3 &min,
                   const btVector3 &max, const piece_visitor &visit) {
  piece_finder finder(body, asker, min, max, visit);
  if (body.solids.size() == 1) {
    finder.search(body.solids[0]);
  } else if (!body.solids.empty()) {
    btVector3 low, high;
    btTransformAabb(min, max, 0, body.getWorldTransform().inverse(), low, high);
    const btDbvt &tree = *static_cast<const btCompoundShape &>(*body.whole).getDynamicAabbTree();
    tree.collideTV(tree.m_root, btDbvtVolume::FromMM(low, high), finder);
  }
}
