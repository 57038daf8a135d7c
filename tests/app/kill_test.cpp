#include "core/base/text/text.h"
#include "core/kafka/record/record_json.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/programs.h"
#include "tests/support/raw_client.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <random>

namespace {

qint64 numberIn(const std::string& reply, const char* field)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(reply))[field].toInteger(-1);
}

} // namespace

class KillTest : public QObject {
    Q_OBJECT

private:
    std::mt19937 m_random{9};
    std::map<Offset, std::string> m_acknowledged;
    Offset m_committed = 0;
    Offset m_lastSentCommit = 0;
    int m_serial = 0;

    /// Keeps several producers and a committer busy, and kills the broker with their requests in flight.
    void loadAndKill(Served& broker)
    {
        constexpr int depth = 8;
        std::vector<std::unique_ptr<RawClient>> producers(3);
        for (auto& producer : producers)
            producer = std::make_unique<RawClient>(broker.port);
        RawClient committer(broker.port);

        for (auto rounds = 1 + (m_random() % 4); rounds > 0; --rounds) {
            std::vector<std::string> sent;
            for (std::size_t i = 0; i < depth * producers.size(); ++i) {
                const std::size_t padding = m_random() % 20 == 0 ? m_random() % 60000 : 10;
                sent.push_back(concat("\"", ++m_serial, std::string(padding, 'x'), "\""));
                producers[i / depth]->send(
                    RawClient::requestText("POST", "/topics/t/produce", concat("{\"value\":", sent.back(), "}")));
            }
            m_lastSentCommit = m_acknowledged.empty() ? 0 : m_acknowledged.rbegin()->first + 1;
            committer.send(RawClient::requestText("POST", "/topics/t/commit",
                                                  concat("{\"group\":\"g\",\"next_offset\":", m_lastSentCommit, "}")));
            if (rounds == 1) {
                QThread::usleep(m_random() % 700);
                broker.process.kill();
            }

            // Responses that left before the kill are acknowledgements like any other.
            for (std::size_t i = 0; i < sent.size(); ++i) {
                if (const RawResponse response = producers[i / depth]->receive(); response.status == 200)
                    QVERIFY(m_acknowledged.emplace(numberIn(response.body, "offset"), sent[i]).second);
            }
            if (committer.receive().status == 200)
                m_committed = m_lastSentCommit;
        }
    }

private Q_SLOTS:
    void fiftyKillsUnderLoadLoseNothingAcknowledged_data()
    {
        QTest::addColumn<bool>("isReplicated");
        QTest::newRow("plain") << false;
        QTest::newRow("three copies, and elections") << true;
    }

    void fiftyKillsUnderLoadLoseNothingAcknowledged()
    {
        QFETCH(const bool, isReplicated);
        m_acknowledged.clear();
        m_committed = m_lastSentCommit = m_serial = 0;
        const Scratch folder;
        for (int kill = 0; kill < 50 && !QTest::currentTestFailed(); ++kill) {
            Served broker(folder.path(), {"--fsync", kill % 5 == 4 ? "always" : "never"});
            if (isReplicated) {
                RawClient teacher(broker.port);
                teacher.request("POST", "/topics/t", R"({"replicas":3,"config":{"min.insync.replicas":2}})");
                teacher.request("POST", concat("/brokers/", 1 + ((kill + 2) % 3), "/start"));
                QCOMPARE(teacher.request("POST", concat("/brokers/", 1 + (kill % 3), "/stop")).status, 200);
            }
            const Offset committed
                = numberIn(RawClient(broker.port).request("GET", "/topics/t/groups/g").body, "committed_offset");
            QVERIFY(committed == m_committed || committed == m_lastSentCommit);
            m_committed = committed;
            loadAndKill(broker);
        }

        const Served broker(folder.path());
        RawClient client(broker.port);
        std::map<Offset, std::string> served;
        for (Offset next = 0; std::ssize(served) == next;) {
            const std::string reply = client.request("GET", concat("/topics/t/consume?limit=100&offset=", next)).body;
            const std::string list = reply.substr(reply.find('['));
            for (json::Members records{json::Value(list)}; const auto text = records.next();) {
                const Record record = *parseRecordJson(text->value.text());
                served[record.offset] = *record.payload.value;
            }
            if (const Offset from = std::exchange(next, numberIn(reply, "next_offset")); from == next)
                break;
        }
        QCOMPARE(std::ssize(served), served.rbegin()->first + 1);
        QVERIFY(m_acknowledged.size() > 1000);
        QVERIFY2(std::ssize(m_acknowledged) < m_serial, "No kill caught a request in flight.");
        for (const auto& [offset, value] : m_acknowledged)
            QVERIFY2(served[offset] == value, concat("offset ", offset).c_str());
        qInfo("%d sent, %zu acknowledged, %zu in the log", m_serial, m_acknowledged.size(), served.size());
    }
};

MINIKAFKA_SUITE(KillTest)
#include "kill_test.moc"
