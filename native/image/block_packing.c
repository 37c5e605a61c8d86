/* Storing compressed blocks smaller still. A part of a block has two ends, and an index for each
   pixel that chooses a shade between them. As they lie, zstd makes little of them.

   The next smaller level has 2 by 2 pixels where a block is, which foretell much of it. So in each
   channel the ends become their gap, and how far their middle is from those pixels' mean. Both are
   small: one byte has their low nibbles, and another, nearly always zero, their high ones. Further
   bytes have the indices of a few neighbouring pixels each.

   Each byte joins a stream of those for which the smaller level foretells the same, and zstd gives
   each stream codes of its own. */
#include "image/block_packing.h"

#include "base/error.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

/* What is done for each block is compiled for each layout, as loading a texture is little else. */
#define FOR_EACH_LAYOUT static inline __attribute__((always_inline))

enum {
  MOST_CHANNELS = 3,
  MOST_SHADES = 8,
  NIBBLE = 4,
  LOW_NIBBLE = 0x0f,
  HIGH_NIBBLE = 0xf0,
  HINT_PIXELS = 4
};

enum {
  CONTRASTS = 6,
  /* Where a pixel of the smaller level lies: in a zone between the ends, or beyond either. */
  INNER_ZONES = 6,
  ZONES = INNER_ZONES + 2,
  ZONE_BITS = 8,         /* of a fraction of one */
  SLOPE_THRESHOLD = 200, /* in such fractions, from one pixel to the next */
  SLOPES = 3,
  FARTHEST = INT16_MAX / MOST_SHADES, /* in such fractions: no sum of them overflows */

  HIGH_STREAMS = MOST_CHANNELS * CONTRASTS,
  INDEX_STREAMS = HIGH_STREAMS + MOST_CHANNELS,
  STREAM_COUNT = INDEX_STREAMS + ZONES * SLOPES * SLOPES,
  /* With fewer blocks, the codes of so many streams take more room than they save. */
  FEWEST_SORTED = 48 * 48
};

typedef struct part_layout {
  int channels, end_bits;
  int shifts[MOST_CHANNELS], bits[MOST_CHANNELS]; /* of each channel within an end */
  int weights[MOST_CHANNELS];                     /* the square of each one's step */
  int index_bits, groups;                         /* of a pixel; the bytes that hold them all */
  int last_shade;
  uint8_t shades[MOST_SHADES]; /* for each index, counting from the first end */
} part_layout;

/* Green comes first, as red and blue may be told from it. */
static const part_layout COLOR_PART = {3, 16, {5, 11, 0}, {6, 5, 5},   {1, 4, 4},
                                       2, 4,  3,          {0, 3, 1, 2}};
static const part_layout CHANNEL_PART = {1, 8, {0}, {8}, {1}, 3, 8, 7, {0, 7, 1, 2, 3, 4, 5, 6}};

/* One part of every block. */
typedef struct parts {
  const part_layout *layout;
  block_level level, smaller;
  int part;
  bool follow_green; /* red and blue hold how they differ from green: best for most photographs */
} parts;

/* A number for each pixel of a hint. Comparing two gives -1 where it holds. */
typedef int16_t four __attribute__((vector_size(HINT_PIXELS * sizeof(int16_t))));

/* The pixels of the smaller level where a block is. */
typedef struct hint {
  uint64_t part; /* that they are in */
  four shades;
  int total, contrast;
} hint;

/* What is packed: the length of each stream, then the streams. */
typedef struct streams {
  uint32_t lengths[STREAM_COUNT];
  uint8_t bytes[];
} streams;

static parts parts_of(block_level level, block_level smaller, int part) {
  block_format format = level.grid.format;
  bool is_color = format == BLOCKS_BC1 || (format == BLOCKS_BC3 && part == 1);
  return (parts){is_color ? &COLOR_PART : &CHANNEL_PART, level, smaller, part, false};
}

static size_t block_count(const parts *self) {
  return (size_t)self->level.grid.columns * self->level.grid.rows;
}

static size_t byte_count(const parts *self) {
  return block_count(self) * (2 * self->layout->channels + self->layout->groups);
}

