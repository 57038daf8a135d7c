#include "core/base/io/disk_file_system.h"
#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/teaching/sandbox/sandbox.h"
#include "tests/kafka/support/manual_clock.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/typist.h"

#include <random>

/// Members in a sandbox, where time is a timeline.
class GroupSandboxTest : public QObject {
    Q_OBJECT

private:
    DiskFileSystem m_disk;
    ManualClock m_wall;
    std::unique_ptr<Sandbox> m_sandbox;

    std::string type(std::string_view lines)
    {
        return typeInto(
            [&](const Command& command, const Reply<std::string>& reply) { m_sandbox->perform(command, true, reply); },
            lines);
    }

    std::string everything()
    {
        WindowView window{.view = {}, .chartedGroups = {"g"}, .group = "g"};
        window.view.topic = "t";
        window.view.partitionSpan = 9;
        window.view.tailSpan = 9;
        const ViewSnapshot seen = m_sandbox->session()->snapshot({window}).views.at(0);
        return concat(topicFiles(m_sandbox->session()->dataFolder()->path().string(), true),
                      seen.group ? describe(*seen.group, seen.topic->info) : "", type("ledger t g"),
                      type("describe u g"));
    }

private Q_SLOTS:
    void init()
    {
        m_sandbox = std::make_unique<Sandbox>(temporaryDisksOn(m_disk)(), m_wall, true);
        VERIFY_OK(m_sandbox->begin({}));
    }

    void aWokenMemberReadsWithNobodyAskingTimeToPass()
    {
        for (const char* options : {"format=plain", "format=segments", "partitions=2"}) {
            init();
            type(concat("create u ", options, "; add-member u g; wait 3s; produce u; resume"));
            m_wall.advance(2'000);
            COMPARE_TEXT(type("lag u g"), "0");
            type(concat("go-to 0; go-to ", m_sandbox->point()));
            COMPARE_TEXT(type("done u g"), "1");
        }
    }

    void whateverIsDoneInAnyOrderReplaysTheSame()
    {
        const std::vector<std::string> lines{"create t partitions=2",
                                             "create t partitions=2",
                                             "create u",
                                             "delete t",
                                             "delete u",
                                             "convert u",
                                             "alter t partitions=3",
                                             "produce t count=7 stream=customers",
                                             "produce u count=2",
                                             "add-member t g",
                                             "add-member t g 2 also=u",
                                             "add-member u g",
                                             "stop-member t g 1",
                                             "crash-member t g 2",
                                             "freeze t g 1",
                                             "thaw t g 1",
                                             "slow t g 2 4s",
                                             "configure-members t g assignor=cooperative-sticky",
                                             "configure-members t g assignor=range commit=before",
                                             "configure-members t g max.poll.interval.ms=3000",
                                             "rewind t g start",
                                             "delete-group t g",
                                             "consume t g 2 partition=1",
                                             "tear t partition=0",
                                             "alter t retention.bytes=0",
                                             "expire t",
                                             "http POST /topics/t/groups/g/members?name=ada",
                                             "http GET /topics/t/members/ada/poll",
                                             "http POST /topics/t/members/ada/commit",
                                             "http DELETE /topics/t/members/ada",
                                             "step",
                                             "wait 700ms",
                                             "wait 3s",
                                             "wait 11s"};
        for (unsigned seed = 0; seed < 25; ++seed) {
            init();
            std::mt19937 random(seed);
            std::string story = concat("seed ", seed);
            for (int action = 0; action < 80; ++action) {
                const std::string& line = lines[random() % lines.size()];
                type(line);
                append(story, "; ", line);
                if (action % 16 != 15) {
                    std::ignore = everything();
                    continue;
                }
                const std::string lived = everything();
                type(concat("go-to 0; go-to ", m_sandbox->point()));
                QVERIFY2(everything() == lived, story.c_str());
            }
        }
    }
};

MINIKAFKA_SUITE(GroupSandboxTest)
#include "group_sandbox_test.moc"
