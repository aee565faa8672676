// What takes the place of processes, SystemC, Cairo and Verilator when a lab's tests run in a
// browser. They have a worker to themselves, which the page can end.
#include <filesystem>

#include "course/grade/c_program.h"
#include "course/grade/rtl_unit.h"
#include "run/simulation.h"
#include "site/browser_canvas.h"
#include "soc/machine/direct_machine.h"
#include "support/children.h"

namespace mipsoc {

std::unique_ptr<Machine> make_hosted_machine(const Image& image, SocOptions options,
                                             Console& console) {
  return std::make_unique<DirectMachine>(image, std::move(options), console, make_browser_canvas);
}

ChildEnd run_job(const std::function<std::string()>& job) {
  const std::filesystem::path folder = std::filesystem::current_path();
  ChildEnd end;
  try {
    end = {job(), 0};
  } catch (const std::exception& error) {
    end = {error.what(), 1};
  }
  std::filesystem::current_path(folder);
  return end;
}

std::string ChildEnd::cause() const { return output; }

// The browser sets the caps.
void ResourceCaps::apply() const {}
bool ResourceCaps::out_of_time(const ChildEnd& /*end*/) const { return false; }
bool ResourceCaps::out_of_memory(const ChildEnd& /*end*/) const { return false; }

Frame read_png(const std::string& path) {
  throw std::runtime_error("only 'mipsoc grade' can compare the screen with " + path);
}

std::vector<TestMark> mark_rtl_unit(const Spec& /*spec*/, const Sources& /*sources*/,
                                    const std::string& /*scratch*/) {
  throw std::runtime_error("only 'mipsoc grade' can test SystemVerilog");
}

Assembly build_c(const Spec& /*spec*/, const TestSpec& /*test*/, const CSources& /*sources*/) {
  throw std::runtime_error("only 'mipsoc grade' can compile C");
}

Assembly build_c_reference(const Spec& spec, const TestSpec& test) {
  return build_c(spec, test, {});
}

}  // namespace mipsoc
