// A Kafka client that sends exactly the requests that it is given, to a Rig's handlers or over a socket.
#pragma once

#include "core/kafka/protocol/messages.h"
#include "tests/support/raw_client.h"
#include "tests/support/rig.h"

namespace minikafka::testing {

#define COMPARE_CODE(actual, expected) COMPARE_TEXT(nameOf(actual), nameOf(wire::Code::expected))

/// The newest version that names a topic by its name, and asks about one group. Most tests read better in that one.
template <class Message>
constexpr int usualVersion()
{
    if constexpr (requires { Message::firstWithList; })
        return Message::firstWithList - 1;
    else if constexpr (requires { Message::firstById; })
        return Message::firstById - 1;
    else
        return Message::api.highest;
}

/// Without its size.
template <class Message>
std::string encodeRequest(typename Message::Request request, int version = usualVersion<Message>(),
                          int correlationId = 7, const std::string& client = "test")
{
    std::string bytes;
    wire::RequestHeader header{Message::api.key, static_cast<std::int16_t>(version), correlationId, client};
    wire::Writer(bytes, 0).field(header);
    const bool isFlexible = version >= Message::api.firstFlexible;
    bytes.append(isFlexible ? 1 : 0, '\0');
    wire::Writer(bytes, version, isFlexible).field(request);
    return bytes;
}

template <class Message>
typename Message::Response decodeResponse(std::string_view frame, int version = usualVersion<Message>())
{
    typename Message::Response response;
    wire::Reader reader(frame.substr(std::min<std::size_t>(frame.size(), 8)), version,
                        version >= Message::api.firstFlexible);
    if (Message::api.key != wire::ApiVersions::api.key)
        reader.fields({}); // The header's tagged fields.
    reader.field(response);
    if (reader.hasFailed() || !reader.rest().empty())
        qFatal("That is no answer to %s.", std::string(Message::api.name).c_str());
    return response;
}

[[nodiscard]] std::string framed(std::string_view request);
/// One record at each of the times.
[[nodiscard]] std::string batchOf(const std::vector<TimestampMs>& times, const Payload& payload = {"k", "1"},
                                  Codec codec = Codec::None, ProducerStamp producer = {});
/// With its length and checksum put right.
[[nodiscard]] std::string withHeader(std::string batch, const std::function<void(BatchHeader&)>& change);
[[nodiscard]] std::vector<Offset> offsetsIn(std::string_view batches);
[[nodiscard]] wire::Produce::Request produceRequest(const std::string& topic, std::string batch,
                                                    std::int16_t acks = -1);
[[nodiscard]] wire::Fetch::Request fetchRequest(const std::string& topic, Offset offset, int maxWaitMs = 0,
                                                int maxBytes = 1 << 20);

class KafkaClient {
public:
    explicit KafkaClient(Rig& rig, int broker = 1, std::string name = "test");

    /// Empty until the answer comes.
    std::shared_ptr<std::optional<wire::Delivery>> send(std::string_view request);

    template <class Message>
    typename Message::Response ask(typename Message::Request request, int version = usualVersion<Message>())
    {
        const auto answer = send(encodeRequest<Message>(std::move(request), version, 7, m_name));
        return decodeResponse<Message>(answer->value_or(wire::Delivery{}).frame, version);
    }
    wire::Produce::Outcome produce(const std::string& topic, std::string batch);
    wire::Fetch::Data fetch(const std::string& topic, Offset offset, int maxBytes = 1 << 20);
    wire::ListOffsets::Found offsetAt(const std::string& topic, TimestampMs time);

private:
    Rig& m_rig;
    std::string m_name;
    std::shared_ptr<wire::Peer> m_peer;
};

/// The next frame, with its size. Empty if the connection closes first.
[[nodiscard]] std::string receiveFrame(QTcpSocket& socket);

} // namespace minikafka::testing
