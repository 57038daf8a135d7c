#include "tests/kafka/support/transaction_rig.h"
#include <QtGlobal>

namespace minikafka::testing {

void mustSucceed(const Result<void>& result)
{
    if (!result)
        qFatal("%s", result.error().message.c_str());
}

TransactionRig::TransactionRig(Durability durability, std::unique_ptr<MemoryDisk> found)
    : disk(found ? std::move(found) : std::make_unique<MemoryDisk>())
    , m_durability(durability)
{
    open();
}

void TransactionRig::open()
{
    broker = std::move(Broker::open(*disk, clock, {.folder = "/", .durability = m_durability}, sink).value());
    clock.advance(0);
}

void TransactionRig::kill()
{
    auto found = disk->after(MemoryDisk::Loss::Nothing);
    broker.reset();
    disk = std::move(found);
    open();
}

void TransactionRig::restart()
{
    broker.reset();
    open();
}

Result<void> TransactionRig::await(const std::function<void(Reply<void>)>& start)
{
    const auto answer = std::make_shared<Result<void>>(fail(ErrorCode::TimedOut, "There was no answer."));
    start([answer](const Result<void>& given) { *answer = given; });
    clock.advance(5);
    return *answer;
}

Result<void> TransactionRig::create(const std::string& topic, const SettingChanges& settings, int partitions,
                                    int replicas)
{
    return await([&](auto reply) {
        broker->createTopic({}, topic, {TopicFormat::Segments, settings, partitions, replicas}, reply);
    });
}

void TransactionRig::act(int id, BrokerAct what)
{
    broker->faults()->actOnBroker({}, id, what, {}, [](const auto&) {});
    clock.advance(5);
}

void TransactionRig::maintain(const std::string& topic, Maintenance which)
{
    broker->partitionAdmin()->maintain({}, {topic, anyPartition}, which, [](const auto&) {});
    clock.advance(5);
}

TransactionRig::Producer TransactionRig::producer(const std::string& id)
{
    return std::make_shared<TransactionalProducer>(ClientContext{*broker, clock, sink},
                                                   InitProducerRequest{{id}, timeout});
}

TransactionRig::Producer TransactionRig::started(const std::string& id)
{
    Producer made = producer(id);
    mustSucceed(made->init(Origin::Window));
    return made;
}

Result<void> TransactionRig::send(const Producer& from, const TopicPartition& where, const std::string& value)
{
    auto sent = from->send(Origin::Window, {where, {{value.substr(0, 1), value}}});
    clock.advance(5);
    return sent;
}

Result<void> TransactionRig::sendPlainly(const TopicPartition& where, const std::string& value)
{
    return await([&](auto reply) {
        produceRecords(*broker, {}, {where, {{value.substr(0, 1), value}}}, onlyOutcome<RecordMetadata>(reply));
    });
}

Result<void> TransactionRig::sendOffset(const Producer& from, const TopicPartition& where, Offset offset)
{
    return from->sendOffsets(Origin::Window, Consumer(*broker, sink, "g"), {{where, offset}});
}

Result<void> TransactionRig::commit(const Producer& from)
{
    return await([&](auto reply) { from->commit(Origin::Window, reply); });
}

std::string TransactionRig::read(const TopicPartition& where, Isolation isolation)
{
    std::vector<std::string> values;
    for (FetchRequest request{
             .where = where, .offset = log(where).logStartOffset, .maxRecords = 2, .isolation = isolation};
         ;) {
        const auto fetched = answerOf<FetchResponse>([&](auto reply) { broker->fetch({}, request, reply); });
        if (!fetched)
            return fetched.error().message;
        for (const Record& record : fetched->records.records())
            values.push_back(record.payload.value.value_or("null"));
        if (std::exchange(request.offset, fetched->nextOffset) == fetched->nextOffset)
            return joined(values, " ", std::identity());
    }
}

PartitionInfo TransactionRig::log(const TopicPartition& where) const
{
    const auto partition = broker->logs().knownPartition(where);
    return partition ? partition->info() : PartitionInfo{};
}

Result<CommittedResponse> TransactionRig::committed(const TopicPartition& where) const
{
    return broker->offsets().committed({}, where, "g");
}

} // namespace minikafka::testing
