# One library for each folder (resources/cmake/folders.cmake). A folder may use only folders that stand above it here.

add_folder(base LINKS Qt6::Core $<$<BOOL:${WIN32}>:ntdll>)
target_link_libraries(mk_base PUBLIC Boost::json) # For the folders that include base/json/tree.h.

# Kafka itself. None of these links Qt or a socket library.
add_folder(kafka/record USES base LINKS ZLIB::ZLIB codec_snappy codec_lz4 codec_zstd $<TARGET_NAME_IF_EXISTS:isal>)
if(TARGET isal)
    set_source_files_properties(kafka/record/crc32c.cpp PROPERTIES COMPILE_DEFINITIONS MINIKAFKA_ISAL)
endif()
add_folder(kafka/log USES record)
add_folder(kafka/api USES log)
add_folder(kafka/partition USES api)
add_folder(kafka/group USES partition)
add_folder(kafka/topics USES partition)
add_folder(kafka/txn USES partition)
add_folder(kafka/share USES group)
add_folder(kafka/broker USES share topics txn)
add_folder(kafka/protocol USES broker)
add_folder(kafka/client USES group)

# The ways in and out.
add_folder(adapters/views USES api)
add_folder(adapters/votes USES base)
add_folder(adapters/http USES client views votes)
embed_files(adapters/http/openapi_document.h OPENAPI_DOCUMENT openapi.json)
embed_files(adapters/http/web_files.h WEB_style_css web/style.css WEB_common_js web/common.js
    WEB_student_html web/student.html WEB_strip_js web/strip.js WEB_kafka_js web/kafka.js WEB_student_js web/student.js
    WEB_jobs_js web/jobs.js WEB_vote_js web/vote.js WEB_docs_html web/docs.html WEB_docs_js web/docs.js)
if(MINIKAFKA_RDKAFKA)
    add_folder(adapters/librdkafka USES views LINKS Qt6::Network rdkafka OpenSSL::Crypto Threads::Threads
        WITHOUT no_remote.cpp)
else()
    file(GLOB unused RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/adapters/librdkafka adapters/librdkafka/*.cpp)
    list(REMOVE_ITEM unused client_settings.cpp no_remote.cpp properties.cpp)
    add_folder(adapters/librdkafka USES views LINKS Qt6::Core WITHOUT ${unused})
endif()
add_folder(adapters/transfer USES api LINKS Qt6::Core)

# What is only for a class.
add_folder(teaching/actors USES client)
add_folder(teaching/faults USES broker)
add_folder(teaching/narration USES actors http protocol views)
add_folder(teaching/commands USES narration faults transfer views)
add_folder(teaching/lab USES commands broker LINKS Qt6::Core)
# These five use the same names on purpose, so they cannot be compiled as one file.
set_source_files_properties(teaching/lab/ack_experiment.cpp teaching/lab/append_experiment.cpp
    teaching/lab/batch_experiment.cpp teaching/lab/cache_experiment.cpp teaching/lab/index_experiment.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_folder(teaching/inspect USES lab librdkafka protocol)
add_folder(teaching/session USES inspect LINKS Qt6::Core)
embed_files(teaching/session/consumer_recording.h RECORDING recordings/consumer.txt)
add_folder(teaching/sandbox USES session LINKS Qt6::Core)
add_folder(teaching/lessons USES sandbox LINKS Qt6::Core)
# The lessons are built in, in the order of their paths. Each folder is a chapter.
file(GLOB LESSON_FILES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/lessons/*/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${LESSON_FILES})
foreach(path IN LISTS LESSON_FILES)
    file(READ ${path} text)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET folder FILENAME chapter)
    string(APPEND LESSON_TEXTS "{\"${chapter}\", R\"lesson(${text})lesson\"},\n")
endforeach()
embed_files(teaching/lessons/lesson_texts.h)

# The wiring. Only the program and the tests use runtime/desktop, so the window needs no sockets and no threads.
add_folder(runtime USES lessons LINKS Qt6::Core SEPARATE desktop)
target_link_libraries(mk_runtime PUBLIC Qt6::Core)
set_target_properties(mk_runtime PROPERTIES AUTOMOC ON)

# What needs sockets or threads. A browser tab has neither.
if(EMSCRIPTEN)
    return()
endif()
add_folder(adapters/network USES base LINKS Qt6::Network $<$<BOOL:${WIN32}>:ws2_32>)
if(MINIKAFKA_HTTP)
    add_folder(adapters/http_server USES http network LINKS Qt6::Network WITHOUT no_server.cpp)
    set_target_properties(mk_http_server PROPERTIES AUTOMOC ON)
else()
    add_folder(adapters/http_server USES http WITHOUT connection.cpp connection.h server.cpp)
endif()
# Boost.Beast is slow to compile, so a change to the other files of the folder should not compile it again.
set_source_files_properties(adapters/http_server/request_guard.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_folder(adapters/tcp USES protocol network LINKS Qt6::Network)
add_folder(runtime/desktop USES runtime http_server network tcp LINKS Qt6::Network Threads::Threads)
set_source_files_properties(runtime/desktop/http_post.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Boost.Beast again.
