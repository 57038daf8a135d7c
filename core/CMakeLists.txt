# One library for each layer. A layer may use only those that it links, and none of them can see Qt Widgets.

# Nearly every file needs this one and what it includes, so it is compiled once for each library.
set(CLUSTER_HEADER ${PROJECT_SOURCE_DIR}/core/cluster/cluster.h ${PROJECT_SOURCE_DIR}/core/text/text.h)

find_package(Threads REQUIRED)

add_library(mk_base STATIC
    io/clock.cpp io/files.cpp io/posix_calls.cpp io/posix_file_system.cpp io/raw_file.cpp io/virtual_clock.cpp
    io/temporary_folder.cpp
    json/json.cpp json/python_json.cpp json/validate.cpp json/write.cpp
    record/batch_builder.cpp record/batch_fields.cpp record/commit_record.cpp record/compression.cpp record/crc32c.cpp
    record/partitioner.cpp record/record.cpp record/record_batch.cpp record/record_json_read.cpp
    record/record_json_write.cpp record/record_set.cpp
    group/assignors.cpp group/consumer_protocol.cpp group/coordinator.cpp group/protocol.cpp
    text/csv.cpp text/encoding.cpp text/text.cpp
    replication/controller.cpp replication/leader.cpp replication/leader_epochs.cpp replication/producer_state_manager.cpp
    cluster/cluster.cpp cluster/limits.cpp cluster/replication.cpp cluster/sharing.cpp cluster/storage.cpp
    cluster/topic_settings.cpp cluster/placing.cpp cluster/preview.cpp transfer/options.cpp)
target_link_libraries(mk_base PUBLIC mk_settings tl::expected
    PRIVATE Qt6::Core Boost::json ZLIB::ZLIB codec_snappy codec_lz4 codec_zstd)
if(TARGET isal)
    target_link_libraries(mk_base PRIVATE isal)
    set_source_files_properties(record/crc32c.cpp PROPERTIES COMPILE_DEFINITIONS MINIKAFKA_ISAL)
endif()

add_library(mk_broker STATIC
    log/plain/line_index.cpp log/plain/line_reader.cpp log/plain/log_scan.cpp log/plain/offsets_file.cpp
    log/plain/plain_log.cpp log/plain/stretches.cpp log/plain/commit_metadata_file.cpp
    log/segmented/batch_reader.cpp log/segmented/checkpoint.cpp log/segmented/compaction.cpp log/segmented/harm.cpp
    log/segmented/layout.cpp log/segmented/log_loader.cpp log/segmented/log_segment.cpp log/segmented/retention.cpp
    log/segmented/segmented_log.cpp log/segmented/segmented_log_files.cpp log/segmented/segmented_log_read.cpp
    log/segmented/sparse_index.cpp log/segmented/truncation.cpp
    replicas/partition_folder.cpp replicas/replica.cpp replicas/replica_set.cpp replicas/replica_set_fetch.cpp
    replicas/replica_set_recovery.cpp replicas/roster.cpp replicas/state_file.cpp
    broker/broker_append.cpp broker/broker_replicas.cpp broker/placement.cpp broker/segmented_topic_replicas.cpp
    broker/broker_batches.cpp broker/log_start.cpp broker/strip_reader.cpp broker/waiting_acks.cpp
    broker/broker.cpp broker/broker_admin.cpp broker/broker_groups.cpp broker/broker_partitions.cpp
    broker/broker_storage.cpp broker/groups.cpp broker/chores.cpp broker/cleaning.cpp
    broker/commit_store.cpp broker/conversion.cpp broker/data_folder.cpp broker/dump.cpp broker/inspector.cpp
    broker/pending_writes.cpp broker/plain_topic.cpp broker/sampler.cpp broker/segmented_topic.cpp
    broker/segmented_topic_files.cpp broker/settings_file.cpp broker/topic.cpp broker/topics.cpp
    broker/waiting_fetches.cpp broker/commit_log.cpp broker/disk_reserve.cpp broker/own_files.cpp)
target_link_libraries(mk_broker PUBLIC mk_base)
target_precompile_headers(mk_broker PRIVATE <deque> <filesystem> <list> <set> ${CLUSTER_HEADER})