static size_t offset_of(block_grid grid, int32_t x, int32_t y, int part) {
  return (((size_t)y * grid.columns + x) * grid.parts + part) * BLOCK_PART_SIZE;
}

static uint64_t load(const block_level *level, int32_t x, int32_t y, int part) {
  uint64_t bits;
  memcpy(&bits, level->blocks + offset_of(level->grid, x, y, part), sizeof bits);
  return bits;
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

FOR_EACH_LAYOUT int end_of(const part_layout *layout, uint64_t part, int end, int channel) {
  return low_bits(part >> (end * layout->end_bits + layout->shifts[channel]),
                  layout->bits[channel]);
}

/* From the first end to the second. */
FOR_EACH_LAYOUT int span_of(const part_layout *layout, uint64_t part, int channel) {
  return end_of(layout, part, 1, channel) - end_of(layout, part, 0, channel);
}

FOR_EACH_LAYOUT hint hint_at(const parts *self, const part_layout *layout, int32_t x, int32_t y) {
  hint found = {0};
  if (self->smaller.blocks) {
    block_grid grid = self->smaller.grid;
    found.part =
        load(&self->smaller, MIN(x / 2, grid.columns - 1), MIN(y / 2, grid.rows - 1), self->part);
  }

  int first = 2 * ((y & 1) * BLOCK_SIDE + (x & 1)), least = MOST_SHADES, most = 0;
  uint64_t indices = found.part >> (2 * layout->end_bits + first * layout->index_bits);
#pragma GCC unroll 4
  for (int pixel = 0; pixel < HINT_PIXELS; pixel++) {
    int place = (pixel / 2 * BLOCK_SIDE + pixel % 2) * layout->index_bits;
    int shade = layout->shades[low_bits(indices >> place, layout->index_bits)];
    found.shades[pixel] = (int16_t)shade;
    found.total += shade;
    least = MIN(least, shade);
    most = MAX(most, shade);
  }

  int range = abs(span_of(layout, found.part, 0)) * (most - least + 1) / layout->last_shade;
  found.contrast = MIN(31 - __builtin_clz(range + 1), CONTRASTS - 1);
  return found;
}

/* What the second end would be, if the middle were the hint's mean. */
FOR_EACH_LAYOUT int likely_end(const part_layout *layout, const hint *from, int channel, int gap) {
  int scale = HINT_PIXELS * layout->last_shade;
  int mean = end_of(layout, from->part, 0, channel) * scale +
             span_of(layout, from->part, channel) * from->total;
  return (mean + (1 - gap) * (scale / 2)) / scale;
}

static four slopes_of(four differences) {
  return -(differences > -SLOPE_THRESHOLD) - (differences > SLOPE_THRESHOLD);
}

static int16_t within_reach(int fractions) {
  return (int16_t)MAX(MIN(fractions, FARTHEST), -FARTHEST);
}

/* The stream for the indices at each of the hint's pixels, by where that lies between the ends, and
   which way those beside and below it lie. */
FOR_EACH_LAYOUT four choose_streams(const part_layout *layout, const hint *from, uint64_t ends) {
  int length = 0, start = 0, step = 0;
#pragma GCC unroll 3
  for (int channel = 0; channel < layout->channels; channel++) {
    int span = span_of(layout, ends, channel), weighted = span * layout->weights[channel];
    length += weighted * span;
    start += weighted * (end_of(layout, from->part, 0, channel) - end_of(layout, ends, 0, channel));
    step += weighted * span_of(layout, from->part, channel);
  }
  int scale = INNER_ZONES << ZONE_BITS;
  start = start * scale / MAX(length, 1) + (length ? 1 << ZONE_BITS : 0);
  step = step * (scale / layout->last_shade) / MAX(length, 1);

  four places = from->shades * within_reach(step) + within_reach(start);
  four zones = places >> ZONE_BITS, beyond = zones >= ZONES;
  zones = (zones & (zones > 0) & ~beyond) | (beyond & (ZONES - 1));
  four across = __builtin_shufflevector(places, places, 1, 1, 3, 3) -
                __builtin_shufflevector(places, places, 0, 0, 2, 2);
  four down = __builtin_shufflevector(places, places, 2, 3, 2, 3) -
              __builtin_shufflevector(places, places, 0, 1, 0, 1);
  return (zones * SLOPES + slopes_of(across)) * SLOPES + slopes_of(down);
}

/* The hint's pixel that a group lies in. One of a channel is half of it, and one of a colour all.
 */
FOR_EACH_LAYOUT int pixel_of(const part_layout *layout, int group) {
  return layout == &COLOR_PART ? group : group / BLOCK_SIDE * 2 + group % 2;
}

FOR_EACH_LAYOUT int group_bits(const part_layout *layout) {
  return BLOCK_SIDE * BLOCK_SIDE * layout->index_bits / layout->groups;
}

/* Swaps nibbles so that a byte of a colour's indices is a square of pixels, not a row; or back. */
FOR_EACH_LAYOUT uint64_t regrouped(const part_layout *layout, uint64_t indices) {
  uint64_t swapped = layout == &COLOR_PART ? (indices ^ indices >> NIBBLE) & 0x00f000f0 : 0;
  return indices ^ swapped ^ swapped << NIBBLE;
}

/* 1 if the hints choose among streams, and 0 if they do not. */
static int sorting_of(const parts *self) {
  return block_count(self) >= FEWEST_SORTED;
}

typedef struct coded_byte {
  uint8_t stream, value;
} coded_byte;

FOR_EACH_LAYOUT void split(const parts *self, const part_layout *layout, coded_byte *next) {
  int sorting = sorting_of(self);
  for (int32_t y = 0; y < self->level.grid.rows; y++) {
    for (int32_t x = 0; x < self->level.grid.columns; x++) {
      uint64_t part = load(&self->level, x, y, self->part);
      hint from = hint_at(self, layout, x, y);

      int green_gap = 0, green_miss = 0;
#pragma GCC unroll 3
      for (int channel = 0; channel < layout->channels; channel++) {
        int bits = layout->bits[channel], gap = wrapped(-span_of(layout, part, channel), bits);
        int miss = end_of(layout, part, 1, channel) - likely_end(layout, &from, channel, gap);
        miss = wrapped(miss, bits);
        int gap_code = folded(wrapped(gap - green_gap / 2, bits));
        int miss_code = folded(wrapped(miss - green_miss / 2, bits));
        *next++ = (coded_byte){channel * CONTRASTS + sorting * from.contrast,
                               (gap_code & LOW_NIBBLE) | (miss_code & LOW_NIBBLE) << NIBBLE};
        *next++ =
            (coded_byte){HIGH_STREAMS + channel, gap_code >> NIBBLE | (miss_code & HIGH_NIBBLE)};
        if (channel == 0 && self->follow_green) {
          green_gap = gap;
          green_miss = miss;
        }
      }

      int bits = group_bits(layout);
      four chosen = choose_streams(layout, &from, part);
      uint64_t indices = regrouped(layout, part >> 2 * layout->end_bits);
      for (int group = 0; group < layout->groups; group++) {
        *next++ = (coded_byte){INDEX_STREAMS + sorting * chosen[pixel_of(layout, group)],
                               low_bits(indices >> group * bits, bits)};
      }
    }
  }
}

/* Where each stream starts. None does past `count`, whatever lengths a file gave. */
static void find_streams(streams *all, size_t count, uint8_t *starts[STREAM_COUNT]) {
  size_t place = 0;
  for (int stream = 0; stream < STREAM_COUNT; stream++) {
    starts[stream] = all->bytes + MIN(place, count);
    place += all->lengths[stream];
  }
}

/* There is room for twice the bytes, so that one stream may run on as far as all of them do. */
FOR_EACH_LAYOUT void join(const parts *self, const part_layout *layout, streams *all,
                          uint8_t *blocks) {
  uint8_t *next[STREAM_COUNT];
  find_streams(all, byte_count(self), next);
  int sorting = sorting_of(self);
  for (int32_t y = 0; y < self->level.grid.rows; y++) {
    for (int32_t x = 0; x < self->level.grid.columns; x++) {
      uint64_t part = 0, indices = 0;
      hint from = hint_at(self, layout, x, y);

      int green_gap = 0, green_miss = 0;
#pragma GCC unroll 3
      for (int channel = 0; channel < layout->channels; channel++) {
        int bits = layout->bits[channel];
        int low = *next[channel * CONTRASTS + sorting * from.contrast]++;
        int high = *next[HIGH_STREAMS + channel]++;
        int gap_code = (low & LOW_NIBBLE) | (high & LOW_NIBBLE) << NIBBLE;
        int miss_code = low >> NIBBLE | (high & HIGH_NIBBLE);
        int gap = wrapped(unfolded(gap_code) + green_gap / 2, bits);
        int miss = wrapped(unfolded(miss_code) + green_miss / 2, bits);
        int second = likely_end(layout, &from, channel, gap) + miss;
        uint64_t ends = low_bits(second + gap, bits) | low_bits(second, bits) << layout->end_bits;
        part |= ends << layout->shifts[channel];
        if (channel == 0 && self->follow_green) {
          green_gap = gap;
          green_miss = miss;
        }
      }

      four chosen = choose_streams(layout, &from, part);
#pragma GCC unroll 8
      for (int group = 0; group < layout->groups; group++) {
        int stream = INDEX_STREAMS + sorting * chosen[pixel_of(layout, group)];
        indices |= (uint64_t)*next[stream]++ << group * group_bits(layout);
      }
      part |= regrouped(layout, indices) << 2 * layout->end_bits;
      memcpy(blocks + offset_of(self->level.grid, x, y, self->part), &part, sizeof part);
    }
  }
}

/* A part's frame comes after a byte that says whether it follows green. */
static packed pack_part(const parts *self) {
  size_t count = byte_count(self);
  coded_byte *coded = allocate(count, sizeof *coded);
  if (self->layout == &COLOR_PART) {
    split(self, &COLOR_PART, coded);
  } else {
    split(self, &CHANNEL_PART, coded);
  }

  streams *all = allocate(sizeof *all + count, 1);
  for (size_t index = 0; index < count; index++) {
    all->lengths[coded[index].stream]++;
  }
  uint8_t *next[STREAM_COUNT];
  find_streams(all, count, next);
  for (size_t index = 0; index < count; index++) {
    *next[coded[index].stream]++ = coded[index].value;
  }
  free(coded);

  size_t lengths[1 + STREAM_COUNT] = {sizeof *all};
  for (int stream = 0; stream < STREAM_COUNT; stream++) {
    lengths[1 + stream] = all->lengths[stream];
  }
  packed result = {0};
  packed_add(&result, &(uint8_t){self->follow_green}, 1);
  planes_pack(&result, (const uint8_t *)all, lengths, 1 + STREAM_COUNT, true);
  free(all);
  return result;
}

void blocks_pack(packed *out, block_level level, block_level smaller) {
  for (int part = 0; part < level.grid.parts; part++) {
    parts each = parts_of(level, smaller, part);
    packed apart = pack_part(&each);
    each.follow_green = true;
    packed following = each.layout == &COLOR_PART ? pack_part(&each) : (packed){0};

    packed best = following.bytes && following.size < apart.size ? following : apart;
    packed_add(out, best.bytes, best.size);
    free(apart.bytes);
    free(following.bytes);
  }
}

uint8_t *blocks_unpack(unpacking *in, block_grid grid, block_level smaller) {
  uint8_t *blocks = reallocate(NULL, blocks_size(grid), 1);
  for (int part = 0; part < grid.parts; part++) {
    parts each = parts_of((block_level){grid, NULL}, smaller, part);
    each.follow_green = unpacking_take_byte(in);
    streams *all = (streams *)planes_unpack(in, sizeof *all + byte_count(&each));
    if (!all) {
      free(blocks);
      return NULL;
    }
    all = reallocate(all, sizeof *all + 2 * byte_count(&each), 1);
    if (each.layout == &COLOR_PART) {
      join(&each, &COLOR_PART, all, blocks);
    } else {
      join(&each, &CHANNEL_PART, all, blocks);
    }
    free(all);
  }
  return blocks;
}
