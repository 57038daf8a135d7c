#include "core/runtime/classroom.h"

#include "core/teaching/lessons/draft.h"
#include "core/teaching/sandbox/link.h"

namespace minikafka {
namespace {

bool cannotBeReplayed(const ScriptLine& line)
{
    return !line.command.isAction() || line.command.reachesOutside() || line.command.target() == Target::Lab;
}

/// A lesson is passed on to others, so it must not carry the answers of this class.
bool isAboutVotes(const Command& command)
{
    const auto* request = command.as<command::Request>();
    return command.topic == votesTopic || (request && request->call.target.starts_with(concat("/topics/", votesTopic)));
}

} // namespace

Classroom::Classroom(Workspace& workspace, std::function<void()> changed)
    : m_workspace(workspace)
    , m_changed(std::move(changed))
{
    Workspace::Hooks& hooks = workspace.hooks();
    hooks.sandbox = [this] { return m_sandbox.get(); };
    hooks.requestArrived = [this] {
        ++m_workspaceRequests;
        if (m_sandbox)
            m_changed();
    };
    hooks.changed = m_changed;
}

Classroom::~Classroom()
{
    m_workspace.hooks() = {};
    transfers().close();
}

Result<void> Classroom::forgetProgress()
{
    auto forgotten = m_progress.change([](Work& work) { work = {}; });
    goToStep(0);
    return forgotten;
}

Result<void> Classroom::exportWork(const Path& file, const std::string& student)
{
    report(m_progress.change([&](Work& work) { work.student = student; }));
    return save(file, workJson(m_progress.work()), "Your work");
}

void Classroom::handIn(const HandInRequest& request)
{
    report(m_progress.change([&](Work& work) { work.student = request.student; }));
    const PortState* own = m_workspace.ports() ? &m_workspace.ports()->http->state() : nullptr;
    const bool isLocal = request.host == "localhost" || request.host == "127.0.0.1";
    if (own && own->isOn && isLocal && request.port == own->port)
        m_sender.finish(refuse("That is the address of this app. The teacher's address is beside the join code."));
    else
        m_sender.send(m_progress.work(), request);
}

void Classroom::exportMarks(http::Inbox::Report kind, const Path& file)
{
    classWork().report(kind, [this, file](const Result<std::string>& csv) {
        report(csv.then([&] { return save(file, *csv, "The table"); }));
        m_changed();
    });
}

Result<void> Classroom::openCourse(const Path& folder)
{
    if (auto opened = m_shelf.open(folder); !opened)
        return opened;
    if (const auto& problems = m_shelf.course()->problems; !problems.empty())
        report(refuse("The course is open, without ", counted(std::ssize(problems), "file"), ". ", problems.front()));
    return {};
}

Result<void> Classroom::openLesson(const std::string& name)
{
    if (namesCourse(m_workspace.disk(), name)) {
        return openCourse(name).then([this] {
            const auto& lessons = m_shelf.course()->lessons;
            const auto open = std::ranges::find_if(
                lessons, [this](const LessonPtr& it) { return m_progress.work().standingOf(*it) < Standing::Shown; });
            return openLesson(nameOf(**(open == lessons.end() ? lessons.begin() : open)));
        });
    }
    const auto found = findLesson(m_workspace.disk(), name);
    if (!found)
        return fail(firstMistakeOf(found.error()));
    if ((*found)->steps.empty())
        return refuse((*found)->title);
    if (needsLab(**found) && !m_workspace.speedLab())
        return needsDesktop(concat("The lesson \"", (*found)->title, "\" times a real disk, so it"));
    if (auto opened = openSandbox({}); !opened)
        return opened;

    m_tutor = std::make_unique<Tutor>(*found, *m_sandbox, m_progress, m_workspace.disk(),
                                      m_workspace.platform().makeScratchDisk,
                                      [this](const Result<void>& outcome) { report(outcome); });
    m_sandbox->setListener(
        {m_changed, [this] { m_tutor->moved(); }, [this](std::size_t point) { m_tutor->branched(point); }});
    m_tutor->goToStep(m_tutor->firstOpenStep());
    classWork().addLessons({*found});
    if ((*found)->file)
        watchLessonFile();
    return {};
}

Result<void> Classroom::openSandbox(Script start)
{
    auto sandbox = makeSandbox();
    auto begun = sandbox->begin(std::move(start));
    if (begun)
        putOnStage(std::move(sandbox));
    return begun;
}

Result<void> Classroom::openScript(const Path& file)
{
    const auto bytes = readWhole(m_workspace.disk(), file, maxScriptBytes);
    if (!bytes)
        return fail(bytes.error());
    auto sandbox = sandboxAfter(parseScript(*bytes));
    // At point 0 there is nothing to see.
    if (const auto rewound = sandbox ? (*sandbox)->goTo(1) : fail(sandbox.error()); !rewound)
        return fail(rewound.error().code, file.filename().string(), ": ", rewound.error().message);
    putOnStage(std::move(*sandbox));
    return {};
}

Result<void> Classroom::openLink(const std::string& letters)
{
    auto sandbox = sandboxAfter(unpackFromLink(letters));
    if (!sandbox)
        return fail(sandbox.error().code, "This link cannot be opened. ", sandbox.error().message);
    putOnStage(std::move(*sandbox));
    return {};
}

Result<RecordedScript> Classroom::link(const std::string& topicOnStage)
{
    const auto recorded = scriptOfStage(topicOnStage);
    auto script = recorded ? parseScript(recorded->text) : fail(recorded.error());
    if (script)
        shortenWaits(*script, sandboxBudget.time);
    const auto letters = sandboxAfter(script).then([&] { return packForLink(*script); });
    if (!letters)
        return fail(letters.error().code, "No link can replay this. ", letters.error().message);
    return RecordedScript{*letters, recorded->isWhole};
}

Result<std::unique_ptr<Sandbox>> Classroom::sandboxAfter(Result<Script> script) const
{
    if (!script)
        return fail(script.error());
    std::erase_if(*script, cannotBeReplayed);
    auto sandbox = makeSandbox();
    const auto played = checkBudget(*script, sandboxBudget).then([&] { return sandbox->begin({}); }).then([&] {
        return sandbox->play(*script);
    });
    if (!played)
        return fail(played.error());
    return sandbox;
}

void Classroom::leave()
{
    if (!m_sandbox)
        return;
    putOnStage(nullptr);
    if (Session* session = m_workspace.session())
        session->markAllChanged();
}

std::unique_ptr<Sandbox> Classroom::makeSandbox() const
{
    return std::make_unique<Sandbox>(m_workspace.platform().makeScratchDisk(), m_workspace.clock(), true);
}

void Classroom::putOnStage(std::unique_ptr<Sandbox> sandbox)
{
    m_watchTimer = {};
    m_tutor.reset();
    m_sandbox = std::move(sandbox);
    if (m_sandbox)
        m_sandbox->setListener({.changed = m_changed});
    // The sandbox hides the sign that a real cluster accepts writes, and a curl without /lesson would still reach it.
    if (Session* hidden = m_workspace.session(); m_sandbox && hidden && hidden->connection())
        hidden->connection()->allowWrites(false);
    m_workspaceRequests = 0;
    ++m_stageNumber;
}

void Classroom::watchLessonFile()
{
    m_watchTimer = m_workspace.clock().after(Milliseconds(400), [this] {
        if (m_tutor->noticeEdits()) {
            classWork().addLessons({m_tutor->lesson()});
            m_changed();
        }
        watchLessonFile();
    });
}

void Classroom::goToStep(std::size_t index)
{
    if (!m_tutor)
        return;
    ++m_stageNumber;
    m_tutor->goToStep(index);
}

Result<void> Classroom::predict(const std::vector<std::string>& answer)
{
    return m_tutor ? m_tutor->predict(answer) : Result<void>{};
}

void Classroom::showSolution()
{
    if (!m_workspace.speedLab() || !m_workspace.speedLab()->state().running)
        showSolutionFrom(0);
    else if (m_tutor && !focusOf(m_tutor->step()).experiment)
        m_tutor->showSolution();
}

/// The solution's experiments are really run, one after another, before its timeline is loaded.
void Classroom::showSolutionFrom(std::size_t line)
{
    if (!m_tutor)
        return;
    const Script& solution = m_tutor->step().solution;
    const bool hasMeasured = line > 0;
    for (; line < solution.size(); ++line) {
        if (const auto* request = solution[line].command.as<command::Measure>())
            return measure(*request, [this, line] { showSolutionFrom(line + 1); }, [](const Result<std::string>&) {});
    }
    m_tutor->showSolution();
    if (hasMeasured)
        report(m_sandbox->goTo(SIZE_MAX));
}

void Classroom::measure(const command::Measure& request, std::function<void()> next, Reply<std::string> reply)
{
    m_workspace.measure(request, [this, stage = m_stageNumber, next = std::move(next),
                                  reply = std::move(reply)](const Result<std::string>& found) {
        if (found && stage == m_stageNumber)
            next();
        reply(found);
    });
}

void Classroom::perform(const Command& command, bool isTyped, Reply<std::string> reply)
{
    const auto* request = command.as<command::Measure>();
    if (command.reachesOutside()) {
        reachOutside(command, isTyped, std::move(reply));
    } else if (m_sandbox && request) {
        const auto record = [this, command] { m_sandbox->perform(command, false, [](const Result<std::string>&) {}); };
        measure(*request, record, std::move(reply));
    } else if (m_sandbox && command.target() != Target::Lab) {
        m_sandbox->perform(command, isTyped, std::move(reply));
    } else {
        m_workspace.perform(command, isTyped, std::move(reply));
    }
}

void Classroom::reachOutside(const Command& command, bool isTyped, Reply<std::string> reply)
{
    // A job's outcome is in the snapshot. A command that is refused before its job starts must be reported here.
    const auto jobs = [this] { return transfers().state().file.number + transfers().state().search.number; };
    const auto answer = [=, this, before = jobs()](const Result<std::string>& outcome) {
        if (!outcome && !isTyped && jobs() == before)
            report(fail(outcome.error()));
        if (isTyped)
            reply(outcome);
    };
    if (!isTyped)
        reply({}); // The window's controls need not wait for a long job.

    if (!m_sandbox || !m_sandbox->session() || command.target() != Target::Transfers)
        m_workspace.perform(command, isTyped, answer);
    else if (command.as<command::Import>())
        answer(refuse("A sandbox could not step back through a file. Leave it, and import into your data folder."));
    else
        transfers().perform(*m_sandbox->session(), command, answer);
}

Result<RecordedScript> Classroom::scriptOfStage(const std::string& topicOnStage)
{
    return m_sandbox ? RecordedScript{m_sandbox->script()} : m_workspace.script(topicOnStage);
}

Result<void> Classroom::saveScript(const Path& file)
{
    const auto lines = scriptOfStage({});
    if (!lines)
        return fail(lines.error());
    constexpr std::string_view heading
        = "# A Mini Kafka script. To replay it: minikafka run --data NEW_FOLDER THIS_FILE\n\n";
    return save(file, concat(heading, lines->text), "The script");
}

Result<void> Classroom::saveLesson(const Path& file, const std::string& topicOnStage)
{
    const auto recorded = m_sandbox ? RecordedScript{} : m_workspace.script(topicOnStage);
    auto actions = m_sandbox  ? m_sandbox->steps(m_sandbox->point())
                   : recorded ? parseScript(recorded->text)
                              : fail(recorded.error());
    if (actions) {
        std::erase_if(*actions,
                      [](const ScriptLine& line) { return cannotBeReplayed(line) || isAboutVotes(line.command); });
        shortenWaits(*actions, sandboxBudget.time / 2);
    }
    const std::string title = titleOfName(Path(file.stem()).string());
    const auto text = actions ? draftLesson(title, m_sandbox ? m_sandbox->start() : Script{}, *actions,
                                            m_workspace.platform().makeScratchDisk)
                              : fail(actions.error());
    if (!text)
        return fail(text.error().code, "No lesson can be made from this. ", firstMistakeOf(text.error()).message);
    if (!recorded->isWhole)
        report(refuse("The lesson leaves out some of what you saw: imports, Kafka clients, or much that was in the "
                      "folder before."));
    return save(file, *text, "The lesson");
}

Result<void> Classroom::save(const Path& file, std::string_view text, std::string_view what)
{
    auto saved = saveUsersFile(m_workspace.disk(), file, text);
    if (saved)
        m_confirmation = concat(what, " is saved as ", file.string());
    return saved;
}

void Classroom::report(const Result<void>& outcome)
{
    if (outcome)
        return;
    m_failures.push_back(outcome.error().message);
    m_changed();
}

Snapshot Classroom::snapshot(const std::vector<WindowView>& views)
{
    const auto lesson = m_tutor ? std::optional(m_tutor->state()) : std::nullopt;
    m_vote.follow(lesson, m_stageNumber, m_workspace.isShared()); // First, because closing a vote writes records.
    if (!m_sandbox && !views.empty())
        m_workspace.setTopicOnStage(views.front().view.topic);
    Session* session = sessionOnStage();
    Snapshot snapshot = session ? session->snapshot(views) : Snapshot{};
    snapshot.time = m_sandbox ? m_sandbox->timeState() : m_workspace.timeState();
    snapshot.stageNumber = m_stageNumber;
    snapshot.failures = std::exchange(m_failures, {});
    snapshot.confirmation = std::exchange(m_confirmation, {});
    if (m_sandbox) {
        snapshot.sandbox = m_sandbox->state();
        snapshot.sandbox->workspaceRequests = m_workspaceRequests;
        snapshot.sandbox->coversCluster = m_workspace.session() && !m_workspace.session()->dataFolder();
    }
    if (const Lab* speedLab = m_workspace.speedLab())
        snapshot.lab = speedLab->state();
    if (const Ports* ports = m_workspace.ports()) {
        snapshot.http = ports->http->state();
        snapshot.kafka = ports->kafka->state();
        snapshot.share = ports->http->shareState();
    }
    snapshot.folder = m_workspace.folderState();
    snapshot.transfers = transfers().state();
    if (m_tutor) {
        snapshot.lesson = lesson;
        // An earlier result would give the answer away.
        const auto asked = focusOf(m_tutor->step()).experiment;
        if (asked && session && !session->facts().hasMeasured(*asked))
            snapshot.lab.finished.erase(*asked);
    }
    snapshot.course.course = m_shelf.course();
    for (const LessonPtr& each : m_shelf.course()->lessons)
        snapshot.course.standings.push_back(m_progress.work().standingOf(*each));
    snapshot.handIn = m_sender.state();
    snapshot.vote = m_workspace.votes().state();
    snapshot.gradebook = classWork().gradebook();
    return snapshot;
}

} // namespace minikafka
