#include "app/process.h"
#include "app/subcommands.h"
#include "core/text/text.h"

#include <QCoreApplication>
#include <QFile>

#include <iostream>

namespace minikafka {
namespace {

/// It may be a pipe, whose size nobody knows, so it is read only to just past the limit.
Result<std::string> readScript(const std::string& name)
{
    QFile file(QString::fromStdString(name));
    if (!(name == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return fail(ErrorCode::NotFound, concat("It cannot be read: ", file.errorString().toStdString(), "."));
    constexpr std::int64_t pieceBytes = 1 << 16;
    std::string bytes;
    for (QByteArray piece; std::ssize(bytes) <= maxScriptBytes && !(piece = file.read(pieceBytes)).isEmpty();)
        bytes += piece.toStdString();
    return bytes;
}

void print(const std::string& answer)
{
    std::cout << answer << '\n' << std::flush;
}

/// With nobody watching, a wait need not take any time, so the clients start out paused.
Result<void> playHere(Workspace& workspace, Script script)
{
    workspace.perform({command::Time{command::Time::Move::Pause}, {}}, false, [](const Result<std::string>&) {});
    Result<void> outcome = fail(ErrorCode::Unavailable, "Stopped before the script had ended.");
    const auto perform
        = [&](const Command& command, Reply<std::string> reply) { workspace.perform(command, true, std::move(reply)); };
    const auto finished = [&](const Result<void>& result) {
        outcome = result;
        QCoreApplication::exit();
    };
    const auto player
        = std::make_shared<ScriptPlayer>(workspace.clock(), std::move(script), perform, ScriptOutput{print, finished});
    quitOnSignals();
    player->start();
    QCoreApplication::exec();
    return outcome;
}

int statusOf(const Result<void>& outcome, const std::string& where)
{
    if (outcome)
        return ExitStatus::Done;
    std::cerr << "minikafka: " << where << outcome.error().message << '\n';
    return ExitStatus::Failed;
}

} // namespace

int runScript(const Options& options, int& argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const std::string where = options.script == "-" ? "" : options.script + ": ";
    const auto text = readScript(options.script);
    auto script = text ? parseScript(*text) : fail(text.error());
    if (!script)
        return statusOf(fail(script.error()), where);

    const Path folder = options.dataFolder.value_or(defaultDataFolder());
    Workspace workspace(prepareWorkspace(options, "minikafka run"), false, reportIfOnDisk);
    const auto opened = workspace.openFolder(folder);
    if (opened)
        return statusOf(playHere(workspace, std::move(*script)), where);
    if (opened.error().code != ErrorCode::Locked)
        return statusOf(opened, {});

    const auto sent = ScriptPort::send(workspace.disk(), folder, *text, print);
    return !sent && sent.error().code == ErrorCode::Locked ? statusOf(opened, {}) : statusOf(sent, where);
}

} // namespace minikafka
