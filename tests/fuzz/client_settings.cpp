// The input is the properties file of --command-config.
#include "core/adapters/librdkafka/client_settings.h"

#include "tests/fuzz/target.h"

namespace minikafka::fuzz {
namespace {

bool readSettings(std::string_view input)
{
    const auto settings = remote::settingsFrom("", remote::parseProperties(input));
    if (!settings)
        return false;
    const auto again = remote::settingsFrom(settings->servers(), {});
    require(again && again->bootstrap == settings->bootstrap, "addresses are written as they were read");
    return true;
}

Inputs settingsSeeds()
{
    return {"bootstrap.servers : SSL://a:1; [::1]:2\n! note\nsecurity.protocol=SSL\nssl.truststore.location=\\u00e9\n",
            "bootstrap.servers=a\nsecurity.protocol=SASL_SSL\nsasl.mechanism=PLAIN\n"
            "sasl.jaas.config=a.PlainLoginModule required \\\n  username=\"ada\" password='x\\\\y';\n"};
}

} // namespace

const Target clientSettings{"client-settings", readSettings, settingsSeeds};

} // namespace minikafka::fuzz
