// Gold Miner, syscalls 100 to 123. docs/miner-syscalls.md describes them.
#include "peripherals/art/miner.h"

#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <numbers>

#include "soc/games/game_sets.h"

namespace mipsoc {
namespace {

// A sprite's `value` is its price.
enum Kind : uint8_t { hook, gold, gem, rock, dynamite };
enum Flag : uint8_t { hooked = 1, shot = 2, clockwise = 4 };

// Positions keep their fractions, in fixed point, so that a step back exactly undoes a step
// forward.
constexpr int64_t one = 1 << 16;

int64_t fixed_sine(int64_t degrees) {
  return std::llround(std::sin(static_cast<double>(degrees % 360) * std::numbers::pi / 180) * one);
}

void advance(int32_t& whole, uint16_t& fraction, int64_t distance) {
  const int64_t position = whole * one + fraction + distance;
  whole = static_cast<int32_t>(position >> 16);
  fraction = static_cast<uint16_t>(position);
}

void move(Sprite& sprite, int64_t distance) {
  advance(sprite.x, sprite.x_fraction, distance * fixed_sine(sprite.direction));
  advance(sprite.y, sprite.y_fraction, distance * fixed_sine(int64_t{sprite.direction} + 90));
}

void place(Sprite& sprite, int32_t x, int32_t y) {
  sprite.x = x;
  sprite.y = y;
  sprite.x_fraction = sprite.y_fraction = 0;
}

Scene::Key key_of(const Syscall& call) { return {0, call.argument(0)}; }

// Eight columns by six rows, but for the two cells that the resting hook overlaps.
std::vector<std::pair<int, int>> whole_grid() {
  std::vector<std::pair<int, int>> cells;
  for (int i = 0; i < 48; ++i) {
    if (i != 3 && i != 4) cells.emplace_back(i % 8 * 100, 125 + i / 8 * 75);
  }
  return cells;
}

void add_screen_calls(Services& services, GameStage& stage) {
  const auto free_cells = std::make_shared<std::vector<std::pair<int, int>>>(whole_grid());
  stage.add(services, 101, "refresh", [&stage](Syscall&) { stage.scene.refresh(); });
  stage.add(services, 102, "sound",
            [&stage](Syscall& call) { stage.sound(call.argument(0), call.argument(1)); });

  stage.add(services, 103, "set_display", [&stage, free_cells](Syscall& call) {
    const int32_t field = call.argument(0), value = call.argument(1);
    if (field < 0 || field > 4)
      throw FatalSyscallError(fmt::format("field {} is not 0 to 4", field));
    if (field == 0) *free_cells = whole_grid();
    const int32_t seconds = value <= 0 ? 0 : (value - 1) / 1000 + 1;
    stage.scene.readouts[static_cast<size_t>(field)].second = field == 1 ? seconds : value;
  });

  stage.add(services, 104, "take_grid_cell", [&stage, free_cells](Syscall& call) {
    if (free_cells->empty()) return return_position(call, -1, -1);
    const auto cell = free_cells->begin() + stage.random(free_cells->size());
    return_position(call, cell->first, cell->second);
    free_cells->erase(cell);
  });

  stage.add(services, 105, "create", [&stage](Syscall& call) {
    constexpr std::array painters = {art::hook, art::gold, art::gem, art::rock, art::dynamite};
    const int32_t kind = call.argument(1);
    if (kind < hook || kind > dynamite)
      throw FatalSyscallError(fmt::format("type {} is not 0 to 4", kind));
    stage.create(key_of(call), {.paint = painters[call.address(1)],
                                .layer = kind == hook || kind == dynamite ? 1 : 0,
                                .x = call.argument(2),
                                .y = call.argument(3),
                                .kind = kind,
                                .flags = clockwise});
  });
  stage.add(services, 106, "create_text",
            [&stage](Syscall& call) { stage.create_text(key_of(call), call, 0xffe14d); });
  stage.add(services, 107, "remove",
            [&stage](Syscall& call) { stage.scene.sprites.erase(key_of(call)); });
}

void add_object_calls(Services& services, GameStage& stage) {
  using Serve = std::function<void(Syscall&, Sprite&)>;
  const auto add = [&](int32_t number, std::string_view name, const Serve& serve) {
    stage.add(services, number, name, [&stage, serve, number](Syscall& call) {
      Sprite& sprite = stage.find(key_of(call));
      if ((number == 115 || number >= 120) && sprite.kind != hook) {
        throw FatalSyscallError(fmt::format("object {} is not a hook", call.argument(0)));
      }
      serve(call, sprite);
    });
  };
  const auto add_field = [&](int32_t number, std::string_view get, std::string_view set,
                             int32_t Sprite::*field) {
    add(number, get, [field](Syscall& call, Sprite& s) { call.set(reg::v0, s.*field); });
    add(number + 1, set, [field](Syscall& call, Sprite& s) { s.*field = call.argument(1); });
  };
  const auto add_flag = [&](int32_t number, std::string_view get, std::string_view toggle,
                            Flag flag) {
    add(number, get,
        [flag](Syscall& call, Sprite& s) { call.set(reg::v0, (s.flags & flag) != 0 ? 1 : 0); });
    add(number + 1, toggle, [flag](Syscall&, Sprite& s) { s.flags ^= flag; });
  };

  add(108, "get_location", [](Syscall& call, Sprite& s) { return_position(call, s.x, s.y); });
  add(109, "set_location",
      [](Syscall& call, Sprite& s) { place(s, call.argument(1), call.argument(2)); });
  add(110, "step",
      [](Syscall&, Sprite& s) { move(s, (s.flags & hooked) != 0 ? -int64_t{s.speed} : s.speed); });
  add_field(111, "get_speed", "set_speed", &Sprite::speed);
  add_field(113, "get_direction", "set_direction", &Sprite::direction);
  add(115, "swing_hook", [](Syscall& call, Sprite& s) {
    constexpr int rope = 20, half_width = 11;
    s.direction = wrapping_sum(s.direction, call.argument(1));
    place(s, art::winch_x - half_width, art::winch_y);
    move(s, rope);
  });
  add_field(116, "get_price", "set_price", &Sprite::value);
  add_flag(118, "is_hooked", "toggle_hooked", hooked);
  add_flag(120, "is_shot", "toggle_shot", shot);
  add_flag(122, "is_clockwise", "toggle_clockwise", clockwise);
}

void install(Services& services, GameStage& stage) {
  stage.scene.set_backdrop(art::draw_mine);
  stage.scene.readouts = {{"LEVEL", 1}, {"TIME", 0}, {"QUOTA", 0}, {"MONEY", 0}, {"DYNAMITE", 0}};
  stage.sounds = art::miner_sounds();
  add_screen_calls(services, stage);
  add_object_calls(services, stage);
}

// Its programs start with a sound or a display field, where Space Invaders would create an object.
int recognise(const Syscall& call, const std::string& title) {
  if (call.number() < 101 || call.number() > 123) return 0;
  const bool sound = call.number() == 102 && call.address(0) <= 4 && call.address(1) <= 2;
  return mentions(title, "miner") || sound || call.number() == 103 ? 3 : 1;
}

}  // namespace

GameSet miner_set() { return {"miner", recognise, install}; }

}  // namespace mipsoc
