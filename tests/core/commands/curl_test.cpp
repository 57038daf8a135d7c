#include "core/teaching/commands/curl.h"
#include "tests/kafka/support/suite.h"

class CurlTest : public QObject {
    Q_OBJECT

private:
    static std::string spelled(Event::What what, Shell shell, const std::string& group = "g")
    {
        const auto call = nearestCall({Origin::Window, {"t"}, group, std::move(what)});
        return call ? spellAsCurl(*call, "http://h", shell) : "none";
    }

private Q_SLOTS:
    void eachEventHasItsNearestRequest()
    {
        COMPARE_TEXT(spelled(event::TopicCreated{}, Shell::Bash), "curl -X POST http://h/topics/t");
        COMPARE_TEXT(spelled(event::Fetched{{5, 8}, 3, 500}, Shell::Bash),
                     "curl 'http://h/topics/t/consume?group=g&offset=5&limit=100'");
        COMPARE_TEXT(spelled(event::GroupDeleted{}, Shell::Bash, ".."),
                     "curl -X DELETE --path-as-is http://h/topics/t/groups/..");
        COMPARE_TEXT(spelled(event::Sought{}, Shell::Bash), "none");
        COMPARE_TEXT(spelled(event::Crashed{}, Shell::Bash), "none");
    }

    void eachShellGetsItsOwnQuoting()
    {
        const event::Committed commit{{}, 8};
        COMPARE_TEXT(spelled(commit, Shell::Bash, "it's é"),
                     "curl http://h/topics/t/commit -d '{\"group\":\"it'\\''s é\",\"next_offset\":8}'");
        COMPARE_TEXT(spelled(commit, Shell::Cmd, "it's é"),
                     "curl http://h/topics/t/commit -d \"{\\\"group\\\":\\\"it's \\u00e9\\\",\\\"next_offset\\\":8}\"");
        COMPARE_TEXT(spelled(commit, Shell::PowerShell, "it's ’"),
                     "'{\"group\":\"it''s \\u2019\",\"next_offset\":8}' | curl.exe http://h/topics/t/commit -d '@-'");
    }

    void cmdIsGivenNothingToRunOrExpand()
    {
        COMPARE_TEXT(spelled(event::Committed{{}, 8}, Shell::Cmd, R"(a&b %CD% \)"),
                     "curl http://h/topics/t/commit -d ^\"{\\^\"group\\^\":\\^\"a^&b ^%CD^% "
                     "\\\\\\\\\\^\",\\^\"next_offset\\^\":8}^\"");
        COMPARE_TEXT(spelled(event::Fetched{{0, 1}, 1, 1, true}, Shell::Cmd),
                     "curl \"http://h/topics/t/consume?group=g&limit=1\"");
    }
};

MINIKAFKA_SUITE(CurlTest)
#include "curl_test.moc"
