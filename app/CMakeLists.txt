add_executable(minikafka
    bench.cpp check.cpp dump.cpp help.cpp main.cpp options.cpp process.cpp run.cpp serve.cpp transfer.cpp window.cpp)
include(GNUInstallDirs)
file(RELATIVE_PATH web_app ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/minikafka/web)
target_compile_definitions(minikafka PRIVATE
    MINIKAFKA_VERSION="${PROJECT_VERSION}" MINIKAFKA_INSTALLED_WEB_APP="${web_app}")
target_link_libraries(minikafka PRIVATE mk_shell mk_desktop)
target_precompile_headers(minikafka REUSE_FROM widget_headers)
