// Makes a Kafka message in which every field is set, each to another value.
#pragma once

#include "core/kafka/protocol/messages.h"

namespace minikafka::testing {

class Filler {
public:
    /// What WIRE_FIELDS calls.
    void fields(std::string_view /*names*/, auto&&... all) { (fill(all), ...); }

    template <class Field>
    void fill(Field& it)
    {
        if constexpr (requires { it.field; })
            fill(it.field);
        else if constexpr (std::same_as<Field, bool>)
            it = true;
        else if constexpr (wire::Scalar<Field>)
            it = static_cast<Field>(next());
        else if constexpr (std::same_as<Field, wire::Text>)
            it = concat("text-", next());
        else if constexpr (std::same_as<Field, wire::Bytes>)
            fill(it.data);
        else if constexpr (std::same_as<Field, TopicId>)
            it = TopicId::of("t", next());
        else if constexpr (requires { it.has_value(); })
            fill(*(it = typename Field::value_type{}));
        else if constexpr (requires { it.resize(2); })
            fillList(it);
        else
            it.describe(*this);
    }

private:
    int next() { return m_last = (m_last % 100) + 1; }
    void fillList(auto& list)
    {
        list.resize(2);
        for (auto& element : list)
            fill(element);
    }

    int m_last = 0;
};

template <class Message>
[[nodiscard]] Message filled()
{
    Message message;
    Filler().fill(message);
    return message;
}

/// Calls `visit` with a value of each message type that the broker serves.
template <class... Messages>
void forEachMessage(wire::MessageList<Messages...> /*list*/, const auto& visit)
{
    (visit(Messages{}), ...);
}

} // namespace minikafka::testing
