#include "app/subcommands.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/session/script_player.h"

#include <QFile>

namespace minikafka {
namespace {

/// The script may be a pipe of unknown size, so reading stops just past the size limit.
Result<std::string> readScript(const std::string& name)
{
    QFile file(QString::fromStdString(name));
    if (!(name == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return fail(ErrorCode::NotFound, "It cannot be read: ", file.errorString().toStdString(), ".");
    constexpr std::int64_t pieceBytes = 1 << 16;
    std::string bytes;
    for (QByteArray piece; std::ssize(bytes) <= maxScriptBytes && !(piece = file.read(pieceBytes)).isEmpty();)
        bytes += piece.toStdString();
    return bytes;
}

/// Nobody is watching, so a `wait` need not take real time. That is why the clients' clock starts paused.
Result<void> playHere(Workspace& workspace, Script script, const Print& print)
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
        = std::make_shared<ScriptPlayer>(std::move(script), ScriptHost{workspace.clock(), perform, print, finished});
    quitOnSignals();
    player->start();
    QCoreApplication::exec();
    if (player->awaitsTransfer()) // The transfer's answer then reports its progress.
        perform({command::StopTransfer{}, {}}, [](const Result<std::string>&) {});
    return outcome;
}

/// Makes the script's paths absolute, because the app may have another current folder. Line numbers stay the same.
std::optional<std::string> withFilesSpelledOut(Script script)
{
    bool namesFile = false;
    std::string text;
    for (std::int64_t line = 1; auto& [number, command] : script) {
        auto* in = std::get_if<command::Import>(&command.action);
        auto* out = std::get_if<command::Export>(&command.action);
        if (std::string* file = in ? &in->file : out ? &out->file : nullptr) {
            *file = absoluteFile(*file);
            namesFile = true;
        }
        append(text, std::string(static_cast<std::size_t>(number - std::exchange(line, number)), '\n'),
               toText(command));
    }
    return namesFile ? std::optional(text) : std::nullopt;
}

} // namespace

Result<void> play(const Options& options, const std::string& text, const Print& print,
                  const std::function<std::string(std::string)>& explain)
{
    const auto explained
        = [&](const Result<void>& it) { return it ? it : fail(it.error().code, explain(it.error().message)); };
    auto script = parseScript(text);
    if (!script)
        return explained(fail(script.error()));

    const Path folder = options.folder();
    Workspace workspace(preparePlatform(options),
                        workspaceOptions(options, options.transfer ? "a Mini Kafka import or export" : "minikafka run"),
                        false, reportIfOnDisk);
    if (options.mode == Options::Mode::Export && !options.remote && !workspace.disk().state(folder))
        return fail(ErrorCode::NotFound, "There is no data folder at ", folder.string(), ".");
    auto opened = openWorkspace(workspace, options);
    if (opened)
        return explained(playHere(workspace, std::move(*script), print));
    if (opened.error().code != ErrorCode::Locked)
        return opened;

    if (options.transfer)
        quitOnSignals();
    const auto sent
        = sendScript(workspace.disk(), folder, withFilesSpelledOut(*script).value_or(text), print, wasSignalled);
    return !sent && sent.error().code == ErrorCode::Locked ? opened : explained(sent);
}

Result<void> runScript(const Options& options)
{
    const std::string where = options.script == "-" ? "" : options.script + ": ";
    const auto text = readScript(options.script);
    if (!text)
        return fail(text.error().code, where + text.error().message);
    const auto print = [](const std::string& answer) { std::cout << answer << '\n' << std::flush; };
    return play(options, *text, print, [&](const std::string& why) { return where + why; });
}

} // namespace minikafka
