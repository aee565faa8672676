// The bundle's bin/mipsoc. It is linked statically, and starts the real program with the bundle's
// own loader and libraries, so it needs nothing of the host: not even a shell, or /proc.
#include <sys/auxv.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel gives it
  const char* const self = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  std::error_code ignored;  // the loader is then not found
  const std::string bundle = fs::canonical(self, ignored).parent_path().parent_path();
  std::string lib = bundle + "/lib", loader = lib + "/ld.so", program = lib + "/mipsoc";
  std::string option = "--library-path";

  setenv("MIPSOC_BUNDLE", bundle.c_str(), 1);
  setenv("GCONV_PATH", (lib + "/gconv").c_str(), 1);
  setenv("FONTCONFIG_FILE", (lib + "/fonts/fonts.conf").c_str(), 1);
  if (std::getenv("HOME") == nullptr) setenv("XDG_CACHE_HOME", (bundle + "/cache").c_str(), 0);
  if (access("/tmp", F_OK) != 0) setenv("TMPDIR", ".", 0);

  std::vector<char*> words = {loader.data(), option.data(), lib.data(), program.data()};
  words.insert(words.end(), argv + 1, argv + argc + 1);
  execv(loader.c_str(), words.data());
  std::perror(("mipsoc: error: cannot run " + loader).c_str());
  return 127;
}
