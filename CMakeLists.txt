cmake_minimum_required(VERSION 3.25)
project(minikafka VERSION 0.1.0 LANGUAGES CXX)

option(MINIKAFKA_HTTP "Serve HTTP, if Qt HTTP Server is installed" ON)
option(MINIKAFKA_ISAL "Compute checksums with ISA-L, if it is installed" ON)
option(MINIKAFKA_TESTS "Build the tests and the benchmark" ON)
option(MINIKAFKA_WARNINGS_AS_ERRORS "Fail the build on any warning" $ENV{MINIKAFKA_WARNINGS_AS_ERRORS})
option(MINIKAFKA_SANITIZE "Check memory and undefined behaviour at run time" OFF)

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

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Widgets Svg Charts OPTIONAL_COMPONENTS HttpServer)
find_package(tl-expected REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
find_package(ZLIB REQUIRED)

# For the C libraries that not every system describes to CMake.
function(import_library target header name)
    find_path(${target}_INCLUDE ${header} ${ARGN})
    find_library(${target}_LIBRARY ${name} ${ARGN})
    if(${target}_INCLUDE AND ${target}_LIBRARY)
        add_library(${target} UNKNOWN IMPORTED)
        set_target_properties(${target} PROPERTIES
            IMPORTED_LOCATION ${${target}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${target}_INCLUDE})
    endif()
endfunction()
import_library(codec_snappy snappy.h snappy REQUIRED)
import_library(codec_lz4 lz4frame.h lz4 REQUIRED)
import_library(codec_zstd zstd.h zstd REQUIRED)
import_library(qr_encoder qrencode.h qrencode)
if(MINIKAFKA_ISAL)
    import_library(isal isa-l/crc.h isal)
endif()
if(MINIKAFKA_HTTP AND NOT TARGET Qt6::HttpServer)
    message(STATUS "Qt HTTP Server was not found: building without HTTP")
    set(MINIKAFKA_HTTP OFF)
endif()

# What every target of ours shares.
add_library(mk_settings INTERFACE)
target_include_directories(mk_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(mk_settings INTERFACE QT_NO_KEYWORDS)
target_compile_options(mk_settings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wnon-virtual-dtor
    $<$<BOOL:${MINIKAFKA_WARNINGS_AS_ERRORS}>:-Werror>
    # GCC raises these two falsely inside std::string and std::optional when it optimises.
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
if(MINIKAFKA_SANITIZE)
    target_compile_options(mk_settings INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all
        -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
    target_link_options(mk_settings INTERFACE -fsanitize=address,undefined)
endif()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(resources/packaging)
if(MINIKAFKA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
