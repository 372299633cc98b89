flowbench_tests(jobs
    SOURCES record_test.cpp references_test.cpp run_rules_test.cpp validation_test.cpp
    LINK flowbench_jobs)
