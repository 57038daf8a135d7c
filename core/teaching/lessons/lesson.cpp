// Parses a lesson's Markdown line by line. It interprets headings, code blocks and task lists. The rest stays as text.
#include "core/teaching/lessons/lesson.h"

#include "core/base/text/encoding.h"
#include "core/teaching/commands/command_text.h"
#include "core/teaching/commands/words.h"
#include "core/teaching/lessons/pictures.h"
#include "core/teaching/lessons/question.h"
#include <set>

namespace minikafka {
namespace {

/// The fence that `line` starts with, such as "```", or nothing.
std::string_view fenceOf(std::string_view line)
{
    const bool isFence = line.starts_with("```") || line.starts_with("~~~");
    return isFence ? line.substr(0, line.find_first_not_of(line.front())) : std::string_view();
}

class Reader {
public:
    explicit Reader(std::string_view text) : m_lines(splitLines(text)) {}

    ReadLesson read()
    {
        while (m_next < m_lines.size() && m_mistakes.size() < mostMistakes)
            note(takeLine());
        if (m_next < m_lines.size())
            note(failAtLine(lineNumber(), "There are too many mistakes to read on. Mend these first."));
        else if (m_lesson.steps.empty())
            note(failAtLine(
                1, "A lesson needs a title, such as \"# Lag\", and at least one step, such as \"## Count it\"."));
        finishStep();
        std::erase_if(m_lesson.steps, [this](const LessonStep& it) { return m_brokenSteps.contains(it.line); });
        std::ranges::stable_sort(m_mistakes, NaturalOrder(),
                                 [](const std::string& it) { return it.substr(0, it.find(':')); });
        return {std::move(m_lesson), std::move(m_mistakes)};
    }

private:
    [[nodiscard]] int lineNumber() const { return static_cast<int>(m_next); }
    LessonStep& step() { return m_lesson.steps.back(); }

    /// Returns whether `outcome` is a success.
    bool note(const Result<void>& outcome)
    {
        if (!outcome && std::ranges::count(m_mistakes, outcome.error().message) == 0) // Later steps repeat a setup.
            m_mistakes.push_back(outcome.error().message);
        if (!outcome && !m_lesson.steps.empty())
            m_brokenSteps.insert(step().line);
        return outcome.has_value();
    }

    Result<void> takeLine()
    {
        const std::string& whole = m_lines[m_next++];
        const std::string_view line = trimmed(whole);
        if (!fenceOf(line).empty())
            return takeBlock(line);
        if (const std::size_t level = line.find_first_not_of('#'); level >= 1 && level <= 3)
            return takeHeading(level,
                               std::string(trimmed(replaced(replaced(line.substr(level), "\u00A0", " "), "\t", " "))));
        if (m_lesson.title.empty())
            return {};
        if (!m_lesson.steps.empty() && isChoice(line)) {
            m_firstChoiceLine = step().choices.empty() ? lineNumber() : m_firstChoiceLine;
            m_isInChoice = true;
            return addChoice(step(), line, lineNumber());
        }
        if (m_isInChoice) {
            std::string& reason = step().choices.back().reason;
            append(reason, reason.empty() || line.empty() ? "" : " ", takePictures(line, lineNumber(), m_lesson));
        } else {
            addProse(takePictures(whole, lineNumber(), m_lesson));
        }
        return {};
    }

    void addProse(std::string_view line) { append(m_section ? step().*m_section : m_opening, line, "\n"); }

    Result<void> takeHeading(std::size_t level, const std::string& title)
    {
        m_isInChoice = false;
        if (level == 1) {
            if (!m_lesson.title.empty())
                return failAtLine(lineNumber(),
                                  "A file holds one lesson, and this is a second title. A step starts with ##.");
            m_lesson = {idFromTitle(title), title, {}};
            return {};
        }
        if (m_lesson.title.empty()) {
            note(failAtLine(lineNumber(), "The lesson's title, such as \"# Lag\", must come first."));
            m_lesson.title = "No title";
        }
        return level == 2 ? beginStep(title) : beginSection(lowerCased(title));
    }

