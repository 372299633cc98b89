add_subdirectory(sandbox)
add_subdirectory(compute)
add_subdirectory(scheduler)
add_subdirectory(api)
