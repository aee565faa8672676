add_executable(custom_device custom_device.cpp)
target_link_libraries(custom_device PRIVATE mipsoc::assembler mipsoc::soc)
