flowbench_layer(state
    SOURCES state_store.cpp
    PUBLIC flowbench_database)
