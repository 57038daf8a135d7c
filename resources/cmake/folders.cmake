# Each source folder is one library, and names the folders that it uses. A folder must be added after those, so there
# can be no cycle. The build fails if a file includes a header from any other folder.

# The headers that most files need are compiled once. A library uses one of these three sets.
function(add_header_set name)
    cmake_parse_arguments(ARG "" "" "LINKS;HEADERS" ${ARGN})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/generated/${name}.cpp)
    target_link_libraries(${name} PRIVATE mk_settings ${ARG_LINKS})
    target_precompile_headers(${name} PRIVATE <algorithm> <array> <charconv> <chrono> <deque> <filesystem> <functional>
        <list> <map> <memory> <optional> <set> <span> <variant> <vector> <tl/expected.hpp> ${ARG_HEADERS})
endfunction()
add_header_set(plain_headers)
add_header_set(qt_headers LINKS Qt6::Core HEADERS <QDateTime> <QFile> <QObject> <QThread> <QTimer>)
add_header_set(widget_headers LINKS Qt6::Widgets
    HEADERS ${PROJECT_SOURCE_DIR}/ui/model/window_model.h
        <QAction> <QBoxLayout> <QDateTime> <QLabel> <QMenu> <QPainter> <QPushButton> <QThread> <QTimer> <QWidget>)

# Code for one kind of system is in a subfolder called posix or windows. A build takes only one of the two.
if(WIN32)
    set(OTHER_SYSTEM posix)
else()
    set(OTHER_SYSTEM windows)
endif()

# add_folder(kafka/log USES record LINKS ZLIB::ZLIB) makes the library mk_log from every file in kafka/log.
#   USES     our folders that it may include. Whatever those use, it may include too.
#   LINKS    other people's libraries. The folders that use this one do not see them.
#   WITHOUT  files that this build leaves out.
#   SEPARATE a subfolder that is a library of its own. Using this folder gives no right to include that one.
function(add_folder path)
    cmake_parse_arguments(ARG "" "SEPARATE" "USES;LINKS;WITHOUT" ${ARGN})
    get_filename_component(name ${path} NAME)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${path})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${path}/*.cpp ${path}/*.h)
    list(FILTER files EXCLUDE REGEX "/${OTHER_SYSTEM}/")
    list(TRANSFORM ARG_WITHOUT PREPEND ${path}/)
    list(REMOVE_ITEM files ${ARG_WITHOUT})
    list(TRANSFORM ARG_USES PREPEND mk_)
    if(ARG_SEPARATE)
        list(FILTER files EXCLUDE REGEX "^${path}/${ARG_SEPARATE}/")
        set_property(GLOBAL APPEND PROPERTY SEPARATE_FOLDERS ${folder}/${ARG_SEPARATE})
    endif()

    set(allowed ${folder})
    foreach(used IN LISTS ARG_USES)
        get_target_property(folders ${used} ALLOWED_FOLDERS)
        list(APPEND allowed ${folders})
    endforeach()
    list(REMOVE_DUPLICATES allowed)
    get_property(forbidden GLOBAL PROPERTY SEPARATE_FOLDERS)
    list(REMOVE_ITEM forbidden ${allowed})
    set(checked ${CMAKE_CURRENT_BINARY_DIR}/${name}.checked)
    add_custom_command(OUTPUT ${checked} DEPENDS ${files} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM
        COMMENT "Checking what ${folder} includes"
        COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DALLOWED=${allowed}" "-DFORBIDDEN=${forbidden}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${checked})

    add_library(mk_${name} STATIC ${files} ${checked})
    set_target_properties(mk_${name} PROPERTIES ALLOWED_FOLDERS "${allowed}")
    target_link_libraries(mk_${name} PUBLIC mk_settings ${ARG_USES} PRIVATE ${ARG_LINKS})
    if(ARG_LINKS MATCHES Qt6::Widgets)
        target_precompile_headers(mk_${name} REUSE_FROM widget_headers)
    elseif(ARG_LINKS MATCHES Qt6::)
        target_precompile_headers(mk_${name} REUSE_FROM qt_headers)
    else()
        target_precompile_headers(mk_${name} REUSE_FROM plain_headers)
    endif()
endfunction()

# Makes the header `path` from `path`.in. Each @NAME@ in it is replaced with the text of the file that follows NAME.
function(embed_files path)
    while(ARGN)
        list(POP_FRONT ARGN variable file)
        file(READ ${PROJECT_SOURCE_DIR}/resources/${file} ${variable})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${file})
    endwhile()
    configure_file(${path}.in ${PROJECT_BINARY_DIR}/generated/core/${path} @ONLY)
endfunction()
