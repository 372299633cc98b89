flowbench_tests(base SOURCES cache_test.cpp system_test.cpp yaml_test.cpp LINK flowbench_base)
