#include "core/teaching/inspect/journal.h"

#include "core/teaching/commands/command_text.h"

namespace minikafka {
namespace {

/// Whether it is news of which a running service may have a steady stream.
bool isCounted(const event::ServiceNews& news)
{
    return news.count > 0
           && (news.kind == event::ServiceNews::Kind::Late || news.kind == event::ServiceNews::Kind::Mailed);
}

/// Whether it is what workers do all the time, while nothing fails.
bool isEveryday(const event::Delivery& it)
{
    using Kind = event::Delivery::Kind;
    return it.kind == Kind::Renewed
           || (it.deliveryCount == 1 && (it.kind == Kind::Acquired || it.kind == Kind::Accepted));
}

bool canMerge(const Event& into, const Event& next)
{
    if (into.what.index() != next.what.index() || into.origin != next.origin)
        return false;
    if (next.as<event::Refused>())
        return true;
    if (into.where.topic != next.where.topic || into.group != next.group || into.isOneOfSeveral != next.isOneOfSeveral)
        return false;
    if (const auto* change = next.as<event::Replicated>())
        return into.as<event::Replicated>()->kind == change->kind
               && into.as<event::Replicated>()->broker == change->broker;
    if (const auto* told = next.as<event::ProduceOutcome>())
        return into.as<event::ProduceOutcome>()->kind == told->kind
               && into.as<event::ProduceOutcome>()->isRetry == told->isRetry
               && told->kind != event::ProduceOutcome::Kind::Unheard;
    // The app's own appends to one partition are merged only if their offsets are consecutive.
    if (const auto* appended = next.as<event::Appended>())
        return into.as<event::Appended>()->offsets.end == appended->offsets.first || isOutside(next.origin)
               || next.isOneOfSeveral || appended->isTransactional;
    if (const auto* change = next.as<event::TransactionChanged>())
        return into.as<event::TransactionChanged>()->kind == change->kind
               && into.as<event::TransactionChanged>()->id == change->id;
    if (const auto* news = next.as<event::ServiceNews>())
        return into.as<event::ServiceNews>()->kind == news->kind && isCounted(*news)
               && isCounted(*into.as<event::ServiceNews>());
    if (const auto* delivery = next.as<event::Delivery>())
        return into.as<event::Delivery>()->kind == delivery->kind && isEveryday(*delivery)
               && isEveryday(*into.as<event::Delivery>());
    return next.as<event::FetchWaits>() || next.as<event::Fetched>() || next.as<event::Committed>()
           || next.as<event::Processed>();
}

void merge(Event& into, const Event& next)
{
    into.where = next.where;
    if (auto* appended = std::get_if<event::Appended>(&into.what)) {
        const event::Appended& more = *next.as<event::Appended>();
        // Across partitions, only the count of the offsets means anything.
        appended->offsets.end = next.isOneOfSeveral ? appended->offsets.end + more.offsets.size() : more.offsets.end;
        appended->bytes += more.bytes;
    } else if (auto* fetched = std::get_if<event::Fetched>(&into.what)) {
        const std::int64_t earlier = fetched->count;
        *fetched = *next.as<event::Fetched>();
        fetched->count += earlier;
    } else if (auto* change = std::get_if<event::Replicated>(&into.what)) {
        const Offset first = change->offsets.first;
        *change = *next.as<event::Replicated>();
        change->offsets.first = std::min(first, change->offsets.first);
    } else if (auto* processed = std::get_if<event::Processed>(&into.what)) {
        const event::Processed& more = *next.as<event::Processed>();
        *processed = {processed->repeated + more.repeated, processed->skipped + more.skipped,
                      processed->deadLetters + more.deadLetters, more.total};
    } else if (auto* delivery = std::get_if<event::Delivery>(&into.what)) {
        delivery->offsets.end += next.as<event::Delivery>()->offsets.size();
    } else if (auto* news = std::get_if<event::ServiceNews>(&into.what)) {
        news->count += next.as<event::ServiceNews>()->count;
    } else {
        into.what = next.what;
    }
}

std::optional<OffsetRange> focusOf(const Event& event)
{
    if (const auto* fetched = event.as<event::Fetched>())
        return fetched->offsets;
    if (const auto* commit = event.as<event::Committed>())
        return OffsetRange{commit->offset, commit->offset};
    if (const auto* delivery = event.as<event::Delivery>())
        return delivery->offsets;
    if (const auto* seek = event.as<event::Sought>())
        return OffsetRange{seek->position, seek->position};
    return std::nullopt;
}

} // namespace

void Journal::observe(const Event& event)
{
    const auto* loaded = event.as<event::TopicLoaded>();
    if (event.isBookkeeping() || event.isSilent()
        || (loaded && loaded->cause == event::TopicLoaded::Cause::FolderOpened))
        return;
    if (event.origin == Origin::Window || event.origin == Origin::Broker)
        return add(event, false);

    const Milliseconds now = m_clock.uptime();
    Entry* running = findRunning(event, false);
    const bool joins = running && (running->times > 1 || event.origin == Origin::Paced);
    if (!joins && (event.origin == Origin::Paced || m_allowance.take(now)))
        return add(event, false);

    if (running)
        merge(running->event, event);
    else if (running = findRunning(event, true); !running)
        return add(event, true);
    ++running->times;
    running->lastGrown = now;
    running->changed = true;
}

Journal::Entry* Journal::findRunning(const Event& event, bool overflow)
{
    constexpr std::size_t lookBack = 16;
    const Milliseconds quietFor(event.origin == Origin::Paced ? 2'500 : 500);
    const Milliseconds since = m_clock.uptime() - quietFor;
    for (std::size_t age = 1; age <= std::min(lookBack, m_entries.size()); ++age) {
        Entry& entry = m_entries[m_entries.size() - age];
        if (entry.event.origin == Origin::Window || entry.event.as<event::Crashed>()
            || (entry.event.as<event::ServiceNews>() && !isCounted(*entry.event.as<event::ServiceNews>()))
            || (entry.event.as<event::Delivery>() && !isEveryday(*entry.event.as<event::Delivery>())
                && entry.event.origin == Origin::Paced)
            || entry.event.as<event::Rebalanced>() || entry.event.as<event::BrokerChanged>()
            || (entry.event.as<event::Replicated>() && entry.event.origin == Origin::Broker))
            break; // Keep the order: an event after a click, crash, rebalance or election is listed after it.
        if (entry.isOverflow == overflow && entry.lastGrown >= since && (overflow || canMerge(entry.event, event)))
            return &entry;
    }
    return nullptr;
}

void Journal::add(const Event& event, bool overflow)
{
    if (m_entries.size() == maxEntries)
        m_entries.pop_front();
    ActivityEntry known{++m_lastId, m_clock.now(), event.origin};
    known.wasTyped = m_isTyped && event.origin == Origin::Window;
    if (event.origin == Origin::Window && !event.as<event::Refused>())
        known.line = std::exchange(m_expectedLine, {});
    m_entries.push_back({std::move(known), m_clock.uptime(), event, 1, overflow});
}

void Journal::expect(std::string line, bool isTyped)
{
    constexpr std::size_t longestLine = 4096;
    m_expectedLine = line.size() <= longestLine ? std::move(line) : std::string();
    m_isTyped = isTyped;
}

void Journal::markAllChanged()
{
    for (Entry& entry : m_entries)
        entry.changed = true;
}

std::vector<ActivityEntry> Journal::takeChanges()
{
    std::vector<ActivityEntry> changes;
    for (Entry& entry : m_entries) {
        if (std::exchange(entry.changed, false))
            changes.push_back(describe(entry));
    }
    return changes;
}

ActivityEntry Journal::describe(const Entry& entry)
{
    const Event& event = entry.event;
    ActivityEntry described = entry.known;
    if (entry.isOverflow && entry.times > 1) {
        described.narration = {counted(entry.times, "more request"), "They came too fast to be told one by one."};
        return described;
    }
    if (event.as<event::Problem>())
        described.tone = ActivityEntry::Tone::Problem;
    else if (event.as<event::Refused>())
        described.tone = ActivityEntry::Tone::Refusal;
    described.event = std::make_shared<const Event>(event);
    described.times = entry.times;
    described.topic = event.where.topic;
    described.partition = event.where.partition;
    described.group = event.group;
    described.narration = narrate(event, entry.times);
    // No one command stands for the requests of several workers.
    if (entry.times == 1 || !event.as<event::Delivery>())
        described.call = nearestCall(event);
    described.focus = focusOf(event);
    described.isAboutFiles
        = event.as<event::Problem>() || event.as<event::TopicLoaded>() || event.as<event::TopicDeleted>();
    if (const auto* found = event.as<event::Found>())
        described.lookedUp = found->lookup->target;
    described.isRead = event.as<event::Fetched>() != nullptr;
    if (event.origin == Origin::Http && described.call)
        described.line = toText({command::Request{*described.call}, {}});
    return described;
}

} // namespace minikafka
