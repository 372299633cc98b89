flowbench_layer(jobs
    SOURCES
        cron.cpp
        data_users.cpp
        dbt_result.cpp
        forecast.cpp
        job.cpp
        job_limits.cpp
        loop_inputs.cpp
        notifications.cpp
        parameters.cpp
        pipeline_update.cpp
        quartz.cpp
        record_json.cpp
        reference_values.cpp
        references.cpp
        run_record.h
        run_rules.cpp
        selection.cpp
        sql_objects.cpp
        states.cpp
        trigger.cpp
        trigger_preview.cpp
        trigger_rules.cpp
        validation.cpp
        wire_json.cpp
    PUBLIC flowbench_base)
add_dependencies(flowbench_jobs flowbench_cron)
