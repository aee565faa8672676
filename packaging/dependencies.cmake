# What the SoC's libraries need. The build and the installed package both read this.
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET GLOBAL systemc)
pkg_check_modules(Cairo REQUIRED IMPORTED_TARGET GLOBAL cairo)
pkg_check_modules(Elf REQUIRED IMPORTED_TARGET GLOBAL libelf)
# Debian builds SystemC as C++17, and it links only with code that claims the same.
target_compile_definitions(PkgConfig::SystemC INTERFACE SC_CPLUSPLUS=201703L)
