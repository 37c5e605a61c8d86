/* Boxes are sorted along a Morton curve, and split where it crosses the widest cell. */
#include "physics/bullet/box_tree.h"

static const uint32_t LEAF_SIZE = 4;
/* Along each axis. */
static const double LAST_CELL = 1023;

/* Puts two zeroes after each of ten bits. */
static uint64_t spread(uint32_t bits) {
  bits = (bits | bits << 16) & 0x030000FF;
  bits = (bits | bits << 8) & 0x0300F00F;
  bits = (bits | bits << 4) & 0x030C30C3;
  return (bits | bits << 2) & 0x09249249;
}

static bounds middle_of(const bounds &box) {
  bounds middle;
  for (int axis = 0; axis < 3; axis++) {
    middle.min[axis] = middle.max[axis] = box.min[axis] / 2 + box.max[axis] / 2;
  }
  return middle;
}

box_tree::box_tree(std::vector<bounds> given) : boxes(std::move(given)), order(boxes.size()) {
  if (boxes.empty()) {
    return;
  }
  bounds all = middle_of(boxes[0]);
  for (const bounds &each : boxes) {
    all.add(middle_of(each));
  }
  double width = 1;
  for (int axis = 0; axis < 3; axis++) {
    width = std::max(width, static_cast<double>(all.max[axis]) - all.min[axis]);
  }

  for (uint32_t index = 0; index < boxes.size(); index++) {
    const bounds middle = middle_of(boxes[index]);
    order[index] = index;
    for (int axis = 0; axis < 3; axis++) {
      const double along = static_cast<double>(middle.min[axis]) - all.min[axis];
      order[index] |= spread(static_cast<uint32_t>(along * (LAST_CELL / width))) << (32 + axis);
    }
  }
  std::sort(order.begin(), order.end());
  nodes.reserve(boxes.size());
  add_node(0, boxes.size());
}

bounds box_tree::add_node(uint32_t first, uint32_t end) {
  const size_t at = nodes.size();
  nodes.emplace_back();
  node made = {boxes[static_cast<uint32_t>(order[first])], first, 0, 0};
  if (end - first <= LEAF_SIZE) {
    made.count = end - first;
    for (uint32_t place = first + 1; place < end; place++) {
      made.around.add(boxes[static_cast<uint32_t>(order[place])]);
    }
  } else {
    const uint64_t bit = UINT64_C(1) << (63 - __builtin_clzll(order[first] ^ order[end - 1]));
    const uint32_t split = std::partition_point(order.begin() + first, order.begin() + end,
                                                [&](uint64_t key) { return !(key & bit); }) -
                           order.begin();
    made.around = add_node(first, split);
    made.around.add(add_node(split, end));
  }
  made.after = nodes.size();
  nodes[at] = made;
  return made.around;
}
