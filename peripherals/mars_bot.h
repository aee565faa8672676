// MARS's Mars Bot: a robot that a program steers over a plane, where it can leave a track.
#pragma once

#include <optional>
#include <vector>

#include "peripherals/canvas.h"
#include "peripherals/peripheral.h"

namespace mipsoc {

class MarsBot final : public Peripheral {
 public:
  static constexpr uint32_t offset = 0x8010;  // in the device range
  static constexpr int side = 512;            // of its picture

  MarsBot() : Peripheral(0x48) {}

  bool in_use() const { return steered_ && !mere_memory_; }
  void draw(Canvas& c) const;

  void on_time(Board& board) override;

 private:
  struct Place {
    int32_t x = 0, y = 0;
    bool operator==(const Place&) const = default;
  };
  struct Line {
    Place from, to;
  };

  void on_store(Access access, Board& board) override;
  void leave_track(bool on);
  Place place() const;

  int32_t heading_ = 0;    // in degrees, clockwise from up
  int64_t x_ = 0, y_ = 0;  // in fixed point, so that every host agrees
  std::optional<Place> track_start_;
  std::vector<Line> track_;
  bool steered_ = false;
  bool mere_memory_ = false;
};

}  // namespace mipsoc
