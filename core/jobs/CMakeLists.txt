flowbench_layer(jobs
    SOURCES
        forecast.cpp
        job.cpp
        loop_inputs.cpp
        parameters.cpp
        record_json.cpp
        reference_values.cpp
        references.cpp
        run_record.h
        run_rules.cpp
        states.cpp
        validation.cpp
        wire_json.cpp
    PUBLIC flowbench_base)
