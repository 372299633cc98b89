flowbench_tests(base SOURCES system_test.cpp yaml_test.cpp LINK flowbench_base)
