flowbench_tests(lineage SOURCES integrity_test.cpp LINK flowbench_lineage)
