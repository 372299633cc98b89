flowbench_tests(redraw GUI UNLISTED SOURCES redraw.cpp ../ui/window_driver.cpp LINK flowbench_ui)
