/* Storing compressed blocks smaller still. A part of a block has two ends, and an index for each
   pixel that chooses a shade between them. As they lie, zstd makes little of them.

   So in each channel the ends become their gap, and how far their middle is from what the blocks to
   the left and above suggest. Both are small: one plane has their low nibbles, and another, nearly
   all zero, their high ones. Further planes have the indices of a few neighbouring pixels each. */
#include "image/block_packing.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_CHANNELS = 3,
  NIBBLE = 4,
  LOW_NIBBLE = 0x0f,
  HIGH_NIBBLE = 0xf0
};

typedef struct part_layout {
  int channels, end_bits;
  int shifts[MOST_CHANNELS], bits[MOST_CHANNELS]; /* of each channel within an end */
  int index_planes, index_bits;                   /* of each plane */
} part_layout;

/* Green comes first, as red and blue may be told from it. */
static const part_layout COLOR_PART = {3, 16, {5, 11, 0}, {6, 5, 5}, 4, 8};
static const part_layout CHANNEL_PART = {1, 8, {0}, {8}, 8, 6};

/* One part of every block. */
typedef struct parts {
  const part_layout *layout;
  uint8_t *first;
  size_t stride, count, columns;
  bool follow_green; /* red and blue hold how they differ from green: best for most photographs */
} parts;

static parts parts_of(const uint8_t *blocks, block_grid grid, int part) {
  bool is_color = grid.format == BLOCKS_BC1 || (grid.format == BLOCKS_BC3 && part == 1);
  return (parts){.layout = is_color ? &COLOR_PART : &CHANNEL_PART,
                 .first = (uint8_t *)blocks + (size_t)part * BLOCK_PART_SIZE,
                 .stride = (size_t)grid.parts * BLOCK_PART_SIZE,
                 .count = (size_t)grid.columns * grid.rows,
                 .columns = grid.columns};
}

static int plane_count(const part_layout *layout) {
  return 2 * layout->channels + layout->index_planes;
}

static uint64_t load(const parts *self, size_t index) {
  uint64_t part;
  memcpy(&part, self->first + index * self->stride, sizeof part);
  return part;
}

static int low_bits(uint64_t value, int bits) {
  return (int)(value & ((1U << bits) - 1));
}

/* The number of so many bits that is nearest to zero. */
static int wrapped(int value, int bits) {
  int half = 1 << (bits - 1);
  return low_bits(value + half, bits) - half;
}

/* 0, -1, 1, -2 and so on become 0, 1, 2, 3. */
static int folded(int value) {
  return value < 0 ? -2 * value - 1 : 2 * value;
}

static int unfolded(int value) {
  return (value >> 1) ^ -(value & 1);
}

static int end_of(const part_layout *layout, uint64_t part, int end, int channel) {
  return low_bits(part >> (end * layout->end_bits + layout->shifts[channel]),
                  layout->bits[channel]);
}

/* The parts to the left and above, or what stands for them at an edge. */
static void find_neighbours(const parts *self, size_t index, uint64_t neighbours[2]) {
  neighbours[0] = index > 0 ? load(self, index - 1) : 0;
  neighbours[1] = index >= self->columns ? load(self, index - self->columns) : neighbours[0];
}

/* What the second end would be, if the middle were that of the neighbours. */
static int likely_end(const part_layout *layout, const uint64_t neighbours[2], int channel,
                      int gap) {
  int total = 0;
  for (int index = 0; index < 2; index++) {
    total += end_of(layout, neighbours[index], 0, channel);
    total += end_of(layout, neighbours[index], 1, channel);
  }
  return (total - 2 * gap + 2) >> 2;
}

/* Swaps nibbles so that a byte of a colour's indices is a square of pixels, not a row; or back. */
static uint64_t regrouped(const part_layout *layout, uint64_t indices) {
  uint64_t swapped = layout == &COLOR_PART ? (indices ^ indices >> NIBBLE) & 0x00f000f0 : 0;
  return indices ^ swapped ^ swapped << NIBBLE;
}