# The clients and the routes know the Cluster interface, but not the broker behind it.
add_library(mk_client STATIC
    client/ledger.cpp client/pacer.cpp client/processing.cpp client/record_source.cpp client/teaching_clients.cpp
    client/hosted_members.cpp client/membership.cpp client/positions.cpp client/teaching_consumer.cpp
    client/teaching_group.cpp client/teaching_member.cpp client/teaching_producer.cpp
    client/sender.cpp command/read_brokers.cpp command/replica_narration.cpp command/runner_brokers.cpp
    command/group_narration.cpp command/read_members.cpp command/runner_members.cpp
    command/arguments.cpp command/command_text.cpp command/curl.cpp command/help.cpp command/narration.cpp
    command/parse.cpp command/read_lab.cpp command/read_records.cpp command/read_storage.cpp command/runner.cpp
    command/script.cpp command/storage_narration.cpp command/syntax.cpp command/words.cpp
    command/read_transfers.cpp command/remote_narration.cpp)
target_link_libraries(mk_client PUBLIC mk_base)
target_precompile_headers(mk_client REUSE_FROM mk_broker)

add_library(mk_transfer STATIC
    transfer/csv_column.cpp transfer/csv_reader.cpp transfer/csv_rows.cpp transfer/export.cpp transfer/import.cpp
    transfer/csv_layout.cpp transfer/import_journal.cpp transfer/import_rules.cpp transfer/json_reader.cpp
    transfer/json_records.cpp transfer/key_value_reader.cpp transfer/row_sender.cpp
    transfer/preview.cpp transfer/row_reader.cpp transfer/scan.cpp transfer/search.cpp transfer/text_reader.cpp)
target_link_libraries(mk_transfer PUBLIC mk_base PRIVATE Qt6::Core)
target_precompile_headers(mk_transfer PRIVATE ${CLUSTER_HEADER} <QDateTime> <QFile>)

add_library(mk_remote STATIC remote/client_settings.cpp remote/properties.cpp)
if(MINIKAFKA_RDKAFKA)
    target_sources(mk_remote PRIVATE
        remote/admin.cpp remote/admin_groups.cpp remote/diagnosis.cpp remote/handle.cpp remote/kafka_cluster.cpp
        remote/kafka_cluster_groups.cpp remote/kafka_cluster_records.cpp remote/kafka_cluster_topics.cpp
        remote/key_stores.cpp remote/mirror.cpp remote/mirror_answers.cpp remote/reader.cpp remote/strips.cpp
        remote/survey.cpp remote/workers.cpp remote/writer.cpp)
    target_link_libraries(mk_remote PRIVATE rdkafka OpenSSL::Crypto)
else()
    target_sources(mk_remote PRIVATE remote/no_remote.cpp)
endif()
target_link_libraries(mk_remote PUBLIC mk_base PRIVATE Qt6::Network Threads::Threads)
target_precompile_headers(mk_remote PRIVATE ${CLUSTER_HEADER} <condition_variable> <set> <thread> <QObject>)

add_library(mk_network STATIC io/network.cpp)
target_link_libraries(mk_network PUBLIC mk_base PRIVATE Qt6::Network)

add_library(mk_lab STATIC
    lab/ack_experiment.cpp lab/append_experiment.cpp lab/batch_experiment.cpp lab/cache_experiment.cpp
    lab/experiment.cpp lab/figures.cpp lab/index_experiment.cpp lab/lab.cpp lab/lab_folder.cpp lab/measure.cpp
    lab/report.cpp lab/workbench.cpp)
target_link_libraries(mk_lab PUBLIC mk_broker mk_client Threads::Threads PRIVATE Qt6::Core)
# The five are alike on purpose, down to their names.
set_source_files_properties(lab/ack_experiment.cpp lab/append_experiment.cpp lab/batch_experiment.cpp
    lab/cache_experiment.cpp lab/index_experiment.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_precompile_headers(mk_lab PRIVATE
    <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <span> <variant> <vector> <tl/expected.hpp>)

file(READ ${PROJECT_SOURCE_DIR}/resources/openapi.json OPENAPI_DOCUMENT)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/openapi.json)
configure_file(http/openapi_document.h.in ${PROJECT_BINARY_DIR}/generated/core/http/openapi_document.h @ONLY)

foreach(name style.css common.js student.html strip.js student.js docs.html docs.js)
    string(MAKE_C_IDENTIFIER "WEB_${name}" variable)
    file(READ ${PROJECT_SOURCE_DIR}/resources/web/${name} ${variable})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/web/${name})
endforeach()
configure_file(http/web_files.h.in ${PROJECT_BINARY_DIR}/generated/core/http/web_files.h @ONLY)

