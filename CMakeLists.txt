cmake_minimum_required(VERSION 3.25)
project(Flowbench VERSION 0.1.0 LANGUAGES C CXX)

option(FLOWBENCH_SANITIZE "Build with the address and undefined behaviour sanitizers" OFF)
option(FLOWBENCH_FUZZ "With Clang: build for libFuzzer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/flowbench)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network NetworkAuth Sql Widgets Charts Svg Test LinguistTools)
# Its other definitions differ by folder, which would keep the tests from sharing a precompiled header.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
find_package(tl-expected REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(Java 11 REQUIRED COMPONENTS Runtime)
find_file(QUARTZ_JAR NAMES quartz2.jar quartz.jar PATH_SUFFIXES share/java REQUIRED)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE_PROGRAM})
endif()
find_program(MOLD_PROGRAM mold)

# The settings of all C++ targets. Precompiled headers are shared, so these must not differ between them.
add_library(flowbench_settings INTERFACE)
target_link_libraries(flowbench_settings INTERFACE Qt6::Core tl::expected)
target_compile_options(flowbench_settings INTERFACE -Wall -Wextra -Wno-missing-field-initializers -fPIC)
target_link_options(flowbench_settings INTERFACE
    $<$<PLATFORM_ID:Linux>:-Wl,--as-needed> $<$<BOOL:${MOLD_PROGRAM}>:-fuse-ld=mold>)
# Product code cannot turn "text" into a QString, so untranslated text stands out. Tests can.
target_compile_definitions(flowbench_settings INTERFACE
    $<IF:$<BOOL:$<TARGET_PROPERTY:FLOWBENCH_IS_TEST>>,QT_RESTRICTED_CAST_FROM_ASCII,QT_NO_CAST_FROM_ASCII>)
# What later versions deprecate has no successor in the oldest one that is supported.
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.5)
    target_compile_definitions(flowbench_settings INTERFACE QT_WARN_DEPRECATED_UP_TO=0x060400)
endif()
if(FLOWBENCH_SANITIZE)
    target_compile_options(flowbench_settings INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(flowbench_settings INTERFACE -fsanitize=address,undefined)
endif()
if(FLOWBENCH_FUZZ)
    target_compile_options(flowbench_settings INTERFACE -fsanitize=fuzzer-no-link)
endif()

# flowbench_layer(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...] [PCH_FROM target | PCH headers...])
# A static library whose headers, such as "core/jobs/job.h", only the targets that link it can include.
function(flowbench_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH_FROM" "SOURCES;PUBLIC;PRIVATE;PCH")
    set(target flowbench_${name})
    add_library(${target} STATIC ${arg_SOURCES})
    target_link_libraries(${target} PUBLIC flowbench_settings ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})

    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    set(view ${PROJECT_BINARY_DIR}/include/${name})
    get_filename_component(parent ${view}/${folder} DIRECTORY)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${folder} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${view})

    if(arg_PCH)
        target_precompile_headers(${target} PRIVATE ${arg_PCH})
    elseif(arg_PCH_FROM)
        target_precompile_headers(${target} REUSE_FROM ${arg_PCH_FROM})
    else()
        target_precompile_headers(${target} REUSE_FROM flowbench_base)
    endif()
endfunction()

set(FLOWBENCH_COMMON_HEADERS
    <QCoreApplication> <QDateTime> <QDir> <QFile> <QFileInfo> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject>
    <QMap> <QPointer> <QProcess> <QRegularExpression> <QSet> <QTimer> <QUrl>
    <algorithm> <functional> <map> <memory> <optional> <stop_token> <tl/expected.hpp>)

add_subdirectory(core)
add_subdirectory(resources)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(installer)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
