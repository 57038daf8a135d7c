#include "core/runtime/desktop/kafka_guest.h"

namespace minikafka {
namespace {

Result<void> unless(const http::Refusal& refusal)
{
    return refusal ? refuse(refusal->problem) : Result<void>{};
}

} // namespace

Result<std::shared_ptr<wire::User>> KafkaGuest::logIn(const std::shared_ptr<http::Guests>& guests,
                                                      const std::string& name, const std::string& password,
                                                      const std::string& address)
{
    if (!guests)
        return refuse("Sharing is off.");
    const auto guest = guests->logIn(name, password, address);
    if (!guest)
        return refuse(guest.error().problem);
    if ((*guest)->connections >= maxConnections)
        return refuse((*guest)->info.name, " has ", maxConnections,
                      " connections, which is the limit. Stop a client first.");
    return std::make_shared<KafkaGuest>(guests, *guest);
}

Result<void> KafkaGuest::mayProduce() const
{
    return unless(m_guests->mayWrite(*m_guest)).then([this] { return unless(m_guests->mayStore(*m_guest)); });
}

Result<void> KafkaGuest::mayProduceTo(const std::string& topic) const
{
    return topic == votesTopic ? refuse(votesTopicIsClosed) : mayProduce();
}

Result<void> KafkaGuest::mayCreateTopic(const TopicOptions& options) const
{
    return unless(m_guests->mayWrite(*m_guest)).then([&] { return unless(m_guests->mayChoose(options)); }).then([this] {
        return unless(m_guests->mayCreateTopic(*m_guest));
    });
}

Result<void> KafkaGuest::mayCommit(const std::string& group)
{
    return unless(m_guests->mayWrite(*m_guest)).then([&] {
        // The broker refuses a bad name with a better message.
        return checkGroupName(group) ? unless(m_guests->useGroup(*m_guest, group, true)) : Result<void>{};
    });
}

Result<void> KafkaGuest::mayJoin(const std::string& group, std::int64_t members)
{
    return unless(m_guests->mayAddMember(*m_guest, members)).then([&] { return mayCommit(group); });
}

} // namespace minikafka
