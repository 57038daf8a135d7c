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

/// Takes the error of a step in a longer request. The request's Reply, of any type, converts to this.
using OnError = std::function<void(tl::unexpected<Error>)>;

/// Returns the Reply for such a step. It passes an error to `failed`, and otherwise goes on with `next`.
template <class Next>
[[nodiscard]] auto either(OnError failed, Next next)
{
    return [failed = std::move(failed), next = std::move(next)](auto outcome) mutable {
        if (!outcome)
            failed(fail(outcome.error()));
        else if constexpr (std::is_invocable_v<Next>)
            next();
        else
            next(std::move(*outcome));
    };
}

class Workers {
public:
    static constexpr std::size_t maxWaiting = 4'000;

    Workers(const Context& context, int count, bool readsUncommitted = false);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    /// Set the context's `isClosing` first. Otherwise this waits until the running jobs have used up their retries.
    ~Workers();

    /// Runs `job` on a worker, which passes its own Reader. Then calls `reply` with the result on the owner's thread.
    void run(auto job, auto reply)
    {
        const auto outcome = std::make_shared<std::optional<std::invoke_result_t<decltype(job), Reader&>>>();
        post([job = std::move(job), outcome](Reader& reader) mutable { *outcome = job(reader); },
             [outcome, reply = std::move(reply)](const Error* error) mutable {
                 reply(error ? fail(*error) : std::move(**outcome));
             });
    }
    void run(auto job, OnError failed, auto next) { run(std::move(job), either(std::move(failed), std::move(next))); }

    /// Fails every pending reply with `error`, and drops the jobs that have not started.
    void failAll(const Error& error);

private:
    using Finish = std::function<void(const Error*)>;
    void post(std::function<void(Reader&)> job, Finish finish);
    void work(Reader reader);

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