    Result<void> beginStep(const std::string& title)
    {
        if (const int number = lineNumber(); m_lesson.steps.size() == maxLessonSteps) {
            m_next = m_lines.size();
            return failAtLine(number, concat("The limit is ", counted(maxLessonSteps, "step"), " in a lesson."));
        }
        finishStep();
        const auto idOf = [](const LessonStep& other) { return idFromTitle(other.title); };
        const bool isTaken = std::ranges::count(m_lesson.steps, idFromTitle(title), idOf) > 0;
        m_lesson.steps.emplace_back().title = title;
        step().line = lineNumber();
        if (isTaken)
            return failAtLine(lineNumber(),
                              "Another step has this title. Progress is kept by title, so each needs its own.");
        return {};
    }

    /// Notes each line that cannot be read. If there is one, it returns nothing.
    std::optional<Script> readCommands(std::span<const std::string> lines, int number)
    {
        Script script;
        bool isWhole = true;
        for (const std::string& line : lines) {
            if (const auto read = parseActions({&line, 1}, number++))
                script.insert(script.end(), read->begin(), read->end());
            else
                isWhole = note(fail(read.error()));
            if (m_mistakes.size() > mostMistakes)
                break;
        }
        return isWhole ? std::optional(std::move(script)) : std::nullopt;
    }

    Result<void> beginSection(std::string name)
    {
        if (name.ends_with(':'))
            name.pop_back();
        const std::vector<std::string> names{"predict", "act", "hint", "explain"};
        constexpr std::array fields{&LessonStep::question, &LessonStep::task, &LessonStep::hint,
                                    &LessonStep::explanation};
        const auto found = std::find(names.begin(), names.end(), name);
        if (m_lesson.steps.empty())
            return failAtLine(lineNumber(),
                              "This belongs inside a step, which starts with a line such as \"## Count it\".");
        if (found == names.end())
            return failAtLine(lineNumber(), concat("A heading with ### must be Predict, Act, Hint or Explain.",
                                                   didYouMean(name, names)));
        m_section = fields.at(static_cast<std::size_t>(found - names.begin()));
        return {};
    }

    Result<void> takeBlock(std::string_view opening)
    {
        m_isInChoice = false;
        const int number = lineNumber();
        const auto fence = fenceOf(opening);
        const std::string label = lowerCased(trimmed(plainPunctuation(opening.substr(fence.size()))));
        const std::size_t first = m_next;
        while (m_next < m_lines.size() && !fenceOf(trimmed(m_lines[m_next])).starts_with(fence))
            ++m_next;
        if (m_next == m_lines.size() || trimmed(m_lines[m_next]) != fenceOf(trimmed(m_lines[m_next]))) {
            m_next = first; // Its lines count as text, so that the headings among them are still found.
            m_isStartKnown = false;
            return failAtLine(number, concat("This block is never closed. End it with a line of just ", fence, "."));
        }
        const auto body = std::span(m_lines).subspan(first, m_next++ - first);

        const std::vector<std::string> kinds{"setup", "goal", "solution", "wrong", "curl", "hide"};
        const std::string kind = replaced(label.substr(0, label.find(' ')), "-", "");
        if (kind == "button" && label != kind && !m_lesson.steps.empty())
            return takeButton(trimmed(trimmed(opening.substr(fence.size())).substr(kind.size())), body, number);
        if (std::find(kinds.begin(), kinds.end(), kind) == kinds.end()) {
            if (const std::string guess = kind == "url" ? "" : didYouMean(kind, kinds); !guess.empty()) {
                m_isStartKnown = false;
                return failAtLine(number, concat("There is no kind of block called \"", kind, "\".", guess));
            }
            for (std::size_t i = first - 1; i < m_next && !m_lesson.title.empty(); ++i)
                addProse(m_lines[i]);
            return {};
        }
        if (m_lesson.steps.empty())
            return failAtLine(number,
                              "This block belongs inside a step, which starts with a line such as \"## Count it\".");
        const auto rest = trimmed(std::string_view(label).substr(std::min(label.find(' '), label.size())));
        if (kind == "setup" && !rest.empty()) {
            m_earlier.clear();
            m_isStartKnown = rest == "fresh" || note(failAtLine(number, "Only the word fresh may follow setup."));
        }
        if (kind == "hide")
            return takeHidden(body, number + 1);
        return kind == "goal" ? takeGoals(body, number + 1) : takeCommands(kind, body, number);
    }

