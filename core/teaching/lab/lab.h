// Runs experiments on a separate thread, so that neither the window nor the broker waits for them.
//
// That thread shares only a cancel flag with the broker's thread. It has its own files and its own engine, and sends
// copies of its results back. Call this class only from the thread that created it. Replies arrive on that thread too.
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
    /// Cancels the experiment, and waits until the scratch folder is removed. No reply is sent.
    ~Lab();

    /// Starts measuring, and later replies with a summary. Fails with Conflict if a measurement is already running.
    void measure(const Path& dataFolder, const command::Measure& request, Reply<std::string> reply);
    /// Returns whether anything was running.
    bool cancel();

    [[nodiscard]] const LabState& state() const { return m_state; }

private:
    /// Runs on the lab's thread.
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
