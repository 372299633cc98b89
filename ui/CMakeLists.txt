flowbench_layer(ui
    SOURCES
        code/code_panel.cpp
        code/code_view.cpp
        code/copy_diff.cpp
        code/copy_panel.cpp
        code/file_finder.cpp
        code/scenario_editor.cpp
        code/task_source.cpp
        common/banner.cpp
        common/bar_chart.cpp
        common/dialogs.cpp
        common/flat_style.cpp
        common/icons.cpp
        common/text_table_model.cpp
        common/theme.cpp
        common/widgets.cpp
        common/wording.cpp
        databricks/attach_dialog.cpp
        databricks/deletion_question.cpp
        databricks/leftovers_dialog.cpp
        databricks/pages.cpp
        databricks/pull_dialog.cpp
        databricks/remote_dialog.cpp
        databricks/review_list.cpp
        databricks/run_options_form.cpp
        databricks/run_sheet.cpp
        databricks/sign_in_dialog.cpp
        debug/dap_connection.cpp
        debug/debug_pane.cpp
        debug/debugger.cpp
        documents/bundle_watcher.cpp
        documents/drafts.cpp
        documents/expecting.cpp
        documents/folder_defaults.cpp
        documents/inner_jobs.cpp
        documents/job_plan.cpp
        documents/kept_view.cpp
        documents/run_controller.cpp
        documents/run_list.cpp
        documents/run_parts.cpp
        documents/run_problems.cpp
        documents/sample.cpp
        documents/save_watch.cpp
        documents/scenario_document.cpp
        documents/scenario_edits.cpp
        documents/settings.cpp
        documents/workbench.cpp
        documents/workbench_client_runs.cpp
        documents/workbench_remote.cpp
        documents/workbench_runs.cpp
        documents/workspace_choice.cpp
        documents/workspace_watch.cpp
        graph/dataset_graph.cpp
        graph/graph_items.cpp
        graph/graph_layout.cpp
        graph/graph_panel.cpp
        graph/graph_picture.cpp
        graph/graph_scene.cpp
        graph/graph_view.cpp
        graph/inner_graph.cpp
        graph/minimap.cpp
        graph/node_face.cpp
        graph/task_actions.cpp
        graph/task_finder.cpp
        history/compare_panel.cpp
        history/history_actions.cpp
        history/history_model.cpp
        history/history_panel.cpp
        history/kept_bar.cpp
        history/run_wording.cpp
        inspector/client_run_form.cpp
        inspector/data_form.cpp
        inspector/expect_form.cpp
        inspector/field_row.cpp
        inspector/fields.cpp
        inspector/form_view.cpp
        inspector/inspector.cpp
        inspector/job_form.cpp
        inspector/job_sections.cpp
        inspector/parameter_form.cpp
        inspector/row_grid.cpp
        inspector/step_bar.cpp
        inspector/task_form.cpp
        inspector/typed_text.cpp
        navigator/client_run_items.cpp
        navigator/navigator.cpp
        results/data_panel.cpp
        results/dbt_view.cpp
        results/details_tabs.cpp
        results/error_actions.cpp
        results/events_model.cpp
        results/log_view.cpp
        results/notebook_view.cpp
        results/pipeline_view.cpp
        results/record_text.cpp
        results/remote_wording.cpp
        results/result_panel.cpp
        results/rows_model.cpp
        results/rows_view.cpp
        results/run_summary.cpp
        results/table_panel.cpp
        results/task_result_view.cpp
        testing/coverage_panel.cpp
        testing/export_dialog.cpp
        testing/lineage_panel.cpp
        testing/save_test_dialog.cpp
        timeline/gantt_column.cpp
        timeline/time_lanes.cpp
        timeline/timeline_panel.cpp
        triggers/time_scale.cpp
        triggers/trigger_panel.cpp
        triggers/trigger_timeline.cpp
        triggers/trigger_timeline_painting.cpp
        triggers/trigger_wording.cpp
        window/application.cpp
        window/bundle_tool_bar.cpp
        window/command_palette.cpp
        window/databricks_menu.cpp
        window/file_commands.cpp
        window/job_area.cpp
        window/main_window.cpp
        window/menus.cpp
        window/palette_entries.cpp
        window/recovery_bar.cpp
        window/run_menus.cpp
        window/run_status_bar.cpp
        window/test_menu.cpp
        window/trust_bar.cpp
        window/welcome_page.cpp
        window/workspace_box.cpp
    PUBLIC flowbench_client flowbench_runner Qt6::Network Qt6::Widgets
    PRIVATE flowbench_checks Qt6::Charts Qt6::Svg
    PCH ${FLOWBENCH_COMMON_HEADERS}
        <QAbstractTableModel> <QAction> <QApplication> <QBoxLayout> <QGraphicsItem> <QGraphicsView> <QHeaderView>
        <QKeyEvent> <QLabel> <QLineEdit> <QMenu> <QPainter> <QPlainTextEdit> <QScrollBar> <QStackedWidget> <QTabWidget>
        <QTableView> <QThread> <QToolButton> <QUndoStack>)

# Debian 12 has the library only for Qt 5, so there its own program does the work.
find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    target_sources(flowbench_ui PRIVATE code/highlighter_library.cpp)
    target_link_libraries(flowbench_ui PRIVATE KF6::SyntaxHighlighting)
else()
    target_sources(flowbench_ui PRIVATE code/highlighter_program.cpp)
endif()

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(flowbench_ui icons PREFIX /icons BASE ${PROJECT_SOURCE_DIR}/resources/icons FILES ${icons})

file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
qt_add_lrelease(flowbench_ui TS_FILES ${translations} QM_FILES_OUTPUT_VARIABLE catalogs OPTIONS -silent)
qt_add_resources(flowbench_ui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${catalogs})
