# The icon and the version details of the two programs, and what `cmake --install` installs for Windows.
set(made ${CMAKE_CURRENT_BINARY_DIR})
set(drawing ${PROJECT_SOURCE_DIR}/resources/icons/minikafka.svg)
foreach(size 16 24 32 48 64 256)
    execute_process(COMMAND rsvg-convert --width ${size} --height ${size} --output ${made}/${size}.png ${drawing}
        COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND pictures ${made}/${size}.png)
endforeach()
execute_process(COMMAND icotool --create --output ${made}/minikafka.ico ${pictures} COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${drawing} minikafka.manifest)

enable_language(RC)
configure_file(minikafka.rc.in minikafka.rc @ONLY)
add_library(windows_resources OBJECT ${made}/minikafka.rc)
set_source_files_properties(${made}/minikafka.rc PROPERTIES
    OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/minikafka.manifest)
target_link_libraries(minikafka PRIVATE $<TARGET_OBJECTS:windows_resources>)
target_link_libraries(minikafka_console PRIVATE $<TARGET_OBJECTS:windows_resources>)
add_dependencies(minikafka windows_resources)
add_dependencies(minikafka_console windows_resources)

include(${PROJECT_SOURCE_DIR}/resources/cmake/licences.cmake)
install(TARGETS minikafka minikafka_console RUNTIME DESTINATION .)
install(FILES ${BUNDLED_DLLS} ${licences} DESTINATION .)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/web DESTINATION . OPTIONAL) # If ./run web has made it.
set(manual manual)
include(../manual.cmake)
