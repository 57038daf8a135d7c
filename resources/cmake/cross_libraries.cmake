# The libraries of the builds for a browser and for Windows. They are compiled here, from the source that Debian keeps.
# Each gets the name that desktop_libraries.cmake gives it.
include(FetchContent)
enable_language(C)

# Makes the library `target` from the files of `archive` that match SOURCES. Its headers are in the folder HEADERS.
function(compile_library target archive checksum)
    cmake_parse_arguments(ARG "" "HEADERS" "SOURCES;DEFINITIONS" ${ARGN})
    FetchContent_Declare(${target} URL https://deb.debian.org/debian/pool/main/${archive} URL_HASH SHA256=${checksum}
        DOWNLOAD_EXTRACT_TIMESTAMP OFF SOURCE_SUBDIR not-its-own-build)
    FetchContent_MakeAvailable(${target})
    list(TRANSFORM ARG_SOURCES PREPEND ${${target}_SOURCE_DIR}/)
    file(GLOB sources ${ARG_SOURCES})
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} SYSTEM PUBLIC ${${target}_SOURCE_DIR}/${ARG_HEADERS})
    target_compile_definitions(${target} PRIVATE ${ARG_DEFINITIONS})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
    set(${target}_SOURCE_DIR ${${target}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

compile_library(codec_zlib z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz
    60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb SOURCES [a-fh-z]*.c) # Not gz*.c, which open files.
add_library(ZLIB::ZLIB ALIAS codec_zlib)
compile_library(codec_lz4 l/lz4/lz4_1.10.0.orig.tar.gz
    537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b HEADERS lib SOURCES lib/*.c
    DEFINITIONS XXH_NAMESPACE=LZ4_)
compile_library(codec_zstd libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz
    0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5 HEADERS lib
    SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c DEFINITIONS ZSTD_DISABLE_ASM)
compile_library(codec_snappy s/snappy/snappy_1.2.2.orig.tar.gz
    90f74bc1fbf78a6c56b3c4a082a05103b3a56bb17bca1a27e052ea11723292dc
    SOURCES snappy.cc snappy-sinksource.cc snappy-stubs-internal.cc)
block() # The one header that snappy's own build would make.
    if(WIN32)
        set(HAVE_SYS_UIO_H_01 0)
    else()
        set(HAVE_SYS_UIO_H_01 1)
    endif()
    set(PROJECT_VERSION_MAJOR 1)
    set(PROJECT_VERSION_MINOR 2)
    set(PROJECT_VERSION_PATCH 2)
    configure_file(${codec_snappy_SOURCE_DIR}/snappy-stubs-public.h.in ${codec_snappy_SOURCE_DIR}/snappy-stubs-public.h)
endblock()

# Boost and tl::expected are only headers, so this computer's own will do. The compiler must not see the C library's
# headers beside them, so it gets a folder of links.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
function(borrow_headers header)
    get_filename_component(library ${header} DIRECTORY)
    find_path(${library}_HEADERS ${header} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${${library}_HEADERS}/${library} ${headers}/${library} SYMBOLIC)
endfunction()
borrow_headers(boost/json.hpp)
borrow_headers(tl/expected.hpp)
add_library(tl::expected INTERFACE IMPORTED)
target_include_directories(tl::expected INTERFACE ${headers})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/boost_json.cpp CONTENT "#include <boost/json/src.hpp>\n")
add_library(boost_json STATIC ${PROJECT_BINARY_DIR}/generated/boost_json.cpp)
target_include_directories(boost_json SYSTEM PUBLIC ${headers})
add_library(Boost::json ALIAS boost_json)

# These systems do not have our fonts, so the program carries them. ui/kit/theme.cpp loads them.
find_path(INTER_FOLDER Inter-Regular.otf PATHS /usr/share/fonts/opentype/inter NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(CARRIED_FONTS Regular Italic Medium SemiBold Bold)
list(TRANSFORM CARRIED_FONTS REPLACE ".+" "${INTER_FOLDER}/Inter-\\0.otf")

# Pairs of a name and a licence file, for licences.cmake.
set(BUNDLED_LICENCES "Mini Kafka and Qt" ${PROJECT_SOURCE_DIR}/LICENSE
    zlib ${codec_zlib_SOURCE_DIR}/LICENSE
    LZ4 ${codec_lz4_SOURCE_DIR}/lib/LICENSE
    Zstandard ${codec_zstd_SOURCE_DIR}/LICENSE
    Snappy ${codec_snappy_SOURCE_DIR}/COPYING
    "The Inter font" /usr/share/doc/fonts-inter/copyright
    "The DejaVu fonts" /usr/share/doc/fonts-dejavu-core/copyright)
