// Finding records by what they say. Kafka indexes offsets and times and nothing else, so this has to read them all.
#include "core/adapters/transfer/scan.h"
#include "core/base/text/encoding.h"
#include "core/base/text/text.h"

#include <QString>

namespace minikafka::transfer {
namespace {

/// Python writes "é" as "\u00e9", and JSON has other escapes that nobody would think to search for.
QString withoutEscapes(const QString& text)
{
    constexpr QStringView letters = u"\"\\/bfnrt";
    constexpr QStringView meanings = u"\"\\/\b\f\n\r\t";
    QString plain;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QStringView escape = text[at] == '\\' ? QStringView(text).mid(at + 1, 5) : QStringView();
        const qsizetype letter = escape.isEmpty() ? -1 : letters.indexOf(escape.front());
        bool isCode = false;
        const ushort code
            = escape.size() == 5 && escape.front() == 'u' ? escape.mid(1).toUShort(&isCode, 16) : ushort(0);
        plain += isCode ? QChar(code) : letter >= 0 ? meanings[letter] : text[at];
        at += isCode ? 5 : letter >= 0 ? 1 : 0;
    }
    return plain;
}

class Search final : public Scan {
public:
    Search(Cluster& cluster, TopicPartition where, Query query, HitsListener listener)
        : Scan(cluster, std::move(where))
        , m_query(std::move(query))
        , m_text(QString::fromStdString(m_query.text))
        , m_listener(std::move(listener))
    {
    }

    [[nodiscard]] Progress progress() const override { return {"Searching " + topic(), share(), recordsSeen()}; }
    [[nodiscard]] std::string leftBehind() const override { return summary() + " so far."; }

private:
    [[nodiscard]] std::string summary() const
    {
        return concat(counted(m_matches, "match", "matches"), " in ", counted(recordsSeen(), "record"));
    }

    [[nodiscard]] bool holds(const NullableBytes& bytes) const
    {
        const QString text = QString::fromStdString(bytes.value_or(""));
        return text.contains(m_text, Qt::CaseInsensitive)
               || (text.contains('\\') && withoutEscapes(text).contains(m_text, Qt::CaseInsensitive));
    }

    [[nodiscard]] bool matches(const Payload& it) const
    {
        const auto isInHeader = [&](const Header& header) { return holds(header.key) || holds(header.value); };
        return (!m_query.key || it.key == m_query.key)
               && (m_text.isEmpty() || holds(it.key) || holds(it.value)
                   || std::any_of(it.headers.begin(), it.headers.end(), isInHeader));
    }

    /// A list has room for few characters, and they should be those that were looked for.
    [[nodiscard]] NullableBytes fromMatch(const NullableBytes& value) const
    {
        constexpr qsizetype lead = 8;
        const QString text = value && isReadable(*value) ? QString::fromStdString(*value) : QString();
        const qsizetype at = text.indexOf(m_text, 0, Qt::CaseInsensitive);
        return at > 2 * lead ? "…" + text.mid(at - lead).toStdString() : value;
    }

    Result<void> take(int partition, std::span<const Record> records) override
    {
        const std::size_t before = m_hits.size();
        for (const Record& it : records) {
            if (matches(it.payload) && std::cmp_less_equal(++m_matches, maxHits))
                m_hits.push_back({partition, it.offset, it.payload.key ? glimpseOf(it.payload.key) : "",
                                  glimpseOf(fromMatch(it.payload.value))});
        }
        if (m_hits.size() > before)
            m_listener(std::make_shared<const std::vector<Hit>>(m_hits));
        return {};
    }

    Result<Outcome> finish() override
    {
        return summary()
               + (m_matches > std::ssize(m_hits) ? concat(". The first ", withCommas(maxHits), " are kept") : "");
    }

    Query m_query;
    QString m_text;
    HitsListener m_listener;
    std::vector<Hit> m_hits;
    std::int64_t m_matches = 0;
};

} // namespace

std::shared_ptr<Job> makeSearch(Cluster& cluster, TopicPartition where, Query query, HitsListener listener)
{
    return std::make_shared<Search>(cluster, std::move(where), std::move(query), std::move(listener));
}

} // namespace minikafka::transfer
