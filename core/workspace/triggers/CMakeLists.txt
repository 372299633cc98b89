flowbench_layer(triggers
    SOURCES triggers.cpp
    PUBLIC flowbench_rest flowbench_scheduler flowbench_state)
