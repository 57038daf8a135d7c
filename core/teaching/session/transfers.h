// Runs imports, exports and searches, a step at a time, and keeps what the window shows of them. There is one import
// or export at a time, and beside it one search.
#pragma once

#include "core/adapters/transfer/job.h"
#include "core/teaching/session/session.h"

namespace minikafka {

class Transfers {
public:
    /// Imports keep their journals on `disk`.
    Transfers(FileSystem& disk, Clock& wall, std::function<void()> changed)
        : m_disk(disk)
        , m_wall(wall)
        , m_changed(std::move(changed))
    {
    }
    Transfers(const Transfers&) = delete;
    Transfers& operator=(const Transfers&) = delete;

    /// For a command of Target::Transfers. It answers when the job has ended, which it does if `session` closes.
    void perform(Session& session, const Command& command, Reply<std::string> reply);
    void preview(const transfer::ImportOptions& options);
    void stopSearch() { cancel(m_search); }
    /// Ends the jobs. Call it while the objects that wait for their replies still exist.
    void close();

    [[nodiscard]] const transfer::TransferState& state() const { return m_state; }

private:
    struct Slot {
        transfer::JobState& state;
        std::shared_ptr<transfer::Job> job = {};
        std::weak_ptr<void> session = {};
        Reply<std::string> reply = {};
        Timer timer = {};
    };

    void start(Slot& slot, Session& session, const Command& command, std::shared_ptr<transfer::Job> job,
               Reply<std::string> reply);
    void stepSoon(Slot& slot);
    bool cancel(Slot& slot, const char* why = "Cancelled.");
    void end(Slot& slot, Result<std::string> outcome);
    [[nodiscard]] std::string listedHits(bool hasPartitions) const;

    FileSystem& m_disk;
    Clock& m_wall;
    std::function<void()> m_changed;
    transfer::TransferState m_state;
    Slot m_file{m_state.file};
    Slot m_search{m_state.search};
};

/// Resolves a path from the current folder, or from the user's home if it starts with "~/".
[[nodiscard]] std::string absoluteFile(const std::string& typed);

} // namespace minikafka
