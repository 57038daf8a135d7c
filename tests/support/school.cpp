#include "tests/support/school.h"

#include "core/base/text/encoding.h"
#include "tests/support/office.h"
#include "tests/support/typist.h"

namespace minikafka::testing {

void predictChoice(Classroom& room, std::size_t index)
{
    const auto& choices = room.openStep()->choices;
    if (index < choices.size() && !room.predict({choices[index].text}))
        qFatal("The prediction was refused.");
}

School::School(const Path& dataFolder)
{
    if (!workspace.openFolder(dataFolder) || !workspace.ports()->http->start(0))
        qFatal("The port did not open.");
    type("share");
}

std::string School::type(std::string_view lines)
{
    return typeInto(
        [&](const Command& command, const Reply<std::string>& reply) { classroom.perform(command, true, reply); },
        lines);
}

RawResponse School::ask(std::string_view line, std::string_view body)
{
    return RawClient(port()).request(line.substr(0, line.find(' ')), line.substr(line.find(' ') + 1), q(body));
}

Pupil::Pupil(int port, const std::string& code, const std::string& name) : client(port, guestHost), m_credential(code)
{
    if (name.empty())
        return;
    const std::string joined = ask("POST /join?name=" + percentEncoded(name)).body;
    m_credential = joined.substr(joined.size() - 2 - http::Guests::tokenLength, http::Guests::tokenLength);
}

void Pupil::send(std::string_view line, std::string_view body)
{
    client.send(RawClient::requestText(line.substr(0, line.find(' ')), line.substr(line.find(' ') + 1), q(body),
                                       concat("Authorization: Bearer ", m_credential, "\r\n")));
}

RawResponse Pupil::ask(std::string_view line, std::string_view body)
{
    send(line, body);
    return client.receive();
}

} // namespace minikafka::testing
