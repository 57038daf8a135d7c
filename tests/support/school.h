// A teacher's program that is shared with a class, and the students who reach it over real sockets.
#pragma once

#include "core/runtime/classroom.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "tests/kafka/support/scratch.h"
#include "tests/support/raw_client.h"

namespace minikafka::testing {

/// Predicts what that line of the open question says.
void predictChoice(Classroom& room, std::size_t index);

/// What the window's engine is made of, without its thread.
class School {
public:
    explicit School(const Path& dataFolder);

    std::string type(std::string_view lines);
    [[nodiscard]] Snapshot snapshot() { return classroom.snapshot({}); }
    [[nodiscard]] int port() { return workspace.ports()->http->state().port; }
    [[nodiscard]] std::string code() { return workspace.ports()->http->shareState()->code; }
    /// A request from the teacher's machine. `line` is a method and a path.
    RawResponse ask(std::string_view line, std::string_view body = {});

    Workspace workspace{desktopPlatform({.share = {guestHost}}), {}, true, [](const Event&) {}};
    Classroom classroom{workspace, [] {}};
};

class Pupil {
public:
    /// Joins under that name. With no name, it sends only the code.
    Pupil(int port, const std::string& code, const std::string& name);
    Pupil(School& school, const std::string& name) : Pupil(school.port(), school.code(), name) {}

    /// In `body`, single quotes stand for double ones.
    void send(std::string_view line, std::string_view body = {});
    RawResponse ask(std::string_view line, std::string_view body = {});
    RawResponse vote(std::string_view answerJson) { return ask("POST /vote", concat("{'answer':", answerJson, "}")); }

    RawClient client;

private:
    std::string m_credential;
};

} // namespace minikafka::testing
