// Runs experiments on a thread of their own, so that neither the window nor the broker waits for them.
//
// That thread shares only one thing with the broker: the flag that cancels it. It has its own files and its own broker,
// and sends back copies of its results.
#pragma once

#include "core/base/io/mailbox.h"
#include "core/teaching/lab/lab.h"
#include "core/teaching/lab/lab_folder.h"

#include <atomic>
#include <thread>

namespace minikafka::lab {

class ThreadedLab final : public Lab {
public:
    explicit ThreadedLab(std::function<void()> changed) : m_changed(std::move(changed)) {}
    ThreadedLab(const ThreadedLab&) = delete;
    ThreadedLab& operator=(const ThreadedLab&) = delete;
    ~ThreadedLab() override;

    void measure(const Path& dataFolder, const command::Measure& request, Reply<std::string> reply) override;
    bool cancel() override;
    void removeLeftovers(const Path& dataFolder) override { LabFolder::removeLeftover(dataFolder); }
    [[nodiscard]] const LabState& state() const override { return m_state; }

private:
    // These two run on the experiment's thread.
    Result<std::string> work(const Path& dataFolder, const command::Measure& request);
    void post(std::function<void()> change);

    std::function<void()> m_changed;
    LabState m_state;
    Reply<std::string> m_reply;
    std::atomic<bool> m_isCancelled = false;
    Mailbox m_mailbox;
    std::thread m_thread;
};

} // namespace minikafka::lab
