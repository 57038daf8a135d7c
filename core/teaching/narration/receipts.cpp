#include "core/teaching/narration/receipts.h"

#include "core/teaching/narration/narration.h"

#include <ranges>

namespace minikafka {
namespace {

using Kind = event::ProduceOutcome::Kind;
using Tone = ReceiptLine::Tone;

std::string whyNot(ErrorCode code)
{
    switch (code) {
    case ErrorCode::NotEnoughReplicas: return "the ISR is too small";
    case ErrorCode::NotLeader: return "the leader changed";
    case ErrorCode::TimedOut: return "timed out";
    case ErrorCode::Unavailable: return "offline";
    default: return "an error";
    }
}

std::string awaited(const event::ProduceOutcome& outcome, const PartitionInfo& partition,
                    std::span<const ReplicaInfo> replicas)
{
    BrokerSet late;
    for (const ReplicaInfo& it : replicas) {
        if (it.broker.id != partition.leader && partition.inSync.contains(it.broker.id)
            && it.knownEnd < outcome.offsets.end)
            late.add(it.broker.id);
    }
    return "waiting for " + (late.isEmpty() ? "the ISR to grow" : brokersText(late));
}

} // namespace

bool Receipts::Receipt::isAcknowledged() const
{
    return outcome.acks != Acks::None && (outcome.kind == Kind::Acknowledged || outcome.kind == Kind::Repeat);
}

void Receipts::Receipt::addTo(ReceiptTotals& sum) const
{
    if (!counts)
        return;
    sum.acknowledged += isAcknowledged() ? outcome.offsets.size() : 0;
    sum.lost += isAcknowledged() ? gone : 0;
    sum.waiting += outcome.kind == Kind::Waiting ? outcome.offsets.size() : 0;
    sum.retries += outcome.isRetry && outcome.kind != Kind::Waiting ? 1 : 0;
}

void Receipts::observe(const Event& event)
{
    if (event.as<event::TopicDeleted>())
        m_books.erase(event.where.topic);
    else if (const auto* outcome = event.as<event::ProduceOutcome>();
             outcome && (outcome->kind != Kind::Failed || m_books.contains(event.where.topic)))
        noteOutcome(m_books[event.where.topic], event.where.partition, *outcome);

    const auto* change = event.as<event::Replicated>();
    if (!change || !change->isElection() || !m_books.contains(event.where.topic))
        return;
    // A record has survived if the new leader has the same epoch at its offset. A later election may bring it back.
    const Offset leaderEnd = change->ends.byBroker.at(static_cast<std::size_t>(change->broker)).value_or(0);
    for (Receipt& it : m_books.at(event.where.topic).receipts) {
        const auto [first, end] = it.outcome.offsets;
        const Offset kept = change->epochs.epochAt(first) == it.outcome.epoch
                                ? change->epochs.endOf(it.outcome.epoch, leaderEnd)
                                : first;
        if (it.partition == event.where.partition)
            it.gone = end - std::clamp(kept, first, end);
    }
}

void Receipts::noteOutcome(TopicReceipts& book, int partition, const event::ProduceOutcome& outcome)
{
    // A producer does not know the broker's ticket. What it did not hear is the answer that was just given.
    book.lastTicket = outcome.kind == Kind::Unheard ? book.lastTicket : outcome.ticket;
    auto& receipts = book.receipts;
    const auto place
        = std::ranges::lower_bound(receipts, book.lastTicket, {}, [](const Receipt& it) { return it.outcome.ticket; });
    if (place != receipts.end() && place->outcome.ticket == book.lastTicket) {
        place->outcome.kind = outcome.kind;
        place->outcome.error = outcome.error;
        return;
    }
    receipts.insert(place, {partition, outcome});
    if (receipts.size() > maxKept) {
        receipts.front().addTo(book.dropped);
        book.dropped.waiting = 0; // This write is counted again when its response arrives.
        receipts.pop_front();
    }
}

void Receipts::startCounting()
{
    for (auto& [topic, book] : m_books) {
        book.dropped = {};
        for (Receipt& it : book.receipts)
            it.counts = !it.outcome.isRetry && it.gone == 0;
    }
}

ReceiptTotals Receipts::totals(const std::string& topic) const
{
    if (!m_books.contains(topic))
        return {};
    ReceiptTotals sum = m_books.at(topic).dropped;
    for (const Receipt& it : m_books.at(topic).receipts)
        it.addTo(sum);
    return sum;
}

std::vector<ReceiptLine> Receipts::lines(const TopicInfo& topic, const ClusterInfo& cluster) const
{
    std::vector<ReceiptLine> lines;
    if (!m_books.contains(topic.name))
        return lines;
    std::map<int, std::vector<ReplicaInfo>> replicas;
    for (const Receipt& it : std::views::reverse(m_books.at(topic.name).receipts)) {
        const std::size_t room = it.isAcknowledged() && it.gone > 0 ? 2 * maxLines : maxLines;
        if (lines.size() >= room || it.partition >= std::ssize(topic.partitions))
            continue;
        if (!replicas.contains(it.partition))
            replicas[it.partition] = cluster.describeReplicas({topic.name, it.partition});
        lines.push_back(describe(it, topic, replicas[it.partition]));
    }
    return lines;
}

ReceiptLine Receipts::describe(const Receipt& receipt, const TopicInfo& topic, std::span<const ReplicaInfo> replicas)
{
    const event::ProduceOutcome& outcome = receipt.outcome;
    const OffsetRange offsets = outcome.offsets;
    const std::string write
        = concat(topic.partitions.size() > 1 ? concat("P", receipt.partition, " ") : "",
                 offsets.isEmpty() ? "not stored" : recordsAt(offsets), " · acks=", nameOf(outcome.acks));
    const auto line = [&](Tone tone, const auto&... words) {
        return ReceiptLine{outcome.ticket, write, concat(outcome.isRetry ? "retry: " : "", words...), tone};
    };
    const auto copies = std::ranges::count_if(replicas, [&](const ReplicaInfo& it) {
        return it.offsets.end >= offsets.end && it.epochs.epochAt(offsets.end - 1) == outcome.epoch;
    });
    const std::string_view heard = outcome.acks == Acks::None ? "told nothing" : "acknowledged";

    if (outcome.kind == Kind::Waiting)
        return line(Tone::Open,
                    awaited(outcome, topic.partitions[static_cast<std::size_t>(receipt.partition)], replicas));
    if (outcome.kind == Kind::Refused)
        return line(Tone::Refused, "refused: ", whyNot(outcome.error->code));
    if (outcome.kind == Kind::Failed)
        return line(Tone::Refused, whyNot(outcome.error->code),
                    receipt.gone > 0 ? "; not in the log" : "; yet in the log");
    if (outcome.kind == Kind::Unheard)
        return line(Tone::Refused, "no acknowledgement came");
    if (receipt.gone > 0)
        return line(Tone::Lost, heard, ", then ",
                    receipt.gone < offsets.size() ? concat(withCommas(receipt.gone), " ") : "", "lost");
    if (outcome.kind == Kind::Repeat)
        return line(Tone::Safe, "known, so not stored twice");
    if (replicas.empty())
        return line(Tone::Safe, heard);
    return copies > 1 ? line(Tone::Safe, heard, ", on ", copies, " replicas")
                      : line(Tone::AtRisk, heard, copies == 1 ? ", on one disk only" : ", on no disk that works");
}

} // namespace minikafka
