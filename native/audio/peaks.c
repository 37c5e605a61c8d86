/* The outline of a sound file, for drawing. */
#include "audio/decoder.h"

#include <stdlib.h>

/* Only this much of each stretch is decoded, so that a long file takes no longer. */
enum {
  FRAMES_A_PEAK = 4096
};

ll_status ll_sound_peaks(const char *path, float *peaks, int32_t count) {
  decoder from;
  if (decoder_open(&from, path) != LL_OK) {
    return LL_FAILED;
  }

  int64_t length = decoder_length(&from);
  int16_t block[2 * FRAMES_A_PEAK];
  for (int32_t index = 0; index < count; index++) {
    int64_t stretch = length / count + 1;
    int64_t start = (int64_t)((double)length * index / count);
    int64_t wanted = stretch < FRAMES_A_PEAK ? stretch : FRAMES_A_PEAK;
    int64_t frames = decoder_seek(&from, start) ? decoder_read(&from, block, wanted) : 0;

    int loudest = 0;
    for (int64_t sample = 0; sample < frames * from.info.channels; sample++) {
      loudest = abs(block[sample]) > loudest ? abs(block[sample]) : loudest;
    }
    peaks[index] = (float)loudest / -(float)INT16_MIN;
  }
  decoder_close(&from);
  return LL_OK;
}
