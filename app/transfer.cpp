// `import` and `export`. Each is one console command, so that it runs in the app if the app holds the data folder.
#include "app/process.h"
#include "app/subcommands.h"
#include "core/base/text/text.h"
#include "core/runtime/desktop/temporary_folder.h"
#include "core/teaching/commands/command_text.h"

#include <QCoreApplication>
#include <QDir>

#include <iostream>

namespace minikafka {
namespace {

int failWith(const QString& why)
{
    std::cerr << "minikafka: " << why.toStdString() << '\n';
    return ExitStatus::Failed;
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

void print(const std::string& line)
{
    std::cout << line << '\n';
}

/// Runs the command from the command line, with its action replaced by `action`.
int play(const Options& options, Command::Action action, void (*say)(const std::string&))
{
    Command command = *options.transfer;
    command.action = std::move(action);
    return playCommand(options, command, say);
}

/// A pipe is first copied to a file, because an import reads twice, and because the app cannot read this process's
/// pipe.
int importFile(const Options& options, transfer::ImportOptions wanted, const QDir& scratch)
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
    return play(options, command::Import{wanted}, print);
}

int exportTopic(const Options& options, transfer::ExportOptions wanted, const QDir& scratch)
{
    if (wanted.file != "-" && wanted.file != "/dev/stdout")
        return play(options, command::Export{wanted}, print);

    QFile from(scratch.filePath("output"));
    wanted.file = from.fileName().toStdString();
    wanted.shownAs = "standard output";
    const auto tellWhatIsMissing = [](const std::string& summary) {
        if (!summary.ends_with("standard output"))
            std::cerr << "minikafka: " << summary << '\n';
    };
    if (const int status = play(options, command::Export{wanted}, tellWhatIsMissing); status != ExitStatus::Done)
        return status;
    QFile to;
    if (from.open(QIODevice::ReadOnly) && to.open(stdout, QIODevice::WriteOnly) && copy(from, to))
        return ExitStatus::Done;
    return errno == EPIPE ? ExitStatus::Done
                          : failWith("The output cannot be written: " + to.errorString()
                                     + "."); // EPIPE: a reader such as head has stopped.
}

} // namespace

int transferData(const Options& options, int& argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const TemporaryFolder temporary("transfer");
    const auto folder = temporary.path();
    if (!folder)
        return failWith(QString::fromStdString(folder.error().message));
    const QDir scratch(QString::fromStdString(folder->string()));
    if (const auto* wanted = options.transfer->as<command::Import>())
        return importFile(options, wanted->options, scratch);
    if (const auto* wanted = options.transfer->as<command::Export>())
        return exportTopic(options, wanted->options, scratch);
    return failWith("That is neither an import nor an export.");
}

} // namespace minikafka
