/* Decoding OpenEXR files. */
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>

extern "C" {
#include "import/image_exr.h"

#include "base/error.h"
}

namespace {

using ChannelNames = std::array<std::string, BITMAP_CHANNELS>;

/* The start of the names of the channels to take: none, or else a renderer's finished picture, or
   else the first layer. */
std::string choose_layer(const Imf::ChannelList &channels) {
  std::set<std::string> layers;
  channels.layers(layers);
  if (layers.empty() || channels.findChannel("R") || channels.findChannel("Y")) {
    return "";
  }
  auto finished = std::find_if(layers.begin(), layers.end(), [](const std::string &name) {
    return name.find("Combined") != std::string::npos;
  });
  return *(finished != layers.end() ? finished : layers.begin()) + ".";
}

/* A grey picture has a name for red alone. */
ChannelNames choose_channels(const Imf::ChannelList &channels) {
  std::string layer = choose_layer(channels);
  if (channels.findChannel(layer + "G")) {
    return {layer + "R", layer + "G", layer + "B", layer + "A"};
  }
  if (channels.findChannel(layer + "X") && channels.findChannel(layer + "Y")) {
    return {layer + "X", layer + "Y", layer + "Z", layer + "A"};
  }
  if (channels.findChannel(layer + "RY")) {
    throw std::runtime_error("it holds luminance and chroma; save it as RGB");
  }

  std::string grey = layer + "Y", alpha = layer + "A";
  for (auto each = channels.begin(); each != channels.end() && !channels.findChannel(grey);
       ++each) {
    std::string name = each.name();
    if (name.rfind(layer, 0) == 0 && name != alpha) {
      grey = name;
    }
  }
  return {channels.findChannel(grey) ? grey : alpha, "", "", alpha};
}

void read_into(Imf::InputFile &file, const bitmap &picture) {
  const Imath::Box2i &window = file.header().dataWindow();
  ChannelNames names = choose_channels(file.header().channels());
  size_t size = bitmap_pixel_size(&picture);
  bool is_one_channel = names[RED] == names[ALPHA];

  Imf::FrameBuffer buffer;
  for (int channel = 0; channel < (is_one_channel ? 1 : BITMAP_CHANNELS); channel++) {
    if (!names[channel].empty()) {
      float *first = static_cast<float *>(picture.pixels) + channel;
      buffer.insert(names[channel], Imf::Slice::Make(Imf::FLOAT, first, window, size,
                                                     size * picture.width, 1, 1, channel == ALPHA));
    }
  }
  file.setFrameBuffer(buffer);
  file.readPixels(window.min.y, window.max.y);

  auto *pixels = static_cast<float(*)[BITMAP_CHANNELS]>(picture.pixels);
  for (size_t index = 0; names[GREEN].empty() && index < bitmap_count(&picture); index++) {
    pixels[index][GREEN] = pixels[index][BLUE] = pixels[index][RED];
    pixels[index][ALPHA] = is_one_channel ? 1 : pixels[index][ALPHA];
  }
}

} // namespace

bool exr_is_in(const unsigned char *bytes, size_t size) {
  return size >= sizeof Imf::MAGIC && Imf::isImfMagic(reinterpret_cast<const char *>(bytes));
}

bitmap exr_decode(const unsigned char *bytes, size_t size) {
  bitmap picture = {};
  try {
    Imf::StdISStream stream;
    stream.str(std::string(reinterpret_cast<const char *>(bytes), size));
    Imf::InputFile file(stream, 0);
    const Imath::Box2i &window = file.header().dataWindow();
    int64_t width = int64_t{window.max.x} - window.min.x + 1;
    int64_t height = int64_t{window.max.y} - window.min.y + 1;
    if (bitmap_size_fits(width, height)) {
      picture = bitmap_create(int32_t(width), int32_t(height), DEPTH_FLOAT);
      read_into(file, picture);
    }
    return picture;
  } catch (const std::exception &error) {
    fail(LL_FAILED, "the EXR image cannot be read (%s)", error.what());
    std::free(picture.pixels);
    return {};
  }
}
