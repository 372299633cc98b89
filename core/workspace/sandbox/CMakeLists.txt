flowbench_layer(sandbox
    SOURCES sandbox.cpp
    PUBLIC flowbench_base)
