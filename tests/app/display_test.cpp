#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/programs.h"
#include "tests/support/raw_client.h"
#include "ui/kit/theme.h"

#include <QStandardPaths>
#include <QTcpServer>

/// The built program on an X server of its own, seen only through the screen's pixels.
class DisplayTest : public QObject {
    Q_OBJECT

private:
    /// Xvfb keeps its screen in a file, four bytes a pixel.
    static int pixelsOf(const QColor& colour, const Path& screen)
    {
        const QRgb rgb = colour.rgb();
        const QByteArray pixel = QByteArray(1, char(qBlue(rgb))) + char(qGreen(rgb)) + char(qRed(rgb));
        return static_cast<int>(QByteArray::fromStdString(readFile(screen)).count(pixel));
    }

private Q_SLOTS:
    void curlAndTheKeyboardDriveTheSameLog()
    {
        if (QStandardPaths::findExecutable("Xvfb").isEmpty() || QStandardPaths::findExecutable("xdotool").isEmpty())
            QSKIP("This needs Xvfb and xdotool.");
        const Scratch folder;
        QProcess xServer;
        QProcess app;
        const auto stop = qScopeGuard([&] {
            for (QProcess* process : {&app, &xServer}) {
                process->terminate();
                process->waitForFinished();
            }
        });
        xServer.start("Xvfb", {"-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-fbdir",
                               qt(folder.path())});
        QVERIFY(eventually([&] { return xServer.canReadLine(); }));
        const Path screen = folder / "Xvfb_screen0";

        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("DISPLAY", ":" + xServer.readLine().trimmed());
        environment.insert("QT_QPA_PLATFORM", "xcb");
        environment.insert("XDG_CONFIG_HOME", qt(folder / "config"));
        folder.write("config/minikafka/minikafka.conf", "[window]\ndark=false\n");
        auto probe = std::make_unique<QTcpServer>();
        QVERIFY(probe->listen(QHostAddress::LocalHost));
        const QString port = QString::number(std::exchange(probe, nullptr)->serverPort());
        app.setProcessEnvironment(environment);
        app.start(binary(), {"--data", qt(folder / "data"), "--http-port", port});

        const ui::Colours& colours = ui::Theme::coloursFor(false);
        const QString orders = "http://127.0.0.1:" + port + "/topics/orders";
        QVERIFY(
            eventually([&] { return pixelsOf(colours.accent, screen) > 3000 && contains(curl({orders}), "plain"); }));
        QVERIFY(pixelsOf(colours.key('k'), screen) < 100 && pixelsOf(colours.group(1), screen) < 100);

        curl({"-X", "POST", orders + "/produce?key=k&value=7"});
        QVERIFY(eventually([&] { return pixelsOf(colours.key('k'), screen) > 2000; }));
        curl({orders + "/commit", "-d", "{\"group\":\"billing\",\"next_offset\":1}"});
        QVERIFY(eventually([&] { return pixelsOf(colours.group(1), screen) > 1000; }));

        QCOMPARE(runProgram("xdotool", {"search", "--onlyvisible", "--name", "^Mini Kafka$", "windowfocus", "--sync"},
                            environment)
                     .status,
                 0);
        QCOMPARE(runProgram("xdotool", {"sleep", "0.3", "key", "ctrl+p"}, environment).status, 0);
        VERIFY_CONTAINS(curl({orders + "/consume?offset=1&wait_ms=20000"}), "\"amount\":42");

        app.terminate();
        QVERIFY(app.waitForFinished());
        QCOMPARE(app.exitStatus(), QProcess::NormalExit);
        QCOMPARE(app.exitCode(), 0);
    }
};

MINIKAFKA_SUITE(DisplayTest)
#include "display_test.moc"
