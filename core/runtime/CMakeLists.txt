flowbench_layer(runtime
    SOURCES python_helper.cpp runtime_files.cpp
    PUBLIC flowbench_base
    PRIVATE flowbench_runtime_sources)
