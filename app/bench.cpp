#include "app/subcommands.h"
#include "core/teaching/lab/measure.h"
#include "core/teaching/lab/report.h"

#include <cmath>

namespace minikafka {
namespace {

/// Shows a progress line that overwrites itself. Only for a terminal.
void showProgress(const lab::OutcomePtr& running)
{
    if (!errorsGoToTerminal())
        return;
    std::cerr << '\r' << std::string(50, ' ') << '\r';
    if (running)
        std::cerr << "Measuring " << nameOf(running->experiment) << ": " << std::lround(100 * running->progress)
                  << "%. Ctrl+C cancels.";
}

Result<lab::Outcome> measureOne(Experiment experiment, const Path& folder)
{
    Result<lab::Outcome> outcome = fail(ErrorCode::Unavailable, "Cancelled. The scratch folder is removed.");
    const std::unique_ptr<Lab> lab = makeThreadedLab([&] { showProgress(lab->state().running); });
    lab->measure(folder, {experiment}, [&](const Result<std::string>& found) {
        outcome = found ? Result<lab::Outcome>(*lab->state().finished.at(experiment)) : fail(found.error());
        QCoreApplication::exit();
    });
    QCoreApplication::exec();
    showProgress({});
    return outcome;
}

} // namespace

Result<void> bench(const Options& options)
{
    quitOnSignals();
    survivePipesAndFileLimits();
    const Path folder = options.folder();
    DiskFileSystem files;
    if (options.csv && !files.list(options.csv->parent_path()))
        return fail(ErrorCode::NotFound, "There is no folder ", options.csv->parent_path().string(), ".");
    if (options.csv && !options.replacesCsv && files.state(*options.csv))
        return fail(ErrorCode::Conflict, options.csv->string() + " exists already. To write over it, add --replace.");
    const auto disk = lab::checkRoom(options.experiments, folder, {});
    if (!disk)
        return fail(disk.error());
    std::cout << "Why Kafka is fast, measured in " << folder.string() << " (" << disk->description() << ").\n"
              << std::flush;

    std::vector<lab::Outcome> outcomes;
    for (const Experiment experiment : options.experiments) {
        const auto outcome = measureOne(experiment, folder);
        if (!outcome)
            return fail(outcome.error());
        outcomes.push_back(*outcome);
        if (!(std::cout << '\n' << lab::tableOf(*outcome) << std::flush) && !options.csv)
            return fail(ErrorCode::Io, "The table cannot be written to standard output.");
    }
    return options.csv ? saveUsersFile(files, *options.csv, lab::csvOf(outcomes)) : Result<void>{};
}

} // namespace minikafka
