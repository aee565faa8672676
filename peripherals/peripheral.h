// A built-in device. It is a plain value that holds its own pending events, so that it can be
// copied with the machine and needs no kernel. A course's own device is a Device (device.h).
#pragma once

#include <algorithm>
#include <span>

#include "peripherals/register_bytes.h"
#include "peripherals/simulated_time.h"

namespace mipsoc {

// What a peripheral may ask of the machine round it.
class Board {
 public:
  virtual ~Board() = default;

  virtual Time now() const = 0;
  virtual bool in_handler() const = 0;

  // The whole data word: MARS's cursor command has arguments above the low byte.
  virtual void transmit(uint32_t word) = 0;

  // The program has begun to use something that a person must attend to.
  virtual void needs_attention() = 0;
};

// Rings once a number of instructions have retired. MARS's devices count those, and not time.
struct Alarm {
  enum class State : uint8_t {
    off,
    asked,  // `count` more, from the end of this cycle
    armed   // `count` in all
  };

  State state = State::off;
  uint64_t count = 0;

  void ring_after(uint64_t instructions) { *this = {State::asked, instructions}; }
};

class Peripheral : public RegisterBytes {
 public:
  explicit Peripheral(size_t size = 8) { bytes.resize(size); }
  virtual ~Peripheral() = default;

  uint32_t requests = 0;  // a bit for each interrupt. The CPU lowers those that it takes
  Time wakes_at = never;  // then on_time() is called
  Alarm alarm;            // and here on_alarm()

  // A load or store.
  void access(uint32_t offset, std::span<uint8_t> data, bool write, Board& board) {
    const Access touched{offset, static_cast<uint32_t>(data.size())};
    if (write) {
      std::ranges::copy(data, &bytes[offset]);
      on_store(touched, board);
    } else {
      std::copy_n(&bytes[offset], data.size(), data.begin());
      on_load(touched, board);
    }
  }

  virtual void on_time(Board& /*board*/) {}
  virtual void on_alarm(Board& /*board*/) {}

  // From now on, loads of this many leading bytes have no effect, so the CPU may poll them
  // directly.
  virtual uint32_t quiet_bytes() const { return 0; }

 protected:
  struct Access {
    uint32_t offset;
    uint32_t size;

    bool touches(uint32_t byte) const { return byte - offset < size; }
  };

  // Each is called after the bytes have been copied.
  virtual void on_load(Access /*access*/, Board& /*board*/) {}
  virtual void on_store(Access /*access*/, Board& /*board*/) {}

  void request(uint32_t bit, bool raised) { requests = raised ? requests | bit : requests & ~bit; }
};

}  // namespace mipsoc
