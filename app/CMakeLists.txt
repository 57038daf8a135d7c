add_executable(minikafka
    bench.cpp check.cpp dump.cpp help.cpp main.cpp options.cpp process.cpp run.cpp serve.cpp transfer.cpp window.cpp)
target_compile_definitions(minikafka PRIVATE MINIKAFKA_VERSION="${PROJECT_VERSION}")
target_link_libraries(minikafka PRIVATE mk_session mk_ui)
target_precompile_headers(minikafka PRIVATE ${PROJECT_SOURCE_DIR}/core/session/workspace.h <iostream> <QCoreApplication>)
