#include "tests/support/typist.h"

#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "tests/kafka/support/scratch.h"

#include <QRegularExpression>

#include <set>

namespace minikafka::testing {

std::string typeInto(const Perform& perform, std::string_view lines)
{
    const auto answer = std::make_shared<Result<std::string>>();
    for (const std::string& line : splitAt(replaced(lines, "; ", "\n"), '\n')) {
        const auto command = parseCommand(line);
        *answer = command ? Result<std::string>("(no answer yet)") : fail(command.error());
        if (command && *command)
            perform(**command, [answer](const Result<std::string>& given) { *answer = given; });
        if (!*answer)
            return "error: " + answer->error().message;
    }
    return **answer;
}

std::string topicFiles(const std::string& folder, bool withTimes)
{
    std::set<Path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(Path(folder))) {
        if (entry.is_regular_file() && entry.path().parent_path().filename() != "@cluster"
            && entry.path().filename() != "segment-checkpoint")
            files.insert(entry.path());
    }
    std::string text;
    for (const Path& file : files)
        append(text, Path(file.lexically_relative(Path(folder))).string(), "\n", readFile(file));
    static const QRegularExpression time("\"ts_ms\":\\d+");
    return withTimes ? text : QString::fromStdString(text).remove(time).toStdString();
}

} // namespace minikafka::testing
