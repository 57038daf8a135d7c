#include "tests/support/office.h"

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/commands/words.h"

namespace minikafka::testing {

std::string Office::run(const std::string& line, const std::string& name)
{
    rig.broker();
    std::optional<std::string> answer;
    transfers.perform(*rig.session,
                      parseCommand(replaced(line, "FILE", asWord((files / name).string()))).value().value(),
                      [&](const Result<std::string>& it) { answer = it ? *it : "error: " + it.error().message; });
    while (!answer)
        rig.clock.advance(1);
    return *answer;
}

std::string Office::import(const std::string& name, const std::string& content, const std::string& options)
{
    const std::string topic = concat("t", ++m_topics);
    files.write(name, content);
    std::string answer = run(concat("import ", topic, " FILE ", options), name);
    if (!answer.starts_with("Imported"))
        return rig.broker().partitionCount(topic) == 0 ? answer : "A topic was made";
    std::string all;
    for (const Record& it : rig.records(topic))
        append(all, all.empty() ? "" : "\n", it.payload.key.value_or("-"), " ", it.payload.value.value_or("(null)"));
    return all;
}

std::vector<std::string> asSaved(const std::string& text)
{
    const std::string windows = replaced(text, "\n", "\r\n");
    return {text,
            windows,
            replaced(text, "\n", "\r"),
            concat(utf8Bom, windows),
            asUtf16(windows),
            asUtf16(text, true),
            "\n \n" + text + "\n\n",
            text.substr(0, text.size() - 1),
            windows + "\x1A"};
}

std::string q(std::string_view text)
{
    return replaced(text, "'", "\"");
}

} // namespace minikafka::testing
