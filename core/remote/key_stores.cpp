#include "core/remote/key_stores.h"

#include "core/record/bytes.h"
#include "core/text/encoding.h"
#include "core/text/text.h"

#include <QFile>

#include <memory>

#include <openssl/pkcs12.h>

namespace minikafka::remote {
namespace {

constexpr std::string_view jksMagic = "\xFE\xED\xFE\xED";

tl::unexpected<Error> unusable(const std::string& path, std::string_view why)
{
    return fail(ErrorCode::InvalidArgument, concat(path, " ", why));
}

Result<std::string> contentOf(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly))
        return unusable(path, concat("cannot be read: ", file.errorString().toStdString(), "."));
    return file.read(qint64(8) << 20).toStdString();
}

bool isPem(const std::string& content)
{
    return content.find("-----BEGIN ") != std::string::npos;
}

std::string pemOf(std::string_view der)
{
    constexpr std::size_t width = 64;
    const std::string text = toBase64(der);
    std::string pem = "-----BEGIN CERTIFICATE-----\n";
    for (std::size_t at = 0; at < text.size(); at += width)
        append(pem, text.substr(at, width), "\n");
    return pem + "-----END CERTIFICATE-----\n";
}

/// A JKS file is a list of entries, and its certificates are not encrypted: its password only guards against changes.
std::string certificatesInJks(std::string_view content)
{
    constexpr int privateKeyEntry = 1;
    ByteReader in(content.substr(jksMagic.size()));
    const bool namesTypes = in.fixed<std::int32_t>() == 2;
    std::string pem;
    for (auto entries = in.fixed<std::int32_t>(); entries > 0 && !in.hasFailed(); --entries) {
        const bool hasKey = in.fixed<std::int32_t>() == privateKeyEntry;
        in.take(in.fixed<std::uint16_t>()); // Its alias.
        in.take(sizeof(std::int64_t));      // Its date.
        in.take(hasKey ? in.fixed<std::int32_t>() : 0);
        for (auto count = hasKey ? in.fixed<std::int32_t>() : 1; count > 0 && !in.hasFailed(); --count) {
            in.take(namesTypes ? in.fixed<std::uint16_t>() : 0);
            pem += pemOf(in.take(in.fixed<std::int32_t>()));
        }
    }
    return in.hasFailed() ? "" : pem;
}

Result<std::string> certificatesInPkcs12(const std::string& path, const std::string& content,
                                         const std::string& password)
{
    const auto* bytes = reinterpret_cast<const unsigned char*>(content.data());
    const std::unique_ptr<PKCS12, decltype(&PKCS12_free)> store(d2i_PKCS12(nullptr, &bytes, std::ssize(content)),
                                                                PKCS12_free);
    if (!store)
        return unusable(path, "is no PEM, JKS or PKCS12 file.");
    EVP_PKEY* key = nullptr;
    X509* own = nullptr;
    STACK_OF(X509)* others = nullptr;
    if (PKCS12_parse(store.get(), password.c_str(), &key, &own, &others) != 1)
        return unusable(path,
                        "cannot be opened with that password (ssl.truststore.password), or is encrypted in an old way. "
                        "keytool -list -rfc prints its certificates as PEM.");
    EVP_PKEY_free(key);
    std::string pem;
    for (X509* certificate = own ? own : sk_X509_pop(others); certificate; certificate = sk_X509_pop(others)) {
        unsigned char* der = nullptr;
        const int size = i2d_X509(certificate, &der);
        pem += pemOf({reinterpret_cast<const char*>(der), static_cast<std::size_t>(std::max(size, 0))});
        OPENSSL_free(der);
        X509_free(certificate);
    }
    sk_X509_free(others);
    return pem;
}

Result<std::string> trustedCertificates(const std::string& path, const std::string& password)
{
    auto content = contentOf(path);
    if (!content || isPem(*content))
        return content;
    auto pem
        = content->starts_with(jksMagic) ? certificatesInJks(*content) : certificatesInPkcs12(path, *content, password);
    return pem && pem->empty() ? unusable(path, "holds no certificate.") : pem;
}

Result<void> addOwnKey(Properties& java, Properties& options)
{
    const std::string& path = java["ssl.keystore.location"];
    const auto content = path.empty() ? Result<std::string>() : contentOf(path);
    if (!content)
        return fail(content.error());
    if (content->starts_with(jksMagic))
        return unusable(path, "is a JKS key store. Convert it: keytool -importkeystore -deststoretype PKCS12 "
                              "-srckeystore OLD -destkeystore NEW");
    if (path.empty() || isPem(*content)) {
        options["ssl.key.pem"] = path.empty() ? java["ssl.keystore.key"] : *content;
        options["ssl.certificate.pem"] = path.empty() ? java["ssl.keystore.certificate.chain"] : *content;
        options["ssl.key.password"] = java["ssl.key.password"];
    } else {
        options["ssl.keystore.location"] = path;
        options["ssl.keystore.password"] = java["ssl.keystore.password"];
    }
    return {};
}

/// In a properties file, a PEM text has lost its line breaks.
std::string withLineBreaks(const std::string& pem)
{
    std::string out;
    for (std::size_t part = 0; const std::string& piece : splitAt(replaced(pem, "-----", "\1"), '\1'))
        out += part++ % 2 == 1 ? concat("\n-----", piece, "-----\n") : replaced(trimmed(piece), " ", "\n");
    return out;
}

} // namespace

Result<Properties> tlsOptionsOf(Properties java)
{
    const auto checksNames = java.find("ssl.endpoint.identification.algorithm");
    const bool isUnchecked
        = checksNames != java.end() && (checksNames->second.empty() || checksNames->second == "none");
    Properties options{{"ssl.endpoint.identification.algorithm", isUnchecked ? "none" : "https"}};
    for (const char* name : {"ssl.truststore.certificates", "ssl.keystore.key", "ssl.keystore.certificate.chain"})
        java[name] = withLineBreaks(java[name]);

    const std::string path
        = java.contains("ssl.ca.location") ? java["ssl.ca.location"] : java["ssl.truststore.location"];
    const auto trusted = path.empty() ? java["ssl.truststore.certificates"]
                                      : trustedCertificates(path, java["ssl.truststore.password"]);
    if (const auto added = trusted ? addOwnKey(java, options) : fail(trusted.error()); !added)
        return fail(added.error());
    options["ssl.ca.pem"] = *trusted;
    std::erase_if(options, [](const auto& it) { return it.second.empty(); });
    return options;
}

} // namespace minikafka::remote
