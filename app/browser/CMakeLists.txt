# The program for a browser, and the folder of static files around it. docs/browser.md says how to build it.
set(MINIKAFKA_HOME "" CACHE STRING "The address where users can get the desktop app and the source")

qt_add_executable(minikafka main.cpp page.cpp probe.cpp)
target_compile_definitions(minikafka PRIVATE MINIKAFKA_VERSION="${PROJECT_VERSION}" MINIKAFKA_HOME="${MINIKAFKA_HOME}")
target_link_libraries(minikafka PRIVATE mk_shell Qt6::CorePrivate)
target_precompile_headers(minikafka REUSE_FROM widget_headers)
set_target_properties(minikafka PROPERTIES QT_WASM_EXPORT_NAME createMiniKafka QT_WASM_MAXIMUM_MEMORY 2GB)
target_link_options(minikafka PRIVATE -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0) # The page's policy forbids eval().
qt_import_plugins(minikafka INCLUDE Qt6::QSvgPlugin EXCLUDE_BY_TYPE iconengines)

# A page cannot read the computer's fonts. Qt brings DejaVu with it, and this adds Inter.
find_path(INTER_FOLDER Inter-Regular.otf PATHS /usr/share/fonts/opentype/inter NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(fonts Regular Italic Medium SemiBold Bold)
list(TRANSFORM fonts REPLACE ".+" "${INTER_FOLDER}/Inter-\\0.otf")
qt_add_resources(minikafka fonts PREFIX /inter BASE ${INTER_FOLDER} FILES ${fonts} OPTIONS --no-compress)

set(browser ${PROJECT_SOURCE_DIR}/resources/browser)
include(${browser}/licences.cmake)
file(GLOB page CONFIGURE_DEPENDS ${browser}/page/*)
set(site ${PROJECT_SOURCE_DIR}/build/web)
add_custom_command(OUTPUT ${site}/index.html DEPENDS minikafka ${page} ${browser}/assemble.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=${PROJECT_BINARY_DIR} -DOUTPUT=${site} -P ${browser}/assemble.cmake)
add_custom_target(web ALL DEPENDS ${site}/index.html)
