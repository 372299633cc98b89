flowbench_tests(checks SOURCES checks_test.cpp LINK flowbench_checks flowbench_jobs)
