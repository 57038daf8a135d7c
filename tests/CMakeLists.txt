find_package(Qt6 REQUIRED COMPONENTS Test)
set(CMAKE_AUTOMOC ON)

# What the tests of core/kafka need. It links nothing outside core/base and core/kafka.
add_library(mk_kafka_support STATIC EXCLUDE_FROM_ALL
    kafka/support/log_rig.cpp kafka/support/memory_disk.cpp kafka/support/replica_simulation.cpp
    kafka/support/scratch.cpp kafka/support/storage_workload.cpp kafka/support/suite.cpp kafka/support/transaction_rig.cpp)
target_link_libraries(mk_kafka_support PUBLIC mk_client mk_protocol Qt6::Test)
target_precompile_headers(mk_kafka_support PRIVATE ${PROJECT_SOURCE_DIR}/core/kafka/broker/broker.h <random> <QTest>)
target_compile_definitions(mk_kafka_support PUBLIC MINIKAFKA_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

add_library(mk_test_support STATIC EXCLUDE_FROM_ALL
    support/faulty_disk.cpp support/group_simulation.cpp support/kafka_client.cpp
    support/money_simulation.cpp support/office.cpp support/raw_client.cpp support/rig.cpp
    support/school.cpp support/stand_in.cpp support/typist.cpp)
target_link_libraries(mk_test_support PUBLIC mk_kafka_support mk_desktop Qt6::Network)
target_precompile_headers(mk_test_support PRIVATE support/rig.h <random> <QTest>)

add_library(mk_fuzz STATIC EXCLUDE_FROM_ALL
    fuzz/batches.cpp fuzz/client_settings.cpp fuzz/commands.cpp fuzz/data_folder.cpp fuzz/http_guard.cpp
    fuzz/http_routes.cpp fuzz/imports.cpp fuzz/kafka_messages.cpp fuzz/kafka_requests.cpp fuzz/lessons.cpp
    fuzz/memory_session.cpp fuzz/plain_log.cpp fuzz/segments.cpp fuzz/target.cpp)
target_link_libraries(mk_fuzz PUBLIC mk_test_support)
target_precompile_headers(mk_fuzz REUSE_FROM mk_test_support)
set_target_properties(mk_fuzz PROPERTIES AUTOMOC OFF)
if(MINIKAFKA_FUZZ)
    add_executable(fuzzer fuzz/main.cpp)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzzer OBJECT fuzz/main.cpp) # For the compiler and the linter to check.
endif()
target_link_libraries(fuzzer PRIVATE mk_fuzz)

# Adds each file to the executable, and its suite to CTest under the file's name.
function(add_suites executable label)
    foreach(source IN LISTS ARGN)
        get_filename_component(name ${source} NAME_WE)
        target_sources(${executable} PRIVATE ${source})
        add_test(NAME ${name} COMMAND ${executable} ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${label})
    endforeach()
endfunction()

# core/kafka by itself.
add_executable(kafka_tests kafka/support/main.cpp)
target_link_libraries(kafka_tests PRIVATE mk_kafka_support)
target_precompile_headers(kafka_tests REUSE_FROM mk_kafka_support)
add_suites(kafka_tests core
    kafka/record/record_batch_test.cpp
    kafka/record/record_json_test.cpp
    kafka/log/damage_test.cpp
    kafka/log/segmented_log_test.cpp
    kafka/group/assignors_test.cpp
    kafka/group/classic_group_test.cpp
    kafka/group/consumer_group_test.cpp
    kafka/broker/crash_test.cpp
    kafka/broker/partition_test.cpp
    kafka/broker/replica_simulation_test.cpp
    kafka/broker/rules_test.cpp
    kafka/share/share_faults_test.cpp
    kafka/share/share_groups_test.cpp
    kafka/txn/transaction_crash_test.cpp
    kafka/txn/transactions_test.cpp)
# The longest starts first. On a busy machine, one of its functions needs more than QtTest's five minutes.
set_tests_properties(crash_test PROPERTIES COST 1000 TIMEOUT 1200 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1200000)

