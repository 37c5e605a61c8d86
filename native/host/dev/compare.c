/* Comparing what has been drawn with a picture on disk. */
#include "base/error.h"
#include "lluna.h"
#include "resource/target.h"

#include <stb/stb_image.h>
#include <stdlib.h>

enum {
  CHANNELS = 4
};

static int32_t count_differing(const uint8_t *a, const uint8_t *b, size_t pixels, int tolerance) {
  int32_t count = 0;
  for (size_t at = 0; at < pixels * CHANNELS; at += CHANNELS) {
    count += abs(a[at] - b[at]) > tolerance || abs(a[at + 1] - b[at + 1]) > tolerance ||
             abs(a[at + 2] - b[at + 2]) > tolerance;
  }
  return count;
}

ll_status ll_target_compare_png(ll_target target, const char *path, int32_t tolerance,
                                int32_t *differing) {
  gpu_framebuffer source;
  ll_status status = target_framebuffer(target, &source);
  if (status != LL_OK) {
    return status;
  }

  int width = 0, height = 0;
  uint8_t *expected = stbi_load(path, &width, &height, NULL, CHANNELS);
  if (!expected) {
    return fail(LL_FAILED, "this picture cannot be read (%s)", stbi_failure_reason());
  }
  if (width == source.width && height == source.height) {
    size_t pixels = (size_t)width * height;
    uint8_t *drawn = allocate(pixels, CHANNELS);
    gpu_framebuffer_read(&source, drawn);
    *differing = count_differing(drawn, expected, pixels, tolerance);
    free(drawn);
  } else {
    status = fail(LL_FAILED, "this picture is %dx%d, and the game's is %dx%d", width, height,
                  source.width, source.height);
  }
  stbi_image_free(expected);
  return status;
}
