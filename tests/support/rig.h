// A whole engine on a scratch folder and a manual clock, with calls that wait for their answers.
#pragma once

#include "core/adapters/http/router.h"
#include "core/kafka/client/producer.h"
#include "core/teaching/session/session.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/scratch.h"
#include "tests/support/equality.h"
#include "tests/support/faulty_disk.h"

namespace minikafka::testing {

/// What a window would get for one view. None if there is no such topic.
inline std::optional<TopicSnapshot> lookAt(Session& session, const View& view)
{
    return session.inspector().inspect({&view, 1}).views.front();
}

/// Every route, as "GET /topics/{topic}".
[[nodiscard]] std::vector<std::string> routeNames();

class Rig {
public:
    Scratch folder;
    FaultyDisk disk;
    ManualClock clock;
    Durability durability = Durability::Written;
    std::vector<Event> events;
    std::unique_ptr<Session> session;

    /// Closes the folder, if it is open, and opens it.
    Result<void> open();
    /// Opens the folder on first use.
    Broker& broker();

    /// Each creates its topic.
    Result<Offset> produce(const std::string& topic, std::vector<Payload> batch);
    Result<Offset> produce(const std::string& topic, const std::string& value)
    {
        return produce(topic, {{"k", value}});
    }
    Result<FetchResponse> fetch(FetchRequest request);
    Result<void> commit(const std::string& topic, const std::string& group, Offset offset);

    std::vector<Record> records(const std::string& topic);
    std::vector<Offset> offsets(const std::string& topic);
    std::optional<Offset> committed(const std::string& topic, const std::string& group);
    Offset highWatermark(const std::string& topic);

    Result<void> run(const Command& command);
    /// Console lines, as typeInto() takes them.
    std::string type(std::string_view lines);
    http::Response request(std::string_view method, std::string_view target, std::string_view body = {});
    /// The text of every Problem event so far.
    [[nodiscard]] std::string problems() const;

    /// Gives `start` a Reply, lets the work that is due finish, and returns the answer.
    template <class T>
    Result<T> await(const std::function<void(Reply<T>)>& start)
    {
        Result<T> answer = fail(ErrorCode::Io, "There was no answer.");
        start([&](Result<T> result) { answer = std::move(result); });
        clock.advance(0);
        return answer;
    }
};

} // namespace minikafka::testing
