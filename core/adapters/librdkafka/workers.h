// Threads that make the calls that block, so that the cluster's own thread never does.
//
// A job runs on one of them and must hold only plain values. Its Reply stays on the owner's thread, where it is called
// and destroyed, so those who ask need no lock.
#pragma once

#include "core/adapters/librdkafka/reader.h"
#include "core/kafka/api/cluster.h"

#include <QObject>

#include <condition_variable>
#include <deque>
#include <thread>

namespace minikafka::remote {

class Workers {
public:
    static constexpr std::size_t maxWaiting = 4'000;

    Workers(const Context& context, int count);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    /// The context must be closing, or this waits for as long as the jobs are patient.
    ~Workers();

    /// Each thread has a Reader for its jobs.
    template <class T>
    void run(std::function<Result<T>(Reader&)> job, Reply<T> reply)
    {
        const auto outcome = std::make_shared<std::optional<Result<T>>>();
        post([job = std::move(job), outcome](Reader& reader) { *outcome = job(reader); },
             [outcome, reply = std::move(reply)](const Error* error) {
                 reply(error ? fail(*error) : std::move(**outcome));
             });
    }

    /// Answers all who wait. Jobs that have not begun never will.
    void failAll(const Error& error);

private:
    using Finish = std::function<void(const Error*)>;
    void post(std::function<void(Reader&)> job, Finish finish);
    void work();

    const Context& m_context;
    QObject m_mailbox;
    std::map<std::uint64_t, Finish> m_finishes; ///< Only for the owner's thread.
    std::uint64_t m_lastId = 0;

    std::mutex m_mutex; ///< For the next two.
    std::deque<std::pair<std::uint64_t, std::function<void(Reader&)>>> m_jobs;
    bool m_isEnding = false;
    std::condition_variable m_hasWork;
    std::vector<std::thread> m_threads;
};

} // namespace minikafka::remote
