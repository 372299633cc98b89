flowbench_layer(scheduler
    SOURCES
        deadline.cpp
        job_run.cpp
        run.cpp
        scheduler.cpp
        task_attempts.cpp
        task_run.cpp
        tasks/child_job_work.cpp
        tasks/code_work.cpp
        tasks/loop_work.cpp
        tasks/redactor.cpp
        tasks/task_work.cpp
    PUBLIC flowbench_jobs flowbench_compute)
