#include "core/teaching/lessons/draft.h"

#include "core/teaching/commands/command_text.h"
#include "core/teaching/commands/spec.h"
#include "core/teaching/lessons/attempt.h"
#include "core/teaching/lessons/check.h"
#include "core/teaching/lessons/course.h"

namespace minikafka {
namespace {

constexpr std::size_t mostDraftedSteps = 4;
constexpr std::size_t mostDraftedGoals = 2;

/// A console question, and its answer in words. In both, T stands for a topic and G for a group.
struct Measurable {
    std::string_view question;
    std::string_view words;
};

/// The most telling come first.
constexpr auto measurables
    = std::to_array<Measurable>({{"repeated T G", "the number of records that G has processed twice"},
                                 {"lost T G", "the number of records that G has lost"},
                                 {"crashes T G", "the number of crashes of G"},
                                 {"committed T G", "the committed offset of G"},
                                 {"position T G", "the position of G"},
                                 {"members T G", "the number of members in G"},
                                 {"working T G", "the number of members of G that run and own a partition"},
                                 {"accepted T G", "the number of records that G has accepted"},
                                 {"acquired T G", "the number of records that the workers of G hold"},
                                 {"brokers", "the number of running brokers"},
                                 {"leader T", "the broker that leads T"},
                                 {"end T", "the high watermark of T"},
                                 {"lag T G", "the lag of G"},
                                 {"records T", "the number of records in T"},
                                 {"segments T", "the number of segments of T"},
                                 {"partitions T", "the number of partitions of T"},
                                 {"in-sync T", "the number of in-sync replicas of T"},
                                 {"transactions", "the number of open transactions"},
                                 {"services", "the number of services"},
                                 {"producing T", "the rate of the producer of T"},
                                 {"consuming T G", "the rate of G"},
                                 {"groups T", "the number of groups that read T"},
                                 {"topics", "the number of topics"}});

struct Measured {
    std::string question;
    std::string words;
    std::string value;
};

std::string withNames(std::string_view pattern, const std::string& topic, const std::string& group)
{
    return joined(splitAt(pattern, ' '), " ", [&](const std::string& word) {
        return word == "T" ? topic : word == "G" ? group : word;
    });
}

/// Every figure that has a number now, on the topics that `actions` name, or else on all.
std::vector<Measured> measureAll(const Facts& facts, const Script& actions)
{
    constexpr std::size_t mostNames = 8;
    std::vector<std::string> topics = facts.topics();
    std::ranges::stable_partition(topics, [&](const std::string& topic) {
        return std::ranges::any_of(actions, [&](const ScriptLine& it) { return it.command.topic == topic; });
    });
    topics.resize(std::min(topics.size(), mostNames));
    std::vector<Measured> found;
    const auto add = [&](const Measurable& it, const std::string& topic, const std::string& group) {
        const std::string question = withNames(it.question, asWord(topic), asWord(group));
        const auto parsed = parseCommand(question);
        const auto reading = parsed && *parsed ? facts.measure(**parsed) : refuse("It is no question.");
        if (reading && reading->lowest && std::ranges::count(found, question, &Measured::question) == 0)
            found.push_back({question, withNames(it.words, concat("`", topic, "`"), concat("`", asWord(group), "`")),
                             decimal(*reading->lowest)});
    };
    for (const Measurable& it : measurables) {
        for (const std::string& topic : topics) {
            auto groups = it.question.ends_with('G') ? facts.groupsOf(topic) : std::vector<std::string>(1);
            groups.resize(std::min(groups.size(), mostNames));
            for (const std::string& group : groups)
                add(it, topic, group);
        }
    }
    return found;
}

std::string blockOf(std::string_view kind, const Script& script)
{
    return concat("```", kind, "\n", joined(script, "", [](const ScriptLine& it) { return toText(it.command) + "\n"; }),
                  "```\n\n");
}

Script joinedScripts(Script first, const Script& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Script idleMinute()
{
    return {{0, {command::Wait{std::chrono::minutes(1)}, {}}}};
}

class Drafter {
public:
    explicit Drafter(const MakeScratchDisk& makeDisk) : m_makeDisk(makeDisk) {}

    /// Splits `actions` into runs of one kind of command. A wait belongs to the run before it, and is left out if no
    /// client was running: then the teacher was only talking.
    Result<std::vector<Script>> splitIntoRuns(const Script& start, const Script& actions)
    {
        if (const auto begun = m_sandbox.begin(start); !begun)
            return fail(begun.error());
        std::vector<Script> runs;
        for (const ScriptLine& line : actions) {
            const bool isWait = line.command.as<command::Wait>() != nullptr;
            if (isWait && !m_sandbox.hasRunningClients())
                continue;
            if (const auto played = m_sandbox.play({line}); !played)
                return fail(played.error());
            const auto kindOf = [](const Command& it) { return std::tuple(specOf(it).name, it.topic, it.group); };
            if (runs.empty() || (!isWait && kindOf(line.command) != kindOf(runs.back().front().command)))
                runs.emplace_back();
            runs.back().push_back(line);
        }
        return runs;
    }

    /// The text of a step after its heading and its setup. Nothing, if no figure shows what `solution` has done.
    std::optional<std::string> stepFor(const Script& start, const Script& solution)
    {
        const auto before = measureAfter(start, {}, solution);
        const auto idle = measureAfter(start, idleMinute(), solution);
        const auto later = measureAfter(start, joinedScripts(solution, idleMinute()), solution);
        LessonStep step;
        step.start = start;
        std::vector<Measured> changed;
        for (const Measured& now : measureAfter(start, solution, solution)) {
            const auto valueIn = [&](const std::vector<Measured>& all) {
                const auto found = std::ranges::find(all, now.question, &Measured::question);
                return found == all.end() ? "0" : found->value;
            };
            // A figure that moves by itself would be hard to hit.
            const auto goal = parseGoal(goalLine(now), 0);
            if (goal && valueIn(before) != now.value && valueIn(before) == valueIn(idle) && valueIn(later) == now.value
                && changed.size() < mostDraftedGoals) {
                changed.push_back(now);
                step.goals.push_back(*goal);
            }
        }
        const auto wrong = changed.empty() ? std::nullopt : findWrongAttempt(step, solution);
        return wrong ? std::optional(stepText(changed, solution, *wrong)) : std::nullopt;
    }

private:
    static std::string statementOf(const Measured& it) { return concat("T", it.words.substr(1), " is ", it.value); }
    static std::string goalLine(const Measured& it)
    {
        return concat(statementOf(it), ": ", it.question, " = ", it.value);
    }

    static std::string stepText(const std::vector<Measured>& changed, const Script& solution, const Script& wrong)
    {
        const auto commands
            = std::ranges::count_if(solution, [](const ScriptLine& it) { return !it.command.as<command::Wait>(); });
        const std::string first = concat("`", shortened(replaced(toText(solution.front().command), "`", "'"), 70), "`");
        const std::string deed = commands > 1 ? concat(first, " and ", counted(commands - 1, "more command")) : first;
        return concat("### Predict\n\nYou will run ", deed, ". What is ", changed.front().words, " then?\n\n- [=] ",
                      changed.front().value, "\n\n### Act\n\nDo it, with the buttons or in the console.\n\n```goal\n",
                      joined(changed, "\n", goalLine), "\n```\n\n### Hint\n\nIn the console, start with ", first,
                      ".\n\n", blockOf("solution", solution), blockOf("wrong", wrong), "### Explain\n\n",
                      joined(changed, ". ", statementOf), " now.\n\n");
    }

    std::vector<Measured> measureAfter(const Script& start, const Script& actions, const Script& about)
    {
        const bool hasPlayed = m_sandbox.begin(start) && m_sandbox.play(actions);
        return hasPlayed ? measureAll(m_sandbox.session()->facts(), about) : std::vector<Measured>();
    }

    /// The mistake is to stop too early.
    [[nodiscard]] std::optional<Script> findWrongAttempt(const LessonStep& step, const Script& solution) const
    {
        const Script idle = idleMinute();
        for (const Script& attempt : {Script(solution.begin(), solution.end() - 1), idle}) {
            const auto tried = tryOut(step, joinedScripts(attempt, idle), m_makeDisk);
            if (!attempt.empty() && tried && !tried->metAt)
                return attempt;
        }
        return std::nullopt;
    }

    const MakeScratchDisk& m_makeDisk;
    VirtualClock m_wall;
    Sandbox m_sandbox{m_makeDisk(), m_wall, false};
};

} // namespace

Result<std::string> draftLesson(std::string_view title, Script start, const Script& actions,
                                const MakeScratchDisk& makeDisk)
{
    Drafter drafter(makeDisk);
    const auto runs = checkBudget(joinedScripts(start, actions), sandboxBudget).then([&] {
        return drafter.splitIntoRuns(start, actions);
    });
    if (!runs)
        return fail(runs.error());

    std::string text = concat("# ", title, "\n\n");
    Script setup = start;                  // What has happened since the last step.
    std::map<std::string_view, int> steps; // How many are named after each command.
    for (std::size_t index = 0; index < runs->size(); ++index) {
        const Script& run = (*runs)[index];
        const Command& first = run.front().command;
        const bool isTask = index + mostDraftedSteps >= runs->size() && !start.empty()
                            && !first.as<command::CreateGroup>() && !first.as<command::CreateTopic>();
        if (const auto step = isTask ? drafter.stepFor(start, run) : std::nullopt) {
            const int number = ++steps[specOf(first).name];
            append(text, "## ", titleOfName(specOf(first).name), number > 1 ? concat(" ", number) : "", "\n\n",
                   setup.empty() ? "" : blockOf("setup", setup), *step);
            setup.clear();
        } else {
            setup = joinedScripts(std::move(setup), run);
        }
        start = joinedScripts(std::move(start), run);
    }
    if (steps.empty())
        return refuse("The last things that were done changed no figure that a goal could test. Produce, consume or "
                      "commit first.");

    if (!setup.empty())
        append(text, "## And then\n\n", blockOf("setup", setup),
               "This is the stage after the commands that came last.\n\n");
    text.pop_back();
    const auto lesson = parseLesson(text);
    if (!lesson)
        return fail(lesson.error());
    if (const auto faults = findFaults(*lesson, makeDisk); !faults.empty())
        return refuse(faults.front());
    return text;
}

} // namespace minikafka
