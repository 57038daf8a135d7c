#include "tests/support/rig.h"

#include "core/adapters/http/route.h"
#include "core/base/text/text.h"
#include "tests/support/typist.h"

#include <QtGlobal>

namespace minikafka::testing {
namespace {

constexpr Caller caller{Origin::Http, true};

} // namespace

std::vector<std::string> routeNames()
{
    std::vector<std::string> names;
    for (const http::Route& known : http::allRoutes()) {
        std::string name = concat(known.method, " ");
        for (const std::string_view part : known.path)
            append(name, part.empty() ? "" : "/", part);
        names.push_back(name.ends_with(' ') ? name + "/" : name);
    }
    return names;
}

Result<void> Rig::open()
{
    session.reset();
    auto opened = Session::open({clock, true, [this](const Event& event) { events.push_back(event); }},
                                dataFolderBackend(disk, {folder.path(), durability, "the rig"}));
    if (!opened)
        return fail(opened.error());
    session = std::move(*opened);
    return {};
}

Broker& Rig::broker()
{
    if (const auto opened = session ? Result<void>{} : open(); !opened)
        qFatal("%s", opened.error().message.c_str());
    return *session->broker();
}

Result<Offset> Rig::produce(const std::string& topic, std::vector<Payload> batch)
{
    const auto response
        = await<RecordMetadata>([&](auto reply) { produceRecords(broker(), caller, {{topic}, batch}, reply); });
    return response ? Result<Offset>(response->first.offset) : fail(response.error());
}

Result<FetchResponse> Rig::fetch(FetchRequest request)
{
    return await<FetchResponse>([&](auto reply) { broker().fetch(caller, request, reply); });
}

Result<void> Rig::commit(const std::string& topic, const std::string& group, Offset offset)
{
    return await<void>([&](auto reply) { broker().commit(caller, {{topic}, group, offset, true}, reply); });
}

std::vector<Record> Rig::records(const std::string& topic)
{
    const auto fetched = fetch({.where = {topic}, .maxRecords = INT32_MAX, .maxBytes = INT32_MAX});
    return fetched ? fetched->records.records() : std::vector<Record>{};
}

std::vector<Offset> Rig::offsets(const std::string& topic)
{
    std::vector<Offset> found;
    for (const Record& record : records(topic))
        found.push_back(record.offset);
    return found;
}

std::optional<Offset> Rig::committed(const std::string& topic, const std::string& group)
{
    const auto state = await<CommittedResponse>([&](auto reply) { broker().committed({}, {topic}, group, reply); });
    return state ? state->committed : std::nullopt;
}

Offset Rig::highWatermark(const std::string& topic)
{
    const auto info = await<TopicInfo>([&](auto reply) { broker().describeTopic(topic, reply); });
    return info ? info->partitions.at(0).highWatermark : -1;
}

Result<void> Rig::run(const Command& command)
{
    broker();
    return await<void>([&](auto reply) { session->run(command, Origin::Window, reply); });
}

std::string Rig::type(std::string_view lines)
{
    broker();
    return typeInto(
        [this](const Command& command, Reply<std::string> reply) {
            session->perform(command, true, std::move(reply));
            clock.advance(0);
        },
        lines);
}

http::Response Rig::request(std::string_view method, std::string_view target, std::string_view body)
{
    http::Response answer{0, "There was no answer."};
    broker();
    session->serve({method, target, body}, [&](http::Response response) { answer = std::move(response); });
    clock.advance(0);
    return answer;
}

std::string Rig::problems() const
{
    std::string text;
    for (const Event& event : events) {
        if (const auto* problem = event.as<event::Problem>())
            text += problem->text + "\n";
    }
    return text;
}

} // namespace minikafka::testing
