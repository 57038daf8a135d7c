#include "ui/shell/panels.h"

#include "ui/panels/time/timeline_bar.h"

namespace minikafka::ui {

Panels::Panels(MainWindow& owner, QSettings& ownersSettings, WindowOptions ownersOptions)
    : window(&owner)
    , model(owner.model())
    , settings(ownersSettings)
    , options(std::move(ownersOptions))
{
    stage->addTimeControls(time, new TimelineBar(model, *time, course->leaveAction()));
    stage->addBoardButton(buttonFor(topics->growAction(), "Add partition", "quiet"));
    files->addSettingsButton(disk->settingsAction());
    QObject::connect(share, &ShareButton::wanted, share, [this] { share->share(http->port()); });
    QObject::connect(cluster, &ClusterSwitch::left, folders, &FolderMenu::reopen);
    QObject::connect(topics, &TopicsPanel::chosen, lab, [this] { lab->openAction()->setChecked(false); });
    QObject::connect(activity, &ActivityPanel::shellChanged, lesson, &LessonPanel::setShell);
}

} // namespace minikafka::ui
