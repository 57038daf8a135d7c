#include "core/log/plain/offsets_file.h"

#include "core/json/python_json.h"
#include "core/json/write.h"
#include "core/text/encoding.h"
#include "core/text/text.h"

namespace minikafka {
namespace {

constexpr std::int64_t maxFileBytes = std::int64_t(64) << 20;

std::string print(const CommittedOffsets& offsets)
{
    std::string text = "{";
    for (const auto& [group, offset] : offsets) {
        text += text.size() == 1 ? "\n  " : ",\n  ";
        json::appendQuoted(text, group);
        append(text, ": ", offset);
    }
    return text + (offsets.empty() ? "}\n" : "\n}\n");
}

} // namespace

OffsetsFile::OffsetsFile(FileSystem& disk, Path path, ReportProblem report)
    : m_disk(disk)
    , m_path(std::move(path))
    , m_report(std::move(report))
{
}

bool OffsetsFile::isStale()
{
    return currentState() != m_known;
}

Result<void> OffsetsFile::load()
{
    const FileState state = currentState();
    const auto saved = readWhole(m_disk, m_path, maxFileBytes);
    if (!saved && saved.error().code != ErrorCode::NotFound)
        return fail(saved.error());
    m_known = state;
    parse(decodeSavedText(saved.value_or("")));
    return {};
}

Result<void> OffsetsFile::store(CommittedOffsets offsets, Durability durability)
{
    if (m_damaged) {
        const auto aside = setAside(m_disk, m_path, {}, "damaged");
        if (!aside)
            return fail(aside.error());
        m_damaged = false;
        m_report(concat("Kept the damaged offsets.json as ", *aside, " before writing a new one."));
    }
    if (auto replaced = replaceFile(m_disk, m_path, print(offsets), durability); !replaced)
        return replaced;
    m_known = currentState();
    m_offsets = std::move(offsets);
    return {};
}

void OffsetsFile::parse(const std::string& text)
{
    const auto reportDamage = [&](const std::string& what) {
        m_damaged = true;
        m_report(concat("offsets.json ", what, ". Mend it and save, and it is loaded again."));
    };
    m_damaged = false;
    if (trimmed(text).empty()) {
        m_offsets.clear();
        return;
    }
    // Deleting the last group by hand leaves a comma behind, and its meaning is plain.
    if (const auto error = json::findError(text, {.allowTrailingCommas = true}); error && !json::isPythonJson(text)) {
        reportDamage(isUtf8(text) ? "is not JSON: " + json::describe(*error, text) : "is not UTF-8 text");
        return;
    }
    if (json::Value(text).type() != json::Type::Object) {
        reportDamage(R"(should look like {"analytics": 8})");
        return;
    }

    m_offsets.clear();
    for (json::Members members{json::Value(text)}; const auto member = members.next();) {
        if (const auto offset = json::wholeNumber(member->value))
            m_offsets[member->name.string()] = *offset;
        else if (!m_damaged)
            reportDamage(concat("gives no whole number for group ", shortened(member->name.text(), 80)));
    }
}

FileState OffsetsFile::currentState()
{
    return m_disk.state(m_path).value_or(FileState{});
}

} // namespace minikafka
