#include "peripherals/canvas.h"

#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mipsoc {
namespace {

constexpr double pi = std::numbers::pi;

double channel(Color color, int shift) { return (color.rgb >> shift & 0xff) / 255.0; }

void set_color(cairo_t* cairo, Color c) {
  cairo_set_source_rgba(cairo, channel(c, 16), channel(c, 8), channel(c, 0), c.alpha);
}

void fill_gradient(cairo_t* cairo, cairo_pattern_t* pattern, Color from, Color to) {
  for (const auto& [offset, c] : {std::pair(0.0, from), std::pair(1.0, to)}) {
    cairo_pattern_add_color_stop_rgba(pattern, offset, channel(c, 16), channel(c, 8), channel(c, 0),
                                      c.alpha);
  }
  cairo_set_source(cairo, pattern);
  cairo_pattern_destroy(pattern);
  cairo_fill(cairo);
}

Point middle(Point a, Point b) { return {(a.x + b.x) / 2, (a.y + b.y) / 2}; }

// Cairo stops drawing for good when it is given text that is not UTF-8.
std::string drawable(cairo_t* cairo, std::string_view words) {
  std::string text(words);
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, ' ');
  cairo_t* const trial = cairo_create(cairo_get_target(cairo));
  cairo_text_extents_t extents;
  cairo_text_extents(trial, text.c_str(), &extents);
  if (cairo_status(trial) != CAIRO_STATUS_SUCCESS) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c >= 0x80; }, '?');
  }
  cairo_destroy(trial);
  return text;
}

}  // namespace

Frame blank_frame(int width, int height, double scale) {
  const auto scaled = [scale](int size) {
    return std::max(1, static_cast<int>(std::lround(size * scale)));
  };
  Frame frame{width, height, scaled(width), scaled(height), {}};
  frame.colors.resize(static_cast<size_t>(frame.columns) * static_cast<size_t>(frame.rows));
  return frame;
}

Canvas::Canvas(Frame& frame) {
  cairo_surface_t* const surface = cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(frame.colors.data()), CAIRO_FORMAT_RGB24, frame.columns,
      frame.rows, 4 * frame.columns);
  cairo_ = cairo_create(surface);
  cairo_surface_destroy(surface);
  cairo_scale(cairo_, 1.0 * frame.columns / frame.width, 1.0 * frame.rows / frame.height);
  cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
}

Canvas::~Canvas() { cairo_destroy(cairo_); }

Canvas& Canvas::rect(double x, double y, double width, double height, double corner) {
  const double left = x + corner, right = x + width - corner;
  const double top = y + corner, bottom = y + height - corner;
  cairo_new_sub_path(cairo_);
  double angle = 0;
  for (const Point centre : Points{{right, bottom}, {left, bottom}, {left, top}, {right, top}}) {
    cairo_arc(cairo_, centre.x, centre.y, corner, angle, angle + pi / 2);
    angle += pi / 2;
  }
  cairo_close_path(cairo_);
  return *this;
}

Canvas& Canvas::ellipse(double x, double y, double x_radius, double y_radius) {
  cairo_new_sub_path(cairo_);
  at(x, y, 0, {x_radius, y_radius}, [this] { cairo_arc(cairo_, 0, 0, 1, 0, 2 * pi); });
  return *this;
}

Canvas& Canvas::star(double x, double y, int spikes, double outer_radius, double inner_radius) {
  cairo_new_sub_path(cairo_);
  for (int i = 0; i < 2 * spikes; ++i) {
    const double radius = i % 2 == 0 ? outer_radius : inner_radius;
    cairo_line_to(cairo_, x + radius * std::sin(i * pi / spikes),
                  y - radius * std::cos(i * pi / spikes));
  }
  cairo_close_path(cairo_);
  return *this;
}

Canvas& Canvas::line(Points points) {
  cairo_new_sub_path(cairo_);
  for (const Point point : points) cairo_line_to(cairo_, point.x, point.y);
  return *this;
}

Canvas& Canvas::polygon(Points points) {
  cairo_close_path(line(points).cairo_);
  return *this;
}

Canvas& Canvas::curve(Points points) {
  const Point* const last = points.end() - 1;
  line({*points.begin()});
  for (const Point* p = points.begin() + 1; p < last; ++p) {
    bend(*p, p + 1 == last ? *last : middle(*p, p[1]));
  }
  return *this;
}

Canvas& Canvas::blob(Points points) {
  line({middle(*(points.end() - 1), *points.begin())});
  for (const Point* p = points.begin(); p != points.end(); ++p) {
    bend(*p, middle(*p, p + 1 == points.end() ? *points.begin() : p[1]));
  }
  cairo_close_path(cairo_);
  return *this;
}

// A quadratic curve, as the cubic one that Cairo draws.
void Canvas::bend(Point towards, Point to) {
  Point from{};
  cairo_get_current_point(cairo_, &from.x, &from.y);
  cairo_curve_to(cairo_, (from.x + 2 * towards.x) / 3, (from.y + 2 * towards.y) / 3,
                 (to.x + 2 * towards.x) / 3, (to.y + 2 * towards.y) / 3, to.x, to.y);
}

double Canvas::text_width(std::string_view words, double size) {
  cairo_select_font_face(cairo_, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
  // Narrowed to the width of Java's default font, for which programs place their texts.
  const cairo_matrix_t narrow{0.82 * size, 0, 0, size, 0, 0};
  cairo_set_font_matrix(cairo_, &narrow);
  cairo_text_extents_t extents;
  cairo_text_extents(cairo_, drawable(cairo_, words).c_str(), &extents);
  return extents.x_advance;
}

Canvas& Canvas::text(double x, double y, std::string_view words, double size, Align align) {
  cairo_move_to(cairo_, x - text_width(words, size) * static_cast<int>(align) / 2, y);
  cairo_text_path(cairo_, drawable(cairo_, words).c_str());
  return *this;
}

Canvas& Canvas::outline(Color color, double width) {
  set_color(cairo_, color);
  cairo_set_line_width(cairo_, 2 * width);  // the fill hides the inner half
  cairo_stroke_preserve(cairo_);
  return *this;
}

void Canvas::fill(Color color) {
  set_color(cairo_, color);
  cairo_fill(cairo_);
}

void Canvas::fill(Color top, Color bottom) {
  Point first{}, last{};
  cairo_path_extents(cairo_, &first.x, &first.y, &last.x, &last.y);
  fill_gradient(cairo_, cairo_pattern_create_linear(0, first.y, 0, last.y), top, bottom);
}

void Canvas::stroke(Color color, double width) { cairo_new_path(outline(color, width / 2).cairo_); }

void Canvas::glow(double x, double y, double radius, Color color) {
  circle(x, y, radius);
  fill_gradient(cairo_, cairo_pattern_create_radial(x, y, 0, x, y, radius), color, {color.rgb, 0});
}

void Canvas::push(double x, double y, double degrees, Point scale) {
  cairo_save(cairo_);
  cairo_translate(cairo_, x, y);
  cairo_rotate(cairo_, degrees * pi / 180);
  cairo_scale(cairo_, scale.x, scale.y);
}

void Canvas::pop() { cairo_restore(cairo_); }

}  // namespace mipsoc
