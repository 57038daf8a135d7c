#include "tests/support/kafka_client.h"

namespace minikafka::testing {

std::string framed(std::string_view request)
{
    std::string frame;
    putInt(frame, static_cast<std::int32_t>(request.size()));
    return frame.append(request);
}

std::string batchOf(const std::vector<TimestampMs>& times, const Payload& payload, Codec codec, ProducerStamp producer)
{
    BatchBuilder builder;
    builder.setProducer(producer);
    for (const TimestampMs time : times)
        builder.add(builder.count(), time, payload);
    std::string batch;
    if (!std::move(builder).finish(codec, batch))
        qFatal("The batch cannot be packed.");
    return batch;
}

std::string withHeader(std::string batch, const std::function<void(BatchHeader&)>& change)
{
    BatchHeader header = BatchHeader::read(batch);
    change(header);
    header.length = static_cast<std::int32_t>(batch.size() - BatchHeader::lengthEnd);
    for (int pass = 0; pass < 2; ++pass) {
        header.crc = checksumOf(batch);
        header.writeTo(batch);
    }
    return batch;
}

std::vector<Offset> offsetsIn(std::string_view batches)
{
    std::vector<Offset> offsets;
    while (!batches.empty()) {
        const auto size = static_cast<std::size_t>(BatchHeader::read(batches).sizeBytes());
        forEachRecord(batches.substr(0, size), [&](const RecordView& record) {
            offsets.push_back(record.offset);
            return true;
        }).value();
        batches.remove_prefix(size);
    }
    return offsets;
}

wire::Produce::Request produceRequest(const std::string& topic, std::string batch, std::int16_t acks)
{
    return {.acks = acks, .topics = {{topic, {{0, {std::move(batch)}}}}}};
}

wire::Fetch::Request fetchRequest(const std::string& topic, Offset offset, int maxWaitMs, int maxBytes)
{
    return {.maxWaitMs = maxWaitMs, .topics = {{topic, {{0, offset, maxBytes}}}}};
}

KafkaClient::KafkaClient(Rig& rig, int broker, std::string name)
    : m_rig(rig)
    , m_name(std::move(name))
    , m_peer(std::make_shared<wire::Peer>(wire::Peer{broker}))
{
    m_peer->endpoints = [&rig] {
        std::vector<wire::Endpoint> all;
        for (const BrokerInfo& it : rig.broker().describeBrokers().brokers) {
            if (!it.isStopped)
                all.push_back({it.id, "127.0.0.1", 9'091 + it.id});
        }
        return all;
    };
}

std::shared_ptr<std::optional<wire::Delivery>> KafkaClient::send(std::string_view request)
{
    auto answer = std::make_shared<std::optional<wire::Delivery>>();
    m_rig.broker();
    m_rig.session->kafka()->serve(m_peer, request,
                                  [answer](wire::Delivery delivery) { *answer = std::move(delivery); });
    m_rig.clock.advance(0);
    return answer;
}

wire::Produce::Outcome KafkaClient::produce(const std::string& topic, std::string batch)
{
    return ask<wire::Produce>(produceRequest(topic, std::move(batch))).topics.at(0).partitions.at(0);
}

wire::Fetch::Data KafkaClient::fetch(const std::string& topic, Offset offset, int maxBytes)
{
    return ask<wire::Fetch>(fetchRequest(topic, offset, 0, maxBytes)).topics.at(0).partitions.at(0);
}

wire::ListOffsets::Found KafkaClient::offsetAt(const std::string& topic, TimestampMs time)
{
    return ask<wire::ListOffsets>({.topics = {{topic, {{0, time}}}}}).topics.at(0).partitions.at(0);
}

std::string receiveFrame(QTcpSocket& socket)
{
    const auto size
        = [&] { return 4 + (socket.bytesAvailable() < 4 ? 0 : intAt<std::int32_t>(socket.peek(4).toStdString(), 0)); };
    const bool isOver = eventually(
        [&] { return socket.bytesAvailable() >= size() || socket.state() == QAbstractSocket::UnconnectedState; });
    return isOver && socket.bytesAvailable() >= size() ? socket.read(size()).toStdString() : "";
}

} // namespace minikafka::testing
