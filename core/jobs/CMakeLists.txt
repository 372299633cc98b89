flowbench_layer(jobs
    SOURCES
        states.cpp
    PUBLIC flowbench_base)
