# The program for a browser, and the folder of static files around it. docs/browser.md says how to build it.


qt_add_executable(minikafka input.cpp main.cpp page.cpp probe.cpp)
target_compile_definitions(minikafka PRIVATE MINIKAFKA_VERSION="${PROJECT_VERSION}" MINIKAFKA_HOME="${MINIKAFKA_HOME}")
target_link_libraries(minikafka PRIVATE mk_shell Qt6::CorePrivate)
target_precompile_headers(minikafka REUSE_FROM widget_headers)
set_target_properties(minikafka PROPERTIES QT_WASM_EXPORT_NAME createMiniKafka QT_WASM_MAXIMUM_MEMORY 2GB)
target_link_options(minikafka PRIVATE -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0) # The page's policy forbids eval().
qt_import_plugins(minikafka INCLUDE Qt6::QSvgPlugin EXCLUDE_BY_TYPE iconengines)

set(browser ${PROJECT_SOURCE_DIR}/resources/browser)
include(${PROJECT_SOURCE_DIR}/resources/cmake/licences.cmake)
file(GLOB page CONFIGURE_DEPENDS ${browser}/page/*)
set(site ${PROJECT_SOURCE_DIR}/build/web)
add_custom_command(OUTPUT ${site}/index.html DEPENDS minikafka ${page} ${browser}/assemble.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=${PROJECT_BINARY_DIR} -DOUTPUT=${site} -P ${browser}/assemble.cmake)
add_custom_target(web ALL DEPENDS ${site}/index.html)