    Result<void> takeButton(std::string_view label, std::span<const std::string> lines, int fenceLine)
    {
        constexpr std::size_t mostButtons = 4;
        auto script = readCommands(lines, fenceLine + 1);
        if (!script || !note(checkBudget(*script, sandboxBudget)))
            return {};
        if (script->empty() || script->size() > maxStepCommands)
            return failAtLine(fenceLine, concat("A button needs 1 to ", counted(maxStepCommands, "command"), "."));
        if (step().buttons.size() == mostButtons)
            return failAtLine(fenceLine, concat("The limit is ", counted(mostButtons, "button"), " in a step."));
        step().buttons.push_back({std::string(label), std::move(*script)});
        return {};
    }

    Result<void> takeHidden(std::span<const std::string> lines, int number)
    {
        const std::vector<std::string> known{"lag", "position", "stable-offset", "may-lead"};
        for (const std::string& line : lines) {
            for (const std::string& name : splitAt(replaced(lowerCased(plainPunctuation(line)), ",", " "), ' ')) {
                if (std::ranges::count(known, name) > 0)
                    step().hidden.push_back(name);
                else if (!name.empty())
                    return failAtLine(number, concat("What can be hidden is ", alternatives(known), "."));
            }
            ++number;
        }
        return {};
    }

    Result<void> takeGoals(std::span<const std::string> lines, int number)
    {
        constexpr std::size_t mostGoals = 8;
        std::size_t count = step().goals.size();
        for (const std::string& line : lines) {
            const auto text = trimmed(line);
            if (!text.empty() && !text.starts_with('#')) {
                auto goal = parseGoal(text, number);
                if (++count > mostGoals)
                    return failAtLine(number, concat("The limit is ", counted(mostGoals, "goal"), " in a step."));
                if (goal)
                    step().goals.push_back(std::move(*goal));
                else
                    note(fail(goal.error()));
            }
            ++number;
        }
        return {};
    }

    Result<void> takeCommands(const std::string& kind, std::span<const std::string> lines, int fenceLine)
    {
        auto script = readCommands(lines, fenceLine + 1);
        if (!script) {
            m_isStartKnown = m_isStartKnown && kind != "setup" && kind != "solution";
            return {};
        }
        if (script->empty() && kind != "setup")
            return failAtLine(fenceLine, "This block has no command in it.");
        if (kind == "solution" && !step().solution.empty())
            return failAtLine(fenceLine, "This step has a solution already. Is a ## missing before this one?");

        if (kind == "setup") {
            step().start.insert(step().start.end(), script->begin(), script->end());
        } else if (kind == "solution") {
            step().solution = std::move(*script);
        } else if (kind == "wrong") {
            step().wrongAttempts.push_back(std::move(*script));
        } else {
            for (const auto& [number, command] : *script) {
                if (!command.as<command::Request>())
                    return failAtLine(number, "A curl block holds lines such as: http GET /topics");
                step().requests.push_back(command.as<command::Request>()->call);
            }
        }
        return {};
    }

    void finishStep()
    {
        if (m_lesson.steps.empty())
            return;
        LessonStep& done = step();
        if (done.isReading() && done.question.empty() && !done.explanation.empty()
            && !m_brokenSteps.contains(done.line))
            note(failAtLine(done.line, "This step has an ### Explain, but neither choices, such as \"- [x] 8\", nor a "
                                       "goal block. A step that only explains needs no heading."));
        (done.isReading()       ? done.explanation
         : done.choices.empty() ? done.task
                                : done.question)
            .insert(0, std::exchange(m_opening, {}) + "\n");
        for (std::string* prose : {&done.question, &done.task, &done.hint, &done.explanation})
            *prose = std::string(trimmed(*prose));
        m_section = nullptr;
        note(checkReadingStep());
        note(checkChoices(done, m_firstChoiceLine));
        if (!m_isStartKnown) {
            m_brokenSteps.insert(done.line);
            return;
        }

        done.start.insert(done.start.begin(), m_earlier.begin(), m_earlier.end());
        const auto afterStart = [&](const Script& more) {
            Script all = done.start;
            all.insert(all.end(), more.begin(), more.end());
            return all;
        };
        const auto check = [](const Script& all) -> Result<void> {
            if (all.size() > maxStepCommands)
                return failAtLine(all[maxStepCommands].number,
                                  concat("The limit is ", counted(maxStepCommands, "command"),
                                         " from an empty sandbox to the end of a step."));
            return checkBudget(all, sandboxBudget);
        };
        m_earlier = afterStart(done.solution);
        m_isStartKnown = note(check(m_earlier));
        for (std::size_t i = 0; m_isStartKnown && i < done.wrongAttempts.size(); ++i)
            note(check(afterStart(done.wrongAttempts[i])));
    }

