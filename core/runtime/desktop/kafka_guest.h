// A guest on the Kafka port. It has the same rights and limits as over HTTP, and they are counted together.
#pragma once

#include "core/adapters/http/guests.h"
#include "core/kafka/protocol/user.h"

namespace minikafka {

/// There is one for each connection.
class KafkaGuest final : public wire::User {
public:
    /// A client keeps one or two connections to each broker, and a student may run several clients.
    static constexpr int maxConnections = 50;

    static Result<std::shared_ptr<wire::User>> logIn(const std::shared_ptr<http::Guests>& guests,
                                                     const std::string& name, const std::string& password,
                                                     const std::string& address);

    KafkaGuest(std::shared_ptr<http::Guests> guests, http::GuestPtr guest)
        : m_guests(std::move(guests))
        , m_guest(std::move(guest))
    {
        ++m_guest->connections;
    }
    KafkaGuest(const KafkaGuest&) = delete;
    KafkaGuest& operator=(const KafkaGuest&) = delete;
    ~KafkaGuest() override { --m_guest->connections; }

    [[nodiscard]] http::Guests& guests() const { return *m_guests; }
    [[nodiscard]] const http::GuestPtr& guest() const { return m_guest; }

    [[nodiscard]] int id() const override { return m_guest->info.id; }
    [[nodiscard]] std::string name() const override { return m_guest->info.name; }
    [[nodiscard]] bool isShown() const override { return !m_guest->info.isMuted; }
    /// A larger answer would use up the rate limit for so long that the client's next request timed out.
    [[nodiscard]] std::int64_t maxFetchBytes() const override { return std::int64_t(256) << 10; }
    [[nodiscard]] std::int64_t maxUnpackedBytes() const override { return std::int64_t(16) << 20; }

    Result<void> mayManage() const override { return refuse(http::Guests::onlyForTeacher); }
    Result<void> mayProduce() const override;
    Result<void> mayProduceTo(const std::string& topic) const override;
    Result<void> mayCreateTopic(const TopicOptions& options) const override;
    Result<void> mayCommit(const std::string& group) override;
    Result<void> mayJoin(const std::string& group, std::int64_t members) override;

private:
    std::shared_ptr<http::Guests> m_guests;
    http::GuestPtr m_guest;
};

} // namespace minikafka
