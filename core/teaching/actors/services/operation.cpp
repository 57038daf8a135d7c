#include "core/teaching/actors/services/operation.h"

#include "core/base/json/json.h"
#include "core/base/json/write.h"
#include "core/base/text/encoding.h"
#include "core/kafka/api/limits.h"
#include "core/teaching/actors/value_fields.h"

#include <cmath>

namespace minikafka {
namespace {

bool passesFilter(const ServiceSettings& settings, const NullableBytes& value)
{
    if (settings.above)
        return numberIn(value, settings.field) > settings.above;
    const NullableBytes text = textIn(value, settings.field);
    return settings.equals ? text == settings.equals : text.has_value();
}

std::string asJson(const std::string& bytes)
{
    return json::findError(bytes) ? json::quote(asUtf8(bytes)) : json::compact(bytes);
}

/// The record's object, with the table's value as one more member.
std::string joinedValue(const std::string& value, const std::string& table, const std::string& row)
{
    std::string object = asJson(value);
    if (object.starts_with('{'))
        object.pop_back();
    else
        object.insert(0, R"({"value":)");
    return concat(object, object.size() > 1 ? "," : "", json::quote(table), ":", asJson(row), "}");
}

std::optional<TimestampMs> eventTimeOf(const ServiceSettings& settings, const Record& record)
{
    constexpr double latestSecond = 1e15;
    if (settings.timeField.empty())
        return record.timestamp < 0 ? std::nullopt : std::optional(record.timestamp);
    const auto seconds = numberIn(record.payload.value, settings.timeField);
    return seconds && *seconds >= 0 && *seconds < latestSecond
               ? std::optional<TimestampMs>(std::llround(*seconds * 1e3))
               : std::nullopt;
}

bool isClosed(const ServiceSettings& settings, TimestampMs windowStart, std::optional<TimestampMs> streamTime)
{
    return streamTime && *streamTime - windowStart >= (settings.window + settings.grace).count();
}

void changeRow(const ServiceSettings& settings, StateTable& table, OperationOutput& output, Payload change)
{
    change.headers.push_back(originOfChanges(settings));
    table.apply(output.changes.emplace_back(std::move(change)));
}

/// A closed window never changes again. Its row stays for the class to see, until the table has grown large.
void forgetClosedWindows(const ServiceSettings& settings, StateTable& table, OperationOutput& output)
{
    constexpr std::size_t rowsBetweenSweeps = 1'000;
    if (table.rows().empty() || table.rows().size() % rowsBetweenSweeps != 0)
        return;
    std::vector<std::string> closed;
    for (const auto& [key, value] : table.rows()) {
        const auto second = toInteger(key.substr(key.rfind('@') + 1));
        if (second >= 0 && second < INT64_MAX / 1'000 && isClosed(settings, *second * 1'000, table.streamTime()))
            closed.push_back(key);
    }
    for (std::string& key : closed)
        changeRow(settings, table, output, StateTable::changeOf(std::move(key), std::nullopt));
}

/// Count and Sum. Each record gives one output: the new total of its key.
Result<void> aggregate(const ServiceSettings& settings, const Record& record, StateTable& table,
                       OperationOutput& output)
{
    const bool hasWindows = settings.window > Milliseconds(0);
    NullableBytes key = settings.by.empty() ? record.payload.key : textIn(record.payload.value, settings.by);
    const auto amount = settings.operation == Operation::Count ? 1.0 : numberIn(record.payload.value, settings.field);
    const auto time = hasWindows ? eventTimeOf(settings, record) : std::nullopt;
    if (!key || !amount || !record.payload.value || (hasWindows && !time)) {
        ++output.dropped;
        return {};
    }

    if (time) {
        const TimestampMs start = *time - (*time % settings.window.count());
        if (isClosed(settings, start, table.streamTime())) {
            ++output.late;
            return {};
        }
        append(*key, "@", start / 1'000);
    }
    const NullableBytes before = table.find(*key);
    if (time && !before)
        forgetClosedWindows(settings, table, output);
    if (!before && table.rows().size() >= StateTable::maxRows)
        return fail(ErrorCode::LimitReached, "The limit is ", withCommas(std::int64_t(StateTable::maxRows)),
                    " keys in the table of one partition.");

    const std::string total = decimal(toReal(before.value_or("0")).value_or(0) + *amount);
    if (!toReal(total))
        return fail(ErrorCode::LimitReached, "The sum for ", shortened(asUtf8(*key), 40), " is beyond 10^18.");
    changeRow(settings, table, output, StateTable::changeOf(*key, total, std::max(time, table.streamTime())));
    output.records.push_back({key, total});
    return {};
}

} // namespace

Result<void> applyOperation(const ServiceSettings& settings, const Record& record, StateTable& table,
                            OperationOutput& output)
{
    if (settings.aggregates())
        return aggregate(settings, record, table, output);

    Payload result = record.payload;
    bool isKept = true;
    if (settings.operation == Operation::Filter) {
        isKept = passesFilter(settings, result.value);
    } else if (settings.operation == Operation::Rekey) {
        result.key = textIn(result.value, settings.by.empty() ? settings.field : settings.by);
        isKept = result.key.has_value();
    } else if (settings.operation == Operation::Join) {
        const NullableBytes row = result.key ? table.find(*result.key) : std::nullopt;
        isKept = row && result.value;
        if (row && result.value)
            result.value = joinedValue(*result.value, settings.table, *row);
    }
    if (isKept)
        output.records.push_back(std::move(result));
    else
        ++output.dropped;
    return {};
}

Header originOfChanges(const ServiceSettings& settings)
{
    return {"made-by", concat(settings.from, ": ", describeOperation(settings))};
}

std::string describeOperation(const ServiceSettings& settings)
{
    const std::string windows
        = settings.window > Milliseconds(0) ? concat(" in ", durationText(settings.window.count()), " windows") : "";
    const std::string by = concat(" by ", settings.by.empty() ? "key" : settings.by, windows);
    switch (settings.operation) {
    case Operation::Filter:
        return settings.above    ? concat("keeps ", settings.field, " above ", decimal(*settings.above))
               : settings.equals ? concat("keeps ", settings.field, " = ", *settings.equals)
                                 : "keeps what has the field " + settings.field;
    case Operation::Rekey: return concat("makes ", settings.by.empty() ? settings.field : settings.by, " the key");
    case Operation::Count: return "counts" + by;
    case Operation::Sum: return concat("sums ", settings.field, by);
    case Operation::Join: return "joins with " + settings.table;
    case Operation::Copy: break;
    }
    return "copies";
}

Result<void> checkService(const ServiceSettings& settings)
{
    constexpr std::size_t longestName = 48;
    if (settings.name.size() > longestName || !checkTopicName(settings.name))
        return refuse("A service's name has 1 to ", longestName, " letters, digits, dots, dashes or underscores.");
    if (auto valid = checkTopicName(settings.to); !valid)
        return valid;
    if (settings.to == settings.from)
        return refuse("A service cannot write the topic that it reads: it would never finish.");

    const Operation operation = settings.operation;
    const bool hasWindows = settings.window > Milliseconds(0);
    if ((operation == Operation::Join) == settings.table.empty())
        return refuse("do=join and table=TOPIC belong together. Give both, or neither.");
    if ((settings.above || settings.equals) && operation != Operation::Filter)
        return refuse("above= and equals= are for do=filter.");
    if (settings.above && settings.equals)
        return refuse("Give above= or equals=, not both.");
    if (!settings.by.empty() && operation != Operation::Rekey && !settings.aggregates())
        return refuse("by= is for do=rekey, do=count and do=sum.");
    if (settings.field != ServiceSettings{}.field && operation != Operation::Filter && operation != Operation::Sum
        && operation != Operation::Rekey)
        return refuse("field= is for do=filter and do=sum. To count by a field, write by=FIELD.");
    if (hasWindows && !settings.aggregates())
        return refuse("window= is for do=count and do=sum.");
    if (settings.window.count() % 1'000 != 0)
        return refuse("A window is a whole number of seconds long.");
    if (!hasWindows && (settings.grace > Milliseconds(0) || !settings.timeField.empty()))
        return refuse("grace= and time= need a window, such as window=10s.");
    return {};
}

} // namespace minikafka
