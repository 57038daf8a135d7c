#include "core/remote/client_settings.h"

#include "core/text/text.h"

#include <QRegularExpression>

namespace minikafka::remote {
namespace {

tl::unexpected<Error> refuse(std::string why)
{
    return fail(ErrorCode::InvalidArgument, std::move(why));
}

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

Result<std::string> choiceOf(const Properties& properties, const std::string& name,
                             const std::vector<std::string>& choices)
{
    const auto given = properties.find(name);
    for (const std::string& choice : choices) {
        if (given != properties.end()
            && equalsIgnoringCase(replaced(given->second, "-", "_"), replaced(choice, "-", "_")))
            return choice;
    }
    return refuse(concat(name, " must be ", alternatives(choices), "."));
}

/// An option of `org.apache.kafka.common.security.plain.PlainLoginModule required username="a" password="b";`.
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

Result<void> readLogin(Properties properties, ClientSettings& settings)
{
    if (!properties.contains("sasl.mechanism") && properties.contains("sasl.mechanisms")) // As kcat spells it.
        properties["sasl.mechanism"] = properties["sasl.mechanisms"];
    const auto mechanism = choiceOf(properties, "sasl.mechanism", {"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"});
    if (!mechanism)
        return refuse(mechanism.error().message + " Kerberos and OAuth are not offered.");
    Properties jaas = optionsOfJaas(properties["sasl.jaas.config"]);
    settings.mechanism = *mechanism;
    settings.user = jaas.contains("username") ? jaas["username"] : properties["sasl.username"];
    settings.password = jaas.contains("password") ? jaas["password"] : properties["sasl.password"];
    if (settings.user.starts_with("“") || settings.password.starts_with("“"))
        return refuse("sasl.jaas.config has curly quotes. It needs straight ones.");
    if (!settings.user.empty() && !settings.password.empty())
        return {};
    if (properties.contains("username") || properties.contains("password"))
        return refuse("sasl.jaas.config goes on over several lines, so each but the last must end in a backslash.");
    return refuse(
        concat("SASL needs a user and a password", properties.contains("sasl.jaas.config") && !jaas.empty()
                                                       ? ", as username=\"…\" password=\"…\" in sasl.jaas.config."
                                                       : "."));
}

} // namespace

std::string Address::text() const
{
    return host.find(':') == std::string::npos ? concat(host, ":", port) : concat("[", host, "]:", port);
}

std::string ClientSettings::servers() const
{
    std::string text;
    for (const Address& address : bootstrap)
        append(text, text.empty() ? "" : ",", address.text());
    return text;
}

Result<ClientSettings> settingsFrom(std::string_view servers, const Properties& properties)
{
    const bool usesFiles = trimmed(servers).empty() && properties.contains("bootstrap.servers");
    auto addresses = addressesIn(usesFiles ? properties.at("bootstrap.servers") : servers);
    if (!addresses)
        return fail(addresses.error());
    ClientSettings settings{std::move(*addresses)};

    // Passed over, a slip in one of these could send a password unencrypted, or not at all.
    const std::vector<std::string> vital{"security.protocol", "sasl.mechanism", "sasl.jaas.config",
                                         "sasl.username",     "sasl.password",  "ssl.truststore.location"};
    for (const auto& [name, value] : properties) {
        const std::string guess = didYouMean(name, vital);
        if (!guess.empty() && std::ranges::count(vital, name) == 0 && name != "sasl.mechanisms"
            && !name.starts_with("ssl.keystore"))
            return refuse(concat("There is no property ", name, ".", guess));
        if (name.starts_with("ssl."))
            settings.tls[name] = value;
        else if (name == "client.id" && !value.empty())
            settings.clientId = value;
    }
    if (!properties.contains("security.protocol")) {
        if (properties.contains("sasl.jaas.config") || properties.contains("sasl.password"))
            return refuse(
                "There is a password, but no security.protocol. Add security.protocol=SASL_SSL, or SASL_PLAINTEXT.");
        return settings;
    }
    const auto protocol = choiceOf(properties, "security.protocol", {"PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"});
    if (!protocol)
        return fail(protocol.error());
    settings.protocol = *protocol;
    if (const auto login = settings.usesSasl() ? readLogin(properties, settings) : Result<void>{}; !login)
        return fail(login.error());
    return settings;
}

} // namespace minikafka::remote
