add_subdirectory(cron)
add_subdirectory(runtime)

# Where the window looks for it, as it would when installed.
file(GLOB_RECURSE sample CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} sample/*)
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/share/flowbench/sample)
foreach(file IN LISTS sample)
    configure_file(${file} ${PROJECT_BINARY_DIR}/share/flowbench/${file} COPYONLY)
endforeach()
