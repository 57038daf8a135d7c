// The settings for connecting to a real cluster. They come from the same properties file that Kafka's own tools read.
//
// The values include passwords. So no error message quotes a value or a line, and the settings are never saved.
#pragma once

#include "core/base/io/address.h"
#include "core/base/io/result.h"

#include <map>
#include <vector>

namespace minikafka::remote {

using Properties = std::map<std::string, std::string>;

struct Address {
    std::string host;
    int port = 0;

    [[nodiscard]] std::string text() const { return withPort(host, port); }
};

struct ClientSettings {
    std::vector<Address> bootstrap;
    std::string protocol = "PLAINTEXT"; ///< Or SSL, SASL_PLAINTEXT or SASL_SSL.
    std::string mechanism = {};         ///< PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512.
    std::string user = {};
    std::string password = {};
    std::string clientId = "minikafka";
    Properties tls = {};           ///< The TLS properties that are in use.
    bool readsUncommitted = false; ///< `isolation.level`: also read aborted and open transactions.
    /// A sentence that names the properties that have no effect. Empty if there are none.
    std::string unusedNotice = {};

    [[nodiscard]] bool usesTls() const { return protocol.ends_with("SSL"); }
    [[nodiscard]] bool usesSasl() const { return protocol.starts_with("SASL"); }
    /// "a:9092,b:9092".
    [[nodiscard]] std::string servers() const;
};

/// Parses Java's properties format, with its comments, continued lines and escapes.
[[nodiscard]] Properties parseProperties(std::string_view text);
Result<Properties> readProperties(const std::string& path);

/// `servers`, unless it is empty, overrides `bootstrap.servers`. Every other property is applied, refused, or named in
/// `unusedNotice`. To make sure of that, each parsing step removes the properties that it applies.
Result<ClientSettings> settingsFrom(std::string_view servers, Properties properties);

} // namespace minikafka::remote
