// The speed lab. It takes the place of the stage and its controls, and shows one experiment at a time: the claim, the
// class's guess, the bars, and what they mean.
#pragma once

#include "ui/model/window_model.h"
#include "ui/panels/lab/guess_row.h"
#include "ui/panels/lab/lab_chart.h"

namespace minikafka::ui {

class LabPanel final : public Card {
    Q_OBJECT

public:
    explicit LabPanel(WindowModel& model);

    /// Checked while the lab is open.
    [[nodiscard]] QAction* openAction() const { return m_open; }
    [[nodiscard]] QMenu* moreMenu() const { return m_more; }
    [[nodiscard]] bool isOpen() const { return m_open->isChecked(); }
    /// A clicker has moved on from the lesson's question to the lab's own.
    [[nodiscard]] bool asksForGuess() const { return isOpen() && m_lessonsExperiment && m_asksForGuess; }
    /// The fonts grow with the panel, in steps. Call this when presenter mode starts or ends.
    void fitFonts();
    /// These two handle a clicker's keys. They return whether the lab used the key.
    bool goForward();
    bool goBack();

Q_SIGNALS:
    void openChanged();

private:
    void resizeEvent(QResizeEvent* event) override;
    void addMenus();
    QWidget* makeTabs();
    QWidget* makePage();
    void followWindow();
    void select(Experiment experiment);
    void measure(std::optional<Experiment> experiment);
    void openWholePicture();
    void showSnapshot();
    void showFindings(const lab::OutcomePtr& finished);
    void save(const QString& name, const QByteArray& bytes);
    [[nodiscard]] lab::OutcomePtr finished() const;

    WindowModel& m_model;
    QAction* m_open = new QAction("Speed la&b", this);
    QMenu* m_more = new QMenu(this);
    QAction* m_savePng = nullptr;
    QAction* m_saveCsv = nullptr;
    QAction* m_measureAll = nullptr;
    QPushButton* m_close = nullptr;
    QList<QPushButton*> m_tabs;
    QList<QPushButton*> m_metrics;
    QLabel* m_claim = withName(paragraph({}), "Claim");
    QLabel* m_question = paragraph({});
    GuessRow* m_guessRow = new GuessRow;
    LabChart* m_chart = new LabChart(m_model.theme());
    QLabel* m_legend = paragraph({}, "muted");
    QLabel* m_findings = withName(paragraph({}), "Findings");
    QFrame* m_note = new QFrame;

    Experiment m_experiment = Experiment::Append;
    Metric m_metric = Metric::Time;
    std::map<Experiment, std::optional<std::int64_t>> m_guesses;
    lab::OutcomePtr m_blank;
    std::optional<Experiment> m_lessonsExperiment;
    std::optional<Experiment> m_followed; ///< The experiment that ran at the last snapshot.
    std::optional<Experiment> m_tried;    ///< The last experiment that this panel started.
    bool m_asksForGuess = false;
    int m_starts = 0;
    double m_scale = 0;
};

} // namespace minikafka::ui
