#include "core/teaching/commands/spec.h"

namespace minikafka::command {
namespace {

using StageView = Show::View;

/// The words `cluster` and `metrics` name views. A topic with such a name goes in quotes.
struct ShownView {
    static Show read(Arguments& /*in*/, const Word& word)
    {
        const std::string name = word.kind == Word::Kind::Bare ? lowerCased(word.text) : "";
        if (name == "cluster" || name == "metrics")
            return {name == "cluster" ? StageView::Cluster : StageView::Metrics};
        return {StageView::Topic, word.text};
    }
    static std::string print(const Show& it)
    {
        if (it.view != StageView::Topic)
            return it.view == StageView::Cluster ? "cluster" : "metrics";
        const bool namesView = equalsIgnoringCase(it.topic, "cluster") || equalsIgnoringCase(it.topic, "metrics");
        return namesView ? concat("\"", it.topic, "\"") : asWord(it.topic);
    }
};

void showArguments(Form& form, Show& it)
{
    form.word("a topic, or the word cluster or metrics", it, ShownView{});
    form.option("key", it.keyFormat, Choice{byteFormatNames});
    form.option("value", it.valueFormat, Choice{byteFormatNames});
    form.refuseIf(it.view != StageView::Topic && (it.keyFormat || it.valueFormat), "key= and value= are for a topic.");
}

void showView(const Show& it, const Job& job)
{
    if (it.view == StageView::Topic && job.cluster.partitionCount(it.topic) == 0)
        return job.done(noSuchTopic(it.topic));
    job.staging.request(it);
    job.print(concat("Showing ", it.view == StageView::Topic     ? it.topic
                                 : it.view == StageView::Cluster ? "the cluster"
                                                                 : "the metrics"));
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
        {"show", "cluster|metrics|TOPIC [key=auto|text|json|hex|integer|float] [value=auto|text|json|hex|integer|float]",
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
