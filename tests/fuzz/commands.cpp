// The input is a script. Each line must be written as it was read, and a small one is carried out.
#include "core/base/text/text.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/lessons/course.h"
#include "core/teaching/lessons/lesson.h"
#include "tests/fuzz/memory_session.h"
#include "tests/fuzz/target.h"

namespace minikafka::fuzz {
namespace {

bool runScript(std::string_view input)
{
    for (const std::string& line : splitLines(input)) {
        if (const auto command = parseCommand(line).value_or(std::nullopt))
            require(parseCommand(toText(*command)) == command, "this reads back the same: " + toText(*command));
    }
    const auto script = parseScript(input);
    if (!script || script->size() > 40 || !checkBudget(*script, {300, 100'000, std::chrono::seconds(40)}))
        return script.has_value();

    MemorySession it(std::make_unique<testing::MemoryDisk>(), true);
    for (const auto& [number, command] : *script) {
        if (const auto* wait = command.as<command::Wait>())
            it.clock.advance(wait->duration.count());
        else if (command.isAction() || command.as<command::Ask>()) // The others reach files and the network.
            it.session->perform(command, true, [](const Result<std::string>&) {});
        it.clock.advance(0);
    }
    it.look();
    return true;
}

Inputs commandSeeds()
{
    Inputs seeds{"import t a.csv key=id\nexport t b.jsonl\nsearch t a\nshare\nhelp lag\nspeed 2\nlag t g # why\n"};
    for (const LessonPtr& lesson : builtInLessons()) {
        for (const LessonStep& step : lesson->steps) {
            std::string& seed = seeds.emplace_back();
            for (const Script& script : {step.start, step.solution}) {
                for (const ScriptLine& line : script)
                    seed += toText(line.command) + "\n";
            }
        }
    }
    return seeds;
}

} // namespace

const Target commands{"commands", runScript, commandSeeds};

} // namespace minikafka::fuzz
