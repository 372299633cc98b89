add_executable(flowbench-gui main.cpp)
target_link_libraries(flowbench-gui PRIVATE flowbench_ui)
target_compile_definitions(flowbench-gui PRIVATE FLOWBENCH_VERSION="${PROJECT_VERSION}")
