#include "tests/support/programs.h"

#include "tests/support/raw_client.h"

namespace minikafka::testing {

Finished runProgram(const QString& program, const QStringList& arguments, const QProcessEnvironment& environment)
{
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    if (!process.waitForStarted() || !eventually([&] { return process.state() == QProcess::NotRunning; }))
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
    process.start("bash", QStringList{"-c", shellPrefix + R"(exec "$0" "$@")", binary(), "serve", "--http-port", "0",
                                      "--data", folder.c_str()}
                              + options);
    const QByteArray announcement = "listening on http://127.0.0.1:";
    if (process.waitForReadyRead()) {
        if (const QByteArray line = process.readLine().trimmed(); line.startsWith(announcement))
            port = line.mid(announcement.size()).toInt();
    }
}

Served::~Served()
{
    process.kill();
    process.waitForFinished();
}

} // namespace minikafka::testing
