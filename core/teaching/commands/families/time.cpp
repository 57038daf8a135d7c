#include "core/teaching/commands/spec.h"

#include <cmath>

namespace minikafka::command {
namespace {

using Move = Time::Move;

/// The unit may be a word of its own, as in "1.5 seconds".
Milliseconds readWait(Arguments& in)
{
    std::string text = in.next("a time, such as 2s").text;
    if (in.countLeft() > 0)
        text += in.next({}).text;
    return in.duration(text, {0, longestWait.count()});
}

/// Typed as a factor, such as "0.5x", and kept in percent.
struct SpeedFactor {
    static std::int64_t read(Arguments& in, const Word& word)
    {
        const auto factor = toReal(replaced(replaced(replaced(lowerCased(word.text), "x", ""), "×", ""), ",", "."));
        if (!factor || *factor < 0.1 || *factor > 10)
            in.refuse("The speed must be from 0.1 to 10.");
        return std::llround(std::clamp(factor.value_or(1), 0.1, 10.0) * 100);
    }
    static std::string print(std::int64_t percent) { return decimal(static_cast<double>(percent) / 100); }
};

void moveArguments(Form& form, Time& it)
{
    if (it.move == Move::Speed)
        form.word("a factor, such as 0.5 or 2", it.amount, SpeedFactor{});
    else if (it.move == Move::GoTo)
        form.word("a point", it.amount, Number{"The point"});
    else
        form.count(it.amount, it.move == Move::Step ? 100 : Bounds().highest, 1);
}

} // namespace

Family timeFamily()
{
    // clang-format off
    return {"Time", 3, {
        {"wait", "TIME", "Lets the clients run for a time, such as 500ms or 2s.",
         {Wait{}, [](Form& form, Wait& it) { form.custom(it.duration, readWait, Duration::print); }, Target::Time}},
        {"pause", "", "Stops time for the clients.", {Time{Move::Pause}, nothing, Target::Time}, NotRecorded},
        {"resume", "", "Lets time run again.", {Time{Move::Resume}, nothing, Target::Time}, NotRecorded},
        {"speed", "FACTOR", "Runs time slower or faster, from 0.1 to 10.",
         {Time{Move::Speed}, moveArguments, Target::Time}, NotRecorded},
        {"step", "[COUNT]", "Pauses, and lets the next thing happen.",
         {Time{Move::Step, 1}, moveArguments, Target::Time}, NotRecorded},
        {"back", "[COUNT]", "In a sandbox, goes back in time.",
         {Time{Move::Back, 1}, moveArguments, Target::Time}, NotRecorded},
        {"go-to", "POINT", "In a sandbox, goes to a point on the timeline.",
         {Time{Move::GoTo, 1}, moveArguments, Target::Time}, NotRecorded},
        {"restart", "", "In a sandbox, goes back to the beginning.",
         {Time{Move::GoTo, 0}, nothing, Target::Time}, NotRecorded},
    }};
    // clang-format on
}

} // namespace minikafka::command
