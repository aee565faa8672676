#include "gdb/stub.h"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <utility>

#include "gdb/symbol_file.h"
#include "model/isa/decoded.h"
#include "run/figures.h"
#include "support/streams.h"

namespace mipsoc::gdb {
namespace {

constexpr uint32_t longest_piece = Packets::longest / 2 - 16;  // if every byte is escaped
constexpr uint32_t most_watched_bytes = 1 << 20, most_watchpoints = 64;

constexpr std::string_view monitor_help =
    "monitor counters   cycles, stalls and misses up to this instruction\n"
    "monitor stats      the same as JSON, as --stats has them\n"
    "monitor press KEY  press a key on the memory-mapped keyboard: a character, space or enter\n";

// GDB's own numbers. Up to 15 they are those of Linux on MIPS too.
enum Signal : uint8_t {
  sigint = 2,
  sigill = 4,
  sigtrap = 5,
  sigabrt = 6,
  sigfpe = 8,
  sigbus = 10,
  sigsegv = 11,
  sigsys = 12,
  sigterm = 15,
  sigxcpu = 24
};

Signal signal_for(const Ending& ending, const Halt& halt, int own_signal) {
  constexpr uint32_t division_code = 7;  // in the trap that compilers put beside a division
  if (own_signal != 0) return own_signal <= sigterm ? static_cast<Signal>(own_signal) : sigabrt;
  if (ending.cut_short()) return sigxcpu;
  if (halt.reason == Halt::Reason::no_instruction) return sigsegv;
  switch (halt.exception) {
    case Exception::load_address:
    case Exception::store_address: return ending.cause.starts_with("misaligned") ? sigbus : sigsegv;
    case Exception::reserved_instruction: return sigill;
    case Exception::overflow: return sigfpe;
    case Exception::trap: return (ending.word >> 6 & 0x3ff) == division_code ? sigfpe : sigabrt;
    case Exception::syscall: return sigsys;
    default: return sigabrt;
  }
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Of `whole`, by a request for "OFFSET,LENGTH".
std::string piece_of(std::string_view whole, std::string_view request) {
  whole.remove_prefix(std::min<size_t>(take_number(request), whole.size()));
  const std::string_view piece = whole.substr(0, std::min(take_number(request), longest_piece));
  return (piece.size() < whole.size() ? 'm' : 'l') + std::string(piece);
}

// Of an M or X packet.
std::pair<uint32_t, std::string> address_and_bytes(std::string_view packet) {
  std::string_view rest = packet.substr(1);
  const uint32_t address = take_number(rest), size = take_number(rest);
  std::string bytes = packet[0] == 'M' ? from_hex(rest) : std::string(rest);
  if (bytes.size() != size) throw std::invalid_argument("the length is wrong");
  return {address, std::move(bytes)};
}

std::string_view bytes_of(const Registers& registers) {
  return {reinterpret_cast<const char*>(registers.data()), sizeof registers};
}

}  // namespace

Stub::Stub(const Program& program, const Settings& settings, Console* console,
           CanvasFactory make_canvas)
    : program_(program),
      settings_(settings),
      debuggee_(program, settings, console != nullptr ? *console : *this, make_canvas) {
  debuggee_.interrupted = [this] { return interrupted(); };
}

void Stub::serve(Link& link, const std::function<void(const RunResult&)>& report) {
  Packets& packets = packets_.emplace(link);
  while (const std::optional<std::string> packet = packets.next()) {
    std::optional<std::string> reply;
    try {
      reply = answer(*packet);
    } catch (const std::invalid_argument&) {
      reply = "E16";
    }
    if (!reply) break;
    packets.send(*reply);
    if (*packet == "QStartNoAckMode") packets.acknowledges = false;
  }
  report(debuggee_.result());
  if (!farewell_.empty()) packets.send(farewell_);
}

bool Stub::interrupted() {
  flush();
  return detached_ ? stop_requested.load() : packets_.value().interrupted();
}

std::optional<std::string> Stub::answer(std::string_view packet) {
  if (packet.empty()) return "";
  std::string_view rest = packet.substr(1);
  const std::string_view registers = bytes_of(debuggee_.registers());
  try {
    switch (packet[0]) {
      case '?': return last_stop_;
      case 'g': return to_hex(registers);
      case 'G': return set_registers(0, from_hex(rest));
      case 'p': {
        const size_t number = take_number(rest);
        return number < register_count ? to_hex(registers.substr(4 * number, 4)) : "E16";
      }
      case 'P': {
        const uint32_t number = take_number(rest);
        return set_registers(number, from_hex(rest));
      }
      case 'm': return read_memory(rest);
      case 'M':
      case 'X': {
        const auto [address, bytes] = address_and_bytes(packet);
        debuggee_.write(address, bytes);
        return "OK";
      }
      case 'Z':
      case 'z': return set_point(packet[0] == 'Z', rest);
      case 'H':
      case 'T': return "OK";  // there is one thread
      default: break;
    }
  } catch (const std::runtime_error& refusal) {
    tell(fmt::format("mipsoc: {}\n", refusal.what()));  // GDB would not show it
    return "E0d";
  }

  // No program has a handler for the signal of C and S.
  if (packet == "c" || packet[0] == 'C') return report_stop(debuggee_.forward(false));
  if (packet == "s" || packet[0] == 'S') return report_stop(debuggee_.forward(true));
  if (packet == "bc" || packet == "bs") return report_stop(debuggee_.backward(packet == "bs"));
  if (packet.starts_with("vKill")) farewell_ = "OK";
  if (packet.starts_with("vKill") || packet == "k") return std::nullopt;
  if (packet[0] != 'D') return answer_query(packet);

  packets_.value().send("OK");
  detached_ = true;
  debuggee_.points = {};
  if (debuggee_.forward(false).reason == Stop::cannot_go_on) debuggee_.forward(false);
  flush();
  return std::nullopt;
}

std::string Stub::answer_query(std::string_view packet) {
  if (packet.starts_with("qSupported")) {
    return fmt::format(
        "PacketSize={:x};QStartNoAckMode+;qXfer:features:read+;qXfer:exec-file:read+;"
        "ReverseStep+;ReverseContinue+",
        Packets::longest);
  }
  if (packet == "QStartNoAckMode") return "OK";
  if (packet.starts_with("qAttached")) return "0";  // so that `quit` kills it
  if (packet == "qC") return "QC1";
  if (packet == "qfThreadInfo") return "m1";
  if (packet == "qsThreadInfo") return "l";
  if (take_prefix(packet, "qXfer:features:read:target.xml:")) {
    // For Linux, GDB steps by working out the next pc, and takes delay slots for granted.
    return piece_of(
        fmt::format("<target><architecture>mips</architecture>{}{}</target>",
                    program_.compiled() ? "" : "<osabi>none</osabi>", describe_registers()),
        packet);
  }
  if (take_prefix(packet, "qXfer:exec-file:read:")) {
    const SourceFile& file = program_.compiled() ? *program_.elf : program_.sources.at(0);
    return piece_of(std::filesystem::absolute(file.name()).lexically_normal().native(),
                    packet.substr(packet.find(':') + 1));
  }
  if (take_prefix(packet, "vFile:")) return answer_file_request(packet);
  if (!take_prefix(packet, "qRcmd,")) return "";
  output_ += monitor(from_hex(packet));
  flush();
  return "OK";
}

// Under the program's name, GDB finds its ELF file. No file of the host's can be had.
std::string Stub::answer_file_request(std::string_view request) {
  if (request.starts_with("setfs:") || request.starts_with("close:")) return "F0";
  if (take_prefix(request, "open:")) {
    const std::string name = from_hex(request.substr(0, request.find(',')));
    const bool ours = "l" + name == answer_query("qXfer:exec-file:read::0,1000");
    return ours ? "F3" : "F-1,2";
  }
  if (!take_prefix(request, "pread:3,")) return "";
  const uint32_t size = std::min(take_number(request), longest_piece);
  const std::string_view file = symbol_file();
  const std::string_view piece =
      file.substr(std::min<size_t>(take_number(request), file.size()), size);
  return fmt::format("F{:x};{}", piece.size(), piece);
}

const std::string& Stub::symbol_file() {
  if (symbol_file_.empty()) symbol_file_ = elf_for_gdb(program_, settings_.soc.machine.delay_slot);
  return symbol_file_;
}

std::optional<std::string> Stub::report_stop(Stop stop) {
  Signal signal = stop.reason == Stop::interrupted ? sigint : sigtrap;
  std::string detail;
  if (stop.reason == Stop::watchpoint) {
    constexpr std::array kinds = {"watch", "rwatch", "awatch"};
    detail = fmt::format("{}:{:x};", kinds.at(stop.watch.kind), stop.watch.address);
  } else if (stop.reason == Stop::beginning) {
    detail = "replaylog:begin;";
  } else if (stop.reason >= Stop::cannot_go_on) {
    const RunResult result = debuggee_.result();
    signal = signal_for(result.ending, debuggee_.halt(), debuggee_.own_signal());
    if (stop.reason == Stop::cannot_go_on) {
      output_ += problems(result, program_);
    } else if (result.ending.reason == Ending::Reason::fault || result.ending.cut_short() ||
               debuggee_.own_signal() != 0) {
      farewell_ = fmt::format("X{:02x}", static_cast<int>(signal));
    } else {
      farewell_ = fmt::format("W{:02x}", result.exit_status());
    }
  }
  flush();
  if (stop.reason == Stop::ended) return std::nullopt;
  return last_stop_ = fmt::format("T{:02x}{}thread:1;", static_cast<int>(signal), detail);
}

std::string Stub::read_memory(std::string_view request) const {
  const uint32_t address = take_number(request), size = take_number(request);
  // GDB moves a breakpoint out of what it takes for a delay slot, so without those, `next` would
  // never see a call return. It leaves it alone only if it cannot read the word before.
  if (size == 4 && !settings_.soc.machine.delay_slot) {
    const std::optional<uint32_t> word = program_.image.word_at(address);
    if (word && decode_word(*word, address).transfers()) return "E0e";
  }
  const std::string bytes = debuggee_.read(address, std::min(size, longest_piece));
  return bytes.empty() ? "E0e" : to_hex(bytes);
}

std::string Stub::set_registers(size_t first, const std::string& bytes) {
  Registers registers = debuggee_.registers();
  if (first >= registers.size() || bytes.size() > 4 * (registers.size() - first)) return "E16";
  std::memcpy(&registers[first], bytes.data(), bytes.size());
  debuggee_.set_registers(registers);
  return "OK";
}

std::string Stub::set_point(bool insert, std::string_view request) {
  constexpr uint32_t first_watch_type = 2, last_type = 4;
  const uint32_t type = take_number(request), address = take_number(request);
  const uint32_t size = take_number(request);
  if (type > last_type) return "";
  auto& [breakpoints, watchpoints] = debuggee_.points;
  if (type < first_watch_type) {
    insert ? void(breakpoints.insert(address)) : void(breakpoints.erase(address));
    return "OK";
  }
  if (insert && (size == 0 || size > most_watched_bytes || watchpoints.size() == most_watchpoints))
    throw std::runtime_error("there can be 64 watchpoints, of up to 1 MiB each");
  const Watchpoint watch{static_cast<Watchpoint::Kind>(type - first_watch_type), address, size};
  insert ? void(watchpoints.insert(watch)) : void(watchpoints.erase(watch));
  return "OK";
}

std::string Stub::monitor(std::string_view command) {
  if (command == "counters") {
    const std::string text = summary(debuggee_.result(), program_, settings_);
    return text.substr(text.find('\n') + 1);  // without how it ended
  }
  if (command == "stats") {
    nlohmann::ordered_json json = to_json(debuggee_.result(), program_, settings_);
    json.erase("exit");
    return json_text(json) + "\n";
  }
  if (!take_prefix(command, "press ")) return std::string(monitor_help);
  const std::string_view key = command == "space" ? " " : command == "enter" ? "\n" : command;
  if (key.size() != 1) return std::string(monitor_help);
  try {
    debuggee_.press(key[0]);
    return "";
  } catch (const std::runtime_error& refusal) {
    return fmt::format("mipsoc: {}\n", refusal.what());
  }
}

// GDB takes output only while it waits for a stop, or for a monitor command.
void Stub::flush() {
  const std::string text = std::exchange(output_, {});
  if (detached_) return tell(text);
  for (size_t at = 0; at < text.size(); at += longest_piece)
    packets_.value().send('O' + to_hex(std::string_view(text).substr(at, longest_piece)));
}

void Stub::write(Stream /*stream*/, std::string_view bytes) { output_ += bytes; }

void Stub::warn(std::string_view message) {
  output_ += fmt::format("mipsoc: warning: {}\n", message);
}

// GDB reads its own input, and writes that to the address that we name: here, to `buffer`.
size_t Stub::read(std::span<char> buffer) {
  flush();
  if (detached_) return 0;
  Packets& packets = packets_.value();
  packets.send(fmt::format("Fread,0,0,{:x}", std::min<size_t>(buffer.size(), longest_piece)));
  size_t count = 0;
  while (const std::optional<std::string> packet = packets.next()) {
    if (packet->starts_with('F')) {
      if (count == 0 && packet->ends_with(",C")) break;  // Ctrl-C
      return count;
    }
    try {
      if (!packet->starts_with('X') && !packet->starts_with('M')) throw std::invalid_argument("");
      const auto [offset, bytes] = address_and_bytes(*packet);
      if (offset == count) count += bytes.copy(buffer.data() + count, buffer.size() - count);
      packets.send("OK");
    } catch (const std::invalid_argument&) {
      packets.send("E16");
    }
  }
  throw InputAwaited();
}

}  // namespace mipsoc::gdb