static void split(const parts *self, uint8_t *planes) {
  const part_layout *layout = self->layout;
  for (size_t index = 0; index < self->count; index++) {
    uint64_t part = load(self, index), neighbours[2];
    find_neighbours(self, index, neighbours);
    uint8_t *plane = planes + index;

    int green_gap = 0, green_miss = 0;
    for (int channel = 0; channel < layout->channels; channel++, plane += 2 * self->count) {
      int bits = layout->bits[channel], second = end_of(layout, part, 1, channel);
      int gap = wrapped(end_of(layout, part, 0, channel) - second, bits);
      int miss = wrapped(second - likely_end(layout, neighbours, channel, gap), bits);
      int gap_code = folded(wrapped(gap - green_gap / 2, bits));
      int miss_code = folded(wrapped(miss - green_miss / 2, bits));
      plane[0] = (gap_code & LOW_NIBBLE) | (miss_code & LOW_NIBBLE) << NIBBLE;
      plane[self->count] = gap_code >> NIBBLE | (miss_code & HIGH_NIBBLE);
      if (channel == 0 && self->follow_green) {
        green_gap = gap;
        green_miss = miss;
      }
    }

    uint64_t indices = regrouped(layout, part >> 2 * layout->end_bits);
    for (int group = 0; group < layout->index_planes; group++, plane += self->count) {
      *plane = low_bits(indices >> group * layout->index_bits, layout->index_bits);
    }
  }
}

/* It is inlined for each layout, as loading a texture is little else. */
static inline __attribute__((always_inline)) void join(const parts *self, const part_layout *layout,
                                                       const uint8_t *planes) {
  for (size_t index = 0; index < self->count; index++) {
    uint64_t part = 0, indices = 0, neighbours[2];
    find_neighbours(self, index, neighbours);
    const uint8_t *plane = planes + index;

    int green_gap = 0, green_miss = 0;
#pragma GCC unroll 3
    for (int channel = 0; channel < layout->channels; channel++, plane += 2 * self->count) {
      int bits = layout->bits[channel], low = plane[0], high = plane[self->count];
      int gap_code = (low & LOW_NIBBLE) | (high & LOW_NIBBLE) << NIBBLE;
      int miss_code = low >> NIBBLE | (high & HIGH_NIBBLE);
      int gap = wrapped(unfolded(gap_code) + green_gap / 2, bits);
      int miss = wrapped(unfolded(miss_code) + green_miss / 2, bits);
      int second = likely_end(layout, neighbours, channel, gap) + miss;
      uint64_t ends = low_bits(second + gap, bits) | low_bits(second, bits) << layout->end_bits;
      part |= ends << layout->shifts[channel];
      if (channel == 0 && self->follow_green) {
        green_gap = gap;
        green_miss = miss;
      }
    }

#pragma GCC unroll 8
    for (int group = 0; group < layout->index_planes; group++, plane += self->count) {
      indices |= (uint64_t)*plane << group * layout->index_bits;
    }
    part |= regrouped(layout, indices) << 2 * layout->end_bits;
    memcpy(self->first + index * self->stride, &part, sizeof part);
  }
}

/* A part's frame comes after a byte that says whether it follows green. */
static packed pack_part(const parts *self) {
  packed result = {0};
  packed_add(&result, &(uint8_t){self->follow_green}, 1);
  uint8_t *planes = reallocate(NULL, self->count, plane_count(self->layout));
  split(self, planes);
  planes_pack(&result, planes, plane_count(self->layout), self->count, true);
  free(planes);
  return result;
}

void blocks_pack(packed *out, const uint8_t *blocks, block_grid grid) {
  for (int part = 0; part < grid.parts; part++) {
    parts each = parts_of(blocks, grid, part);
    packed apart = pack_part(&each);
    each.follow_green = true;
    packed following = each.layout == &COLOR_PART ? pack_part(&each) : (packed){0};

    packed best = following.bytes && following.size < apart.size ? following : apart;
    packed_add(out, best.bytes, best.size);
    free(apart.bytes);
    free(following.bytes);
  }
}

uint8_t *blocks_unpack(unpacking *in, block_grid grid) {
  uint8_t *blocks = reallocate(NULL, blocks_size(grid), 1);
  for (int part = 0; part < grid.parts; part++) {
    parts each = parts_of(blocks, grid, part);
    each.follow_green = unpacking_take_byte(in);
    uint8_t *planes = planes_unpack(in, each.count * plane_count(each.layout));
    if (!planes) {
      free(blocks);
      return NULL;
    }
    if (each.layout == &COLOR_PART) {
      join(&each, &COLOR_PART, planes);
    } else {
      join(&each, &CHANNEL_PART, planes);
    }
    free(planes);
  }
  return blocks;
}
