add_executable(flowbench-gui main.cpp)
target_link_libraries(flowbench-gui PRIVATE flowbench_ui)