add_library(mk_routes STATIC
    http/access.cpp http/body_hints.cpp http/broker_routes.cpp http/consumer_routes.cpp http/exchange.cpp
    http/fields.cpp http/guest_routes.cpp http/guest_rules.cpp http/guest_usage.cpp http/guests.cpp http/join_code.cpp
    http/guest_muting.cpp http/guest_screen.cpp http/message.cpp http/page_routes.cpp http/peek_route.cpp
    http/member_routes.cpp http/produce_routes.cpp http/request_guard.cpp http/router.cpp http/topic_routes.cpp)
target_include_directories(mk_routes PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(mk_routes PUBLIC mk_client)
target_precompile_headers(mk_routes REUSE_FROM mk_broker)

if(MINIKAFKA_HTTP)
    add_library(mk_http STATIC http/connection.cpp http/server.cpp)
    target_link_libraries(mk_http PRIVATE Qt6::HttpServer Qt6::Network)
    set_target_properties(mk_http PROPERTIES AUTOMOC ON)
else()
    add_library(mk_http STATIC http/no_server.cpp)
endif()
target_link_libraries(mk_http PUBLIC mk_routes mk_network)

file(READ ${PROJECT_SOURCE_DIR}/resources/recordings/consumer.txt RECORDING)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/recordings/consumer.txt)
configure_file(wire/recording.h.in ${PROJECT_BINARY_DIR}/generated/core/wire/recording.h @ONLY)

add_library(mk_wire STATIC
    wire/batch_check.cpp wire/connection.cpp wire/exchange.cpp wire/protocol.cpp wire/replay.cpp wire/server.cpp
    wire/service.cpp wire/traffic.cpp wire/handlers/consumer_group_heartbeat.cpp
    wire/handlers/alter_configs.cpp wire/handlers/api_versions.cpp wire/handlers/create_partitions.cpp
    wire/handlers/create_topics.cpp wire/handlers/delete_groups.cpp wire/handlers/delete_records.cpp
    wire/handlers/delete_topics.cpp wire/handlers/describe_configs.cpp wire/handlers/describe_groups.cpp
    wire/handlers/fetch.cpp wire/handlers/find_coordinator.cpp wire/handlers/heartbeat.cpp
    wire/handlers/incremental_alter_configs.cpp wire/handlers/init_producer_id.cpp wire/handlers/join_group.cpp
    wire/handlers/leave_group.cpp wire/handlers/list_groups.cpp wire/handlers/list_offsets.cpp
    wire/handlers/metadata.cpp wire/handlers/offset_commit.cpp wire/handlers/offset_delete.cpp
    wire/handlers/offset_fetch.cpp wire/handlers/produce.cpp wire/handlers/sasl_handshake.cpp
    wire/handlers/sync_group.cpp)
target_include_directories(mk_wire PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(mk_wire PUBLIC mk_broker PRIVATE Qt6::Network)
target_precompile_headers(mk_wire PRIVATE wire/handlers.h)

# The lessons are built in, in the order of their file names.
file(GLOB LESSON_FILES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/lessons/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${LESSON_FILES})
foreach(path IN LISTS LESSON_FILES)
    file(READ ${path} text)
    string(APPEND LESSON_TEXTS "R\"lesson(${text})lesson\",\n")
endforeach()
configure_file(lesson/lesson_texts.h.in ${PROJECT_BINARY_DIR}/generated/core/lesson/lesson_texts.h @ONLY)

add_library(mk_session STATIC
    io/system_clock.cpp
    session/client_time.cpp session/engine.cpp session/facts.cpp session/history.cpp session/journal.cpp
    session/facts_of_replicas.cpp session/facts_of_topic.cpp session/group_view.cpp session/receipts.cpp
    session/class_share.cpp session/kafka_port.cpp session/replica_history.cpp session/transfers.cpp
    session/facts_counting.cpp session/facts_of_remote.cpp session/reset_plan.cpp session/session_remote.cpp
    session/playback.cpp session/recording.cpp session/script_player.cpp session/script_port.cpp session/session.cpp
    session/session_console.cpp session/session_http.cpp session/workspace.cpp
    lesson/attempt.cpp lesson/classroom.cpp lesson/course.cpp lesson/goal.cpp lesson/lesson.cpp lesson/marking.cpp
    lesson/progress.cpp lesson/proof.cpp lesson/sandbox.cpp lesson/scratch_disk.cpp lesson/step_focus.cpp
    lesson/tutor.cpp lesson/work.cpp)
target_include_directories(mk_session PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(mk_session PUBLIC mk_broker mk_client mk_http mk_lab mk_remote mk_transfer mk_wire Qt6::Core PRIVATE Qt6::Network)
target_precompile_headers(mk_session PRIVATE session/session.h <QTimer>)
set_target_properties(mk_session PROPERTIES AUTOMOC ON)
