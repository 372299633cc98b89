add_executable(flowbench
    arguments.cpp
    attach_command.cpp
    check_command.cpp
    complete_command.cpp
    databricks_stand_in.cpp
    deploy_commands.cpp
    diff_command.cpp
    doctor_command.cpp
    env_command.cpp
    export_command.cpp
    login_command.cpp
    main.cpp
    manual_command.cpp
    open_command.cpp
    plan_command.cpp
    pull_command.cpp
    remote_consent.cpp
    resolve_command.cpp
    review_text.cpp
    run_command.cpp
    run_report.cpp
    runs_commands.cpp
    scenario_source.cpp
    shell_setup.cpp
    sweep_command.cpp
    terminal.cpp
    test_command.cpp
    test_reports.cpp
    test_writing.cpp
    triggers_command.cpp
    workspace_commands.cpp)
target_link_libraries(flowbench PRIVATE flowbench_checks flowbench_runner flowbench_client flowbench_deploy flowbench_api
    CLI11::CLI11)
target_precompile_headers(flowbench REUSE_FROM flowbench_base)
set_source_files_properties(arguments.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS -O0) # CLI11 takes a minute to optimise, and runs for under a millisecond.
