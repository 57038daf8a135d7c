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

/// The command and its operands.
Result<void> readWords(const QCommandLineParser& parser, Options& options)
{
    const std::vector<std::string> commands{"serve", "run", "check", "dump", "bench"};
    constexpr std::array modes{Options::Mode::Serve, Options::Mode::Run, Options::Mode::Check, Options::Mode::Dump,
                               Options::Mode::Bench};
    QStringList words = parser.positionalArguments();
    if (!words.isEmpty()) {
        const std::string command = words.takeFirst().toStdString();
        const auto found = std::find(commands.begin(), commands.end(), lowerCased(command));
        if (found == commands.end())
            return wrongUsage(QString::fromStdString(
                concat("Unknown command '", command, "'.", replaced(didYouMean(command, commands), "\"", "'"))));
        options.mode = modes.at(static_cast<std::size_t>(found - commands.begin()));
    }

    if (options.mode == Options::Mode::Run && words.size() != 1)
        return wrongUsage("run takes one file of console commands, or - for standard input.");
    if (options.mode == Options::Mode::Run)
        options.script = words.takeFirst().toStdString();
    if (options.mode == Options::Mode::Dump && (words.isEmpty() || words.contains("")))
        return wrongUsage("dump takes a topic's name or folder, a segment, or an index.");
    while (options.mode == Options::Mode::Dump && !words.isEmpty())
        options.dumped.emplace_back(words.takeFirst().toStdString());
    if (options.mode == Options::Mode::Bench) {
        if (auto read = readExperiments(std::exchange(words, {}).join(',').split(',', Qt::SkipEmptyParts), options);
            !read)
            return read;
    }
    if (options.mode != Options::Mode::Check && !words.isEmpty())
        return wrongUsage(QString("Unexpected '%1'. A data folder is given with --data.").arg(words[0]));
    for (const QString& lesson : words + parser.values("lesson"))
        options.lessons.push_back((lesson.startsWith("~/") ? absolutePath(lesson).string() : lesson.toStdString()));
    for (const QString& path : parser.values("answers"))
        options.answers.push_back(path.startsWith("~/") ? absolutePath(path) : Path(path.toStdString()));

    if (parser.isSet("answers") && options.mode != Options::Mode::Check)
        return wrongUsage("--answers goes with check.");
    if (options.mode != Options::Mode::Check
        && std::ssize(options.lessons) > (options.mode == Options::Mode::Window ? 1 : 0))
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
    parser.addOptions({{"data", {}, "DIR"},
                       {"http-port", {}, "N"},
                       {"kafka-port", {}, "N"},
                       {"fsync", {}, "WHEN"},
                       {"lesson", {}, "NAME"},
                       {"answers", {}, "FILE"},
                       {"csv", {}, "FILE"},
                       QCommandLineOption("no-http"),
                       QCommandLineOption(QStringList{"help", "h"}),
                       QCommandLineOption("version")});
    if (!parser.parse(withAnswersSpelledOut(arguments)))
        return wrongUsage(parser.errorText());

    if (parser.isSet("help") || parser.positionalArguments().value(0).toLower() == "help")
        return Options{.mode = Options::Mode::Help, .dataFolder = {}};
    if (parser.isSet("version"))
        return Options{.mode = Options::Mode::Version, .dataFolder = {}};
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
        const QString name = parser.value("csv");
        if (options.mode != Options::Mode::Bench || name == "-")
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
    if (options.kafkaPort && options.mode != Options::Mode::Window && options.mode != Options::Mode::Serve)
        return wrongUsage("--kafka-port goes with the window, or with serve.");
    if (parser.isSet("fsync")) {
        const QString when = parser.value("fsync").toLower();
        if (when != "always" && when != "never")
            return wrongUsage(QString("--fsync takes 'always' or 'never', not '%1'.").arg(parser.value("fsync")));
        options.durability = when == "always" ? Durability::Synced : Durability::Written;
    }
    options.http = !parser.isSet("no-http");
    if (!options.http && ((options.mode == Options::Mode::Serve && !options.kafkaPort) || parser.isSet("http-port")))
        return wrongUsage(
            QString("--no-http cannot go with %1.").arg(parser.isSet("http-port") ? "--http-port" : "serve"));
    return options;
}

std::string helpText()
{
    return concat(
        "Mini Kafka teaches Kafka by running a real broker and drawing it.\n"
        "\n"
        "Usage:\n"
        "  minikafka [OPTIONS]         Open the window.\n"
        "  minikafka serve [OPTIONS]   Run the same broker with no display, until Ctrl+C.\n"
        "  minikafka run FILE          Run console commands from FILE, or - for standard input. If the app holds\n"
        "                              the data folder, they run in the app. 'echo help | minikafka run -' lists "
        "them.\n"
        "  minikafka check [LESSON...] Prove that lessons can be solved; by default, the built-in ones.\n"
        "  minikafka check [LESSON...] --answers FILE...\n"
        "                              Replay students' exported work, or folders of it, and print marks as CSV.\n"
        "  minikafka dump PATH...      Explain a segment, an index or a topic, batch by batch. It only reads.\n"
        "  minikafka bench [NAME...]   Measure why Kafka is fast, on the data folder's disk. The experiments are\n"
        "                              append, batch, cache, ack and index; by default, all five.\n"
        "\n"
        "Options:\n"
        "  --data DIR       Keep topics in DIR. The default is\n"
        "                   ",
        defaultDataFolder().string(),
        "\n"
        "  --http-port N    Serve HTTP on 127.0.0.1:N. The default is 8000; 0 picks a free port.\n"
        "  --no-http        Open the window with HTTP switched off.\n"
        "  --kafka-port N   Let Kafka clients connect to 127.0.0.1:N, usually 9092. Further brokers get the next "
        "ports.\n"
        "  --fsync always   Sync each record and commit to the disk before acknowledging it.\n"
        "  --lesson LESSON  Open the window on a lesson: a file, or a built-in one's number or title.\n"
        "  --csv FILE       With bench, save the results as CSV too.\n"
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
