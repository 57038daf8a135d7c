// Converts the Java client's key stores and trust stores to the OpenSSL formats that librdkafka needs.
#include "core/adapters/librdkafka/handle.h"

#include "core/base/text/encoding.h"
#include "core/kafka/record/bytes.h"

#include <QDir>
#include <QFile>

#include <openssl/pkcs12.h>

namespace minikafka::remote {
namespace {

constexpr std::string_view jksMagic = "\xFE\xED\xFE\xED";

tl::unexpected<Error> unusable(const std::string& path, std::string_view why)
{
    return fail(ErrorCode::InvalidArgument, path, " ", why);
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

/// Returns a JKS file's certificates as PEM. They are not encrypted: the file's password only protects against changes.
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
    const Owned<PKCS12, PKCS12_free> store(d2i_PKCS12(nullptr, &bytes, std::ssize(content)));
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

/// Joins all the PEM certificates in a folder. OpenSSL itself would find only files that are named after a hash.
Result<std::string> certificatesInFolder(const std::string& path)
{
    std::string pem;
    for (const QFileInfo& file : QDir(QString::fromStdString(path)).entryInfoList(QDir::Files | QDir::Readable)) {
        if (const std::string content = contentOf(file.filePath().toStdString()).value_or("");
            content.find("-----BEGIN CERTIFICATE-----") != std::string::npos)
            append(pem, content, "\n");
    }
    return pem.empty() ? unusable(path, "is a folder with no PEM certificate in it.") : Result<std::string>(pem);
}

Result<std::string> trustedCertificates(const std::string& path, const std::string& password)
{
    if (QFileInfo(QString::fromStdString(path)).isDir())
        return certificatesInFolder(path);
    auto content = contentOf(path);
    if (!content || isPem(*content))
        return content;
    auto pem
        = content->starts_with(jksMagic) ? certificatesInJks(*content) : certificatesInPkcs12(path, *content, password);
    return pem && pem->empty() ? unusable(path, "holds no certificate.") : pem;
}

/// Checks the client's key files. librdkafka reads only PKCS12 key stores, so a PEM store is passed as a key file.
Result<void> convertOwnKey(Properties& options)
{
    for (const char* name : {"ssl.key.location", "ssl.certificate.location", "ssl.crl.location"}) {
        if (const auto content = options[name].empty() ? Result<std::string>() : contentOf(options[name]); !content)
            return fail(content.error()); // librdkafka's own error would not name the file.
    }
    const std::string path = options["ssl.keystore.location"];
    const auto content = path.empty() ? Result<std::string>() : contentOf(path);
    if (!content)
        return fail(content.error());
    if (content->starts_with(jksMagic))
        return unusable(path, "is a JKS key store. Convert it: keytool -importkeystore -deststoretype PKCS12 "
                              "-srckeystore OLD -destkeystore NEW");
    if (isPem(*content)) {
        options.erase("ssl.keystore.location");
        options["ssl.key.location"] = options["ssl.certificate.location"] = path;
    }
    return {};
}

/// Restores the line breaks that a PEM text loses when it is written in a properties file.
std::string withLineBreaks(const std::string& pem)
{
    std::string out;
    for (std::size_t part = 0; const std::string& piece : splitAt(replaced(pem, "-----", "\1"), '\1'))
        out += part++ % 2 == 1 ? concat("\n-----", piece, "-----\n") : replaced(trimmed(piece), " ", "\n");
    return out;
}

} // namespace

Result<Properties> tlsOptionsOf(Properties options)
{
    const auto take = [&](const char* name) { return std::exchange(options[name], {}); };
    std::string& checksNames = options.try_emplace("ssl.endpoint.identification.algorithm", "https").first->second;
    checksNames = checksNames.empty() || equalsIgnoringCase(checksNames, "none") ? "none" : "https";

    // ClientSettings::tls holds at most one name of each pair, so joining the two values gives the one that is set.
    for (const auto& [name, javaName] : {std::pair("ssl.ca.pem", "ssl.truststore.certificates"),
                                         {"ssl.key.pem", "ssl.keystore.key"},
                                         {"ssl.certificate.pem", "ssl.keystore.certificate.chain"}})
        options[name] = withLineBreaks(take(name) + take(javaName));
    const std::string password = take("ssl.truststore.password");
    if (options["ssl.ca.location"] != "probe") { // "probe" makes librdkafka use the system's certificates.
        const std::string path = take("ssl.ca.location") + take("ssl.truststore.location");
        std::string& trusted = options["ssl.ca.pem"];
        if (auto read = assignOrFail(trusted, path.empty() ? trusted : trustedCertificates(path, password)); !read)
            return fail(read.error());
    }
    if (const auto converted = convertOwnKey(options); !converted)
        return fail(converted.error());
    std::erase_if(options, [](const auto& it) { return it.second.empty(); });
    return options;
}

} // namespace minikafka::remote
