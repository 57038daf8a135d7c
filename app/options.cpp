#include "app/options.h"

#include "core/adapters/network/network.h"
#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/commands/words.h"

#include <QCommandLineParser>
#include <QDir>
#include <QStandardPaths>

namespace minikafka {
namespace {

using Mode = Options::Mode;

tl::unexpected<Error> wrongUsage(const QString& message)
{
    return refuse(message.toStdString());
}

Path absolutePath(QString typed)
{
    if (typed == "~" || typed.startsWith("~/")) // A shell does not expand the tilde in --data=~/class.
        typed.replace(0, 1, QDir::homePath());
    return QDir::cleanPath(QDir(typed).absolutePath()).toStdString();
}

Result<void> readExperiments(const QStringList& names, Options& options)
{
    const auto isAll = [](const QString& name) { return name.toLower() == "all"; };
    for (const QString& name : names) {
        const auto found = findExperiment(name.toStdString());
        if (!found && !isAll(name))
            return fail(found.error());
        if (found && std::count(options.experiments.begin(), options.experiments.end(), *found) == 0)
            options.experiments.push_back(*found);
    }
    if (names.isEmpty() || std::any_of(names.begin(), names.end(), isAll))
        options.experiments.assign(allExperiments.begin(), allExperiments.end());
    return {};
}

constexpr std::array transferOptions{"format",      "partition", "key",      "header",
                                     "header-line", "separator", "encoding", "times"};

/// Turns the operands into a console line, so that the command line and the console follow the same rules.
Result<void> readTransfer(const QCommandLineParser& parser, QStringList words, Options& options)
{
    const bool isImport = options.mode == Mode::Import;
    if (!isImport && words.size() == 1)
        words << "-";
    if (words.size() != 2 || words.contains(""))
        return wrongUsage(isImport ? "import takes a topic and a file, or - for standard input."
                                   : "export takes a topic, and perhaps a file.");
    std::string line
        = concat(isImport ? "import " : "export ", asWord(words[0].toStdString()), " ", asWord(words[1].toStdString()),
                 parser.isSet("whole") ? " whole=yes" : "", parser.isSet("replace") ? " replace=yes" : "");
    for (const char* name : transferOptions)
        line += parser.isSet(name) ? concat(" ", name, "=", asWord(parser.value(name).toStdString())) : "";
    const auto command = parseCommand(line);
    if (!command) {
        const std::string& why = command.error().message;
        return refuse(why.substr(0, std::min(why.find(" See: help"), why.find(" Usage:"))));
    }
    options.transfer = *command;
    return {};
}

Result<void> readHosts(const QCommandLineParser& parser, Options& options)
{
    for (const QString name : {"host", "kafka-host"}) {
        if (!parser.isSet(name))
            continue;
        const std::string host = parser.value(name).toStdString();
        if (const auto valid = checkHost(host); !valid)
            return wrongUsage("--" + name + ": " + QString::fromStdString(valid.error().message));
        if (options.mode != Mode::Window && options.mode != Mode::Serve)
            return wrongUsage("--" + name + " goes with the window, or with serve.");
        if (name == "host" ? !options.http : !options.kafkaPort)
            return wrongUsage(name == "host" ? "--host shares HTTP, so it cannot go with --no-http."
                                             : "--kafka-host needs --kafka-port.");
        if (!meansOnlyThisComputer(host))
            (name == "host" ? options.host : options.kafkaHost) = host;
    }
    for (const QString& topic : parser.values("share-topic"))
        options.sharedTopics.push_back(topic.toStdString());
    if (parser.isSet("share-topic") && (options.mode != Mode::Serve || !options.host || !options.remote))
        return wrongUsage("--share-topic goes with serve, --host and --bootstrap-server.");
    return {};
}

Result<void> readCluster(const QCommandLineParser& parser, Options& options)
{
    if (!parser.isSet("bootstrap-server") && !parser.isSet("command-config"))
        return parser.isSet("allow-writes") ? wrongUsage("--allow-writes goes with --bootstrap-server.")
                                            : Result<void>{};
    if (options.mode == Mode::Check || options.mode == Mode::Dump || options.mode == Mode::Bench)
        return wrongUsage("That command works on files, and not on a cluster.");
    for (const QString name : {"data", "kafka-port", "fsync"}) {
        if (parser.isSet(name))
            return wrongUsage("--" + name
                              + " is for Mini Kafka's own broker, so it cannot go with --bootstrap-server.");
    }
    const auto properties = parser.isSet("command-config")
                                ? remote::readProperties(absolutePath(parser.value("command-config")).string())
                                : remote::Properties{};
    auto settings = properties
                        ? remote::settingsFrom(parser.values("bootstrap-server").join(',').toStdString(), *properties)
                        : fail(properties.error());
    if (!settings)
        return fail(settings.error());
    options.remote = {std::move(*settings), parser.isSet("allow-writes")};
    return {};
}

/// Reads the subcommand and its operands.
Result<void> readWords(const QCommandLineParser& parser, Options& options)
{
    // In the order of Mode.
    const std::vector<std::string> commands{"serve", "run", "check", "dump", "bench", "import", "export"};
    QStringList words = parser.positionalArguments();
    if (!words.isEmpty()) {
        const std::string command = words.takeFirst().toStdString();
        const auto found = std::find(commands.begin(), commands.end(), lowerCased(command));
        if (found == commands.end())
            return wrongUsage(QString::fromStdString(
                concat("Unknown command '", command, "'.", replaced(didYouMean(command, commands), "\"", "'"))));
        options.mode = static_cast<Mode>(found - commands.begin());
    }

    if (options.mode == Mode::Run && words.size() != 1)
        return wrongUsage("run takes one file of console commands, or - for standard input.");
    if (options.mode == Mode::Run)
        options.script = words.takeFirst().toStdString();
    if (options.mode == Mode::Dump && (words.isEmpty() || words.contains("")))
        return wrongUsage("dump takes a topic's name or folder, a segment, or an index.");
    while (options.mode == Mode::Dump && !words.isEmpty())
        options.dumped.emplace_back(words.takeFirst().toStdString());
    Result<void> read;
    if (options.mode == Mode::Bench)
        read = readExperiments(std::exchange(words, {}).join(',').split(',', Qt::SkipEmptyParts), options);
    if (options.mode == Mode::Import || options.mode == Mode::Export)
        read = readTransfer(parser, std::exchange(words, {}), options);
    if (!read)
        return read;
    for (const QString& name : parser.optionNames()) {
        if (!options.transfer && name == "replace" && !parser.isSet("csv"))
            return wrongUsage("--replace goes with export, or with bench --csv.");
        if (!options.transfer && (name == "whole" || std::ranges::count(transferOptions, name) > 0))
            return wrongUsage("--" + name + " goes with import or export.");
    }
    if (options.mode != Mode::Check && !words.isEmpty())
        return wrongUsage(QString("Unexpected '%1'. A data folder is given with --data.").arg(words[0]));
    for (const QString& lesson : words + parser.values("lesson"))
        options.lessons.push_back((lesson.startsWith("~/") ? absolutePath(lesson).string() : lesson.toStdString()));
    for (const QString& path : parser.values("answers"))
        options.answers.push_back(path.startsWith("~/") ? absolutePath(path) : Path(path.toStdString()));

    if (parser.isSet("answers") && options.mode != Mode::Check)
        return wrongUsage("--answers goes with check.");
    if (options.mode != Mode::Check && std::ssize(options.lessons) > (options.mode == Mode::Window ? 1 : 0))
        return wrongUsage("--lesson opens one lesson, in the window.");
    return {};
}

/// `--answers a b` becomes `--answers a --answers b`, so that a shell's wildcard works.
QStringList withAnswersSpelledOut(const QStringList& arguments)
{
    QStringList spelled;
    bool isInAnswers = false;
    for (const QString& argument : arguments) {
        if (argument.startsWith('-'))
            isInAnswers = argument.section('=', 0, 0) == "--answers";
        else if (isInAnswers && spelled.last() != "--answers")
            spelled << "--answers";
        spelled << argument;
    }
    return spelled;
}

} // namespace

Result<Options> parseOptions(const QStringList& arguments)
{
    QCommandLineParser parser;
    for (const char* name : {"data", "http-port", "kafka-port", "fsync", "lesson", "answers", "csv", "host",
                             "kafka-host", "share-topic", "bootstrap-server", "command-config"})
        parser.addOption({name, {}, "VALUE"});
    for (const char* name : transferOptions)
        parser.addOption({name, {}, "VALUE"});
    for (const char* name : {"whole", "replace", "allow-writes", "no-http", "version"})
        parser.addOption(QCommandLineOption(name));
    parser.addOption(QCommandLineOption(QStringList{"help", "h"}));
    if (!parser.parse(withAnswersSpelledOut(arguments)))
        return wrongUsage(parser.errorText());

    if (parser.isSet("help") || parser.positionalArguments().value(0).toLower() == "help")
        return Options{Mode::Help};
    if (parser.isSet("version"))
        return Options{Mode::Version};
    Options options;
    if (const auto read = readWords(parser, options); !read)
        return fail(read.error());

    if (parser.isSet("data")) {
        if (parser.value("data").isEmpty())
            return wrongUsage("--data needs a folder.");
        options.dataFolder = absolutePath(parser.value("data"));
    }
    if (parser.isSet("csv")) {
        options.csv = absolutePath(parser.value("csv"));
        options.replacesCsv = parser.isSet("replace");
        const QString name = parser.value("csv");
        if (options.mode != Mode::Bench || name == "-")
            return wrongUsage("--csv goes with bench, and takes the name of a file.");
        if (QDir(QString::fromStdString(options.csv->string())).exists())
            return wrongUsage("--csv takes the name of a file, and " + name + " is a folder.");
        if (findExperiment(name.toStdString()))
            return wrongUsage(QString("--csv takes the name of a file. Did you mean: bench %1 --csv %1.csv").arg(name));
    }
    for (const QString name : {"http-port", "kafka-port"}) {
        bool isNumber = false;
        const int port = parser.value(name).toInt(&isNumber);
        if (parser.isSet(name) && (!isNumber || port < 0 || port > UINT16_MAX))
            return wrongUsage(QString("--%1 takes a number from 0 to 65535, not '%2'.").arg(name, parser.value(name)));
        if (parser.isSet(name))
            (name == "http-port" ? options.httpPort : options.kafkaPort.emplace()) = port;
    }
    if (options.kafkaPort == options.httpPort && options.httpPort != 0 && !parser.isSet("no-http"))
        return wrongUsage(QString("HTTP and Kafka cannot both have port %1.").arg(options.httpPort));
    if (options.kafkaPort && options.mode != Mode::Window && options.mode != Mode::Serve)
        return wrongUsage("--kafka-port goes with the window, or with serve.");
    if (parser.isSet("fsync")) {
        const QString when = parser.value("fsync").toLower();
        if (when != "always" && when != "never")
            return wrongUsage(QString("--fsync takes 'always' or 'never', not '%1'.").arg(parser.value("fsync")));
        options.durability = when == "always" ? Durability::Synced : Durability::Written;
    }
    options.http = !parser.isSet("no-http");
    if (!options.http && ((options.mode == Mode::Serve && !options.kafkaPort) || parser.isSet("http-port")))
        return wrongUsage(
            QString("--no-http cannot go with %1.").arg(parser.isSet("http-port") ? "--http-port" : "serve"));
    if (const auto read = readCluster(parser, options); !read)
        return fail(read.error());
    if (const auto read = readHosts(parser, options); !read)
        return fail(read.error());
    return options;
}

Path defaultDataFolder()
{
    return Path(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation).toStdString()) / "data";
}

} // namespace minikafka
