#include "core/teaching/commands/spec.h"

namespace minikafka::command {
namespace {

std::vector<std::string> readOtherTopics(Arguments& in)
{
    std::vector<std::string> topics;
    while (in.countLeft() > 0)
        topics.push_back(in.next({}).text);
    return topics;
}

void beginArguments(Form& form, BeginTransaction& it)
{
    constexpr Milliseconds longest = InitProducerRequest::longestTimeout;
    form.custom(it.otherTopics, readOtherTopics, [](const auto& topics) { return joined(topics, " ", Text::print); });
    form.option("timeout", it.timeout, Duration{{1'000, longest.count()}}, longest);
}

void beginTransaction(const BeginTransaction& it, const Job& job)
{
    std::set<std::string> topics{job.topic};
    topics.insert(it.otherTopics.begin(), it.otherTopics.end());
    if (job.cluster.partitionCount(job.topic) == 0 && job.topic.find(',') != std::string::npos)
        return job.refuse("Put spaces between the topics, and no commas.");
    job.clients.flushProducers(); // What lingers is older than the transaction.
    job.done(job.clients.transaction().begin(job.origin, topics, it.timeout));
}

/// Returns whether the coordinator will tell of the transaction's end. It knows nothing of one that has no write.
bool prepareToEnd(const Job& job)
{
    job.clients.flushProducers(); // What lingers belongs to the transaction.
    const auto open = job.cluster.transactionProtocol()->unfinishedTransactions();
    return std::ranges::count(open, WindowTransaction::id, &TransactionInfo::id) > 0;
}

/// Says that the producer is outside a transaction again, if no event of the coordinator does.
Reply<void> tellingOfEnd(const Job& job)
{
    return [job, isTold = prepareToEnd(job)](const Result<void>& ended) {
        if (ended && !isTold)
            job.events({job.origin,
                        {},
                        {},
                        event::Configured{"has ended its transaction",
                                          "The coordinator had none open for it, so no marker was written."}});
        job.done(ended);
    };
}

void commitTransaction(const CommitTransaction& /*it*/, const Job& job)
{
    job.clients.transaction().commit(job.origin, tellingOfEnd(job));
}

void abortTransaction(const AbortTransaction& it, const Job& job)
{
    if (!it.id.empty() && it.id != WindowTransaction::id)
        return job.done(job.cluster.transactionProtocol()->abortTransaction(job.origin, it.id));
    const Reply<void> done = tellingOfEnd(job);
    done(job.clients.transaction().abort(job.origin));
}

} // namespace

Family transactionFamily()
{
    // clang-format off
    return {"Transactions", 14, {
        {"begin", "TOPIC [TOPICS…] [timeout=TIME]", "Begins a transaction of the window's producer, over those topics.",
         {BeginTransaction{}, beginArguments, beginTransaction}, NeedsGroupProtocol},
        {"commit-transaction", "", "Commits it: all of its records count.",
         {CommitTransaction{}, nothing, commitTransaction}, NeedsGroupProtocol},
        {"abort-transaction", "[ID]", "Aborts it, or else the open transaction with this transactional.id.",
         {AbortTransaction{}, [](Form& form, AbortTransaction& it) { form.optionalWord(it.id, Text{}, ""); },
          abortTransaction}, NeedsGroupProtocol},
    }};
    // clang-format on
}

} // namespace minikafka::command
