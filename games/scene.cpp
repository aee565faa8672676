#include "games/scene.h"

#include <algorithm>
#include <functional>

namespace mipsoc {

void Scene::open(std::string title, int width, int height) {
  title_ = std::move(title);
  backdrop.width = width;
  backdrop.height = height;
  sprites.clear();
}

void Scene::refresh() {
  shown_.clear();
  for (const auto& entry : sprites) shown_.push_back(entry.second);
  shown_readouts_ = readouts;
  ++refreshes_;
}

void Scene::draw(Canvas& canvas) const {
  std::vector<std::reference_wrapper<const Sprite>> far_to_near(shown_.begin(), shown_.end());
  std::stable_sort(far_to_near.begin(), far_to_near.end(),
                   [](const Sprite& a, const Sprite& b) { return a.layer < b.layer; });
  for (const Sprite& sprite : far_to_near) {
    // Programs hide things far off the screen, further than Cairo's coordinates go.
    const auto near = [](int32_t position) {
      return position > -max_side && position < 2 * max_side;
    };
    if (!near(sprite.x) || !near(sprite.y)) continue;
    canvas.at(sprite.x, sprite.y, 0, {1, 1}, [&] { sprite.paint(canvas, sprite, refreshes_); });
  }
  draw_readouts(canvas);
}

// Half of them run in from the left, and the rest from the right. Each steps past the program's
// own texts, and on to the next row if this one is full.
void Scene::draw_readouts(Canvas& canvas) const {
  constexpr double margin = 6, padding = 10, label_size = 11, value_size = 15, height = 24;
  struct Box {
    double left, top, right, bottom;
  };
  std::vector<Box> taken;
  for (const Sprite& sprite : shown_) {
    if (sprite.paint != paint_text || sprite.text.empty()) continue;
    const double x = sprite.x, y = sprite.y;
    taken.push_back({x, y - text_size, x + canvas.text_width(sprite.text, text_size), y + 8});
  }
  const auto find_room = [&](double width, bool on_left) -> std::optional<Box> {
    const double leftmost = margin, rightmost = backdrop.width - margin - width;
    for (double x = on_left ? leftmost : rightmost, y = 3; y < backdrop.height;) {
      const Box box{x, y, x + width, y + height};
      const auto obstacle = std::ranges::find_if(taken, [&](const Box& other) {
        return other.left < box.right + margin - 0.5 && box.left < other.right + margin - 0.5 &&
               other.top < box.bottom && box.top < other.bottom;
      });
      if (obstacle == taken.end()) return box;
      x = on_left ? obstacle->right + margin : obstacle->left - margin - width;
      if (x >= leftmost && x <= rightmost) continue;
      x = on_left ? leftmost : rightmost;
      y += height + 3;
    }
    return std::nullopt;
  };

  const size_t count = shown_readouts_.size();
  for (size_t i = 0; i < count; ++i) {
    const bool on_left = 2 * i < count;
    const auto& [label, number] = shown_readouts_[on_left ? i : count - 1 - (i - (count + 1) / 2)];
    const std::string value = std::to_string(number);
    const double label_width = canvas.text_width(label, label_size) + margin;
    const double width = label_width + canvas.text_width(value, value_size) + 2 * padding;
    const std::optional<Box> box = find_room(width, on_left);
    if (!box) continue;
    taken.push_back(*box);

    const double x = box->left, y = box->top;
    canvas.rect(x, y, width, height, 12).outline({0xffffff, 0.3}, 0.7).fill({0x10131c, 0.9});
    canvas.text(x + padding, y + 17, label, label_size).fill(0xb8c2d6);
    canvas.text(x + padding + label_width, y + 17.5, value, value_size).fill(0xffd84d);
  }
}

void Scene::paint_text(Canvas& canvas, const Sprite& sprite, uint64_t /*frame*/) {
  const auto color = static_cast<uint32_t>(sprite.look);
  canvas.text(0, 0, sprite.text, text_size).outline(0x14101c, 3).fill(color);
}

Frame Camera::shoot(const Scene& scene, double scale, CanvasFactory make_canvas) {
  if (scene.backdrop != backdrop_ || scale != scale_) {
    backdrop_ = scene.backdrop;
    scale_ = scale;
    drawn_ = blank_frame(backdrop_.width, backdrop_.height, scale);
    if (backdrop_.paint != nullptr) backdrop_.paint(*make_canvas(drawn_), backdrop_);
  }
  Frame frame = drawn_;
  scene.draw(*make_canvas(frame));
  return frame;
}

}  // namespace mipsoc
