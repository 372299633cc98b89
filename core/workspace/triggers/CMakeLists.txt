flowbench_layer(triggers
    SOURCES armed_trigger.cpp run_notifications.cpp triggers.cpp triggers_api.cpp watched_data.cpp
    PUBLIC flowbench_rest flowbench_scheduler flowbench_state
    PRIVATE flowbench_assets)
