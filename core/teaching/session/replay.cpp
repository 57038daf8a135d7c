#include "core/teaching/session/replay.h"

#include "core/base/text/encoding.h"
#include "core/kafka/protocol/member_messages.h"
#include "core/teaching/session/consumer_recording.h"

namespace minikafka::wire {
namespace {

struct Recording {
    std::string memberId;
    std::vector<std::pair<std::string, std::string>> requests; ///< The name and the bytes of each request.
};

/// A line is a name and then text: the member's id, or a request in base64.
Recording readRecording()
{
    Recording recording;
    for (const std::string& line : splitAt(consumerRecording, '\n')) {
        const auto words = splitAt(line, ' ');
        if (words.size() == 2 && words[0] == "member")
            recording.memberId = words[1];
        else if (words.size() == 2)
            recording.requests.emplace_back(words[0], fromBase64(words[1]).value_or(""));
    }
    return recording;
}

std::string memberIdIn(std::string_view frame, int version)
{
    JoinGroup::Response response;
    Reader(frame.substr(std::min(2 * sizeof(std::int32_t), frame.size())), version).field(response);
    return response.memberId;
}

} // namespace

Result<std::string> Replay::send(Service& service, std::int64_t count)
{
    static const Recording recording = readRecording();
    if (m_next == recording.requests.size())
        return refuse("The recording is over: the consumer has left.");
    m_peer->endpoints = [] { return std::vector<Endpoint>{{1, "127.0.0.1", 9092}}; };
    std::string lines;
    for (; count > 0 && m_next < recording.requests.size(); --count) {
        const auto& [name, bytes] = recording.requests[m_next++];
        // Our id has the same length as the recorded id, so the sizes inside the request stay correct.
        const bool hasOwnId = m_memberId->size() == recording.memberId.size();
        const int version = intAt<std::int16_t>(bytes, 2);
        service.serve(m_peer, hasOwnId ? replaced(bytes, recording.memberId, *m_memberId) : bytes,
                      [id = m_memberId, version, joins = name == JoinGroup::api.name](const Delivery& answer) {
                          if (joins)
                              *id = memberIdIn(answer.frame, version);
                      });
        append(lines, "Sent ", name, " v", version, "\n");
    }
    return lines;
}

} // namespace minikafka::wire
