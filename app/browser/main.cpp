// Mini Kafka in a browser tab: the same engine and window as on a desktop, on one thread and with no ports.
#include "app/browser/input.h"
#include "app/browser/page.h"
#include "app/browser/program.h"
#include "core/base/io/disk_file_system.h"
#include "ui/kit/text.h"

#include <QApplication>
#include <QTimer>

namespace minikafka {
namespace {

/// The page keeps this folder in the browser's storage (resources/browser/page/disk.js).
const Path keptFolder = "/minikafka";

Platform browserPlatform()
{
    Platform platform = memoryPlatform();
    platform.disk = std::make_shared<DiskFileSystem>();
    platform.whenWritesAreKept = std::bind_front(&Page::whenWritesAreKept, &Page::instance());
    platform.post = std::bind_front(&Page::post, &Page::instance());
    return platform;
}

ui::MainWindow* makeWindow()
{

    // A page never closes as a program does, so none of these is ever destroyed.
    auto* settings = new QSettings(ui::toQt((keptFolder / "settings.ini").string()), QSettings::IniFormat);
    auto* theme = new ui::Theme;
    theme->setDark(settings->value("window/dark", Page::prefersDark()).toBool());
    return new ui::MainWindow(*new Engine(browserPlatform()), *theme, *settings,
                              {.defaultFolder = keptFolder / "data", .page = &Page::instance()});
}

} // namespace

ui::MainWindow& mainWindow()
{
    static ui::MainWindow* const window = makeWindow();
    return *window;
}

} // namespace minikafka

int main(int argc, char** argv)
{
    using namespace minikafka;
    QCoreApplication::setApplicationName("minikafka");
    QCoreApplication::setApplicationVersion(MINIKAFKA_VERSION);
    QCoreApplication::setOrganizationDomain(MINIKAFKA_HOME);
    static int argumentCount = argc;
    auto* application = new QApplication(argumentCount, argv);

    ui::MainWindow& window = mainWindow();
    application->installEventFilter(new TabInput(window));
    QObject::connect(&window.model(), &ui::WindowModel::updated, &window, &Page::showWindow, Qt::SingleShotConnection);
    QObject::connect(application, &QGuiApplication::focusObjectChanged, application, [](const QObject* focused) {
        const auto* widget = qobject_cast<const QWidget*>(focused);
        Page::showKeyboard(widget && widget->testAttribute(Qt::WA_InputMethodEnabled));
    });
    auto* saver = new QTimer(&window); // A tab can be closed at any moment.
    QObject::connect(saver, &QTimer::timeout, &window, &ui::MainWindow::saveSettings);
    saver->start(250);
    window.show();
    return 0; // The browser's event loop now runs Qt's.
}
