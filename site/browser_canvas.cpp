#include "site/browser_canvas.h"

#include <emscripten/val.h>
#include <fmt/core.h>

#include <numbers>

namespace mipsoc {
namespace {

using emscripten::val;

std::string css(Color color) {
  return fmt::format("#{:06x}{:02x}", color.rgb & 0xffffff,
                     std::lround(255 * std::clamp(color.alpha, 0.0, 1.0)));
}

// Between a frame's 0x00RRGGBB and the bytes R, G, B and A, in either direction.
void swap_red_and_blue(Frame& frame) {
  for (uint32_t& c : frame.colors) c = 0xff000000 | (c & 0xff00) | (c >> 16 & 0xff) | c << 16;
}

// Narrowed as Cairo's is, to the width of Java's default font.
constexpr double narrowing = 0.82;

// One serves each frame in turn, since a new one takes longer than the drawing.
val cleared_context(int columns, int rows) {
  static const val context = [] {
    val options = val::object();
    options.set("willReadFrequently", true);
    return val::global("OffscreenCanvas").new_(1, 1).call<val>("getContext", val("2d"), options);
  }();
  val canvas = context["canvas"];
  if (canvas["width"].as<int>() != columns) canvas.set("width", columns);
  if (canvas["height"].as<int>() != rows) canvas.set("height", rows);
  context.call<void>("resetTransform");
  context.call<void>("beginPath");
  return context;
}

class BrowserCanvas final : public Canvas {
 public:
  explicit BrowserCanvas(Frame& frame)
      : frame_(frame), context_(cleared_context(frame.columns, frame.rows)) {
    swap_red_and_blue(frame);
    const val view = bytes();
    const val clamped =
        val::global("Uint8ClampedArray").new_(view["buffer"], view["byteOffset"], view["length"]);
    call("putImageData", val::global("ImageData").new_(clamped, frame.columns), 0, 0);
    call("scale", 1.0 * frame.columns / frame.width, 1.0 * frame.rows / frame.height);
    context_.set("lineCap", "round");
    context_.set("lineJoin", "round");
  }

  ~BrowserCanvas() override {
    const val image = context_.call<val>("getImageData", 0, 0, frame_.columns, frame_.rows);
    bytes().call<void>("set", image["data"]);
    swap_red_and_blue(frame_);
  }

  double text_width(std::string_view words, double size) override {
    choose_font(size);
    return narrowing * context_.call<val>("measureText", std::string(words))["width"].as<double>();
  }

  Canvas& outline(Color color, double width) override {
    context_.set("strokeStyle", css(color));
    context_.set("lineWidth", 2 * width);  // the fill hides the inner half
    call("stroke");
    draw_texts("strokeText");
    return *this;
  }

  void fill(Color color) override { fill_with(val(css(color))); }

  void fill(Color top, Color bottom) override {
    fill_gradient(context_.call<val>("createLinearGradient", 0, top_, 0, bottom_), top, bottom);
  }

 private:
  // A canvas cannot add letters to a shape, so they wait here.
  struct Text {
    Point start;
    std::string words;
    double size;
  };

  void lift_pen() override { pen_is_up_ = true; }

  void line_to(Point to) override {
    call(std::exchange(pen_is_up_, false) ? "moveTo" : "lineTo", to.x, to.y);
    reach(to);
  }

  void bend(Point towards, Point to) override {
    call("quadraticCurveTo", towards.x, towards.y, to.x, to.y);
    reach({(pen_.x + 2 * towards.x + to.x) / 4, (pen_.y + 2 * towards.y + to.y) / 4});
    reach(to);
  }

  void arc(Point centre, double radius, double from_radians, double to_radians) override {
    const auto at = [&](double angle) {
      return Point{centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)};
    };
    line_to(at(from_radians));
    call("arc", centre.x, centre.y, std::max(radius, 0.0), from_radians, to_radians);
    for (int n = 1; n <= 4; ++n) reach(at(std::lerp(from_radians, to_radians, n / 4.0)));
  }

  void close_loop() override { call("closePath"); }

  void letters(Point start, std::string_view words, double size) override {
    texts_.push_back({start, std::string(words), size});
    reach({start.x, start.y - 0.75 * size});
    reach(start);
  }

  void clear_shape() override {
    call("beginPath");
    texts_.clear();
    pen_is_up_ = true;
    depth_of_shape_ = SIZE_MAX;
  }

  void fill_fading(Point centre, double radius, Color color) override {
    const auto [x, y] = centre;
    fill_gradient(context_.call<val>("createRadialGradient", x, y, 0, x, y, std::max(radius, 0.0)),
                  color, {color.rgb, 0});
  }

  void push(double x, double y, double degrees, Point scale) override {
    call("save");
    call("translate", x, y);
    call("rotate", degrees * std::numbers::pi / 180);
    call("scale", scale.x, scale.y);
    origins_.push_back({y, scale.y});
  }

  // An ellipse is made inside a push, and filled outside it.
  void pop() override {
    call("restore");
    if (depth_of_shape_ == origins_.size()) {
      const auto [y, scale] = origins_.back();
      std::tie(top_, bottom_) = std::minmax({y + scale * top_, y + scale * bottom_});
      --depth_of_shape_;
    }
    origins_.pop_back();
  }

  // A gradient spans its shape's height, which a canvas does not tell.
  void reach(Point point) {
    pen_ = point;
    if (depth_of_shape_ == SIZE_MAX) {
      depth_of_shape_ = origins_.size();
      top_ = bottom_ = point.y;
    }
    double y = point.y;
    for (size_t n = origins_.size(); n > depth_of_shape_; --n)
      y = origins_[n - 1].first + origins_[n - 1].second * y;
    top_ = std::min(top_, y);
    bottom_ = std::max(bottom_, y);
  }

  void fill_gradient(const val& gradient, Color from, Color to) {
    gradient.call<void>("addColorStop", 0, css(from));
    gradient.call<void>("addColorStop", 1, css(to));
    fill_with(gradient);
  }

  void fill_with(const val& style) {
    context_.set("fillStyle", style);
    call("fill");
    draw_texts("fillText");
    clear_shape();
  }

  void draw_texts(const char* how) {
    for (const auto& [start, words, size] : texts_) {
      choose_font(size);
      call("save");
      call("transform", narrowing, 0, 0, 1, start.x, 0);
      call(how, words, 0, start.y);
      call("restore");
    }
  }

  void choose_font(double size) {
    context_.set("font", fmt::format("bold {}px 'DejaVu Sans', Verdana, sans-serif", size));
  }

  template <class... Arguments>
  void call(const char* method, const Arguments&... arguments) {
    context_.call<void>(method, arguments...);
  }

  val bytes() const {
    return val(emscripten::typed_memory_view(4 * frame_.colors.size(),
                                             reinterpret_cast<uint8_t*>(frame_.colors.data())));
  }

  Frame& frame_;
  val context_;
  std::vector<std::pair<double, double>> origins_;  // of each push: its y, and its scale of y
  std::vector<Text> texts_;
  bool pen_is_up_ = true;
  Point pen_{};
  size_t depth_of_shape_ = SIZE_MAX;  // the pushes in which these two are measured
  double top_ = 0;
  double bottom_ = 0;
};

}  // namespace

std::unique_ptr<Canvas> make_browser_canvas(Frame& frame) {
  return std::make_unique<BrowserCanvas>(frame);
}

}  // namespace mipsoc
