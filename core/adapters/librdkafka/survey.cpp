// When a survey fails, librdkafka's errors are often vague. So we also try the ports ourselves, to find the cause.
#include "core/adapters/librdkafka/survey.h"

#include <QNetworkProxy>
#include <QTcpSocket>

namespace minikafka::remote {
namespace {

bool mentions(const Handle::Trouble& trouble, std::string_view words)
{
    return lowerCased(trouble.text).find(words) != std::string::npos;
}

std::string aboutLogin(const ClientSettings& settings, const Handle::Trouble& trouble)
{
    constexpr int firstWithKafka4Scram = 0x02060100; // Older versions send a nonce twice, which Kafka 4 refuses.
    if (mentions(trouble, "unsupported sasl mechanism"))
        return concat("The cluster does not offer the SASL mechanism ", settings.mechanism, ".");
    if (mentions(trouble, "handshake"))
        return "That port does not expect a SASL login. Try the same security.protocol without SASL.";
    return concat("The cluster refused the password of ", shortened(settings.user, 60), " (", settings.mechanism, ").",
                  settings.mechanism.starts_with("SCRAM") && rd_kafka_version() < firstWithKafka4Scram
                      ? concat(" Even the right one fails on Kafka 4 with this librdkafka ", rd_kafka_version_str(),
                               ": SCRAM needs 2.6.1 or later, which Mini Kafka's archive has.")
                      : "");
}

std::string aboutTls(const Handle::Trouble& trouble)
{
    if (mentions(trouble, "certificate verify failed"))
        return "The broker's certificate is not trusted, or is for another name than this address. Give the "
               "certificate of its authority: ssl.truststore.location, or Certificate in the dialog.";
    if (mentions(trouble, "certificate"))
        return "The broker wants a client certificate that it trusts: ssl.keystore.location, or "
               "ssl.certificate.location and ssl.key.location.";
    return "The TLS handshake failed. That port may not use TLS.";
}

/// Returns nothing if the port accepts a connection, and otherwise the reason. It blocks for up to a second.
std::optional<std::string> whyUnreachable(const Address& address)
{
    QTcpSocket socket;
    socket.setProxy(QNetworkProxy::NoProxy);
    socket.connectToHost(QString::fromStdString(address.host), static_cast<quint16>(address.port));
    if (socket.waitForConnected(1'000))
        return std::nullopt;
    switch (socket.error()) {
    case QAbstractSocket::HostNotFoundError: return "no computer has that name";
    case QAbstractSocket::ConnectionRefusedError: return "nothing listens there";
    case QAbstractSocket::SocketTimeoutError: return "it does not answer";
    default: return lowerCased(socket.errorString().toStdString());
    }
}

/// Explains why no broker responds. `hasAnswered` says whether the cluster has ever responded.
std::string whyNoAnswer(const ClientSettings& settings, const Handle::Trouble& trouble, bool hasAnswered)
{
    if (trouble.code == RD_KAFKA_RESP_ERR__AUTHENTICATION)
        return aboutLogin(settings, trouble);
    if (hasAnswered)
        return "The cluster has stopped answering. Mini Kafka keeps trying.";

    constexpr std::size_t mostKnocks = 3;
    std::optional<std::string> why;
    for (const Address& address :
         std::span(settings.bootstrap).first(std::min(settings.bootstrap.size(), mostKnocks))) {
        if (why = whyUnreachable(address); !why)
            break;
    }
    const std::string servers = shortened(settings.servers(), 80);
    if (why)
        return concat("Cannot reach ", servers, ": ", *why, ". Check the address, and that Kafka is running.");
    // With TLS 1.3, a broker refuses a client's certificate only after the handshake.
    if (trouble.code == RD_KAFKA_RESP_ERR__SSL
        || (settings.usesTls() && (mentions(trouble, "ssl_handshake") || mentions(trouble, "certificate"))))
        return aboutTls(trouble);
    return concat(servers, " takes the connection, but does not answer as Kafka does over ", settings.protocol,
                  ". It may need ", settings.usesTls() ? "" : "TLS, ",
                  settings.usesSasl() ? "other security settings" : "a login", ", or be another program.");
}

/// Explains that we cannot reach a broker that the cluster lists. `hasAnswered` says whether we ever reached it.
std::string aboutBroker(int id, const Address& address, const std::string& why, bool hasAnswered)
{
    if (hasAnswered)
        return concat("Broker ", id, " at ", address.text(),
                      " has stopped answering. Its partitions wait for a new leader.");
    return concat("The cluster answers, but broker ", id, " advertises the address ", address.text(),
                  ", and from here ", why,
                  ". Its advertised.listeners must name an address that this computer can reach.");
}

} // namespace

Result<Survey> Surveyor::survey(const SurveyPlan& plan)
{
    const Instant began = instantNow();
    auto layout = m_admin.layout();
    const ClientSettings& settings = m_admin.context().settings;
    // Try once more: the broker that was asked may have just died, and another broker can respond.
    if (!layout && m_hasAnswered && m_wasAnswered && !m_admin.context().isClosing)
        layout = m_admin.layout();
    m_wasAnswered = layout.has_value();

    // A newer librdkafka stops using the bootstrap address once it knows the brokers. So test their addresses too.
    Survey survey{began, layout ? std::move(*layout) : Layout{}};
    if (!layout && m_isReached.empty())
        survey.layout.brokers = m_admin.handle().advertised();
    for (const auto& [broker, address] : survey.layout.brokers) {
        if (m_admin.context().isClosing || (m_isReached.contains(broker) && m_isReached.at(broker)))
            continue;
        if (const auto why = whyUnreachable(address))
            survey.unreachable[broker] = aboutBroker(broker, address, *why, m_isReached.contains(broker));
        else
            m_isReached[broker] = true;
    }
    if (m_isReached.empty() && !survey.unreachable.empty())
        return fail(ErrorCode::Unavailable, survey.unreachable.begin()->second);
    if (!layout)
        return fail(ErrorCode::Unavailable, whyNoAnswer(settings, m_admin.handle().trouble(), m_hasAnswered));
    m_admin.handle().forgetTrouble();
    m_hasAnswered = true;

    // Ask each leader separately. In a combined request, one silent leader would make the whole request fail.
    std::map<int, Partitions> byLeader;
    for (const auto& [topic, assignments] : survey.layout.topics) {
        for (int number = 0; const PartitionAssignment& assignment : assignments) {
            if (assignment.leader && (plan.hasAllEnds || plan.topics.contains(topic)))
                byLeader[*assignment.leader].push_back({topic, number});
            ++number;
        }
    }
    for (const auto& [broker, partitions] : byLeader)
        addEnds(broker, partitions, survey);
    for (const std::string& topic : plan.settings) {
        if (!survey.layout.topics.contains(topic) || !survey.unreachable.empty())
            continue;
        if (auto found = m_admin.settingsOf(topic))
            survey.settings[topic] = std::move(*found);
    }
    return survey;
}

void Surveyor::addEnds(int broker, const Partitions& partitions, Survey& survey)
{
    if (survey.unreachable.contains(broker) || !survey.layout.brokers.contains(broker) || m_admin.context().isClosing)
        return;
    const Instant began = instantNow();
    const auto starts = m_admin.offsetsAt(partitions, AdminClient::earliest);
    const auto ends = starts ? m_admin.offsetsAt(partitions, AdminClient::latest) : starts;
    if (!ends && instantNow() - began > std::chrono::seconds(2)) { // A quick error only means that a leader moved.
        m_isReached[broker] = false;
        survey.unreachable[broker] = aboutBroker(broker, survey.layout.brokers.at(broker), {}, true);
    }
    for (const auto& [where, end] : ends.value_or(Offsets{})) {
        if (const auto start = starts->find(where); start != starts->end())
            survey.ends[where] = {std::min(start->second, end), end};
    }
}

} // namespace minikafka::remote
