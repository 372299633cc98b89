flowbench_tests(jobs
    SOURCES notifications_test.cpp quartz_test.cpp record_test.cpp references_test.cpp run_rules_test.cpp
        trigger_test.cpp validation_test.cpp
    LINK flowbench_jobs)
