#include "core/adapters/librdkafka/client_settings.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

#include <QFile>

namespace minikafka::remote {
namespace {

std::string unescaped(std::string_view text)
{
    QString out;
    for (std::size_t at = 0;; at += 2) {
        const auto backslash = std::min(text.find('\\', at), text.size());
        out += QString::fromUtf8(QByteArrayView(text.substr(at, backslash - at)));
        if (at = backslash; at + 1 >= text.size())
            return out.toStdString();
        std::uint16_t unit = 0;
        const auto digits = text.substr(at + 2, 4);
        if (const auto known = std::string_view("tnrf").find(text[at + 1]); known != std::string_view::npos) {
            out += QLatin1Char("\t\n\r\f"[known]);
        } else if (text[at + 1] == 'u' && digits.size() == 4
                   && std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr
                          == digits.data() + 4) {
            out += QChar(unit);
            at += 4;
        } else {
            out += QLatin1Char(text[at + 1]);
        }
    }
}

void addEntry(Properties& properties, std::string_view line)
{
    const auto end = std::min(line.find_first_of("=: \t"), line.size());
    auto value = line.substr(std::min(line.find_first_not_of(" \t\f", end), line.size()));
    if (value.starts_with('=') || value.starts_with(':'))
        value.remove_prefix(1);
    properties[lowerCased(line.substr(0, end))] = unescaped(trimmed(value)); // Kafka trims its values too.
}

} // namespace

Properties parseProperties(std::string_view text)
{
    Properties properties;
    std::string entry;
    for (const std::string& whole : splitLines(concat(text, "\n\n"))) {
        const auto line = trimmed(whole);
        if (entry.empty() && (line.empty() || line.starts_with('#') || line.starts_with('!')))
            continue;
        const bool goesOn = (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
        entry += line.substr(0, line.size() - (goesOn ? 1 : 0));
        if (!goesOn)
            addEntry(properties, std::exchange(entry, {}));
    }
    return properties;
}

Result<Properties> readProperties(const std::string& path)
{
    constexpr qint64 maxBytes = qint64(1) << 20;
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly))
        return fail(ErrorCode::NotFound, path, " cannot be read: ", file.errorString().toStdString(), ".");
    const QByteArray bytes = file.read(maxBytes + 1);
    if (bytes.size() > maxBytes)
        return fail(ErrorCode::TooLarge, path, " is over the limit of ", byteSize(maxBytes), ".");
    const auto text = decodeText(bytes.toStdString());
    if (!text)
        return fail(text.error().code, path, ": ", text.error().message);
    return parseProperties(*text);
}

} // namespace minikafka::remote
