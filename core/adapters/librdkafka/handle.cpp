#include "core/adapters/librdkafka/handle.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <thread>

namespace minikafka::remote {
namespace {

ErrorCode codeOf(rd_kafka_resp_err_t code)
{
    switch (code) {
    case RD_KAFKA_RESP_ERR_UNKNOWN_TOPIC_OR_PART:
    case RD_KAFKA_RESP_ERR_GROUP_ID_NOT_FOUND:
    case RD_KAFKA_RESP_ERR__UNKNOWN_TOPIC:
    case RD_KAFKA_RESP_ERR__UNKNOWN_PARTITION: return ErrorCode::NotFound;
    case RD_KAFKA_RESP_ERR_OFFSET_OUT_OF_RANGE:
    case RD_KAFKA_RESP_ERR__AUTO_OFFSET_RESET: return ErrorCode::OffsetOutOfRange;
    case RD_KAFKA_RESP_ERR_MSG_SIZE_TOO_LARGE:
    case RD_KAFKA_RESP_ERR_RECORD_LIST_TOO_LARGE: return ErrorCode::TooLarge;
    case RD_KAFKA_RESP_ERR_TOPIC_AUTHORIZATION_FAILED:
    case RD_KAFKA_RESP_ERR_GROUP_AUTHORIZATION_FAILED:
    case RD_KAFKA_RESP_ERR_CLUSTER_AUTHORIZATION_FAILED: return ErrorCode::ReadOnly;
    case RD_KAFKA_RESP_ERR_TOPIC_ALREADY_EXISTS:
    case RD_KAFKA_RESP_ERR_UNKNOWN_MEMBER_ID:
    case RD_KAFKA_RESP_ERR_REBALANCE_IN_PROGRESS:
    case RD_KAFKA_RESP_ERR_GROUP_SUBSCRIBED_TO_TOPIC:
    case RD_KAFKA_RESP_ERR_NON_EMPTY_GROUP: return ErrorCode::Conflict;
    case RD_KAFKA_RESP_ERR_NOT_ENOUGH_REPLICAS:
    case RD_KAFKA_RESP_ERR_NOT_ENOUGH_REPLICAS_AFTER_APPEND: return ErrorCode::NotEnoughReplicas;
    case RD_KAFKA_RESP_ERR__MSG_TIMED_OUT: return ErrorCode::TimedOut;
    case RD_KAFKA_RESP_ERR_TOPIC_EXCEPTION:
    case RD_KAFKA_RESP_ERR_INVALID_GROUP_ID:
    case RD_KAFKA_RESP_ERR_INVALID_PARTITIONS:
    case RD_KAFKA_RESP_ERR_INVALID_REPLICATION_FACTOR:
    case RD_KAFKA_RESP_ERR_INVALID_CONFIG:
    case RD_KAFKA_RESP_ERR_INVALID_RECORD:
    case RD_KAFKA_RESP_ERR_INVALID_TIMESTAMP:
    case RD_KAFKA_RESP_ERR_INVALID_REQUEST:
    case RD_KAFKA_RESP_ERR_POLICY_VIOLATION:
    case RD_KAFKA_RESP_ERR_TOPIC_DELETION_DISABLED:
    case RD_KAFKA_RESP_ERR__INVALID_ARG: return ErrorCode::InvalidArgument;
    default: return ErrorCode::Unavailable; // Callers retry after this code.
    }
}

} // namespace

Error errorOf(rd_kafka_resp_err_t code, const char* detail)
{
    std::string text
        = replaced(replaced(detail && *detail != 0 ? detail : rd_kafka_err2str(code), "Broker: ", ""), "Local: ", "");
    if (text.ends_with('.'))
        text.pop_back();
    return {codeOf(code), code > 0 ? concat("Kafka refused: ", text, " (", rd_kafka_err2name(code), ").")
                                   : concat("There was no answer: ", text, ".")};
}

Result<std::unique_ptr<Context>> Context::of(const ClientSettings& settings)
{
    auto options = settings.usesTls() ? tlsOptionsOf(settings.tls) : Properties{};
    if (!options)
        return fail(options.error());
    options->insert({{"bootstrap.servers", settings.servers()},
                     {"client.id", settings.clientId},
                     {"security.protocol", settings.protocol},
                     {"allow.auto.create.topics", "false"},
                     {"socket.nagle.disable", "true"},
                     {"socket.connection.setup.timeout.ms", "5000"},
                     {"reconnect.backoff.max.ms", "1000"},
                     {"topic.metadata.propagation.max.ms", "3000"}});
    if (settings.usesSasl())
        options->insert({{"sasl.mechanism", settings.mechanism},
                         {"sasl.username", settings.user},
                         {"sasl.password", settings.password}});
    return std::unique_ptr<Context>(new Context{settings, std::move(*options)});
}

bool Context::pauseBefore(Instant deadline) const
{
    std::this_thread::sleep_for(std::chrono::milliseconds(isClosing ? 0 : 50));
    return !isClosing && instantNow() < deadline;
}

Result<std::unique_ptr<Handle>> Handle::open(const Context& context, const Properties& more, Delivered delivered)
{
    auto handle = std::make_unique<Handle>();
    Owned<rd_kafka_conf_t, rd_kafka_conf_destroy> configuration(rd_kafka_conf_new());
    std::array<char, 512> why{};
    for (const Properties* options : {&context.options, &more}) {
        for (const auto& [name, value] : *options) {
            if (rd_kafka_conf_set(configuration.get(), name.c_str(), value.c_str(), why.data(), why.size())
                != RD_KAFKA_CONF_OK)
                return fail(ErrorCode::InvalidArgument, "This librdkafka does not take that ", name,
                            "."); // `why` may quote a password.
        }
    }
    rd_kafka_conf_set_opaque(configuration.get(), handle.get());
    rd_kafka_conf_set_log_cb(configuration.get(), [](const rd_kafka_t*, int, const char*, const char*) {});
    rd_kafka_conf_set_error_cb(configuration.get(), [](rd_kafka_t*, int code, const char* text, void* self) {
        static_cast<Handle*>(self)->note(static_cast<rd_kafka_resp_err_t>(code), text);
    });
    rd_kafka_conf_set_stats_cb(configuration.get(), [](rd_kafka_t*, char* json, std::size_t size, void* self) {
        const std::scoped_lock lock(static_cast<Handle*>(self)->m_mutex);
        static_cast<Handle*>(self)->m_statistics.assign(json, size);
        return 0;
    });
    if (delivered)
        rd_kafka_conf_set_dr_msg_cb(configuration.get(), delivered);

    handle->m_client.reset(
        rd_kafka_new(delivered ? RD_KAFKA_PRODUCER : RD_KAFKA_CONSUMER, configuration.get(), why.data(), why.size()));
    if (!handle->m_client)
        return fail(ErrorCode::InvalidArgument, "The settings cannot be used: ", why.data(), ".");
    std::ignore = configuration.release(); // The client now owns the configuration.
    return handle;
}

void Handle::note(rd_kafka_resp_err_t code, const char* text)
{
    const auto weightOf = [](rd_kafka_resp_err_t it) {
        return it == RD_KAFKA_RESP_ERR__AUTHENTICATION || it == RD_KAFKA_RESP_ERR__SSL ? 2
               : it == RD_KAFKA_RESP_ERR__ALL_BROKERS_DOWN                             ? 0
                                                                                       : 1;
    };
    const std::scoped_lock lock(m_mutex);
    if (weightOf(code) >= weightOf(m_trouble.code)) // Keep the cause: a refused login also causes a lost connection.
        m_trouble = {code, text};
}

Handle::Trouble Handle::trouble()
{
    rd_kafka_poll(get(), 0);
    const std::scoped_lock lock(m_mutex);
    return m_trouble;
}

std::map<int, Address> Handle::advertised()
{
    rd_kafka_poll(get(), 0);
    const std::scoped_lock lock(m_mutex);
    const QJsonObject brokers = QJsonDocument::fromJson(QByteArray::fromStdString(m_statistics))["brokers"].toObject();
    std::map<int, Address> addresses;
    for (const QJsonValue broker : brokers) {
        const QString name = broker["nodename"].toString();
        if (broker["source"] == "learned")
            addresses[broker["nodeid"].toInt()]
                = {name.section(':', 0, -2).toStdString(), name.section(':', -1).toInt()};
    }
    return addresses;
}

void Handle::forgetTrouble()
{
    rd_kafka_poll(get(), 0);
    const std::scoped_lock lock(m_mutex);
    m_trouble = {};
}

} // namespace minikafka::remote
