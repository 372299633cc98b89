flowbench_tests(redraw GUI UNLISTED
    SOURCES kept_runs.cpp live_views.cpp matching.cpp redraw.cpp ../ui/window_driver.cpp
    LINK flowbench_ui)
