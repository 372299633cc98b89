flowbench_tests(history SOURCES database_test.cpp rollback_test.cpp LINK flowbench_history)
