// How to reach a real Kafka cluster, in the words of the properties file that Kafka's own tools take.
//
// The values include passwords. So no message quotes a value or a line, and nothing here is ever stored.
#pragma once

#include "core/base/io/result.h"

#include <map>
#include <vector>

namespace minikafka::remote {

using Properties = std::map<std::string, std::string>;

struct Address {
    std::string host;
    int port = 0;

    bool operator==(const Address&) const = default;
    [[nodiscard]] std::string text() const;
};

struct ClientSettings {
    std::vector<Address> bootstrap;
    std::string protocol = "PLAINTEXT"; ///< Or SSL, SASL_PLAINTEXT or SASL_SSL.
    std::string mechanism = {};         ///< PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512.
    std::string user = {};
    std::string password = {};
    std::string clientId = "minikafka";
    Properties tls = {};           ///< The properties for TLS that apply.
    bool readsUncommitted = false; ///< `isolation.level`: also read aborted and open transactions.
    /// A sentence that names the properties that have no effect. Empty if there are none.
    std::string unusedNotice = {};

    [[nodiscard]] bool usesTls() const { return protocol.ends_with("SSL"); }
    [[nodiscard]] bool usesSasl() const { return protocol.starts_with("SASL"); }
    /// "a:9092,b:9092".
    [[nodiscard]] std::string servers() const;
};

/// Java's format, with its comments, continued lines and escapes.
[[nodiscard]] Properties parseProperties(std::string_view saved);
Result<Properties> readProperties(const std::string& path);

/// `servers` overrules the properties' `bootstrap.servers`, unless it is empty. Every other property is applied,
/// refused, or named in `unusedNotice`. Each function here removes the properties that it applies, so that none is
/// overlooked.
Result<ClientSettings> settingsFrom(std::string_view servers, const Properties& properties);

} // namespace minikafka::remote
