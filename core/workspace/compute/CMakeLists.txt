flowbench_layer(compute
    SOURCES
        called_notebook.cpp
        engine.cpp
        engine_install.cpp
        engine_log.cpp
        interpreter.cpp
        interpreter_pool.cpp
        json_lines.cpp
        local_compute.cpp
        local_execution.cpp
        python_environment.cpp
        python_version.cpp
        refusals.cpp
        rehearsal.cpp
        requirements.cpp
        task_compute.cpp
        task_environment.cpp
        task_plan.cpp
    PUBLIC flowbench_jobs flowbench_sandbox
    PRIVATE flowbench_runtime Qt6::Network)
