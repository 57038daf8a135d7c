#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/lessons/check.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/desk.h"

#include <QClipboard>
#include <QDir>
#include <QThread>

namespace {

/// What this process holds: the names of its threads, and what its file descriptors point to.
std::multiset<std::string> threadsAndDescriptors()
{
    std::multiset<std::string> held;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
        QFile name(task.path() / "comm");
        const std::string text = name.open(QIODevice::ReadOnly) ? name.readAll().trimmed().toStdString() : "";
        if (text != "Thread (pooled)") // Qt paints large areas on these, but only where it has threads.
            held.insert("thread " + text);
    }
    for (const auto& descriptor : std::filesystem::directory_iterator("/proc/self/fd")) {
        std::error_code closed;
        const std::string target = std::filesystem::read_symlink(descriptor, closed).string();
        if (!target.starts_with("anon_inode:[eventfd]")) // The event loop of such a thread.
            held.insert("descriptor " + target);
    }
    return held;
}

struct PageInMemory final : ui::BrowserPage {
    QUrl shown{"https://example.org/course/"};

    [[nodiscard]] QUrl address() const override { return shown; }
    void showAddress(const QUrl& address) override { shown = address; }
    void chooseFile(const QStringList& /*suffixes*/, std::function<void(const QString&)> /*answer*/) override {}
    [[nodiscard]] QString downloadsFolder() const override { return "/"; }
    Result<void> saveAsZip(const QString& /*folder*/, const QString& /*zipFile*/) override { return {}; }
    [[nodiscard]] Guest guest() const override { return {}; }
};

} // namespace

/// The real window on memoryPlatform(). A build for a browser depends on this.
class MemoryPlatformTest : public QObject {
    Q_OBJECT

private:
    static void open(Desk& desk)
    {
        desk.platform = memoryPlatform();
        desk.settingsFile = ":/no-such-file.ini"; // A resource cannot be written, so the settings stay in memory.
        desk.open();
    }

    static std::string type(const Desk& desk, const std::string& line)
    {
        std::string answer = "There was no answer.";
        desk.engine->inClassroom([&](Classroom& room) {
            room.perform(parseCommand(line).value().value(), true,
                         [&](const Result<std::string>& reply) { answer = reply ? *reply : reply.error().message; });
            return Result<void>{};
        });
        desk.settle();
        return answer;
    }

private Q_SLOTS:
    void aLessonIsPlayedOnOneThreadWithNoSocketsAndNoRealFiles()
    {
        NEEDS_UNIX("the threads and descriptors of the process itself");
        if (!std::filesystem::exists("/proc/self/task"))
            QSKIP("Only Linux lists a process's threads and descriptors.");
        Desk desk;
        // The data folder has the same path as a real, empty folder, which is also the place for temporary files.
        const QByteArray usualTemporaryFolder = QDir::tempPath().toLocal8Bit();
        qputenv("TMPDIR", qt(desk.folder.path()).toUtf8());
        const auto restore = qScopeGuard([&] { qputenv("TMPDIR", usualTemporaryFolder); });
        const auto modified = std::filesystem::last_write_time(desk.folder.path());
        const auto heldBefore = threadsAndDescriptors();

        open(desk);
        desk.click("Produce");
        desk.click("Start lesson 1");
        desk.click("3");
        desk.click("Try it");
        for (int press = 0; press < 3; ++press)
            desk.click("Produce");
        VERIFY_CONTAINS(type(desk, "back"), "At point 2 of 3");
        desk.click("Produce");
        desk.click("Next");
        desk.click("Still there, exactly as they were");
        desk.click("Try it");
        desk.click("Consume");
        desk.click("Next");
        desk.click("All three");
        desk.click("Try it");
        desk.click("New group");
        desk.answer("billing");
        desk.click("Consume");
        QCOMPARE(desk.snapshot().course.standings.at(0), Standing::Solved);

        const QThread* brokerThread = nullptr;
        desk.engine->inClassroom([&](Classroom& room) {
            brokerThread = QThread::currentThread();
            const auto saved = room.saveScript(desk.folder / "script.txt");
            return saved ? room.exportWork(desk.folder / "work.json", "Ada") : saved;
        });
        desk.settle();
        QCOMPARE(brokerThread, QThread::currentThread());
        for (const std::string& held : threadsAndDescriptors())
            QVERIFY2(threadsAndDescriptors().count(held) <= heldBefore.count(held), held.c_str());

        desk.close();
        FileSystem& memory = *desk.platform.disk;
        for (const char* name : {"data/orders/log.jsonl", "progress.json", "script.txt", "work.json"})
            QVERIFY2(memory.state(desk.folder / name).value_or(FileState{}).sizeBytes > 0, name);
        QVERIFY(std::filesystem::is_empty(desk.folder.path()));
        QVERIFY(std::filesystem::last_write_time(desk.folder.path())
                == modified); // Nothing was made and removed again.
    }

