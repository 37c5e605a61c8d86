/* zstd over planes: runs of bytes, each of which holds numbers of one sort. */
#pragma once

#include "lluna.h"

/* Bytes that grow at their end. All zero is empty; free `bytes` in the end. */
typedef struct packed {
  char *bytes;
  size_t size;
} packed;

/* Bytes that are yet to be read. */
typedef struct unpacking {
  const char *bytes;
  size_t size;
} unpacking;

void packed_add(packed *out, const void *bytes, size_t size);
/* 0 if there is none. */
uint8_t unpacking_take_byte(unpacking *in);

/* Adds one zstd frame. Planes of noise shrink only as some values are commoner than others, and
   they shrink more if no time goes on finding repeats. */
void planes_pack(packed *out, const uint8_t *planes, const size_t *lengths, int count, bool noisy);
/* Takes one frame, which must give `size` bytes. NULL, with the error set, if it does not. */
uint8_t *planes_unpack(unpacking *in, size_t size);
