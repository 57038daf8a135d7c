// Transactions and services, in plain words.
#include "core/kafka/api/internal_records.h"
#include "core/teaching/actors/window_transaction.h"
#include "core/teaching/narration/narrator.h"

namespace minikafka {

std::string topicsText(const TransactionMetadata& transaction)
{
    constexpr std::size_t longest = 80;
    std::set<std::string> topics;
    for (const TopicPartition& where : transaction.partitions) {
        if (!isInternalName(where.topic))
            topics.insert(where.topic);
    }
    return topics.empty() ? "no topic" : shortened(joined(topics, ", ", std::identity()), longest);
}

std::string ownerText(const std::string& id, const TransactionMetadata& transaction)
{
    constexpr std::size_t longest = 40;
    const bool namesClient = !transaction.client.empty() && transaction.client != id;
    return concat(shortened(id, longest), namesClient ? concat(" (", shortened(transaction.client, longest), ")") : "");
}

Narration Narrator::operator()(const event::TransactionChanged& it) const
{
    using enum event::TransactionChanged::Kind;
    const bool isWindows = it.id == WindowTransaction::id && it.transaction.client == it.id;
    const std::string owner = ownerText(it.id, it.transaction);
    const std::string subject = isWindows ? "The transaction" : "The transaction of " + owner;
    const std::string topics = topicsText(it.transaction);
    const std::string stays
        = "Its records stay in the log. An ABORT marker tells read_committed consumers to skip them.";
    const auto did = [&](const char* verb) {
        return times > 1 ? concat(owner, " ", verb, " ", counted(times, "transaction"))
                         : concat(subject, " was ", verb);
    };

    switch (it.kind) {
    case Began:
        return {"Began a transaction",
                concat("What the producer writes to ", topics, " now counts together, or not at all.")};
    case Committed:
        return {did("committed"), topics == "no topic" ? "It held only offsets, and they count now."
                                                       : concat("A COMMIT marker follows its records in ", topics,
                                                                ", and takes an offset.")};
    case Aborted: return {did("aborted"), stays};
    case TimedOut:
        return {subject + " timed out", concat("It was open for ", durationText(it.transaction.timeout.count()),
                                               ", so the coordinator aborted it and raised the epoch.")};
    case Replaced: return {concat("A new ", owner, " has started, so the old transaction was aborted"), stays};
    case AbortedByOperator:
        return {subject + " was aborted by hand", "The epoch has risen, so its producer cannot commit the rest of it."};
    case Orphaned: break;
    }
    return {"An abandoned transaction in " + topics + " was aborted",
            "The coordinator did not know it, so nobody would ever have ended it."};
}

Narration Narrator::operator()(const event::ServiceNews& it) const
{
    using enum event::ServiceNews::Kind;
    const std::string& name = it.instance;
    switch (it.kind) {
    case Added: return {"New service " + name, it.detail};
    case Removed:
        return {"Removed the service " + name, it.detail.empty() ? "Its topics and its commits stay." : it.detail};
    case Started:
        return {name + " has started", it.count > 0
                                           ? "The frozen one is now a zombie: it does not know that it is replaced."
                                           : "It knows only its group's commit, and what the topics hold."};
    case Stopped: return {name + " stops", "It finishes its batch first, so nothing is lost or repeated."};
    case Crashed: return {name + " crashed", it.detail};
    case Froze: return {name + " is frozen", "From outside, a long pause looks just like a crash."};
    case Thawed: return {name + " wakes up", "It has not noticed the pause, and goes on with its next step."};
    case Fenced: return {name + " was fenced", it.detail};
    case Failed: return {name + " has failed", it.detail};
    case Restoring:
        return {name + " builds its table",
                concat("It reads ", it.detail, " from the start, before it takes any input.")};
    case Restored:
        return {concat(name, " has its table: ", counted(it.count, "row")),
                concat("Each row is the last record with its key in ", it.detail, ".")};
    case Late:
        return {concat(name, " dropped ", counted(it.count, "late record")),
                "Later records had moved the stream time past the window's end and its grace period."};
    case Mailed: break;
    }
    if (it.count == 0)
        return {name + " asked for a mail again, and none was sent", "The mail server knew its idempotency key."};
    return {concat(name, " sent ", counted(it.count, "mail")),
            "A mail is outside Kafka, so no abort can take it back."};
}

} // namespace minikafka
