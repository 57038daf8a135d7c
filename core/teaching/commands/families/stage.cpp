#include "core/teaching/commands/spec.h"

namespace minikafka::command {
namespace {

using StageView = Show::View;

/// In the order of Show::View. A topic with such a name goes in quotes.
constexpr auto viewNames = std::to_array<std::string_view>({"cluster", "metrics", "pipeline"});

StageView viewNamed(std::string_view name)
{
    return static_cast<StageView>(std::ranges::find(viewNames, lowerCased(name)) - viewNames.begin());
}

struct ShownView {
    static Show read(Arguments& /*in*/, const Word& word)
    {
        const StageView view = word.kind == Word::Kind::Bare ? viewNamed(word.text) : StageView::Topic;
        return {view, view == StageView::Topic ? word.text : ""};
    }

    static std::string print(const Show& it)
    {
        if (it.view != StageView::Topic)
            return std::string(viewNames.at(static_cast<std::size_t>(it.view)));
        return viewNamed(it.topic) == StageView::Topic ? asWord(it.topic) : concat("\"", it.topic, "\"");
    }
};

void showArguments(Form& form, Show& it)
{
    form.word("a topic, or the word cluster, metrics or pipeline", it, ShownView{});
    if (it.view == StageView::Pipeline)
        form.optionalWord(it.service, Text{}, "");
    form.option("key", it.keyFormat, Choice{byteFormatNames});
    form.option("value", it.valueFormat, Choice{byteFormatNames});
    form.refuseIf(it.view != StageView::Topic && (it.keyFormat || it.valueFormat), "key= and value= are for a topic.");
}

void showView(const Show& it, const Job& job)
{
    if (it.view == StageView::Topic && job.cluster.partitionCount(it.topic) == 0)
        return job.done(noSuchTopic(it.topic));
    if (!it.service.empty() && !job.clients.services().named(it.service))
        return job.done(fail(job.clients.services().noSuchService(it.service)));
    job.staging.request(it);
    job.print("Showing " + (it.view == StageView::Topic ? it.topic : "the " + ShownView::print(it)));
    job.done({});
}

void tellStop(const Job& job, const Result<void>& moved)
{
    if (const auto journey = moved ? job.staging.follower.journey() : std::nullopt) {
        const Narration& told = journey->at(journey->current).narration;
        job.print(concat(journeyStopNames.at(static_cast<std::size_t>(journey->current)), ": ", told.headline, ". ",
                         told.sentence));
    }
    job.done(moved);
}

void follow(const Follow& it, const Job& job)
{
    const auto found = job.staging.follower.follow(job.where(), it.offset);
    if (found)
        job.staging.request({StageView::Cluster, job.topic});
    tellStop(job, found);
}

constexpr std::string_view stopNames = "key|partition|leader|followers|watermark|acknowledgement|consumer|commit";

void stopFollowing(const StopFollowing& /*it*/, const Job& job)
{
    job.staging.follower.stop();
    job.print("No record is being followed");
    job.done({});
}

} // namespace

Family stageFamily()
{
    // clang-format off
    return {"Stage", 12, {
        {"show", "cluster|metrics|pipeline|TOPIC [SERVICE] [key=auto|text|json|hex|integer|float] "
                 "[value=auto|text|json|hex|integer|float]",
         "Chooses the window's view, and how a topic's keys and values are shown.",
         {Show{}, showArguments, showView}},
        {"follow", "TOPIC [OFFSET]", "Follows a record on the cluster map: this one, or the newest.",
         {Follow{}, [](Form& form, Follow& it) { form.optionalWord(it.offset, offsetNumber); }, follow},
         TakesPartition | NeedsPartitionAdmin},
        {"follow-step", "[key|partition|leader|followers|watermark|acknowledgement|consumer|commit]",
         "Goes to that stop on the followed record's way, or to the next.",
         {FollowStep{}, [](Form& form, FollowStep& it) { form.optionalWord(it.stop, Choice{stopNames}); },
          [](const FollowStep& it, const Job& job) { tellStop(job, job.staging.follower.goTo(it.stop)); }},
         NeedsPartitionAdmin},
        {"stop-following", "", "Stops following the record.", {StopFollowing{}, nothing, stopFollowing}, NeedsPartitionAdmin},
    }};
    // clang-format on
}

} // namespace minikafka::command
