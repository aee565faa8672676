#include "peripherals/frame.h"

#include <cairo.h>

#include <memory>
#include <stdexcept>

#include "peripherals/canvas.h"

namespace mipsoc {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

}  // namespace

std::string to_png(const Frame& frame) {
  Frame screen = blank_frame(frame.width, frame.height);
  auto pixel = screen.colors.begin();
  for (int y = 0; y < frame.height; ++y) {
    for (int x = 0; x < frame.width; ++x) *pixel++ = frame.at(x, y);
  }
  std::string png;
  const auto append = [](void* text, const unsigned char* bytes, unsigned size) {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
    return CAIRO_STATUS_SUCCESS;
  };
  cairo_surface_write_to_png_stream(cairo_get_target(Canvas(screen).context()), append, &png);
  return png;
}

Frame read_png(const std::string& path) {
  const Surface image(cairo_image_surface_create_from_png(path.c_str()), cairo_surface_destroy);
  if (cairo_surface_status(image.get()) != CAIRO_STATUS_SUCCESS) {
    throw std::runtime_error("cannot read " + path + " as a PNG file");
  }
  Frame frame = blank_frame(cairo_image_surface_get_width(image.get()),
                            cairo_image_surface_get_height(image.get()));
  const Canvas canvas(frame);
  cairo_set_source_surface(canvas.context(), image.get(), 0, 0);
  cairo_paint(canvas.context());
  return frame;
}

}  // namespace mipsoc
