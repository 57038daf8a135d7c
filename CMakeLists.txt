cmake_minimum_required(VERSION 3.25)
project(minikafka VERSION 0.1.0 LANGUAGES CXX)

option(MINIKAFKA_HTTP "Serve HTTP" ON)
option(MINIKAFKA_ISAL "Compute checksums with ISA-L, if it is installed" ON)
option(MINIKAFKA_RDKAFKA "Connect to real Kafka clusters, if librdkafka is installed" ON)
option(MINIKAFKA_TESTS "Build the tests and the benchmark" ON)
option(MINIKAFKA_WARNINGS_AS_ERRORS "Fail the build on any warning" $ENV{MINIKAFKA_WARNINGS_AS_ERRORS})
option(MINIKAFKA_SANITIZE "Check memory and undefined behaviour at run time" OFF)
option(MINIKAFKA_SANITIZE_THREADS "Check for data races at run time" OFF)
option(MINIKAFKA_FUZZ "Build the fuzzer, which needs Clang" OFF)

set(MINIKAFKA_HOME "" CACHE STRING "The address where users can get the desktop app and the source")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without this "sloppiness", ccache passes over every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Svg Charts)
if(EMSCRIPTEN)
    set(MINIKAFKA_RDKAFKA OFF)
    set(MINIKAFKA_TESTS OFF)
    include(resources/cmake/cross_libraries.cmake)
elseif(WIN32)
    include(resources/cmake/cross_libraries.cmake)
    include(resources/cmake/windows_libraries.cmake)
else()
    include(resources/cmake/desktop_libraries.cmake)
endif()

# What every target of ours shares.
add_library(mk_settings INTERFACE)
target_include_directories(mk_settings INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(mk_settings INTERFACE tl::expected)
target_compile_definitions(mk_settings INTERFACE QT_NO_KEYWORDS)
target_compile_options(mk_settings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wnon-virtual-dtor
    $<$<BOOL:${MINIKAFKA_WARNINGS_AS_ERRORS}>:-Werror>
    # The built-in description of the API is longer than the 64 KiB that every compiler must accept. Ours all do.
    $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-overlength-strings>
    # GCC raises these two falsely inside std::string and std::optional when it optimises.
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
if(WIN32)
    # Windows 10 or later, and few macros from its headers. The C++ runtime is linked in, so that no DLL is missing.
    target_compile_definitions(mk_settings INTERFACE _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOGDI)
    target_compile_options(mk_settings INTERFACE -Wa,-mbig-obj)
    target_link_options(mk_settings INTERFACE -static -s -fstack-protector -Wl,--stack,8388608) # Linux's stack size.
endif()
if(MINIKAFKA_SANITIZE)
    target_compile_options(mk_settings INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all
        -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
    target_link_options(mk_settings INTERFACE -fsanitize=address,undefined)
    # UBSan's checks of every pointer take a third of the time to compile. ASan notices a bad pointer when it is used.
    target_compile_options(mk_settings INTERFACE
        $<$<NOT:$<BOOL:${MINIKAFKA_FUZZ}>>:-fno-sanitize=null,alignment,vptr,pointer-overflow>
        $<$<CXX_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>)
endif()
if(MINIKAFKA_SANITIZE_THREADS)
    target_compile_options(mk_settings INTERFACE -fsanitize=thread -fno-omit-frame-pointer
        # GCC warns of a fence in Qt's headers, which ThreadSanitizer cannot follow.
        $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
    target_link_options(mk_settings INTERFACE -fsanitize=thread)
endif()
if(MINIKAFKA_FUZZ)
    target_compile_options(mk_settings INTERFACE -fsanitize=fuzzer-no-link)
endif()

include(resources/cmake/folders.cmake)
add_subdirectory(core)
add_subdirectory(ui)
if(EMSCRIPTEN)
    add_subdirectory(app/browser)
elseif(WIN32)
    add_subdirectory(app)
    add_subdirectory(resources/packaging/windows)
else()
    add_subdirectory(app)
    add_subdirectory(resources/packaging)
endif()
if(MINIKAFKA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

# With CMAKE_UNITY_BUILD, each folder of a target is compiled as one file, so what its files share is compiled once.
# The price: two files of a folder must not give the same name to different things, even in an unnamed namespace.
get_directory_property(directories SUBDIRECTORIES)
foreach(path IN LISTS directories)
    file(RELATIVE_PATH directory ${PROJECT_SOURCE_DIR} ${path})
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP
            UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
        get_target_property(sources ${target} SOURCES)
        list(FILTER sources INCLUDE REGEX "\\.cpp$")
        foreach(source IN LISTS sources)
            get_filename_component(folder ${directory}/${source} DIRECTORY)
            string(MAKE_C_IDENTIFIER ${folder} group)
            set_property(SOURCE ${directory}/${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${group})
        endforeach()
    endforeach()
endforeach()
