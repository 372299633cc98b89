find_library(SODIUM_LIBRARY sodium REQUIRED)

flowbench_layer(state
    SOURCES sealing.cpp state_store.cpp
    PUBLIC flowbench_database
    PRIVATE ${SODIUM_LIBRARY})
