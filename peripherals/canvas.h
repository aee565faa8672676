// Vector drawing on a Frame, over Cairo. Make a shape, and then fill or stroke it:
//
//     canvas.circle(15, 15, 10).outline(0x000000, 1).fill(0xffcc00);
#pragma once

#include <initializer_list>
#include <string_view>

#include "peripherals/frame.h"

using cairo_t = struct _cairo;

namespace mipsoc {

struct Color {
  Color(uint32_t red_green_blue, double opacity = 1) : rgb(red_green_blue), alpha(opacity) {}

  uint32_t rgb;
  double alpha;
};

struct Point {
  double x, y;
};

// Black, with `scale` of its own pixels to each of the screen's.
Frame blank_frame(int width, int height, double scale = 1);

class Canvas {
 public:
  using Points = std::initializer_list<Point>;
  enum class Align : uint8_t { left, center, right };

  // Coordinates are the screen's, whatever the frame's scale.
  explicit Canvas(Frame& frame);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas();

  Canvas& rect(double x, double y, double width, double height, double corner = 0);
  Canvas& ellipse(double x, double y, double x_radius, double y_radius);
  Canvas& circle(double x, double y, double radius) { return ellipse(x, y, radius, radius); }
  Canvas& star(double x, double y, int spikes, double outer_radius, double inner_radius);
  Canvas& line(Points points);
  Canvas& polygon(Points points);
  Canvas& curve(Points points);  // from the first to the last, bending towards those between
  Canvas& blob(Points points);   // a polygon with its corners smoothed away

  // Bold. `y` is the baseline.
  Canvas& text(double x, double y, std::string_view words, double size, Align align = Align::left);
  double text_width(std::string_view words, double size);

  Canvas& outline(Color color, double width);  // keeps the shape, for a fill
  void fill(Color color);
  void fill(Color top, Color bottom);
  void stroke(Color color, double width);
  void glow(double x, double y, double radius, Color color);

  // Calls `draw` with the origin at (x, y), turned clockwise and scaled.
  template <class Draw>
  void at(double x, double y, double degrees, Point scale, const Draw& draw) {
    push(x, y, degrees, scale);
    draw();
    pop();
  }

  cairo_t* context() const { return cairo_; }

 private:
  void push(double x, double y, double degrees, Point scale);
  void pop();
  void bend(Point towards, Point to);

  cairo_t* cairo_;
};

}  // namespace mipsoc
