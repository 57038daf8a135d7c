#include "app/options.h"

#include "core/adapters/network/network.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/commands/words.h"

#include <QCommandLineParser>
#include <QDir>
#include <QStandardPaths>

namespace minikafka {
namespace {

using Mode = Options::Mode;

/// Remembers the first mistake, so that the code which reads the options can be a plain list of rules.
struct Parser : QCommandLineParser {
    std::optional<QString> mistake;

    void refuseIf(bool isWrong, const QString& why)
    {
        if (isWrong && !mistake)
            mistake = why;
    }
    void refuse(const std::string& why) { refuseIf(true, QString::fromStdString(why)); }
};

Path absolutePath(QString typed)
{
    if (typed == "~" || typed.startsWith("~/")) // A shell does not expand the tilde in --data=~/class.
        typed.replace(0, 1, QDir::homePath());
    return QDir::cleanPath(QDir(typed).absolutePath()).toStdString();
}

void readExperiments(Parser& parser, const QStringList& names, Options& options)
{
    for (const QString& name : names) {
        const auto found = findExperiment(name.toStdString());
        if (!found && name.toLower() != "all")
            parser.refuse(found.error().message);
        if (found && std::ranges::count(options.experiments, *found) == 0)
            options.experiments.push_back(*found);
    }
    if (names.isEmpty() || names.contains("all", Qt::CaseInsensitive))
        options.experiments.assign(allExperiments.begin(), allExperiments.end());
}

constexpr std::array transferOptions{"format",      "partition", "isolation", "key",  "header",
                                     "header-line", "separator", "encoding",  "times"};

/// Turns the operands into a console line, so that the command line and the console follow the same rules.
void readTransfer(Parser& parser, QStringList words, Options& options)
{
    const bool isImport = options.mode == Mode::Import;
    if (!isImport && words.size() == 1)
        words << "-";
    if (words.size() != 2 || words.contains(""))
        return parser.refuse(isImport ? "import takes a topic and a file, or - for standard input."
                                      : "export takes a topic, and perhaps a file.");
    std::string line
        = concat(isImport ? "import " : "export ", asWord(words[0].toStdString()), " ", asWord(words[1].toStdString()),
                 parser.isSet("whole") ? " whole=yes" : "", parser.isSet("replace") ? " replace=yes" : "");
    for (const char* name : transferOptions)
        line += parser.isSet(name) ? concat(" ", name, "=", asWord(parser.value(name).toStdString())) : "";
    const auto command = parseCommand(line);
    if (!command) {
        const std::string& why = command.error().message;
        return parser.refuse(why.substr(0, std::min(why.find(" See: help"), why.find(" Usage:"))));
    }
    options.transfer = *command;
}

void readFiles(Parser& parser, Options& options)
{
    if (parser.isSet("data")) {
        parser.refuseIf(parser.value("data").isEmpty(), "--data needs a folder.");
        options.dataFolder = absolutePath(parser.value("data"));
    }
    if (!parser.isSet("csv"))
        return;
    const QString name = parser.value("csv");
    options.csv = absolutePath(name);
    options.replacesCsv = parser.isSet("replace");
    parser.refuseIf(options.mode != Mode::Bench || name == "-", "--csv goes with bench, and takes the name of a file.");
    parser.refuseIf(QDir(QString::fromStdString(options.csv->string())).exists(),
                    "--csv takes the name of a file, and " + name + " is a folder.");
    parser.refuseIf(findExperiment(name.toStdString()).has_value(),
                    QString("--csv takes the name of a file. Did you mean: bench %1 --csv %1.csv").arg(name));
}

void readHosts(Parser& parser, Options& options)
{
    for (const QString name : {"host", "kafka-host"}) {
        if (!parser.isSet(name))
            continue;
        const std::string host = parser.value(name).toStdString();
        if (const auto valid = checkHost(host); !valid)
            parser.refuse(concat("--", name.toStdString(), ": ", valid.error().message));
        parser.refuseIf(!options.opensPorts(), "--" + name + " goes with the window, or with serve.");
        parser.refuseIf(!options.http && (name == "host" || !meansOnlyThisComputer(host)),
                        "--" + name + " shares HTTP, which gives out the join code, so it cannot go with --no-http.");
        parser.refuseIf(name == "kafka-host" && !options.kafkaPort, "--kafka-host needs --kafka-port.");
        parser.refuseIf(options.host && options.host != host,
                        "Both ports are shared at the same address. Give only --host.");
        if (!meansOnlyThisComputer(host))
            options.host = host;
    }
    for (const QString& topic : parser.values("share-topic"))
        options.sharedTopics.push_back(topic.toStdString());
    parser.refuseIf(parser.isSet("share-topic") && (options.mode != Mode::Serve || !options.host || !options.remote),
                    "--share-topic goes with serve, --host and --bootstrap-server.");
}

void readCluster(Parser& parser, Options& options)
{
    if (!parser.isSet("bootstrap-server") && !parser.isSet("command-config"))
        return parser.refuseIf(parser.isSet("allow-writes"), "--allow-writes goes with --bootstrap-server.");
    parser.refuseIf(options.mode == Mode::Check || options.mode == Mode::Dump || options.mode == Mode::Bench,
                    "That command works on files, and not on a cluster.");
    for (const QString name : {"data", "kafka-port", "fsync"})
        parser.refuseIf(parser.isSet(name),
                        "--" + name + " is for Mini Kafka's own broker, so it cannot go with --bootstrap-server.");
    const auto properties = parser.isSet("command-config") && !parser.mistake
                                ? remote::readProperties(absolutePath(parser.value("command-config")).string())
                                : remote::Properties{};
    const std::string servers = parser.values("bootstrap-server").join(',').toStdString();
    auto settings = properties ? remote::settingsFrom(servers, *properties) : fail(properties.error());
    if (!settings)
        return parser.refuse(settings.error().message);
    options.remote = {std::move(*settings), parser.isSet("allow-writes")};
}

/// Reads the subcommand and its operands.
void readWords(Parser& parser, Options& options)
{
    // In the order of Mode.
    const std::vector<std::string> commands{"serve", "run", "check", "dump", "bench", "import", "export"};
    QStringList words = parser.positionalArguments();
    if (!words.isEmpty()) {
        const std::string command = words.takeFirst().toStdString();
        const auto found = std::find(commands.begin(), commands.end(), lowerCased(command));
        if (found == commands.end())
            return parser.refuse(
                concat("Unknown command '", command, "'.", replaced(didYouMean(command, commands), "\"", "'")));
        options.mode = static_cast<Mode>(found - commands.begin());
    }

    if (options.mode == Mode::Run) {
        parser.refuseIf(words.size() != 1, "run takes one file of console commands, or - for standard input.");
        options.script = std::exchange(words, {}).value(0).toStdString();
    } else if (options.mode == Mode::Dump) {
        parser.refuseIf(words.isEmpty() || words.contains(""),
                        "dump takes a topic's name or folder, a segment, or an index.");
        while (!words.isEmpty())
            options.dumped.emplace_back(words.takeFirst().toStdString());
    } else if (options.mode == Mode::Bench) {
        readExperiments(parser, std::exchange(words, {}).join(',').split(',', Qt::SkipEmptyParts), options);
    } else if (options.mode == Mode::Import || options.mode == Mode::Export) {
        readTransfer(parser, std::exchange(words, {}), options);
    }
    for (const QString& name : options.transfer ? QStringList() : parser.optionNames()) {
        parser.refuseIf(name == "replace" && !parser.isSet("csv"), "--replace goes with export, or with bench --csv.");
        parser.refuseIf(name == "whole" || std::ranges::count(transferOptions, name) > 0,
                        "--" + name + " goes with import or export.");
    }
    parser.refuseIf(options.mode != Mode::Check && !words.isEmpty(),
                    "Unexpected '" + words.value(0) + "'. A data folder is given with --data.");
    for (const QString& lesson : words + parser.values("lesson"))
        options.lessons.push_back((lesson.startsWith("~/") ? absolutePath(lesson).string() : lesson.toStdString()));
    for (const QString& path : parser.values("answers"))
        options.answers.push_back(path.startsWith("~/") ? absolutePath(path) : Path(path.toStdString()));

    parser.refuseIf(parser.isSet("answers") && options.mode != Mode::Check, "--answers goes with check.");
    parser.refuseIf(options.mode != Mode::Check && std::ssize(options.lessons) > (options.mode == Mode::Window ? 1 : 0),
                    "--lesson opens one lesson, in the window.");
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
    Parser parser;
    for (const char* name : {"data", "http-port", "kafka-port", "fsync", "lesson", "answers", "csv", "host",
                             "kafka-host", "share-topic", "bootstrap-server", "command-config"})
        parser.addOption({name, {}, "VALUE"});
    for (const char* name : transferOptions)
        parser.addOption({name, {}, "VALUE"});
    for (const char* name : {"whole", "replace", "allow-writes", "no-http", "version"})
        parser.addOption(QCommandLineOption(name));
    parser.addOption(QCommandLineOption(QStringList{"help", "h"}));
    if (!parser.parse(withAnswersSpelledOut(arguments)))
        return refuse(parser.errorText().toStdString());

    if (parser.isSet("help") || parser.positionalArguments().value(0).toLower() == "help")
        return Options{Mode::Help};
    if (parser.isSet("version"))
        return Options{Mode::Version};
    Options options;
    readWords(parser, options);
    readFiles(parser, options);
    for (const QString name : {"http-port", "kafka-port"}) {
        if (!parser.isSet(name))
            continue;
        bool isNumber = false;
        int& port = name == "http-port" ? options.httpPort : options.kafkaPort.emplace();
        port = parser.value(name).toInt(&isNumber);
        parser.refuseIf(!isNumber || port < 0 || port > UINT16_MAX,
                        QString("--%1 takes a number from 0 to 65535, not '%2'.").arg(name, parser.value(name)));
    }
    options.http = !parser.isSet("no-http");
    parser.refuseIf(options.kafkaPort == options.httpPort && options.httpPort != 0 && options.http,
                    QString("HTTP and Kafka cannot both have port %1.").arg(options.httpPort));
    parser.refuseIf(options.kafkaPort && !options.opensPorts(), "--kafka-port goes with the window, or with serve.");
    const QString when = parser.value("fsync");
    parser.refuseIf(parser.isSet("fsync") && when.toLower() != "always" && when.toLower() != "never",
                    "--fsync takes 'always' or 'never', not '" + when + "'.");
    options.durability = when.toLower() == "always" ? Durability::Synced : Durability::Written;
    parser.refuseIf(!options.http && parser.isSet("http-port"), "--no-http cannot go with --http-port.");
    parser.refuseIf(!options.http && options.mode == Mode::Serve && !options.kafkaPort,
                    "--no-http cannot go with serve.");
    readCluster(parser, options);
    readHosts(parser, options);
    return parser.mistake ? refuse(parser.mistake->toStdString()) : Result<Options>(std::move(options));
}

Path defaultDataFolder()
{
    return Path(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString()) / "data";
}

} // namespace minikafka
