flowbench_layer(compute
    SOURCES
        engine.cpp
        engine_install.cpp
        interpreter.cpp
        interpreter_pool.cpp
        json_lines.cpp
        local_compute.cpp
        local_execution.cpp
        python_environment.cpp
        python_version.cpp
        task_plan.cpp
    PUBLIC flowbench_jobs flowbench_sandbox
    PRIVATE flowbench_runtime Qt6::Network)
