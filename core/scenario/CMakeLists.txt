flowbench_layer(scenario
    SOURCES
        expect_check.cpp
        expectations.cpp
        make_copy.cpp
        scenario.cpp
        scenario_file.cpp
        scenario_reader.cpp
        scenario_writer.cpp
        trigger_references.cpp
    PUBLIC flowbench_bundle flowbench_jobs
    PRIVATE yaml-cpp)
