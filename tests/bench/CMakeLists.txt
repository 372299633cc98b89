flowbench_tests(redraw GUI UNLISTED
    SOURCES kept_runs.cpp live_views.cpp matching.cpp redraw.cpp stalls.cpp ../ui/window_driver.cpp
    LINK flowbench_ui)

add_executable(watch_run EXCLUDE_FROM_ALL watch_run.cpp)
target_link_libraries(watch_run PRIVATE flowbench_runner)
