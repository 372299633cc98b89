flowbench_layer(sandbox
    SOURCES sandbox.cpp sandbox_store.cpp snapshot_queue.cpp staged_tree.cpp
    PUBLIC flowbench_snapshots)
