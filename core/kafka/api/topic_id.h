// A topic's id. A name can be used again after its topic is deleted, but an id cannot. So newer requests name a topic
// by its id, and a client never mistakes a new topic for the old one.
//
// Kafka chooses an id at random. Ours is a hash of the name and the time of creation, so that a replay gives the same
// ids, and a copy of a topic's folder gets an id of its own.
#pragma once

#include "core/base/io/clock.h"

#include <array>
#include <string>
#include <string_view>

namespace minikafka {

struct TopicId {
    std::array<char, 16> bytes = {};

    /// `created` is 0 for a topic whose files do not hold that time, such as a plain topic.
    [[nodiscard]] static TopicId of(std::string_view name, TimestampMs created);

    /// On the wire, an id of zeros means "no id".
    [[nodiscard]] bool isSet() const { return *this != TopicId{}; }
    /// As Kafka's tools print it: 22 characters of base64.
    [[nodiscard]] std::string text() const;

    bool operator==(const TopicId&) const = default;
    bool operator<(const TopicId& other) const { return bytes < other.bytes; }
};

} // namespace minikafka
