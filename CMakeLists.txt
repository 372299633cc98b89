cmake_minimum_required(VERSION 3.25)
if(POLICY CMP0174) # The functions below pass empty values on.
    cmake_policy(SET CMP0174 NEW)
endif()
project(Flowbench VERSION 0.1.0 LANGUAGES C CXX)

option(FLOWBENCH_SANITIZE "Build with the address and undefined behaviour sanitizers" OFF)
option(FLOWBENCH_FUZZ "With Clang: build for libFuzzer" OFF)
option(CMAKE_UNITY_BUILD "Compile the sources of each folder as one file" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # No layer has to wait for another before it compiles.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/flowbench)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Sql Widgets Charts Svg Test LinguistTools)
# Its other definitions differ by folder, which would keep the tests from sharing a precompiled header.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
find_package(tl-expected REQUIRED)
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
    -Wl,--as-needed $<$<BOOL:${MOLD_PROGRAM}>:-fuse-ld=mold>)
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

# flowbench_sources(TARGET FOLDER [EXCLUDE regex])
# Adds the C++ files below FOLDER. Those of one folder are compiled as one file, so that Qt's templates are compiled once
# for them all. Names in unnamed namespaces therefore have to differ within a folder.
function(flowbench_sources target folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "EXCLUDE" "")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp ${folder}/*.h)
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
    endif()
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH parent)
        string(MAKE_C_IDENTIFIER "${parent}" group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# flowbench_layer(FOLDER [PUBLIC ...] [PRIVATE ...] [EXCLUDE regex] [PCH headers...])
# A static library, flowbench_ and the folder's last name. Only targets that link it can include its headers.
function(flowbench_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCLUDE" "PUBLIC;PRIVATE;PCH")
    file(REAL_PATH ${folder} source)
    cmake_path(GET source FILENAME name)
    set(target flowbench_${name})
    add_library(${target} STATIC)
    flowbench_sources(${target} ${folder} EXCLUDE "${arg_EXCLUDE}")
    target_link_libraries(${target} PUBLIC flowbench_settings ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})

    file(REAL_PATH ${PROJECT_SOURCE_DIR} root)
    file(RELATIVE_PATH path ${root} ${source})
    set(view ${PROJECT_BINARY_DIR}/include/${name})
    get_filename_component(parent ${view}/${path} DIRECTORY)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${source} ${view}/${path} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${view})

    if(arg_PCH)
        target_precompile_headers(${target} PRIVATE ${arg_PCH})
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

# These spend their time waiting for the network, a person or Qt, and -O2 only makes them slower to compile.
set(lighter -O1)
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-munroll-only-small-loops HAS_SMALL_LOOPS_FLAG)
if(HAS_SMALL_LOOPS_FLAG) # -O2 turns these on, and GCC uses the precompiled header only with the same settings.
    list(APPEND lighter -munroll-only-small-loops -mvzeroupper)
endif()
foreach(target IN ITEMS flowbench flowbench_ui flowbench_runner flowbench_backend flowbench_deploy flowbench_exports
        flowbench_auth flowbench_remote flowbench_preflight flowbench_cleanup flowbench_runs)
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS "$<$<CONFIG:Release>:${lighter}>")
endforeach()

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