    void whatThePlatformLacksIsHiddenOrRefused()
    {
        Desk desk;
        open(desk);
        for (const QWidget* widget : desk.window->findChildren<QWidget*>()) {
            const QString name = widget->accessibleName();
            QVERIFY2(!widget->isVisible() || (name != "HTTP switch" && name != "Kafka switch"), qPrintable(name));
        }
        COMPARE_TEXT(type(desk, "share"), "Sharing with a class needs the desktop version of Mini Kafka.");
        COMPARE_TEXT(type(desk, "measure"), "The speed lab needs the desktop version of Mini Kafka.");
        VERIFY_CONTAINS(type(desk, "http GET /topics"), "orders");
        desk.choose("14  Why Kafka is fast (needs the desktop app)");
        VERIFY_CONTAINS(desk.banner().toStdString(), "times a real disk, so it needs the desktop version");
        desk.engine->startPort(PortKind::Kafka, 0);
        desk.settle();
        VERIFY_CONTAINS(desk.banner().toStdString(), "A network port needs the desktop version");
        desk.engine->connectTo({});
        desk.settle();
        VERIFY_CONTAINS(desk.banner().toStdString(), "A connection to a real cluster needs the desktop version");
    }

    void theAddressOpensLessonsAndLinksAndFollowsTheStage()
    {
        PageInMemory page;
        page.shown.setQuery("Lesson=Rewind%20and%20Replay");
        Desk desk;
        desk.page = &page;
        open(desk);
        QCOMPARE(page.shown, QUrl("https://example.org/course/?lesson=rewind-and-replay"));
        desk.press({"Shift+W"});
        QCOMPARE(page.shown, QUrl("https://example.org/course/"));

        desk.press({"Shift+P"});
        desk.choose("Copy link");
        QVERIFY(eventually([&] { return desk.banner().startsWith("The link is on the clipboard."); }));
        page.shown = QGuiApplication::clipboard()->text();
        page.addressChanged();
        desk.settle();
        QVERIFY(desk.snapshot().sandbox);
        QCOMPARE(desk.window->model().partition().highWatermark, 1);

        page.shown = QUrl("https://example.org/course/?lesson=" + ui::toQt((desk.folder / "progress.json").string()));
        page.addressChanged();
        desk.settle();
        VERIFY_CONTAINS(desk.banner().toStdString(), "There is no lesson called");
    }

    void inATabNoShortcutIsTheBrowsersOrUsedTwice()
    {
        PageInMemory page;
        Desk desk;
        desk.page = &page;
        open(desk);
        const QRegularExpression free(R"(^(Shift\+[A-Z]|[-+=,.0-9]|Ctrl\+(Z|Y|Space))$)");
        std::set<QString> taken;
        for (const QAction* action : desk.window->actions()) {
            for (const QKeySequence& keys : action->isVisible() ? action->shortcuts() : QList<QKeySequence>()) {
                QVERIFY2(keys.isEmpty()
                             || (free.match(keys.toString()).hasMatch() && taken.insert(keys.toString()).second),
                         qPrintable(action->text() + " " + keys.toString()));
            }
        }
        QVERIFY(taken.contains("Shift+R"));
    }

    void theWindowSeesNoChangeUntilItIsKept()
    {
        std::function<void()> waiting;
        Platform platform = memoryPlatform();
        platform.whenWritesAreKept = [&](std::function<void()> next) { waiting = std::move(next); };
        Engine engine(platform);
        engine.openFolder("/data", {{command::CreateTopic{}, "t"}});
        QVERIFY(eventually([&] { return waiting != nullptr; }));
        QCoreApplication::processEvents();
        QVERIFY(!engine.isCaughtUp());
        waiting();
        QVERIFY(eventually([&] { return engine.isCaughtUp(); }));
    }

    void closingFinishesTheCommandsAlreadySent()
    {
        const Platform platform = memoryPlatform();
        {
            Engine engine(platform);
            engine.openFolder("/data", {{command::CreateTopic{}, "t"}});
            engine.run({command::Produce{Samples{}}, "t"});
        }
        VERIFY_CONTAINS(readWhole(*platform.disk, "/data/t/log.jsonl", 1'000).value_or(""), "\"offset\":0");
    }

    void everyLessonIsProvedInMemory()
    {
        for (const LessonPtr& lesson : builtInLessons()) {
            const auto faults = findFaults(*lesson, memoryPlatform().makeScratchDisk);
            COMPARE_TEXT(faults.empty() ? "" : concat(lesson->id, ": ", faults.front()), "");
        }
    }
};

MINIKAFKA_SUITE(MemoryPlatformTest)
#include "memory_platform_test.moc"
