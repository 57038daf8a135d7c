#include "app/subcommands.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QSettings>

namespace minikafka {
namespace {

constexpr std::string_view noDisplayAdvice
    = "Run it from a desktop session, or run 'minikafka serve' for the same broker without a window.";

/// If it cannot reach the display, Qt aborts the process. That would look like a crash of ours.
void exitInsteadOfAborting(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    if (type != QtFatalMsg) {
        std::cerr << message.toStdString() << '\n';
        return;
    }
    complain("The display cannot be opened. ", noDisplayAdvice);
    std::_Exit(ExitStatus::Failed);
}

} // namespace

Result<void> openWindow(const Options& options, int& argc, char** argv)
{
    const std::string lesson = options.lessons.empty() ? "" : options.lessons.front();
    if (DiskFileSystem disk; !options.lessons.empty()) {
        const auto outcomeOf = [](const auto& found) { return found.then([] { return Result<void>{}; }); };
        if (auto found
            = namesCourse(disk, lesson) ? outcomeOf(readCourse(disk, lesson)) : outcomeOf(findLesson(disk, lesson));
            !found)
            return found;
    }
    if (!hasDisplay())
        return fail(ErrorCode::Unavailable, "There is no display. ", noDisplayAdvice);
    qInstallMessageHandler(exitInsteadOfAborting);
    const QApplication application(argc, argv);
    qInstallMessageHandler(nullptr);
    quitOnSignals();

    QSettings settings("minikafka", "minikafka");
    ui::Theme theme;
    theme.setDark(settings.value("window/dark", ui::Theme::desktopIsDark()).toBool());

    Engine engine(preparePlatform(options), workspaceOptions(options, "the Mini Kafka window"));
    ui::MainWindow window(engine, theme, settings,
                          {defaultDataFolder(), options.dataFolder, options.http, options.httpPort, lesson,
                           options.kafkaPort, options.host.has_value(), options.remote, nullptr, usualShell()});
    window.show();
    QApplication::exec();
    return {};
}

} // namespace minikafka
