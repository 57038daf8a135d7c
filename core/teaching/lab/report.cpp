#include "core/teaching/lab/report.h"

#include "core/base/text/encoding.h"
#include "core/teaching/lab/figures.h"

#include <algorithm>
#include <cmath>

namespace minikafka::lab {
namespace {

/// Pads `text` with spaces to `width` characters. A negative width aligns it left, and a positive width right.
std::string padded(const std::string& text, int width)
{
    const auto room = static_cast<std::size_t>(std::abs(width));
    const std::string spaces(room - std::min(characterCount(text), room), ' ');
    return width < 0 ? text + spaces : spaces + text;
}

std::string tableRow(const std::array<std::string, 5>& cells)
{
    return concat(padded(cells[0], -24), padded(cells[1], 9), "  ", padded(cells[2], -20), padded(cells[3], 10), "  ",
                  cells[4], "\n");
}

std::string wrapped(const std::string& text, std::string_view lead)
{
    constexpr std::size_t width = 100;
    std::string lines;
    std::string line(lead);
    for (const std::string& word : splitAt(text, ' ')) {
        if (characterCount(line) + characterCount(word) >= width)
            append(lines, std::exchange(line, std::string(lead.size(), ' ')), "\n");
        append(line, " ", word);
    }
    return concat(lines, line, "\n");
}

} // namespace

bool isCloseGuess(std::int64_t guess, double ratio)
{
    return std::abs(std::log10(ratio / static_cast<double>(guess))) <= 0.5;
}

std::string headlineOf(const Outcome& outcome)
{
    const Plan& plan = planOf(outcome.experiment);
    const Spread answer = outcome.answer();
    std::string text = concat(plan.rival.name, " took ", timesText(answer.median), " as long as ", plan.kafka.name);
    if (timesText(answer.lowest) != timesText(answer.highest))
        append(text, " (", timesText(answer.lowest), " to ", timesText(answer.highest), ")");
    if (outcome.guess)
        append(text, ". You guessed ", withCommas(*outcome.guess), "×: ",
               isCloseGuess(*outcome.guess, answer.median)           ? "close"
               : static_cast<double>(*outcome.guess) < answer.median ? "too low"
                                                                     : "too high");
    return text + ".";
}

std::vector<Remark> remarksOn(const Outcome& outcome)
{
    const Plan& plan = planOf(outcome.experiment);
    std::vector<Remark> remarks = plan.explain(outcome);

    const auto& all = outcome.measurements;
    if (const auto stopped = std::ranges::find_if(all, &Measurement::wasStopped); stopped != all.end()) {
        const Trial slowest = std::ranges::min(stopped->trials, {}, &Trial::stepsDone);
        remarks.push_back(warning("To keep to time, \"", stopped->way.label, "\" was stopped after ",
                                  withCommas(slowest.stepsDone), " of ", counted(stopped->way.steps, "step"),
                                  " in its slowest round. A time marked ≈ is the whole job at that pace; calls are "
                                  "those of the first round."));
    }
    constexpr std::size_t fewRounds = 3;
    constexpr double widelySpread = 10;
    if (const std::size_t rounds = all.front().trials.size(); rounds < fewRounds)
        remarks.push_back(
            warning("There was time for only ", counted(std::int64_t(rounds), "round"), ", so the figures are rough."));
    else if (const Spread answer = outcome.answer(); answer.highest > widelySpread * answer.lowest)
        remarks.push_back(warning("The rounds differ widely. Something else may be using this disk or processor."));
    return remarks;
}

std::string roundsText(const Outcome& outcome)
{
    const auto rounds = std::ssize(outcome.measurements.front().trials);
    return rounds == 1 ? "One round" : "Median of " + counted(rounds, "round");
}

std::string summaryOf(const Outcome& outcome)
{
    std::string text = headlineOf(outcome);
    for (const Remark& remark : remarksOn(outcome))
        append(text, "\n", remark.text);
    return text;
}

std::string tableOf(const Outcome& outcome)
{
    const Plan& plan = planOf(outcome.experiment);
    std::string text = concat(static_cast<int>(outcome.experiment) + 1, ". ", plan.title, ": ", plan.claim, "\n\n",
                              tableRow({roundsText(outcome), "Time", "Fastest to slowest", "Bytes", "System calls"}));
    for (std::string_view job; const Measurement& it : outcome.measurements) {
        if (std::exchange(job, it.way.job) != it.way.job)
            append(text, job, "\n");
        const DiskCalls& calls = it.counted().calls;
        text += tableRow({"  " + it.way.label, (it.wasStopped() ? "≈" : "") + secondsText(it.seconds().median),
                          rangeText(it.seconds()), byteSize(calls.bytes()), callsText(calls)});
    }
    append(text, "\n", wrapped(headlineOf(outcome), "=>"));
    for (const Remark& remark : remarksOn(outcome))
        text += wrapped(remark.text, remark.isWarning ? " !" : " -");
    return text;
}

std::string csvOf(std::span<const Outcome> outcomes)
{
    // Whole microseconds, since spreadsheets disagree about the decimal point.
    std::string csv = "experiment,job,way,side,log_records,rounds,median_us,fastest_us,slowest_us,steps,steps_done,"
                      "writes,reads,syncs,other_calls,bytes_written,bytes_read,bytes_from_disk,cached_percent,guess,"
                      "disk,finding\r\n";
    const auto cell = [](std::optional<std::int64_t> number) { return number ? concat(",", *number) : ","; };
    for (const Outcome& outcome : outcomes) {
        for (const Measurement& it : outcome.measurements) {
            const Spread seconds = it.seconds();
            const Trial& trial = it.counted();
            const bool isAnswer = &it == &outcome.measurements[planOf(outcome.experiment).rival.way];
            append(csv, nameOf(outcome.experiment), ",", csvCell(it.way.job), ",", csvCell(it.way.label), ",",
                   it.way.isKafka ? "kafka" : "rival",
                   cell(it.way.logRecords > 0 ? std::optional(it.way.logRecords) : std::nullopt), ",",
                   it.trials.size());
            for (const double time : {seconds.median, seconds.lowest, seconds.highest})
                csv += cell(std::llround(time * 1e6));
            for (const std::int64_t count :
                 {it.way.steps, trial.stepsDone, trial.calls.writes, trial.calls.reads, trial.calls.syncs,
                  trial.calls.others, trial.calls.bytesWritten, trial.calls.bytesRead})
                csv += cell(count);
            append(csv, cell(trial.bytesFromDisk),
                   trial.cachedShare ? cell(std::llround(100 * *trial.cachedShare)) : ",",
                   cell(isAnswer ? outcome.guess : std::nullopt), ",", csvCell(outcome.disk.description()), ",",
                   isAnswer ? csvCell(summaryOf(outcome)) : "", "\r\n");
        }
    }
    return markedForSpreadsheets(csv);
}

} // namespace minikafka::lab
