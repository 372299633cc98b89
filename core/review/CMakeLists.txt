flowbench_layer(review
    SOURCES
        code_scan.cpp
        data_effects.cpp
        data_names.cpp
        effects.cpp
        reach.cpp
        refusals.cpp
        remarks.cpp
        remedies.cpp
        review.cpp
        sql_writes.cpp
        template_place.cpp
        withheld_fields.cpp
    PUBLIC flowbench_scenario
    PRIVATE flowbench_deploy flowbench_remote flowbench_runtime)
