flowbench_layer(cleanup
    SOURCES creations.cpp ledger.cpp marks.cpp removal.cpp sweep.cpp things.cpp
    PUBLIC flowbench_client
    PRIVATE flowbench_deploy)
