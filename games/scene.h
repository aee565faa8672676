// What every sprite engine shares: a backdrop, sprites, texts and a row of readouts. A refresh only
// takes note of them. They are drawn when somebody wants a picture, so a headless game draws
// nothing.
#pragma once

#include <map>
#include <optional>

#include "games/maze_grid.h"
#include "peripherals/canvas.h"

namespace mipsoc {

// The members after `y` mean what the engine wants them to.
struct Sprite {
  // Draws with the origin at the sprite's top left corner. `frame` counts refreshes.
  using Painter = void (*)(Canvas& canvas, const Sprite& sprite, uint64_t frame);

  Painter paint = nullptr;
  int layer = 0;  // higher is nearer
  int32_t x = 0;
  int32_t y = 0;

  int32_t kind = 0;
  int32_t look = 0;
  int32_t speed = 0;
  int32_t direction = 0;
  int32_t value = 0;
  uint32_t flags = 0;
  uint16_t x_fraction = 0;  // of a pixel, in 65536ths
  uint16_t y_fraction = 0;
  std::string text = {};
};

// What lies behind the sprites.
struct Backdrop {
  using Painter = void (*)(Canvas& canvas, const Backdrop& backdrop);

  Painter paint = nullptr;
  int width = 0;  // of the screen; 0 until it is open
  int height = 0;
  MazeGrid maze;  // these two mean what the engine wants them to
  int32_t look = 0;

  bool operator==(const Backdrop&) const = default;
};

class Scene {
 public:
  static constexpr size_t max_sprites = 4096;
  static constexpr int max_side = 2048;

  // An id is unique within its space.
  using Key = std::pair<int, int32_t>;

  Backdrop backdrop;
  std::map<Key, Sprite> sprites;
  std::vector<std::pair<std::string_view, int32_t>> readouts;  // such as the score

  void open(std::string title, int width, int height);
  bool is_open() const { return backdrop.width != 0; }
  const std::string& title() const { return title_; }

  void refresh();
  uint64_t refreshes() const { return refreshes_; }

  // All but the backdrop, as of the last refresh.
  void draw(Canvas& canvas) const;

  // A Sprite::Painter for `text`, whose baseline starts at the origin. `look` is its colour.
  static void paint_text(Canvas& canvas, const Sprite& sprite, uint64_t frame);

 private:
  static constexpr double text_size = 28;

  void draw_readouts(Canvas& canvas) const;

  std::string title_;
  std::vector<Sprite> shown_;
  decltype(readouts) shown_readouts_;
  uint64_t refreshes_ = 0;
};

// Takes pictures of a scene. It draws the backdrop once for each size of picture, not for each
// frame.
class Camera {
 public:
  Frame shoot(const Scene& scene, double scale, CanvasFactory make_canvas);

 private:
  Backdrop backdrop_;
  double scale_ = 0;
  Frame drawn_;
};

}  // namespace mipsoc
