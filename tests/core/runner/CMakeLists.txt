find_package(rapidcheck REQUIRED)
flowbench_tests(runner SOURCES forecast_test.cpp LINK flowbench_runner rapidcheck)
add_dependencies(runner_tests flowbench)
