flowbench_layer(assets
    SOURCES assets.cpp
    PUBLIC flowbench_rest flowbench_scheduler flowbench_state)
