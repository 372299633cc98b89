flowbench_layer(sandbox
    SOURCES sandbox.cpp sandbox_store.cpp staged_tree.cpp
    PUBLIC flowbench_base)
