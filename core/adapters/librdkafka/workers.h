// A pool of threads for librdkafka's blocking calls, so that the thread that owns the cluster never blocks.
//
// A job runs on a worker thread, so it must not share unguarded data with the owner's thread. Its Reply is called and
// destroyed on the owner's thread, so callers need no lock.
#pragma once

#include "core/adapters/librdkafka/reader.h"
#include "core/base/io/mailbox.h"
#include "core/kafka/api/cluster.h"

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
    /// Set the context's `isClosing` first. Otherwise this waits until the running jobs have used up their retries.
    ~Workers();

    /// Runs `job` on a worker, which passes its own Reader. Then calls `reply` with the result on the owner's thread.
    template <class T>
    void run(std::function<Result<T>(Reader&)> job, Reply<T> reply)
    {
        const auto outcome = std::make_shared<std::optional<Result<T>>>();
        post([job = std::move(job), outcome](Reader& reader) { *outcome = job(reader); },
             [outcome, reply = std::move(reply)](const Error* error) {
                 reply(error ? fail(*error) : std::move(**outcome));
             });
    }

    /// Fails every pending reply with `error`, and drops the jobs that have not started.
    void failAll(const Error& error);

private:
    using Finish = std::function<void(const Error*)>;
    void post(std::function<void(Reader&)> job, Finish finish);
    void work();

    const Context& m_context;
    Mailbox m_mailbox;
    std::map<std::uint64_t, Finish> m_finishes; ///< Only the owner's thread uses this.
    std::uint64_t m_lastId = 0;

    std::mutex m_mutex; ///< Guards `m_jobs` and `m_isEnding`.
    std::deque<std::pair<std::uint64_t, std::function<void(Reader&)>>> m_jobs;
    bool m_isEnding = false;
    std::condition_variable m_hasWork;
    std::vector<std::thread> m_threads;
};

} // namespace minikafka::remote
