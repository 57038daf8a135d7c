#include "tests/support/programs.h"

#include "tests/kafka/support/scratch.h"
#include "tests/support/raw_client.h"

namespace minikafka::testing {

Finished runProgram(const QString& program, const QStringList& arguments, const QProcessEnvironment& environment)
{
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    const auto hasEnded = [&] { return process.state() == QProcess::NotRunning; };
    if (!process.waitForStarted() || !eventually(hasEnded, std::chrono::minutes(4))) // Files are slow under Wine.
        return {-1, {}, (program + ": " + process.errorString()).toStdString()};
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

QProcessEnvironment withoutDisplay()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    return environment;
}

std::string curl(const QStringList& arguments)
{
    const Finished finished = runProgram("curl", QStringList{"--silent", "--show-error", "--noproxy", "*"} + arguments);
    return finished.out + finished.errors;
}

QString binary()
{
    return MINIKAFKA_BINARY;
}

Served::Served(const Path& folder, const QStringList& options, const QString& shellPrefix)
{
    const QStringList arguments = QStringList{"serve", "--http-port", "0", "--data", qt(folder)} + options;
    if (shellPrefix.isEmpty())
        process.start(binary(), arguments);
    else
        process.start("bash", QStringList{"-c", shellPrefix + R"(exec "$0" "$@")", binary()} + arguments);
    const QByteArray announcement = "listening on http://127.0.0.1:";
    if (process.waitForReadyRead()) {
        if (const QByteArray line = process.readLine().trimmed(); line.startsWith(announcement))
            port = line.mid(announcement.size()).toInt();
    }
}

Served::~Served()
{
    process.kill();
    process.waitForFinished(900'000); // Checking every lesson is slow under Wine.
}

} // namespace minikafka::testing
