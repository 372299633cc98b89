flowbench_tests(scenario
    SOURCES expectations_test.cpp lineage_check_test.cpp make_copy_test.cpp pins_test.cpp pipeline_copy_test.cpp
        scenario_file_test.cpp
    LINK flowbench_scenario)
