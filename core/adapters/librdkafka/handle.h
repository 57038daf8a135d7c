// Handle owns one librdkafka client. This file also has small helpers that all the users of the library need.
#pragma once

#include "core/adapters/librdkafka/client_settings.h"
#include "core/base/text/text.h"

#include <librdkafka/rdkafka.h>

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>

namespace minikafka::remote {

using Instant = std::chrono::steady_clock::time_point;
[[nodiscard]] inline Instant instantNow()
{
    return std::chrono::steady_clock::now();
}

template <auto Destroy>
struct Destroyer {
    void operator()(auto* thing) const { Destroy(thing); }
};
/// Owns a librdkafka object, and frees it with the function `Destroy`.
template <class T, auto Destroy>
using Owned = std::unique_ptr<T, Destroyer<Destroy>>;
using Queue = Owned<rd_kafka_queue_t, rd_kafka_queue_destroy>;
using PartitionList = Owned<rd_kafka_topic_partition_list_t, rd_kafka_topic_partition_list_destroy>;

/// Returns ClientSettings::tls with the Java client's properties converted to librdkafka's.
Result<Properties> tlsOptionsOf(Properties options);

/// What all the clients of one connection share. Only `isClosing` ever changes.
struct Context {
    ClientSettings settings;
    Properties options; ///< `settings`, as librdkafka's properties.
    std::atomic<bool> isClosing = false;

    static Result<std::unique_ptr<Context>> of(const ClientSettings& settings);
    /// Sleeps 50 ms before a retry. Returns false if the deadline has passed or the connection is closing.
    [[nodiscard]] bool pauseBefore(Instant deadline) const;
};

/// How long a request is retried. Kafka needs 9 s to notice that a broker has died.
inline constexpr std::chrono::seconds retryTimeout{15};

[[nodiscard]] Error errorOf(rd_kafka_resp_err_t code, const char* detail = nullptr);

class Handle {
public:
    /// The most informative recent error in the connection to a broker.
    struct Trouble {
        rd_kafka_resp_err_t code = RD_KAFKA_RESP_ERR_NO_ERROR;
        std::string text;
    };

    using Delivered = void (*)(rd_kafka_t*, const rd_kafka_message_t*, void*);
    /// With a `delivered` callback, creates a producer. Otherwise creates a consumer that never joins a group.
    static Result<std::unique_ptr<Handle>> open(const Context& context, const Properties& more,
                                                Delivered delivered = nullptr);

    [[nodiscard]] rd_kafka_t* get() const { return m_client.get(); }
    [[nodiscard]] Trouble trouble();
    void forgetTrouble();
    /// Returns the brokers that the cluster has listed, even unreachable ones. It needs `statistics.interval.ms`.
    [[nodiscard]] std::map<int, Address> advertised();

private:
    static void destroy(rd_kafka_t* client) { rd_kafka_destroy_flags(client, RD_KAFKA_DESTROY_F_NO_CONSUMER_CLOSE); }
    void note(rd_kafka_resp_err_t code, const char* text);

    std::mutex m_mutex;
    Trouble m_trouble;
    std::string m_statistics; ///< librdkafka's latest statistics, as JSON.
    Owned<rd_kafka_t, destroy> m_client;
};

} // namespace minikafka::remote
