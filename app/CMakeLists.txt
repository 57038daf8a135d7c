add_executable(minikafka bench.cpp check.cpp dump.cpp main.cpp options.cpp process.cpp run.cpp serve.cpp window.cpp)
target_compile_definitions(minikafka PRIVATE MINIKAFKA_VERSION="${PROJECT_VERSION}")
target_link_libraries(minikafka PRIVATE mk_session mk_ui)
