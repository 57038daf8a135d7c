#include "core/adapters/librdkafka/client_settings.h"
#include "core/base/text/text.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"

class ClientSettingsTest : public QObject {
    Q_OBJECT

    static std::string read(std::string_view servers, std::string_view file)
    {
        const Scratch folder;
        folder.write("client.properties", file);
        const auto properties = remote::readProperties((folder / "client.properties").string());
        const auto it = properties ? remote::settingsFrom(servers, *properties) : fail(properties.error());
        return it ? concat(it->servers(), " ", it->protocol, " ", it->mechanism, " ", it->user, " [", it->password, "]")
                  : it.error().message;
    }

    const std::string m_file = "# The class's cluster\n"
                               "bootstrap.servers=a:1,b:2\n"
                               "security.protocol=SASL_SSL\n"
                               "sasl.mechanism=SCRAM-SHA-512\n"
                               "sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required \\\n"
                               "    username=\"ada\" \\\n"
                               "    password=\"s3cret = #é;\";\n";

private Q_SLOTS:
    void aFileReadsTheSameHoweverItWasSaved()
    {
        for (const std::string& saved :
             {m_file, "\xEF\xBB\xBF" + m_file, replaced(m_file, "\n", "\r\n"), replaced(m_file, "\n", "\r"),
              replaced(m_file, "\n", "  \n"), "\n\n" + m_file + "\n\n", m_file.substr(0, m_file.size() - 1),
              asUtf16(m_file), replaced(m_file, "é", "\\u00e9"),
              replaced(m_file, "protocol=SASL_SSL", "Protocol : sasl_ssl"), replaced(m_file, "\"", "'"),
              replaced(m_file, "a:1,b:2", "SASL_SSL://a:1; b:2"), m_file + "group.id=unused\n"})
            COMPARE_TEXT(read("", saved), "a:1,b:2 SASL_SSL SCRAM-SHA-512 ada [s3cret = #é;]");
        VERIFY_CONTAINS(read("c", m_file), "c:9092 SASL_SSL");
        VERIFY_CONTAINS(read("[::1]:7", ""), "[::1]:7 PLAINTEXT");
        VERIFY_CONTAINS(read("", replaced(m_file, "s3cret = #é;", "a\\\\\"b\\\\\\\\c")), "[a\"b\\c]");
    }

    void eachMistakeIsNamedAndNoPasswordWithIt()
    {
        for (const auto& [from, to, cause] : std::vector<std::array<std::string, 3>>{
                 {"a:1,b:2", "", "Give a broker's address"},
                 {"a:1,b:2", "a:99999", "HOST:PORT"},
                 {"a:1,b:2", "ada:s3cret@a:1", "HOST:PORT"},
                 {"a:1,b:2", "http://a:8000", "web address"},
                 {"security.protocol", "security.protocl", "security.protocol"},
                 {"security.protocol=SASL_SSL\n", "", "no security.protocol"},
                 {"SASL_SSL", "TLS", "security.protocol must be"},
                 {"SCRAM-SHA-512", "GSSAPI", "Kerberos"},
                 {" \\\n", "\n", "backslash"},
                 {"=\"", "=“", "curly"},
                 {"é", "\xE9", "client.properties: Line 7: This is not UTF-8 text. Save the file as UTF-8."},
                 {"username", "name", "needs a user"},
             }) {
            const std::string answer = read("", replaced(m_file, from, to));
            VERIFY_CONTAINS(answer, cause);
            QVERIFY(!contains(answer, "s3cret"));
        }
    }

    void everyPropertyIsAppliedOrNamed()
    {
        const auto settingsOf
            = [](const std::string& file) { return remote::settingsFrom("a", remote::parseProperties(file)).value(); };
        COMPARE_TEXT(settingsOf(m_file).unusedNotice, "");
        const auto mutual = settingsOf("security.protocol=SSL\nssl.key.location=k\nssl.certificate.location=c\n"
                                       "ssl.ca.location=a\nssl.crl.location=r\nisolation.level=read_uncommitted");
        QVERIFY((mutual.tls
                 == remote::Properties{{"ssl.key.location", "k"},
                                       {"ssl.certificate.location", "c"},
                                       {"ssl.ca.location", "a"},
                                       {"ssl.crl.location", "r"}}));
        QVERIFY(mutual.readsUncommitted && !settingsOf("").readsUncommitted);
        COMPARE_TEXT(mutual.unusedNotice, "");

        for (const auto& [file, names] : std::vector<std::array<std::string, 2>>{
                 {m_file + "acks=1\ngroup.id=g", "acks, group.id"},
                 {m_file + "sasl.password=s3cret", "sasl.password"},
                 {m_file + "ssl.ca.location=a\nssl.truststore.location=b", "ssl.truststore.location"},
                 {m_file + "s3cret.word\ns3cret=rest", "2 lines with no property's name or no value"},
                 {replaced(m_file, "SASL_SSL", "SSL"), "sasl.jaas.config, sasl.mechanism"},
                 {"security.protocol=PLAINTEXT\nssl.ca.location=a", "ssl.ca.location"},
             })
            COMPARE_TEXT(settingsOf(file).unusedNotice, "Mini Kafka does not use these properties: " + names + ".");
    }

    void whatWouldBeLessSafeThanAskedIsRefused()
    {
        for (const auto& [file, cause] : std::vector<std::array<std::string, 2>>{
                 {"ssl.truststore.location=a", "nothing would be encrypted"},
                 {m_file + "ssl.key.location=k", "go together"},
                 {m_file + "ssl.certificate.location=c", "go together"},
                 {m_file + "ssl.ca.locaton=a", "ssl.ca.location"},
                 {m_file + "ssl.enabled.protocols=TLSv1.3", "cannot be applied"},
                 {m_file + "ssl.cipher.suites=TLS_AES_256_GCM_SHA384", "Java's names"},
                 {m_file + "isolation.level=committed", "isolation.level must be"},
             })
            VERIFY_CONTAINS(read("a", file), cause);
    }

    void aFileThatIsMissingOrHugeIsRefused()
    {
        const Scratch folder;
        folder.write("huge", std::string(2'000'000, '#'));
        QCOMPARE(codeOf(remote::readProperties((folder / "huge").string())), ErrorCode::TooLarge);
        VERIFY_CONTAINS(outcome(remote::readProperties((folder / "none").string())), "none cannot be read");
    }
};

MINIKAFKA_SUITE(ClientSettingsTest)
#include "client_settings_test.moc"
