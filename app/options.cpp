#include "app/options.h"

#include "core/text/text.h"

#include <QCommandLineParser>
#include <QDir>
#include <QStandardPaths>

namespace minikafka {
namespace {

tl::unexpected<Error> wrongUsage(const QString& message)
{
    return fail(ErrorCode::InvalidArgument, message.toStdString());
}

Path absolutePath(QString typed)
{
    if (typed == "~" || typed.startsWith("~/")) // A shell leaves the tilde of --data=~/class alone.
        typed.replace(0, 1, QDir::homePath());
    return QDir::cleanPath(QDir(typed).absolutePath()).toStdString();
}

} // namespace

Result<Options> parseOptions(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.addOptions({{"data", {}, "DIR"},
                       {"http-port", {}, "N"},
                       {"fsync", {}, "WHEN"},
                       QCommandLineOption("no-http"),
                       QCommandLineOption(QStringList{"help", "h"}),
                       QCommandLineOption("version")});
    if (!parser.parse(arguments))
        return wrongUsage(parser.errorText());

    Options options;
    const QStringList words = parser.positionalArguments();
    const QString command = words.value(0).toLower();
    if (parser.isSet("help") || command == "help")
        return Options{.mode = Options::Mode::Help, .dataFolder = {}};
    if (parser.isSet("version"))
        return Options{.mode = Options::Mode::Version, .dataFolder = {}};
    if (!words.isEmpty() && command != "serve") {
        const bool isTypo = looksLikeTypoOf(command.toStdString(), "serve");
        return wrongUsage(QString("Unknown command '%1'.%2").arg(words[0], isTypo ? " Did you mean 'serve'?" : ""));
    }
    if (words.size() > 1)
        return wrongUsage(QString("Unexpected '%1'. A data folder is given with --data.").arg(words[1]));
    options.mode = words.isEmpty() ? Options::Mode::Window : Options::Mode::Serve;

    if (parser.isSet("data")) {
        if (parser.value("data").isEmpty())
            return wrongUsage("--data needs a folder.");
        options.dataFolder = absolutePath(parser.value("data"));
    }
    if (parser.isSet("http-port")) {
        bool isNumber = false;
        options.httpPort = parser.value("http-port").toInt(&isNumber);
        if (!isNumber || options.httpPort < 0 || options.httpPort > UINT16_MAX)
            return wrongUsage(
                QString("--http-port takes a number from 0 to 65535, not '%1'.").arg(parser.value("http-port")));
    }
    if (parser.isSet("fsync")) {
        const QString when = parser.value("fsync").toLower();
        if (when != "always" && when != "never")
            return wrongUsage(QString("--fsync takes 'always' or 'never', not '%1'.").arg(parser.value("fsync")));
        options.durability = when == "always" ? Durability::Synced : Durability::Written;
    }
    options.http = !parser.isSet("no-http");
    if (!options.http && (options.mode == Options::Mode::Serve || parser.isSet("http-port")))
        return wrongUsage(QString("--no-http cannot go with %1.").arg(words.isEmpty() ? "--http-port" : "serve"));
    return options;
}

std::string helpText()
{
    return concat("Mini Kafka teaches Kafka by running a real broker and drawing it.\n"
                  "\n"
                  "Usage:\n"
                  "  minikafka [OPTIONS]         Open the window.\n"
                  "  minikafka serve [OPTIONS]   Run the same broker with no display, until Ctrl+C.\n"
                  "\n"
                  "Options:\n"
                  "  --data DIR       Keep topics in DIR. The default is\n"
                  "                   ",
                  defaultDataFolder().string(),
                  "\n"
                  "  --http-port N    Serve HTTP on 127.0.0.1:N. The default is 8000; 0 picks a free port.\n"
                  "  --no-http        Open the window with HTTP switched off.\n"
                  "  --fsync always   Sync each record and commit to the disk before acknowledging it.\n"
                  "  --help           Show this text.\n"
                  "  --version        Show the version.\n"
                  "\n"
                  "Exit status: 0 done, 1 failed, 2 wrong usage.\n");
}

Path defaultDataFolder()
{
    return Path(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation).toStdString()) / "data";
}

} // namespace minikafka
