// `import` and `export`. Each is one console command, so that it runs in the app if the app holds the data folder.
#include "app/subcommands.h"
#include "core/runtime/desktop/temporary_folder.h"
#include "core/teaching/commands/command_text.h"

#include <QDir>

namespace minikafka {
namespace {

tl::unexpected<Error> failWith(const QString& why)
{
    return fail(ErrorCode::Io, why.toStdString());
}

bool copy(QFile& from, QFile& to)
{
    constexpr qint64 pieceBytes = 1 << 16;
    for (QByteArray piece; !(piece = from.read(pieceBytes)).isEmpty();) {
        if (to.write(piece) != piece.size())
            return false;
    }
    return from.error() == QFile::NoError && to.flush();
}

constexpr auto printLine = [](const std::string& line) { std::cout << line << '\n'; };

/// Runs the command from the command line, with its action replaced by `action`.
Result<void> playAs(const Options& options, Command::Action action, const Print& print)
{
    Command command = *options.transfer;
    command.action = std::move(action);
    constexpr std::string_view ourLine = "Line 1: ";
    return play(options, toText(command), print,
                [&](const std::string& why) { return why.substr(why.starts_with(ourLine) ? ourLine.size() : 0); });
}

/// A pipe is first copied to a file, because an import reads twice, and because the app cannot read this process's
/// pipe.
Result<void> importFile(const Options& options, transfer::ImportOptions wanted, const QDir& scratch)
{
    const QFileInfo given(QString::fromStdString(wanted.file));
    const bool isInput = wanted.file == "-" || wanted.file == "/dev/stdin";
    if (isInput || wanted.file.starts_with("/dev/fd/") || (given.exists() && !given.isFile() && !given.isDir())) {
        QFile from(given.filePath());
        QFile to(scratch.filePath(isInput ? "input" : given.fileName()));
        if (!(isInput ? from.open(stdin, QIODevice::ReadOnly) : from.open(QIODevice::ReadOnly)))
            return failWith(given.filePath() + " cannot be read: " + from.errorString() + ".");
        if (!to.open(QIODevice::WriteOnly) || !copy(from, to))
            return failWith("The input cannot be copied to " + QDir::tempPath() + ": " + to.errorString() + ".");
        wanted.shownAs = isInput ? "standard input" : wanted.file;
        wanted.file = to.fileName().toStdString();
    }
    return playAs(options, command::Import{wanted}, printLine);
}

Result<void> exportTopic(const Options& options, transfer::ExportOptions wanted, const QDir& scratch)
{
    if (wanted.file != "-" && wanted.file != "/dev/stdout")
        return playAs(options, command::Export{wanted}, printLine);

    QFile from(scratch.filePath("output"));
    wanted.file = from.fileName().toStdString();
    wanted.shownAs = "standard output";
    const auto tellWhatIsMissing = [](const std::string& summary) {
        if (!summary.ends_with("standard output"))
            complain(summary);
    };
    if (auto exported = playAs(options, command::Export{wanted}, tellWhatIsMissing); !exported)
        return exported;
    QFile to;
    const bool isCopied = from.open(QIODevice::ReadOnly) && to.open(stdout, QIODevice::WriteOnly) && copy(from, to);
    if (isCopied || wasPipeClosed())
        return {};
    return failWith("The output cannot be written: " + to.errorString() + ".");
}

} // namespace

Result<void> transferData(const Options& options)
{
    const TemporaryFolder temporary("transfer");
    const auto folder = temporary.path();
    if (!folder)
        return fail(folder.error());
    const QDir scratch(QString::fromStdString(folder->string()));
    if (const auto* wanted = options.transfer->as<command::Import>())
        return importFile(options, *wanted, scratch);
    if (const auto* wanted = options.transfer->as<command::Export>())
        return exportTopic(options, *wanted, scratch);
    return failWith("That is neither an import nor an export.");
}

} // namespace minikafka
