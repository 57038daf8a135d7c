add_library(mk_ui STATIC
    activity/activity_delegate.cpp activity/activity_model.cpp activity/activity_panel.cpp
    charts/chart_data.cpp charts/charts_panel.cpp charts/step_chart.cpp
    cluster/cluster_dialog.cpp cluster/cluster_switch.cpp cluster/leaders_panel.cpp
    common/choice_menu.cpp common/dialogs.cpp common/frames.cpp common/rate_button.cpp common/text.cpp
    common/text_pane.cpp common/widgets.cpp common/window_model.cpp common/window_model_partitions.cpp
    common/tables.cpp console/console_panel.cpp
    data/file_drops.cpp data/find_panel.cpp data/import_dialog.cpp data/transfer_bar.cpp
    consumer/behaviour_menu.cpp consumer/consumer_panel.cpp consumer/group_box.cpp consumer/group_dialogs.cpp
    files/bytes_view.cpp files/disk_panel.cpp files/files_panel.cpp files/lookup_view.cpp
    lab/bar_painter.cpp lab/curve_painter.cpp lab/guess_row.cpp lab/lab_chart.cpp lab/lab_panel.cpp lab/lab_pictures.cpp
    lesson/course_panel.cpp lesson/lesson_panel.cpp lesson/pointer.cpp lesson/prose.cpp lesson/step_page.cpp
    lesson/tile.cpp
    members/member_settings_menu.cpp members/members_panel.cpp
    partitions/board.cpp partitions/board_input.cpp partitions/board_view.cpp partitions/group_painter.cpp
    partitions/producer_painter.cpp partitions/row_painter.cpp
    presenter/presenter_lesson.cpp presenter/presenter_page.cpp
    producer/acks_menu.cpp producer/batching_menu.cpp producer/producer_panel.cpp producer/stream_menu.cpp
    protocol/connect_dialog.cpp protocol/protocol_panel.cpp protocol/traffic_model.cpp protocol/visitors_row.cpp
    record/record_panel.cpp record/record_text.cpp
    replicas/broker_buttons.cpp replicas/brokers_menu.cpp replicas/card_painter.cpp replicas/copies_painter.cpp
    replicas/copy_motion.cpp replicas/copy_words.cpp replicas/placement_model.cpp replicas/placement_view.cpp
    replicas/receipts_view.cpp replicas/replication_panel.cpp
    share/guest_model.cpp share/share_button.cpp share/share_dialog.cpp share/signs.cpp share/topic_picker.cpp
    stage/camera.cpp stage/geometry.cpp stage/lane_painter.cpp stage/ledger_painter.cpp stage/motion.cpp stage/scene.cpp
    stage/stage_keys.cpp stage/stage_mouse.cpp stage/stage_panel.cpp stage/stage_pictures.cpp stage/stage_view.cpp
    stage/cell_text.cpp stage/segment_painter.cpp stage/strip_painter.cpp
    time/time_controls.cpp time/timeline_bar.cpp
    theme/theme.cpp
    topics/topic_dialogs.cpp topics/topic_list_model.cpp topics/topics_panel.cpp
    window/banner.cpp window/folder_menu.cpp window/help.cpp window/port_switch.cpp window/main_window.cpp
    window/lower_panels.cpp window/main_window_cluster.cpp window/main_window_header.cpp window/notices.cpp
    ${PROJECT_SOURCE_DIR}/resources/resources.qrc)
set_target_properties(mk_ui PROPERTIES AUTOMOC ON AUTORCC ON)
target_link_libraries(mk_ui PUBLIC mk_session Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
if(TARGET qr_encoder)
    target_link_libraries(mk_ui PRIVATE qr_encoder)
    set_source_files_properties(share/signs.cpp PROPERTIES COMPILE_DEFINITIONS MINIKAFKA_QRENCODE)
endif()
target_precompile_headers(mk_ui PRIVATE
    common/window_model.h common/widgets.h
    <QAction> <QBoxLayout> <QDateTime> <QLabel> <QMenu> <QPainter> <QPushButton> <QThread> <QTimer> <QWidget>)
