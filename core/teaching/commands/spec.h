// The table of commands. Reading a line, printing it, completing it, `help` and running it all use a command's one
// entry, so they agree. The entries are in families/, and README.md shows how to add one.
#pragma once

#include "core/teaching/commands/command.h"
#include "core/teaching/commands/form.h"
#include "core/teaching/commands/runner.h"

namespace minikafka {

/// A command's struct, and the two functions that work on it.
struct Behaviour {
    template <class Kind>
    using Describe = std::type_identity_t<void (*)(command::Form&, Kind&)>;
    template <class Kind>
    using Effect = std::type_identity_t<void (*)(const Kind&, const Job&)>;

    /// For a command that `owner` carries out with code of its own.
    template <class Kind>
    Behaviour(const Kind& kind, Describe<Kind> arguments, Target owner)
        : defaults(kind)
        , describe([arguments](command::Form& form, Command::Action& it) { arguments(form, std::get<Kind>(it)); })
        , target(owner)
    {
    }
    /// For a command that works on the cluster or the teaching clients.
    template <class Kind>
    Behaviour(const Kind& kind, Describe<Kind> arguments, Effect<Kind> effect)
        : Behaviour(kind, arguments, Target::Session)
    {
        run = [effect](const Command::Action& it, const Job& job) { effect(std::get<Kind>(it), job); };
    }

    /// What the command's name means before any argument is read. Several names may share a struct. The struct then
    /// has a function selector(), and belongs to the name whose `defaults` have an equal selector.
    Command::Action defaults;
    std::function<void(command::Form&, Command::Action&)> describe;
    std::function<void(const Command::Action&, const Job&)> run;
    Target target;
};

struct CommandSpec {
    std::string_view name;
    /// CAPITALS stand for what the user supplies, [brackets] for what may be left out, and | separates choices.
    /// A leading TOPIC, and GROUP, are read and printed for every command that names them here.
    std::string_view arguments;
    std::string_view summary;
    Behaviour behaviour;
    Traits traits = NoTraits;

    [[nodiscard]] bool takes(std::string_view part) const { return arguments.find(part) != std::string_view::npos; }
    [[nodiscard]] bool takesPartition() const { return (traits & TakesPartition) != 0; }
    /// "consume TOPIC GROUP [COUNT]".
    [[nodiscard]] std::string usage() const { return concat(name, arguments.empty() ? "" : " ", arguments); }
};

struct Family {
    std::string_view heading;
    int placeInHelp; ///< The lowest comes first.
    std::vector<CommandSpec> commands;
};

namespace command {
Family topicFamily();
Family producerFamily();
Family consumerFamily();
Family memberFamily();
Family workerFamily();
Family serviceFamily();
Family transactionFamily();
Family brokerFamily();
Family storageFamily();
Family labFamily();
Family transferFamily();
Family sharingFamily();
Family answerFamily();
Family timeFamily();
Family stageFamily();
Family questionFamily();
Family otherFamily();

/// Carries out the command in a share group.
void actOnWorker(const ActOnMember& it, const Job& job);

/// An experiment's name, which may be left out.
void experimentArgument(Form& form, std::optional<Experiment>& experiment, std::string_view textForNone);
/// The options of `create`, `alter` and `convert`. `impliedFormat` is the format of a line that names none.
void topicOptionArguments(Form& form, TopicOptions& options, std::optional<TopicFormat> impliedFormat = {});
} // namespace command

/// In the order in which completion offers their commands.
[[nodiscard]] const std::vector<Family>& commandFamilies();
[[nodiscard]] std::vector<std::string> commandNames();
/// By its name in any letter case. The error includes a guess at what was meant.
Result<const CommandSpec*> findSpec(std::string_view name);
[[nodiscard]] const CommandSpec& specOf(const Command& command);
/// Whether the command that starts with these words has FILE as its next argument.
[[nodiscard]] bool expectsFile(std::span<const Word> before);

} // namespace minikafka
