// Follows a run's calls and returns, and finds the first breach of the calling convention.
//
// A call is whatever links, and a return is a jump through a register to where an open call links.
// So a tail call is part of the function that makes it, and a call that never returns is no breach.
#pragma once

#include <bitset>
#include <deque>
#include <span>
#include <unordered_map>

#include "course/grade/own_code.h"
#include "course/grade/spec.h"
#include "model/isa/decoded.h"

namespace mipsoc {

class ConventionChecker {
 public:
  // The run starts at `entry`, with these registers.
  ConventionChecker(const TestSpec& test, const OwnCode& own, uint32_t entry,
                    const RegisterFile& registers);

  // In program order. `taken` is of a branch.
  void follow(const Decoded& instruction, bool taken, std::span<const RegisterWrite> writes);
  void enter_handler() { in_handler_ = true; }

  // After the last instruction, which may be a jump with no delay slot behind it.
  void finish();

  // In words for the student. Empty if there has been none.
  const std::string& breach() const { return breach_; }

 private:
  using Registers = std::bitset<reg::count + 1>;
  using Writers = std::array<uint32_t, reg::count>;  // the address of each one's last

  struct Call {
    uint32_t function = 0;
    uint32_t return_address = 0;
    RegisterFile registers;  // as the function got them
    Writers writers{};
    Registers touched = {};  // read or written since
    Registers lost = {};     // written first, so that what they held is gone
  };

  struct Transfer {
    uint32_t pc = 0;
    uint32_t target = 0;
    Reg through = reg::none;
    bool links = false;
  };

  void read(const Decoded& instruction);
  void write(const RegisterWrite& write, uint32_t pc);
  void complete(const Transfer& transfer);
  void open_call(uint32_t function, uint32_t return_address);
  void close_call();
  bool is_return(const Transfer& jump) const;
  void return_from(const Call& call, uint32_t pc);
  void check_way_back(const Transfer& jump);
  std::string fault_in(Reg r, const Call& call) const;

  std::optional<Location> line_at(uint32_t pc) const;
  bool is_own(uint32_t pc) const;
  std::string place(uint32_t pc) const;
  std::string function_at(uint32_t address) const;

  const OwnCode& own_;
  const bool checks_caller_;
  const bool delay_slot_;
  const uint32_t way_out_;  // $ra at the start

  RegisterFile registers_;
  Writers writers_{};
  std::deque<Call> calls_;
  std::unordered_map<uint32_t, size_t> open_;  // how many of them have each return address
  std::optional<Transfer> delayed_;
  bool in_handler_ = false;
  bool just_returned_ = false;
  bool link_is_spent_ = false;  // $ra is still that of a call that has returned

  Registers unreliable_;  // since the return of this function:
  uint32_t last_function_ = 0;

  std::string breach_;
};

}  // namespace mipsoc