# The whole engine, without a window.
add_executable(core_tests kafka/support/main.cpp)
target_link_libraries(core_tests PRIVATE mk_fuzz mk_test_support)
target_precompile_headers(core_tests REUSE_FROM mk_test_support)
if(MINIKAFKA_SANITIZE_THREADS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_sources(core_tests PRIVATE support/visible_threads.cpp)
endif()
add_suites(core_tests core
    core/fuzz_test.cpp
    core/io/file_system_test.cpp
    core/io/open_files_test.cpp
    core/text/text_test.cpp
    core/text/byte_formats_test.cpp
    core/json/json_test.cpp
    core/log/offsets_file_test.cpp
    core/log/plain_log_test.cpp
    core/broker/broker_test.cpp
    core/broker/commits_test.cpp
    core/broker/data_folder_test.cpp
    core/broker/durability_test.cpp
    core/broker/model_test.cpp
    core/broker/own_files_test.cpp
    core/broker/partitions_test.cpp
    core/broker/reassignment_test.cpp
    core/broker/segmented_topic_test.cpp
    core/actors/ledger_test.cpp
    core/actors/members_test.cpp
    core/actors/money_simulation_test.cpp
    core/actors/services_test.cpp
    core/actors/window_transaction_test.cpp
    core/actors/workers_test.cpp
    core/actors/rebalance_test.cpp
    core/actors/teaching_clients_test.cpp
    core/commands/command_text_test.cpp
    core/commands/curl_test.cpp
    core/commands/parse_test.cpp
    core/actors/simulation_test.cpp
    core/lab/experiments_test.cpp
    core/lab/findings_test.cpp
    core/lab/lab_test.cpp
    core/lessons/authoring_test.cpp
    core/lessons/classroom_test.cpp
    core/lessons/group_sandbox_test.cpp
    core/lessons/lesson_test.cpp
    core/lessons/link_test.cpp
    core/lessons/sandbox_test.cpp
    core/http/broker_routes_test.cpp
    core/http/contract_test.cpp
    core/http/guests_test.cpp
    core/http/routes_test.cpp
    core/http/storage_routes_test.cpp
    core/librdkafka/client_settings_test.cpp
    core/librdkafka/cluster_test.cpp
    core/log/replicas_test.cpp
    core/session/engine_test.cpp
    core/session/story_test.cpp
    core/session/caption_test.cpp
    core/session/cluster_map_test.cpp
    core/session/journey_test.cpp
    core/transfer/import_formats_test.cpp
    core/transfer/transfer_test.cpp
    core/transfer/whole_transfer_test.cpp
    core/protocol/handlers_test.cpp
    core/protocol/kafka_port_test.cpp
    core/protocol/kafka_guests_test.cpp
    core/protocol/messages_test.cpp
    core/protocol/newer_requests_test.cpp
    core/protocol/pitfalls_test.cpp
    core/protocol/share_requests_test.cpp
    core/protocol/transaction_requests_test.cpp)
if(MINIKAFKA_HTTP)
    add_suites(core_tests core core/http/server_test.cpp core/http/cluster_guests_test.cpp core/http/large_log_test.cpp core/lessons/hand_in_test.cpp
        core/lessons/votes_test.cpp)
    # The window may run on GLib's event loop and `serve` runs on Qt's own. They order events differently.
    add_test(NAME server_test_without_glib COMMAND core_tests server_test)
    set_tests_properties(server_test_without_glib PROPERTIES LABELS core ENVIRONMENT QT_NO_GLIB=1)
endif()

add_executable(window_tests ui/main.cpp support/desk.cpp support/programs.cpp)
add_dependencies(window_tests minikafka)
target_compile_definitions(window_tests PRIVATE MINIKAFKA_BINARY="$<TARGET_FILE:minikafka>")
target_link_libraries(window_tests PRIVATE mk_test_support mk_shell Qt6::Svg $<$<BOOL:${WIN32}>:Qt6::QOffscreenIntegrationPlugin>)
target_precompile_headers(window_tests PRIVATE
    support/desk.h <QApplication> <QMainWindow> <QProcess> <QTcpSocket> <QTest>)
add_suites(window_tests ui ui/board_test.cpp ui/geometry_test.cpp ui/models_test.cpp ui/stage_test.cpp ui/window_test.cpp
    ui/lab_window_test.cpp ui/lesson_window_test.cpp ui/protocol_window_test.cpp ui/replicas_window_test.cpp
    ui/storage_window_test.cpp ui/teaching_window_test.cpp ui/data_window_test.cpp ui/map_window_test.cpp)
add_suites(window_tests ui ui/memory_platform_test.cpp ui/pipeline_window_test.cpp ui/queue_window_test.cpp)
add_suites(window_tests app app/bench_test.cpp app/command_line_test.cpp app/run_test.cpp)
if(UNIX) # It needs bash. tests/windows does its work on Windows.
    add_suites(window_tests app app/import_test.cpp)
endif()
if(MINIKAFKA_HTTP)
    add_suites(window_tests ui ui/answers_window_test.cpp ui/http_window_test.cpp ui/share_window_test.cpp)
    add_suites(window_tests app app/serve_test.cpp)
endif()
if(MINIKAFKA_HTTP AND UNIX) # tests/windows kills the installed program on Windows.
    add_suites(window_tests app app/display_test.cpp app/kill_test.cpp)
endif()
if(MINIKAFKA_RDKAFKA)
    add_suites(window_tests ui ui/cluster_window_test.cpp)
endif()

if(UNIX) # The benchmarks read figures of the kernel.
    add_executable(window_bench bench/window_bench.cpp)
    target_link_libraries(window_bench PRIVATE mk_shell mk_desktop)
    target_precompile_headers(window_bench REUSE_FROM widget_headers)
    add_executable(cluster_bench bench/cluster_bench.cpp)
    target_link_libraries(cluster_bench PRIVATE mk_shell mk_desktop)
    target_precompile_headers(cluster_bench REUSE_FROM widget_headers)
    add_executable(replay_bench bench/replay_bench.cpp)
    target_link_libraries(replay_bench PRIVATE mk_desktop)
    add_executable(group_bench bench/group_bench.cpp)
    target_link_libraries(group_bench PRIVATE mk_desktop)
    add_executable(storage_bench bench/storage_bench.cpp)
    target_link_libraries(storage_bench PRIVATE mk_broker mk_client Qt6::Core)
endif()

# Test code gains nothing from the optimiser, which would double the time that it takes to compile.
foreach(target mk_kafka_support mk_test_support mk_fuzz kafka_tests core_tests window_tests)
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MINIKAFKA_FUZZ}>>:-O0>)
    target_compile_options(${target} PRIVATE $<$<BOOL:${WIN32}>:-Og>) # At -O0, a file has more symbols than Windows allows.
    # Where files are joined, GCC takes each for a header.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endforeach()
# Except what the crash tests and the simulation run thousands of times.
set_source_files_properties(support/group_simulation.cpp kafka/support/memory_disk.cpp kafka/support/replica_simulation.cpp
    kafka/support/storage_workload.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
