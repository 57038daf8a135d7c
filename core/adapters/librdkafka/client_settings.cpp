#include "core/adapters/librdkafka/client_settings.h"

#include <QRegularExpression>

namespace minikafka::remote {
namespace {

Result<std::vector<Address>> addressesIn(std::string_view servers)
{
    constexpr int usualPort = 9092;
    static const QRegularExpression form(R"(^(?:\w+://)?(?|\[([0-9A-Fa-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?/?$)");
    static const QRegularExpression between("[,;\\s]+");
    std::vector<Address> addresses;
    for (const QString& typed : QString::fromUtf8(QByteArrayView(servers)).split(between, Qt::SkipEmptyParts)) {
        const auto match = form.match(typed);
        const int port = match.hasCaptured(2) ? match.captured(2).toInt() : usualPort;
        if (typed.startsWith("http", Qt::CaseInsensitive) && typed.contains("://"))
            return refuse("That is a web address. Give a broker's Kafka port, such as localhost:9092.");
        if (!match.hasMatch() || port < 1 || port > UINT16_MAX)
            return refuse("A broker's address is HOST:PORT, such as localhost:9092. Put commas between several.");
        addresses.push_back({match.captured(1).toStdString(), port});
    }
    if (addresses.empty())
        return refuse("Give a broker's address, such as localhost:9092.");
    return addresses;
}

/// Removes a property and returns its value, or "" if the property is not there.
std::string take(Properties& properties, const std::string& name)
{
    auto entry = properties.extract(name);
    return entry ? std::move(entry.mapped()) : "";
}

Result<std::string> takeChoice(Properties& properties, const std::string& name, const std::vector<std::string>& choices)
{
    const std::string given = replaced(take(properties, name), "-", "_");
    for (const std::string& choice : choices) {
        if (equalsIgnoringCase(given, replaced(choice, "-", "_")))
            return choice;
    }
    return refuse(concat(name, " must be ", alternatives(choices), "."));
}

/// Parses the options in `org.apache.kafka.common.security.plain.PlainLoginModule required username="a" password="b";`.
Properties optionsOfJaas(const std::string& jaas)
{
    static const QRegularExpression option(
        R"re((\w+)\s*=\s*(?|"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^\s;"']+)))re");
    static const QRegularExpression escape(R"(\\(.))");
    Properties options;
    for (const auto& match : option.globalMatch(QString::fromStdString(jaas)))
        options[match.captured(1).toLower().toStdString()] = match.captured(2).replace(escape, "\\1").toStdString();
    return options;
}

Result<void> takeLogin(Properties& properties, ClientSettings& settings)
{
    if (!properties.contains("sasl.mechanism") && properties.contains("sasl.mechanisms")) // As kcat spells it.
        properties["sasl.mechanism"] = take(properties, "sasl.mechanisms");
    const auto mechanism = takeChoice(properties, "sasl.mechanism", {"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"});
    if (!mechanism)
        return refuse(mechanism.error().message + " Kerberos and OAuth are not offered.");
    Properties jaas = optionsOfJaas(take(properties, "sasl.jaas.config"));
    const bool hasJaas = !jaas.empty();
    settings.mechanism = *mechanism;
    settings.user = jaas.contains("username") ? jaas["username"] : take(properties, "sasl.username");
    settings.password = jaas.contains("password") ? jaas["password"] : take(properties, "sasl.password");
    if (settings.user.starts_with("“") || settings.password.starts_with("“"))
        return refuse("sasl.jaas.config has curly quotes. It needs straight ones.");
    if (!settings.user.empty() && !settings.password.empty())
        return {};
    if (properties.contains("username") || properties.contains("password"))
        return refuse("sasl.jaas.config goes on over several lines, so each but the last must end in a backslash.");
    return refuse(concat("SASL needs a user and a password",
                         hasJaas ? ", as username=\"…\" password=\"…\" in sasl.jaas.config." : "."));
}

/// Moves the TLS properties to `tls`. It accepts the Java client's names, and librdkafka's names, which kcat uses.
Result<void> takeTls(Properties& properties, Properties& tls)
{
    const auto takeFirstOf = [&](std::initializer_list<const char*> names) {
        for (const char* name : names) {
            if (properties.contains(name) && !properties.at(name).empty())
                return tls.insert(properties.extract(name)).inserted;
        }
        return false;
    };
    takeFirstOf({"ssl.ca.location", "ssl.ca.pem", "ssl.truststore.location", "ssl.truststore.certificates"});
    if (!takeFirstOf({"ssl.keystore.location"})
        && takeFirstOf({"ssl.key.location", "ssl.key.pem", "ssl.keystore.key"})
               != takeFirstOf({"ssl.certificate.location", "ssl.certificate.pem", "ssl.keystore.certificate.chain"}))
        return refuse("A client certificate and its key go together. Give both ssl.certificate.location and "
                      "ssl.key.location, or one ssl.keystore.location that holds both.");
    for (const char* name : {"ssl.truststore.password", "ssl.keystore.password", "ssl.key.password",
                             "ssl.endpoint.identification.algorithm", "enable.ssl.certificate.verification",
                             "ssl.crl.location", "ssl.cipher.suites", "ssl.curves.list", "ssl.sigalgs.list"})
        tls.insert(properties.extract(name));
    for (const char* name : {"ssl.truststore.type", "ssl.keystore.type"}) // We detect the type from the file.
        properties.erase(name);

    // librdkafka cannot apply these two restrictions. Ignoring them would be less safe than the user asked for.
    if (tls.contains("ssl.cipher.suites") && tls.at("ssl.cipher.suites").starts_with("TLS_"))
        return refuse("ssl.cipher.suites has Java's names. Give OpenSSL's, such as ECDHE-RSA-AES256-GCM-SHA384, with "
                      "colons between them, or remove it.");
    if (const auto versions = properties.find("ssl.enabled.protocols");
        versions != properties.end() && versions->second == "TLSv1.3")
        return refuse(
            "ssl.enabled.protocols cannot be applied: librdkafka has no way to forbid TLS 1.2. Remove it, and "
            "the newest version that the broker offers is used.");
    return {};
}

Result<void> takeSecurity(Properties& properties, ClientSettings& settings)
{
    if (!properties.contains("security.protocol")) {
        if (properties.contains("sasl.jaas.config") || properties.contains("sasl.password"))
            return refuse(
                "There is a password, but no security.protocol. Add security.protocol=SASL_SSL, or SASL_PLAINTEXT.");
        if (std::ranges::any_of(properties,
                                [](const auto& it) { return it.first.starts_with("ssl.") && !it.second.empty(); }))
            return refuse("There are ssl. properties, but no security.protocol, so nothing would be encrypted. Add "
                          "security.protocol=SSL, or PLAINTEXT.");
        return {};
    }
    const auto protocol
        = takeChoice(properties, "security.protocol", {"PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"});
    if (!protocol)
        return fail(protocol.error());
    settings.protocol = *protocol;
    if (auto login = settings.usesSasl() ? takeLogin(properties, settings) : Result<void>{}; !login)
        return login;
    return settings.usesTls() ? takeTls(properties, settings.tls) : Result<void>{};
}

/// Refuses a misspelled security property. Ignoring it could send a password unencrypted, or trust the wrong broker.
Result<void> checkSpelling(const Properties& properties)
{
    const std::vector<std::string> vital{
        "security.protocol",       "sasl.mechanism",   "sasl.mechanisms",          "sasl.jaas.config",
        "sasl.username",           "sasl.password",    "ssl.ca.location",          "ssl.crl.location",
        "ssl.truststore.location", "ssl.key.location", "ssl.certificate.location", "ssl.keystore.location"};
    for (const auto& [name, value] : properties) {
        if (const std::string guess = didYouMean(name, vital); !guess.empty() && std::ranges::count(vital, name) == 0)
            return refuse(concat("There is no property ", name, ".", guess));
    }
    return {};
}

std::string noticeOfUnused(const Properties& unused)
{
    // A line that does not look like a property may be part of a password, so it is counted but not shown.
    static const QRegularExpression propertyName(R"(^(?:[a-z]+(?:[._][a-z0-9]+)+|acks|retries|debug|partitioner)$)");
    std::string names;
    std::int64_t others = 0;
    for (const auto& [name, value] : unused) {
        if (!value.empty() && propertyName.match(QString::fromStdString(name)).hasMatch())
            append(names, names.empty() ? "" : ", ", name);
        else
            ++others;
    }
    if (others > 0)
        append(names, names.empty() ? "" : ", and ", counted(others, "line"), " with no property's name or no value");
    return names.empty() ? "" : concat("Mini Kafka does not use these properties: ", shortened(names, 600), ".");
}

} // namespace

std::string ClientSettings::servers() const
{
    return joined(bootstrap, ",", std::mem_fn(&Address::text));
}

Result<ClientSettings> settingsFrom(std::string_view servers, Properties properties)
{
    // metadata.broker.list is librdkafka's other name for bootstrap.servers.
    const std::string inFile
        = take(properties, properties.contains("bootstrap.servers") ? "bootstrap.servers" : "metadata.broker.list");
    auto addresses = addressesIn(trimmed(servers).empty() ? inFile : servers);
    if (!addresses)
        return fail(addresses.error());
    ClientSettings settings{std::move(*addresses)};
    if (const auto spelled = checkSpelling(properties); !spelled)
        return fail(spelled.error());
    if (const auto secured = takeSecurity(properties, settings); !secured)
        return fail(secured.error());
    if (properties.contains("isolation.level")) {
        const auto level = takeChoice(properties, "isolation.level", {"read_committed", "read_uncommitted"});
        if (!level)
            return fail(level.error());
        settings.readsUncommitted = *level == "read_uncommitted";
    }
    if (std::string id = take(properties, "client.id"); !id.empty())
        settings.clientId = std::move(id);
    settings.unusedNotice = noticeOfUnused(properties);
    return settings;
}

} // namespace minikafka::remote
