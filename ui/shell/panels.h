// Creates every panel of the window. The header, the menus and the two pages take their parts from here, and become
// the parents of the widgets.
#pragma once

#include "ui/panels/activity/activity_panel.h"
#include "ui/panels/answers/gradebook_dialog.h"
#include "ui/panels/answers/vote_panel.h"
#include "ui/panels/charts/charts_panel.h"
#include "ui/panels/charts/metrics_panel.h"
#include "ui/panels/cluster/cluster_switch.h"
#include "ui/panels/cluster/leaders_panel.h"
#include "ui/panels/console/console_panel.h"
#include "ui/panels/consumer/consumer_panel.h"
#include "ui/panels/data/find_panel.h"
#include "ui/panels/data/transfer_bar.h"
#include "ui/panels/files/disk_panel.h"
#include "ui/panels/files/files_panel.h"
#include "ui/panels/lab/lab_panel.h"
#include "ui/panels/lesson/course_panel.h"
#include "ui/panels/lesson/lesson_panel.h"
#include "ui/panels/lesson/own_work.h"
#include "ui/panels/members/members_panel.h"
#include "ui/panels/producer/producer_panel.h"
#include "ui/panels/protocol/connect_dialog.h"
#include "ui/panels/protocol/protocol_panel.h"
#include "ui/panels/record/record_panel.h"
#include "ui/panels/replication/replication_panel.h"
#include "ui/panels/services/service_panel.h"
#include "ui/panels/share/share_button.h"
#include "ui/panels/time/time_controls.h"
#include "ui/panels/topics/topics_panel.h"
#include "ui/panels/topics/view_switch.h"
#include "ui/panels/workers/workers_panel.h"
#include "ui/shell/folder_menu.h"
#include "ui/shell/main_window.h"
#include "ui/shell/page_address.h"
#include "ui/shell/port_switch.h"
#include "ui/stage/panel/stage_panel.h"

namespace minikafka::ui {

/// The space between panels, in pixels.
inline constexpr int panelGap = 8;
/// In a narrower window, a drop-down in the header replaces the list of topics.
inline constexpr int narrowWidth = 1130;

/// A banner that shows what goes wrong in the broker (notices.cpp).
[[nodiscard]] Banner* makeBanner(WindowModel& model);

struct Panels {
    /// Call this before hiding `panel`. Otherwise Qt passes its focus to some button, or to the console, which opens.
    void takeFocusFrom(const QWidget* panel) const
    {
        if (panel->isAncestorOf(window->focusWidget()))
            window->setFocus();
    }

    QWidget* window;
    WindowModel& model;
    QSettings& settings;
    WindowOptions options;

    Banner* banner = makeBanner(model);
    FolderMenu* folders = new FolderMenu(model, *banner, settings, options.defaultFolder);
    PortSwitch* http = new PortSwitch(Notice::Kind::Http, model, *banner, options.httpPort);
    PortSwitch* kafka = new PortSwitch(Notice::Kind::Kafka, model, *banner, options.kafkaPort.value_or(usualKafkaPort));
    ClusterSwitch* cluster = new ClusterSwitch(model, *banner, settings);
    LeadersPanel* leaders = new LeadersPanel(model, window);
    ShareButton* share = new ShareButton(model);
    TransferBar* transfers = new TransferBar(model, *banner);
    FindPanel* find = new FindPanel(model);
    TopicsPanel* topics = new TopicsPanel(model);
    ViewSwitch* views = new ViewSwitch(model);
    StagePanel* stage = new StagePanel(model);
    ProducerPanel* producer = new ProducerPanel(model);
    ConsumerPanel* consumer = new ConsumerPanel(model);
    MembersPanel* members = new MembersPanel(model, consumer->newGroupAction(), consumer->rewindMenu());
    WorkersPanel* workers = new WorkersPanel(model, consumer->newGroupAction(), consumer->rewindMenu());
    ServicePanel* service = new ServicePanel(model);
    ChartsPanel* charts = new ChartsPanel(model);
    MetricsPanel* metrics = new MetricsPanel(model);
    ActivityPanel* activity = new ActivityPanel(model);
    RecordPanel* record = new RecordPanel(model);
    FilesPanel* files = new FilesPanel(model);
    DiskPanel* disk = new DiskPanel(model, window);
    ReplicationPanel* replication = new ReplicationPanel(model, window);
    ProtocolPanel* protocol = new ProtocolPanel(model, kafka->switchAction(), window);
    LabPanel* lab = new LabPanel(model);
    TimeControls* time = new TimeControls(model);
    CoursePanel* course = new CoursePanel(model, settings);
    OwnWork* work = new OwnWork(model, settings, window);
    LessonPanel* lesson = new LessonPanel(model, work->handInAction());
    VotePanel* vote = new VotePanel(model, false);
    ConsolePanel* console = new ConsolePanel(model, window);
    PageAddress* address = model.host().page() ? new PageAddress(model, window) : nullptr; ///< Only in a browser.
    QAction* ask = addCommand(vote, "&Ask the class…", {"Ctrl+Shift+V"}, "Put a question on every student's page",
                              [this] { askTheClass(window, model); });
    QAction* gradebook = addCommand(vote, "Handed-&in work…", {}, "See what the class has understood",
                                    [this] { showGradebook(window, model); });
    QAction* present = addCommand(window, "&Present", {"F11"}, "Fill the screen with the stage, in large type", [] {});
};

/// Lets the user drop a file on the window (file_drops.cpp).
void takeDroppedFiles(const Panels& panels);

/// The page for a projector, with `stageArea` at its top (presenter_page.cpp).
[[nodiscard]] QWidget* makePresenterPage(const Panels& panels, QBoxLayout* stageArea);

} // namespace minikafka::ui
