# The libraries that only the Windows build adds to cross_libraries.cmake.
find_package(Qt6 REQUIRED COMPONENTS Network)
find_package(Threads REQUIRED)

compile_library(qr_encoder q/qrencode/qrencode_4.1.1.orig.tar.bz2
    e455d9732f8041cf5b9c388e345a641fd15707860f928e94507b1961256a6923
    SOURCES bitstream.c mask.c mmask.c mqrspec.c qrencode.c qrinput.c qrspec.c rsecc.c split.c
    DEFINITIONS STATIC_IN_RELEASE=static MAJOR_VERSION=4 MINOR_VERSION=1 MICRO_VERSION=1 VERSION="4.1.1" HAVE_STRDUP)

# resources/toolchain/qt-windows has fetched librdkafka and its OpenSSL as DLLs. Both have a C interface that does not
# change, so this computer's headers fit them. The DLLs are put beside the programs.
set(dlls ${MINIKAFKA_WINDOWS_DLLS})
file(GLOB BUNDLED_DLLS ${dlls}/*.dll)
file(COPY ${BUNDLED_DLLS} DESTINATION ${PROJECT_BINARY_DIR})
borrow_headers(librdkafka/rdkafka.h)
file(GLOB openssl_headers /usr/include/openssl/*.h /usr/include/*-linux-gnu/openssl/*.h)
file(COPY ${openssl_headers} DESTINATION ${headers}/openssl)
add_library(rdkafka STATIC IMPORTED)
set_target_properties(rdkafka PROPERTIES IMPORTED_LOCATION ${dlls}/librdkafka.a)
add_library(OpenSSL::Crypto STATIC IMPORTED)
set_target_properties(OpenSSL::Crypto PROPERTIES IMPORTED_LOCATION ${dlls}/libcrypto.a)

# Qt for WebAssembly brings these two by itself.
file(GLOB dejavu /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf)
list(APPEND CARRIED_FONTS ${dejavu})
list(APPEND BUNDLED_LICENCES libqrencode ${qr_encoder_SOURCE_DIR}/COPYING
    "librdkafka and OpenSSL" ${dlls}/librdkafka.txt
    curl /usr/share/doc/curl/copyright
    "Microsoft's C runtime, vcruntime140.dll" ${dlls}/vcruntime.txt
    "The mingw-w64 runtime" /usr/share/doc/mingw-w64-common/copyright)
