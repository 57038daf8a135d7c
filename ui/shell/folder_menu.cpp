#include "ui/shell/folder_menu.h"

#include "core/kafka/partition/partition_folder.h"
#include "ui/kit/dialogs.h"
#include "ui/panels/consumer/groups.h"

#include <QDate>

namespace minikafka::ui {
namespace {

bool suitsABroker(const QDir& folder)
{
    const auto isTopic = [&](const QString& name) {
        return folder.exists(name + "/" + toQt(plainLogFileName)) || folder.exists(name + "/" + toQt(settingsFileName));
    };
    const QStringList inside = folder.entryList(QDir::Dirs | QDir::NoDotDot); // The folder itself too.
    return folder.isEmpty() || folder.exists("@cluster") || std::any_of(inside.begin(), inside.end(), isTopic);
}

} // namespace

FolderMenu::FolderMenu(WindowModel& model, Banner& banner, QSettings& settings, Path defaultFolder)
    : QObject(&banner)
    , m_model(model)
    , m_banner(banner)
    , m_settings(settings)
    , m_defaultFolder(std::move(defaultFolder))
{
    connect(&model, &WindowModel::updated, this, &FolderMenu::showSnapshot);
}

void FolderMenu::openAtStart(const std::optional<Path>& given)
{
    const QString last = m_settings.value("folder/last").toString();
    const bool lastExists = !last.isEmpty() && QFileInfo(last).isDir();
    open(given.value_or(lastExists ? Path(last.toStdString()) : m_defaultFolder), false);
}

void FolderMenu::addTo(QMenu* menu)
{
    if (m_model.host().page())
        menu->addAction("Download the data f&older", this, &FolderMenu::download);
    else
        menu->addAction("&Open a data folder…", QKeySequence::Open, this, &FolderMenu::askForFolder);
    QMenu* recent = menu->addMenu("&Recent data folders");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : m_settings.value("folder/recent").toStringList()) {
            if (path != toQt(m_shown.path) && QFileInfo(path).isDir())
                recent->addAction(
                    (m_model.host().page() ? QFileInfo(path).fileName() : QString(path)).replace('&', "&&"), this,
                    [this, path] { open(path.toStdString(), true); });
        }
        if (recent->isEmpty())
            recent->addAction("None yet")->setEnabled(false);
    });
    menu->addAction("&Start a fresh folder for the next class", this, &FolderMenu::startFresh);
}

void FolderMenu::open(const Path& folder, bool isChosen)
{
    m_isChosen = isChosen;
    m_model.engine().openFolder(folder, {Command{command::CreateTopic{}, "orders"},
                                         Command{command::CreateGroup{}, "orders", std::string(firstGroupName)}});
}

void FolderMenu::askForFolder()
{
    const Path near = m_shown.path.empty() ? m_defaultFolder : Path(m_shown.path);
    auto* dialog = new QFileDialog(m_banner.window(), "Open a data folder", toQt(near.parent_path().string()));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    openFileDialog(dialog, &m_banner, [this](const QString& path) { openPicked(path); });
}

void FolderMenu::openPicked(const QString& path)
{
    const auto proceed = [this, path] { open(path.toStdString(), true); };
    if (suitsABroker(QDir(path)))
        return proceed();
    const QString explanation = path
                                + " holds other things, and no topics. Mini Kafka would add a folder called @cluster "
                                  "to it, and one for each topic.";
    askToProceed(m_banner.window(), {"Keep topics in this folder?", explanation, "Use it"}, proceed);
}

void FolderMenu::download()
{
    BrowserPage& page = *m_model.host().page();
    const QString folder = toQt(m_lastOpen.value_or(m_defaultFolder).string());
    const QString name = "minikafka-" + QFileInfo(folder).fileName() + ".zip";
    if (const auto saved = page.saveAsZip(folder, page.downloadsFolder() + "/" + name); !saved)
        Q_EMIT m_model.failed(toQt(saved.error().message));
    else
        Q_EMIT m_model.saved("Unpack " + name
                             + ", and open its folder in the desktop app with File > Open a data folder.");
}

void FolderMenu::startFresh()
{
    const QString stem
        = toQt((m_defaultFolder.parent_path() / "class-").string()) + QDate::currentDate().toString(Qt::ISODate);
    QString path = stem;
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = stem + "-" + QString::number(number);
    open(path.toStdString(), true);
}

void FolderMenu::showSnapshot()
{
    const FolderState& folder = m_model.snapshot().folder;
    if (std::exchange(m_shown, folder) == folder)
        return;
    if (!folder.problem.empty()) {
        Notice notice{Notice::Kind::Folder, toQt(folder.problem), {{"Start fresh", [this] { startFresh(); }}}};
        if (!m_model.host().page())
            notice.remedies.insert(notice.remedies.begin(), {"Open another…", [this] { askForFolder(); }});
        return m_banner.post(std::move(notice));
    }
    m_banner.withdraw(Notice::Kind::Folder);
    if (folder.path.empty())
        return;

    m_lastOpen = folder.path;
    constexpr int remembered = 8;
    const QString path = toQt(folder.path);
    QStringList recent = m_settings.value("folder/recent").toStringList();
    recent.removeAll(path);
    recent.prepend(path);
    m_settings.setValue("folder/recent", recent.mid(0, remembered));
    if (m_isChosen)
        m_settings.setValue("folder/last", path);
}

} // namespace minikafka::ui
