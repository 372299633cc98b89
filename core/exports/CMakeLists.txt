flowbench_layer(exports
    SOURCES
        airflow_dag.cpp
        ci_workflows.cpp
        export.cpp
        gap_scenarios.cpp
        html_report.cpp
        markup.cpp
        pytest_assertions.cpp
        pytest_controls.cpp
        pytest_data.cpp
        pytest_file.cpp
        python_code.cpp
        request_bodies.cpp
        resource_text.cpp
        run_text.cpp
        svg_graph.cpp
        test_result.cpp
        xml_reports.cpp
    PUBLIC flowbench_scenario flowbench_history
    PRIVATE flowbench_deploy flowbench_review)

file(GLOB texts CONFIGURE_DEPENDS LIST_DIRECTORIES false ${PROJECT_SOURCE_DIR}/resources/exports/*)
qt_add_resources(flowbench_exports exports PREFIX /exports BASE ${PROJECT_SOURCE_DIR}/resources/exports FILES ${texts})
