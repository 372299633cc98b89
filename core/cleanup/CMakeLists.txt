flowbench_layer(cleanup
    SOURCES
        creations.h
    PUBLIC flowbench_client
    PRIVATE flowbench_deploy)
