flowbench_tests(parsers SOURCES parsers.cpp parsers_test.cpp LINK flowbench_scenario)

if(FLOWBENCH_FUZZ)
    add_executable(fuzzer fuzzer.cpp parsers.cpp)
    set_target_properties(fuzzer PROPERTIES FLOWBENCH_IS_TEST ON)
    target_link_libraries(fuzzer PRIVATE flowbench_scenario)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
