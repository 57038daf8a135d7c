#include "core/teaching/session/transfers.h"

#include <QDir>

namespace minikafka {
namespace {

/// Whether the file is in a subfolder of the data folder, where it could replace a log.
bool isAmongTopics(const Path& file, const Path& folder)
{
    std::error_code ignored;
    const Path way = std::filesystem::relative(file, folder, ignored);
    return !way.empty() && *way.begin() != ".." && way.has_parent_path();
}

} // namespace

std::string absoluteFile(const std::string& typed)
{
    QString path = QString::fromStdString(typed);
    if (path.startsWith("~/"))
        path.replace(0, 1, QDir::homePath());
    return QDir(path).absolutePath().toStdString();
}

void Transfers::perform(Session& session, const Command& command, Reply<std::string> reply)
{
    const TopicPartition where{command.topic, command.partition};
    if (command.as<command::StopTransfer>())
        return reply(cancel(m_file) || cancel(m_search) ? "Cancelled" : "No import, export or search is running");

    if (const auto* search = command.as<command::Search>()) {
        cancel(m_search);
        m_state.hits.reset();
        auto job = transfer::makeSearch(session.cluster(), where, *search,
                                        [this](auto hits) { m_state.hits = std::move(hits); });
        return start(m_search, session, command, std::move(job),
                     [this, several = session.cluster().partitionCount(command.topic) > 1,
                      reply = std::move(reply)](const Result<std::string>& found) {
                         reply(found ? Result<std::string>(*found + listedHits(several)) : found);
                     });
    }

    if (m_file.job)
        return reply(fail(ErrorCode::Conflict, m_file.state.progress.doing + " is not done yet. Wait, or cancel it."));
    if (const auto* in = command.as<command::Import>()) {
        if (const auto allowed = session.checkWritesAllowed(); !allowed)
            return reply(fail(allowed.error()));
        transfer::ImportOptions options = *in;
        options.file = absoluteFile(options.file);
        auto job
            = transfer::makeImport(session.cluster(), m_wall, where, options, m_disk, session.importJournalFolder());
        return start(m_file, session, command, std::move(job), std::move(reply));
    }
    transfer::ExportOptions options = *command.as<command::Export>();
    options.file = absoluteFile(options.file);
    const std::string suffix = lowerCased(Path(options.file).extension().string());
    if (suffix == ".xlsx" || suffix == ".xls" || suffix == ".ods")
        return reply(refuse("A spreadsheet's own format cannot be written. Export as .csv, and open that."));
    if (session.dataFolder() && isAmongTopics(options.file, session.dataFolder()->path()))
        return reply(refuse(options.file, " is among the broker's own files. Export to another folder."));
    start(m_file, session, command, transfer::makeExport(session.cluster(), where, options), std::move(reply));
}

void Transfers::preview(const transfer::ImportOptions& options)
{
    m_state.preview = std::make_shared<const transfer::Preview>(transfer::previewOf(options));
    m_changed();
}

void Transfers::close()
{
    for (Slot* slot : {&m_file, &m_search})
        cancel(*slot, "The app was closed.");
}

void Transfers::start(Slot& slot, Session& session, const Command& command, std::shared_ptr<transfer::Job> job,
                      Reply<std::string> reply)
{
    slot.state = {slot.state.number + 1, true, command.topic};
    slot.job = std::move(job);
    slot.session = session.lifetime();
    slot.reply = std::move(reply);
    stepSoon(slot);
}

void Transfers::stepSoon(Slot& slot)
{
    slot.state.progress = slot.job->progress();
    m_changed();
    slot.timer = m_wall.after(Milliseconds(0), [this, &slot] {
        if (slot.session.expired())
            return end(slot, fail(ErrorCode::Unavailable, "Its data folder or sandbox has closed."));
        const auto job = slot.job;
        job->step([this, &slot, stepped = job.get()](const Result<transfer::Job::Outcome>& outcome) {
            if (slot.job.get() != stepped)
                return; // It was cancelled while it waited for a sync.
            if (outcome && !*outcome)
                stepSoon(slot);
            else
                end(slot, outcome ? Result<std::string>(**outcome) : fail(outcome.error()));
        });
    });
}

bool Transfers::cancel(Slot& slot, const char* why)
{
    const bool wasRunning = slot.job != nullptr;
    if (wasRunning)
        end(slot, fail(ErrorCode::Unavailable, why));
    return wasRunning;
}

void Transfers::end(Slot& slot, Result<std::string> outcome)
{
    const auto job = std::move(slot.job);
    if (!outcome && (&slot == &m_file || job->progress().records > 0))
        outcome.error().message // "Nothing was stored" is true of one batch, but not of the whole file.
            = concat(replaced(outcome.error().message, " Nothing was stored.", ""), " ", job->leftBehind());
    slot.timer = {};
    const std::string& text = outcome ? *outcome : outcome.error().message;
    slot.state = {slot.state.number, false, slot.state.topic, job->progress(), text, !outcome};
    m_changed();
    std::exchange(slot.reply, {})(std::move(outcome));
}

std::string Transfers::listedHits(bool hasPartitions) const
{
    constexpr std::size_t listed = 100;
    std::string text;
    for (std::size_t i = 0; m_state.hits && i < m_state.hits->size(); ++i) {
        const transfer::Hit& hit = m_state.hits->at(i);
        if (i == listed)
            return text + "\n  …";
        std::string line = concat(hasPartitions ? concat("P", hit.partition, " ") : "", hit.offset, "  ", hit.key,
                                  hit.key.empty() ? "" : "  ", hit.value);
        std::replace_if(line.begin(), line.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
        append(text, "\n  ", line);
    }
    return text;
}

} // namespace minikafka