    /// A step with neither choices nor goals only explains. If it has parts that need those, they were forgotten.
    Result<void> checkReadingStep()
    {
        const LessonStep& done = step();
        if (!done.choices.empty() || m_brokenSteps.contains(done.line))
            return {};
        if (!done.question.empty())
            return failAtLine(done.line, "This step's question has no choices. Write them as \"- [ ] 7\" and \"- [x] "
                                         "8\", or ask for a number with \"- [=] 8\".");
        if (!done.goals.empty())
            return {};
        if (!done.task.empty() || !done.hint.empty() || !done.solution.empty() || !done.wrongAttempts.empty()
            || !done.requests.empty())
            return failAtLine(
                done.line,
                "This step has a task, but no goal block. A step that only explains has just text and a setup block.");
        return done.explanation.empty() ? failAtLine(done.line, "This step has no text, no choices and no goal block.")
                                        : Result<void>{};
    }

    static constexpr std::size_t mostMistakes = 100;

    std::vector<std::string> m_mistakes;
    std::set<int> m_brokenSteps; ///< By their first line.
    bool m_isStartKnown = true;  ///< False from a mistake in a setup or a solution, up to the next `setup fresh`.
    std::vector<std::string> m_lines;
    std::size_t m_next = 0;
    Lesson m_lesson;
    Script m_earlier;      ///< The commands from an empty sandbox to the end of the previous step.
    std::string m_opening; ///< A step's prose before its first ### heading, and the lesson's before its first step.
    std::string LessonStep::* m_section = nullptr;
    int m_firstChoiceLine = 0;
    bool m_isInChoice = false; ///< The text after a choice, up to the next heading or block, is its reason.
};

} // namespace

ReadLesson readLesson(std::string_view bytes)
{
    if (std::ssize(bytes) > maxLessonBytes)
        return {{}, {concat("The limit for a lesson is ", byteSize(maxLessonBytes), ".")}};
    const auto text = decodeText(bytes);
    return text ? Reader(*text).read() : ReadLesson{{}, {text.error().message}};
}

Result<Lesson> ReadLesson::whole() &&
{
    if (!mistakes.empty())
        return refuse(joined(mistakes, "\n", std::identity()));
    return std::move(lesson);
}

Result<Lesson> parseLesson(std::string_view bytes)
{
    return readLesson(bytes).whole();
}

std::string idFromTitle(std::string_view title)
{
    std::string plain = plainPunctuation(title);
    for (const std::string_view quote : {"'", "’", "‘", "“", "”"})
        plain = replaced(plain, quote, "");
    std::string id;
    bool needsHyphen = false;
    for (const char c : lowerCased(plain)) {
        const bool isKept = isDigit(c) || (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) > 0x7F;
        if (isKept)
            append(id, needsHyphen && !id.empty() ? "-" : "", std::string_view(&c, 1));
        needsHyphen = !isKept;
    }
    return id.empty() ? std::string(title) : id;
}

Result<Script> parseActions(std::span<const std::string> lines, int firstNumber)
{
    auto script = parseScript(lines, firstNumber);
    if (!script)
        return script;
    for (const auto& [number, command] : *script) {
        if (!command.isAction())
            return failAtLine(
                number, concat("\"", shortened(toText(command), 40),
                               command.reachesOutside()
                                   ? "\" reaches outside the sandbox, so it cannot be part of a lesson's commands."
                                   : "\" changes nothing, so it cannot be part of a lesson's commands. To let time "
                                     "pass, use wait."));
    }
    return script;
}

} // namespace minikafka
