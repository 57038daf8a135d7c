#include "ui/panels/lab/lab_panel.h"

#include "core/teaching/lab/report.h"
#include "ui/kit/dialogs.h"
#include "ui/kit/tables.h"

#include <cmath>

namespace minikafka::ui {
namespace {

/// This avoids WindowModel::run(), because isSettled() would then be false until the experiment ends.
void send(WindowModel& model, const Command::Action& action)
{
    model.inClassroom(
        [action](Classroom& room) { room.perform({action, {}}, false, [](const Result<std::string>&) {}); });
}

} // namespace

LabPanel::LabPanel(WindowModel& model) : Card("Speed lab"), m_model(model)
{
    m_open->setCheckable(true);
    m_open->setShortcut(QKeySequence("Ctrl+E"));
    m_open->setToolTip("Measure why Kafka is fast");
    addMenus();
    titleRow()->insertWidget(1, makeTabs());
    titleRow()->insertSpacing(1, 8);
    body()->addWidget(makePage(), 1);

    connect(m_open, &QAction::toggled, this, &LabPanel::openChanged);
    connect(m_guessRow, &GuessRow::guessed, this, [this](std::int64_t times) {
        m_guesses[m_experiment] = times;
        showSnapshot();
    });
    connect(m_guessRow, &GuessRow::measureWanted, this, [this] { measure(m_experiment); });
    connect(m_guessRow, &GuessRow::cancelWanted, this, [this] { send(m_model, command::StopMeasuring{}); });
    followWindow();
    select(Experiment::Append);
    hide();
}

void LabPanel::addMenus()
{
    m_measureAll = m_more->addAction("Measure all five", this, [this] { measure(std::nullopt); });
    m_more->addAction("The whole picture, on the stage", this, &LabPanel::openWholePicture);
    m_more->addSeparator();
    m_savePng = m_more->addAction("Save this experiment as PNG…", this, [this] {
        LabScene scene = m_chart->scene();
        scene.outcome = finished();
        save(QString("kafka-%1.png").arg(toQt(nameOf(m_experiment))), pngOf(labImage(scene)));
    });
    m_saveCsv = m_more->addAction("Save all results as CSV…", this, [this] {
        std::vector<lab::Outcome> outcomes;
        for (const auto& [experiment, outcome] : m_model.snapshot().lab.finished)
            outcomes.push_back(*outcome);
        save("kafka-speed.csv", QByteArray::fromStdString(lab::csvOf(outcomes)));
    });
    QAction* close
        = addCommand(this, "Close the lab", {}, "Go back to the stage", [this] { m_open->setChecked(false); });
    m_close = withName(buttonFor(close, "Close", "quiet"), "Close the lab");
    extend(titleRow(), {menuButton(m_more, "More", "quiet"), m_close});
}

QWidget* LabPanel::makeTabs()
{
    QBoxLayout* row = makeRow({}, 2);
    for (const Experiment experiment : allExperiments) {
        m_tabs << makeButton(toQt(lab::planOf(experiment).title), "tab");
        m_tabs.back()->setCheckable(true);
        connect(m_tabs.back(), &QPushButton::clicked, this, [this, experiment] { select(experiment); });
        row->addWidget(m_tabs.back());
    }
    QPushButton* whole = makeButton("Whole picture", "tab");
    whole->setToolTip("Step through all five together, on the stage");
    connect(whole, &QPushButton::clicked, this, &LabPanel::openWholePicture);
    row->addWidget(whole);
    return layOut(new QWidget, row);
}

QWidget* LabPanel::makePage()
{
    m_findings->setTextFormat(Qt::RichText);
    m_findings->setAlignment(Qt::AlignTop);
    m_legend->setTextFormat(Qt::RichText);

    m_note->setObjectName("note");
    layOut(m_note, makeColumn({m_findings}), {12, 8, 12, 8});

    QBoxLayout* below = makeRow({{m_legend, 1}}, 2);
    for (const char* name : {"Time", "Calls", "Bytes"}) {
        const auto metric = static_cast<Metric>(m_metrics.size());
        m_metrics << makeButton(name, "quiet");
        m_metrics.back()->setCheckable(true);
        m_metrics.back()->setToolTip("What the chart shows");
        connect(m_metrics.back(), &QPushButton::clicked, this, [this, metric] {
            m_metric = metric;
            showSnapshot();
        });
        below->addWidget(m_metrics.back());
    }

    QBoxLayout* column = makeColumn({m_claim, m_question, m_guessRow, spacer(2), {m_chart, 1}, below, m_note}, 6);
    return setUpScroller(new QScrollArea, "labScroller", layOut(new QWidget, column, {1, 2, 1, 0}));
}

/// The lab opens when something is to be measured, and closes when the user acts on the stage.
void LabPanel::followWindow()
{
    connect(&m_model, &WindowModel::folderChanged, this, [this] {
        m_lessonsExperiment.reset();
        m_open->setChecked(false);
    });
    connect(&m_model, &WindowModel::stepOpened, this, [this](const StepFocus& focus) {
        m_lessonsExperiment = focus.experiment;
        m_asksForGuess = false;
        if (!focus.experiment)
            return;
        m_guesses.erase(*focus.experiment);
        m_metric = Metric::Time;
        select(*focus.experiment);
        m_open->setChecked(true);
    });
    connect(&m_model, &WindowModel::activityArrived, this, [this](const std::vector<ActivityEntry>& entries) {
        const auto isOwnAction
            = [](const ActivityEntry& it) { return it.origin == Origin::Window && !it.line.empty(); };
        if (!m_lessonsExperiment && std::any_of(entries.begin(), entries.end(), isOwnAction))
            m_open->setChecked(false);
    });
    connect(&m_model, &WindowModel::updated, this, [this] {
        const lab::LabState& state = m_model.snapshot().lab;
        if (std::exchange(m_starts, state.starts) != state.starts)
            m_open->setChecked(true);
        const auto running = state.running ? std::optional(state.running->experiment) : std::nullopt;
        if (std::exchange(m_followed, running) != running && running)
            select(*running);
        showSnapshot();
    });
    connect(this, &LabPanel::openChanged, this, &LabPanel::showSnapshot);
    connect(&m_model.theme(), &Theme::changed, this, [this] {
        m_scale = 0;
        fitFonts();
    });
}

lab::OutcomePtr LabPanel::finished() const
{
    const auto& all = m_model.snapshot().lab.finished;
    return all.contains(m_experiment) ? all.at(m_experiment) : nullptr;
}

void LabPanel::select(Experiment experiment)
{
    m_experiment = experiment;
    m_blank = std::make_shared<const lab::Outcome>(lab::Outcome::blank(experiment));
    showSnapshot();
}

void LabPanel::measure(std::optional<Experiment> experiment)
{
    m_tried = experiment;
    send(m_model, command::Measure{experiment, experiment ? m_guesses[*experiment] : std::nullopt});
}

void LabPanel::openWholePicture()
{
    m_model.engine().inClassroom([](Classroom& room) {
        auto opened = room.openLesson("the-whole-picture");
        if (opened)
            room.goToStep(0);
        return opened;
    });
}

bool LabPanel::goForward()
{
    const auto& lesson = m_model.snapshot().lesson;
    if (!isOpen() || (m_lessonsExperiment && lesson && lesson->phase == LessonState::Phase::Explain))
        return false;
    const lab::LabState& state = m_model.snapshot().lab;
    if (state.running)
        return true;
    const bool wasRefused = m_tried == m_experiment && !state.problem.empty() && !m_lessonsExperiment;
    if (m_lessonsExperiment && lesson && lesson->phase == LessonState::Phase::Predict
        && !std::exchange(m_asksForGuess, true))
        select(*m_lessonsExperiment);
    else if (!finished() && !wasRefused)
        measure(m_experiment);
    else if (m_experiment == allExperiments.back())
        openWholePicture();
    else
        select(allExperiments.at(static_cast<std::size_t>(m_experiment) + 1));
    return true;
}

bool LabPanel::goBack()
{
    if (!isOpen() || m_lessonsExperiment)
        return false;
    select(allExperiments.at(std::max<std::size_t>(static_cast<std::size_t>(m_experiment), 1) - 1));
    return true;
}

void LabPanel::showSnapshot()
{
    if (!isOpen())
        return;
    const lab::LabState& state = m_model.snapshot().lab;
    const lab::Plan& plan = lab::planOf(m_experiment);
    const lab::OutcomePtr result = finished();
    const bool isRunning = state.running && state.running->experiment == m_experiment;
    for (int index = 0; QPushButton * tab : m_tabs)
        tab->setChecked(index++ == static_cast<int>(m_experiment));
    for (int index = 0; QPushButton * button : m_metrics)
        button->setChecked(index++ == static_cast<int>(m_metric));
    m_close->setHidden(m_lessonsExperiment.has_value());
    m_savePng->setEnabled(result != nullptr);
    m_saveCsv->setEnabled(!state.finished.empty());
    m_measureAll->setEnabled(!state.running);

    // The lesson's question comes first. The claim and the guesses would reveal its answer.
    const auto& lesson = m_model.snapshot().lesson;
    const bool waits = m_lessonsExperiment == m_experiment && lesson && lesson->phase == LessonState::Phase::Predict
                       && !isRunning && !m_asksForGuess;
    m_guessRow->setHidden(waits);
    m_note->setHidden(waits && state.problem.empty());
    m_claim->setText(toQt(waits ? plan.title : plan.claim));
    m_question->setText(waits ? "Answer the lesson's question first." : toQt(plan.question));
    m_guessRow->show(m_guesses[m_experiment], result != nullptr, state.running.get());
    m_chart->setOutcome(isRunning ? state.running : result ? result : m_blank, m_metric);
    m_legend->setText(legendHtml(m_chart->scene()));
    showFindings(isRunning ? nullptr : result);
}

void LabPanel::showFindings(const lab::OutcomePtr& finished)
{
    const std::string& problem = m_model.snapshot().lab.problem;
    const Colours& colours = m_model.theme().colours();
    const QString html = finished ? findingsHtml(*finished, colours, m_findings->font().pixelSize())
                                  : "<div>" + toQt(lab::planOf(m_experiment).method).toHtmlEscaped() + "</div>";
    const QString warning
        = "<div style='font-weight: 600; margin-bottom: 4px'>" + oneLine(problem).toHtmlEscaped() + "</div>";
    m_findings->setText(problem.empty() ? html : warning + html);
    setRole(m_note, problem.empty() ? "plain" : "warning");
}

void LabPanel::resizeEvent(QResizeEvent* /*event*/)
{
    title()->setHidden(width() < 760);
    fitFonts();
}

void LabPanel::fitFonts()
{
    const double room = m_model.isPresented() ? std::min(width() / 830.0, height() / 460.0)
                                              : std::min(width() / 880.0, height() / 680.0);
    const double scale = std::max(std::floor(room * 10) / 10, 1.0);
    if (std::exchange(m_scale, scale) == scale)
        return;
    const auto pixels = [&](double size) { return qRound(size * scale); };
    setStyleSheet(QString("QPushButton { font-size: %1px; min-height: %2px; }"
                          "QProgressBar { font-size: %1px; min-height: %2px; max-height: %2px; }"
                          "QPushButton[role=\"tab\"] { font-size: %3px; min-height: %4px; }"
                          "QPushButton[role=\"quiet\"] { font-size: %5px; min-height: %6px; }")
                      .arg(pixels(14))
                      .arg(pixels(30))
                      .arg(pixels(13))
                      .arg(pixels(26))
                      .arg(pixels(12))
                      .arg(pixels(22)));
    title()->setFont(Theme::font(pixels(13), QFont::DemiBold));
    m_claim->setFont(Theme::font(pixels(20), QFont::Bold));
    m_question->setFont(Theme::font(pixels(14)));
    m_legend->setFont(Theme::font(pixels(12)));
    m_findings->setFont(Theme::font(pixels(13)));
    m_chart->setLargestFontSize(pixels(15));
    showSnapshot();
}

void LabPanel::save(const QString& name, const QByteArray& bytes)
{
    m_model.host().askWhereToSave(this, "Save the results", name, [this, bytes](const QString& path) {
        if (const auto saved = saveFile(path, bytes); !saved)
            Q_EMIT m_model.failed(toQt(saved.error().message));
        else
            Q_EMIT m_model.saved("Saved " + path + ".");
    });
}

} // namespace minikafka::ui
