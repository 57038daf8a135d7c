// The input is a request's key and version, one byte each, and then its body. No broker runs, so this target is quick.
#include "core/kafka/protocol/field_printer.h"
#include "tests/fuzz/target.h"
#include "tests/support/filled_message.h"

namespace minikafka::fuzz {
namespace {

template <class Message>
std::string writtenRequest(typename Message::Request request, int version)
{
    std::string bytes;
    wire::Writer(bytes, version, version >= Message::api.firstFlexible).field(request);
    return bytes;
}

template <class Message>
std::optional<typename Message::Request> parsedRequest(std::string_view bytes, int version)
{
    typename Message::Request request;
    wire::Reader reader(bytes, version, version >= Message::api.firstFlexible);
    reader.field(request);
    return reader.hasFailed() ? std::nullopt : std::optional(request);
}

bool parseMessage(std::string_view input)
{
    bool isAccepted = false;
    testing::forEachMessage(wire::ServedMessages(), [&]<class Message>(Message) {
        if (input.size() < 2 || input[0] != Message::api.key)
            return;
        const int version = std::clamp<int>(input[1], Message::api.lowest, Message::api.highest);
        auto request = parsedRequest<Message>(input.substr(2), version);
        if (!request)
            return;
        const std::string bytes = writtenRequest<Message>(*request, version);
        auto again = parsedRequest<Message>(bytes, version);
        require(again && writtenRequest<Message>(*again, version) == bytes, "a request is read as it was written");
        require(wire::FieldPrinter::print(*again, version) == wire::FieldPrinter::print(*request, version),
                "and printed the same");
        isAccepted = true;
    });
    return isAccepted;
}

Inputs messageSeeds()
{
    Inputs seeds;
    testing::forEachMessage(wire::ServedMessages(), [&]<class Message>(Message) {
        for (int version = Message::api.lowest; version <= Message::api.highest; ++version)
            seeds.push_back(std::string{static_cast<char>(Message::api.key), static_cast<char>(version)}
                            + writtenRequest<Message>(testing::filled<typename Message::Request>(), version));
    });
    return seeds;
}

} // namespace

const Target kafkaMessages{"kafka-messages", parseMessage, messageSeeds};

} // namespace minikafka::fuzz
