#include "peripherals/scene.h"

#include <algorithm>

namespace mipsoc {

void Scene::open(std::string title, int width, int height) {
  title_ = std::move(title);
  width_ = width;
  height_ = height;
  sprites.clear();
  drawn_backdrop_.reset();
}

void Scene::set_backdrop(std::function<void(Canvas&, int, int)> backdrop) {
  backdrop_ = std::move(backdrop);
  drawn_backdrop_.reset();
}

void Scene::refresh() {
  shown_.clear();
  for (const auto& entry : sprites) shown_.push_back(entry.second);
  shown_readouts_ = readouts;
  ++refreshes_;
}

Frame Scene::render(double scale) {
  if (!drawn_backdrop_ || scale != backdrop_scale_) {
    backdrop_scale_ = scale;
    Canvas canvas(drawn_backdrop_.emplace(blank_frame(width_, height_, scale)));
    if (backdrop_) backdrop_(canvas, width_, height_);
  }
  Frame frame = *drawn_backdrop_;
  Canvas canvas(frame);
  std::stable_sort(shown_.begin(), shown_.end(),
                   [](const Sprite& a, const Sprite& b) { return a.layer < b.layer; });
  for (const Sprite& sprite : shown_) {
    // Programs hide things far off the screen, further than Cairo's coordinates go.
    const auto near = [](int32_t position) {
      return position > -max_side && position < 2 * max_side;
    };
    if (!near(sprite.x) || !near(sprite.y)) continue;
    canvas.at(sprite.x, sprite.y, 0, {1, 1}, [&] { sprite.paint(canvas, sprite, refreshes_); });
  }
  draw_readouts(canvas);
  return frame;
}

// Half of them run in from the left, and the rest from the right.
void Scene::draw_readouts(Canvas& canvas) const {
  constexpr double margin = 6, padding = 10, label_size = 11, value_size = 15;
  double left = margin, right = width_ - margin;
  const size_t count = shown_readouts_.size();
  for (size_t i = 0; i < count; ++i) {
    const bool on_left = 2 * i < count;
    const auto& [label, number] = shown_readouts_[on_left ? i : count - 1 - (i - (count + 1) / 2)];
    const std::string value = std::to_string(number);
    const double label_width = canvas.text_width(label, label_size) + margin;
    const double width = label_width + canvas.text_width(value, value_size) + 2 * padding;
    const double x = on_left ? left : right - width;
    (on_left ? left : right) += (width + margin) * (on_left ? 1 : -1);

    canvas.rect(x, 3, width, 24, 12).outline({0xffffff, 0.3}, 0.7).fill({0x10131c, 0.9});
    canvas.text(x + padding, 20, label, label_size).fill(0xb8c2d6);
    canvas.text(x + padding + label_width, 20.5, value, value_size).fill(0xffd84d);
  }
}

void Scene::paint_text(Canvas& canvas, const Sprite& sprite, uint64_t /*frame*/) {
  const auto color = static_cast<uint32_t>(sprite.look);
  canvas.text(0, 0, sprite.text, 28).outline(0x14101c, 3).fill(color);
}

}  // namespace mipsoc
