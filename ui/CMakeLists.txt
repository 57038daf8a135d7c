# One library for each folder (resources/cmake/folders.cmake). A folder may use only folders that stand above it here.
set(CMAKE_AUTOMOC ON)

add_folder(kit USES narration LINKS Qt6::Widgets Qt6::Svg)
target_link_libraries(mk_kit PUBLIC Qt6::Widgets)
add_folder(model USES kit runtime LINKS Qt6::Widgets)
add_folder(stage/strip USES model LINKS Qt6::Widgets)
add_folder(stage/replicas USES strip LINKS Qt6::Widgets)
add_folder(stage/partitions USES strip LINKS Qt6::Widgets)
add_folder(stage/topic USES replicas LINKS Qt6::Widgets)
add_folder(stage/panel USES partitions topic LINKS Qt6::Widgets Qt6::Svg)
add_folder(panels USES panel LINKS Qt6::Widgets Qt6::Charts Qt6::Svg $<TARGET_NAME_IF_EXISTS:qr_encoder>)
if(TARGET qr_encoder)
    set_source_files_properties(panels/share/signs.cpp PROPERTIES COMPILE_DEFINITIONS MINIKAFKA_QRENCODE)
endif()
add_folder(shell USES panels LINKS Qt6::Widgets)

target_sources(mk_kit PRIVATE ${PROJECT_SOURCE_DIR}/resources/resources.qrc)
set_target_properties(mk_kit PROPERTIES AUTORCC ON AUTORCC_OPTIONS --no-zstd) # Qt for WebAssembly cannot read zstd.
