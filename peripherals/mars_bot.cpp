#include "peripherals/mars_bot.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace mipsoc {
namespace {

enum BotRegister : uint8_t {
  bot_heading = 0x00,
  bot_leave_track = 0x10,
  bot_x = 0x20,
  bot_y = 0x30,
  bot_moving = 0x40
};

constexpr Time step_time = 40 * millisecond;
constexpr int64_t whole_pixel = 1 << 30;
constexpr size_t most_lines = 16384;

}  // namespace

MarsBot::Place MarsBot::place() const {
  return {static_cast<int32_t>(x_ / whole_pixel), static_cast<int32_t>(y_ / whole_pixel)};
}

void MarsBot::on_store(Access access, Board& board) {
  // In MARS these addresses are memory until the tool is opened, and an array or a picture may
  // cover them. It must not be written over.
  mere_memory_ |= access.offset % 0x10 != 0 || access.size > 4;
  if (mere_memory_) return void(wakes_at = never);

  uint32_t value = 0;
  std::memcpy(&value, &bytes[access.offset], access.size);
  if (access.offset == bot_heading) heading_ = static_cast<int32_t>(value);
  if (access.offset == bot_leave_track && value <= 1) leave_track(value == 1);
  if (access.offset == bot_moving)
    wakes_at = value == 0 ? never : (board.now() / step_time + 1) * step_time;
  if (access.offset != bot_x && access.offset != bot_y && !std::exchange(steered_, true))
    board.needs_attention();
}

// A line is straight from where the track began, however the robot has turned since.
void MarsBot::leave_track(bool on) {
  if (on == track_start_.has_value()) return;
  if (on) return void(track_start_ = place());
  if (*track_start_ != place() && track_.size() < most_lines)
    track_.push_back({*track_start_, place()});
  track_start_.reset();
}

void MarsBot::on_time(Board& board) {
  const double radians = heading_ % 360 * std::numbers::pi / 180;
  x_ += std::llround(std::sin(radians) * whole_pixel);
  y_ -= std::llround(std::cos(radians) * whole_pixel);
  set_word(bot_x, static_cast<uint32_t>(place().x));
  set_word(bot_y, static_cast<uint32_t>(place().y));
  wakes_at = board.now() + step_time;
}

void MarsBot::draw(Canvas& c) const {
  std::vector<Line> lines = track_;
  if (track_start_) lines.push_back({*track_start_, place()});

  // A pixel for a pixel, until the robot or its track leaves the picture.
  Place least, most{side, side};
  const auto take_in = [&](Place p) {
    constexpr int32_t margin = 32;
    const auto widen = [](int32_t& low, int32_t& high, int32_t at) {
      if (at < 0) low = std::min(low, at - margin);
      if (at > side) high = std::max(high, at + margin);
    };
    widen(least.x, most.x, p.x);
    widen(least.y, most.y, p.y);
  };
  take_in(place());
  for (const Line& line : lines) {
    take_in(line.from);
    take_in(line.to);
  }
  const double scale = 1.0 * side / std::max(most.x - least.x, most.y - least.y);
  const auto shown = [&](Place p) {
    return Point{(p.x - least.x) * scale + 0.5, (p.y - least.y) * scale + 0.5};
  };

  c.rect(0, 0, side, side).fill(0xf4f1ea);
  for (const Line& line : lines) c.line({shown(line.from), shown(line.to)}).stroke(0x0000ff, 2);
  const Point robot = shown(place());
  c.at(robot.x, robot.y, heading_ % 360, {1, 1},
       [&] { c.polygon({{0, -11}, {8, 8}, {0, 4}, {-8, 8}}).outline(0x222831, 1).fill(0xe4572e); });
}

}  // namespace mipsoc
