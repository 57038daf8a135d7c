// Runs experiments on a thread of their own, so that neither the window nor the broker waits for them.
//
// That thread shares nothing with the broker but a flag that cancels it. It has its own files and its own engine, and
// sends what it measures back as copies. All calls here, and all replies, are on the thread that made the Lab.
#pragma once

#include "core/base/io/file_system.h"
#include "core/kafka/api/cluster.h"
#include "core/teaching/commands/command.h"
#include "core/teaching/lab/lab_state.h"

#include <atomic>
#include <thread>

class QObject;

namespace minikafka::lab {

class Lab {
public:
    explicit Lab(std::function<void()> changed);
    Lab(const Lab&) = delete;
    Lab& operator=(const Lab&) = delete;
    /// Cancels, and waits until the scratch folder is gone. No reply follows.
    ~Lab();

    /// Replies with what was found, in words. It runs one request at a time, and refuses a second.
    void measure(const Path& dataFolder, const command::Measure& request, Reply<std::string> reply);
    /// Returns whether anything was running.
    bool cancel();

    [[nodiscard]] const LabState& state() const { return m_state; }

private:
    /// On the other thread.
    Result<std::string> work(const Path& dataFolder, const command::Measure& request);
    void post(std::function<void()> change);

    std::function<void()> m_changed;
    LabState m_state;
    Reply<std::string> m_reply;
    std::atomic<bool> m_isCancelled = false;
    std::unique_ptr<QObject> m_mailbox;
    std::thread m_thread;
};

} // namespace minikafka::lab
