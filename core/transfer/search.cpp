// Finding records by what they say. Kafka indexes offsets and times and nothing else, so this has to read them all.
#include "core/json/json.h"
#include "core/text/encoding.h"
#include "core/text/text.h"
#include "core/transfer/scan.h"

#include <QString>

namespace minikafka::transfer {
namespace {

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
        return bytes && QString::fromStdString(*bytes).contains(m_text, Qt::CaseInsensitive);
    }

    /// Python writes "é" as "\u00e9", and JSON has other escapes that nobody would think to search for.
    [[nodiscard]] bool holdsEscaped(const NullableBytes& value) const
    {
        if (!value || value->find('\\') == std::string::npos || json::findError(*value))
            return false;
        for (std::string_view rest = *value; rest.find('"') != std::string_view::npos;) {
            rest.remove_prefix(rest.find('"'));
            const auto string = rest.substr(0, json::stringLength(rest));
            if (holds(json::Value(string).string()))
                return true;
            rest.remove_prefix(string.size());
        }
        return false;
    }

    [[nodiscard]] bool matches(const Payload& it) const
    {
        const auto isInHeader = [&](const Header& header) { return holds(header.key) || holds(header.value); };
        return (!m_query.key || it.key == m_query.key)
               && (m_text.isEmpty() || holds(it.key) || holds(it.value) || holdsEscaped(it.value)
                   || std::any_of(it.headers.begin(), it.headers.end(), isInHeader));
    }

    /// A list has room for few characters, and they should be those that were looked for.
    [[nodiscard]] NullableBytes fromMatch(const NullableBytes& value) const
    {
        constexpr qsizetype lead = 8;
        const QString text = value && isUtf8(*value) ? QString::fromStdString(*value) : QString();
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
