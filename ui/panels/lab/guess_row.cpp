#include "ui/panels/lab/guess_row.h"

#include <QApplication>

namespace minikafka::ui {

GuessRow::GuessRow()
{
    QBoxLayout* choices = makeRow({}, 6);
    layOut(m_choices, choices);
    m_choices->setFocusPolicy(Qt::ClickFocus); // A lesson can point only at a focusable widget.
    for (const int times : {1, 10, 100, 1'000, 10'000}) {
        QPushButton* button = makeButton(times == 1 ? "The same" : number(times) + "×", "choice");
        button->setAccessibleName("Guess " + button->text().toLower());
        button->setCheckable(true);
        m_guesses->addButton(button, times);
        choices->addWidget(button, 1);
    }
    m_guesses->setExclusive(false); // show() decides which is checked, and it may be none.
    m_progress->setAlignment(Qt::AlignCenter);
    layOut(this, makeRow({{m_choices, 4}, {m_progress, 4}, {m_measure, 1}, {m_cancel, 1}}, 18));
    connect(m_guesses, &QButtonGroup::idClicked, this, &GuessRow::guessed);
    connect(m_measure, &QPushButton::clicked, this, [this] {
        m_sinceMeasure.start();
        Q_EMIT measureWanted();
    });
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        // Cancel appears where Measure was, so the second click of a double click would hit it.
        if (!m_sinceMeasure.isValid() || m_sinceMeasure.hasExpired(QApplication::doubleClickInterval()))
            Q_EMIT cancelWanted();
    });
}

void GuessRow::show(std::optional<std::int64_t> guess, bool hasResult, const lab::Outcome* running)
{
    for (QAbstractButton* button : m_guesses->buttons())
        button->setChecked(m_guesses->id(button) == guess);
    const bool mayMeasure = guess || hasResult;
    m_measure->setEnabled(mayMeasure);
    m_measure->setText(hasResult ? "Measure again" : mayMeasure ? "Measure" : "Guess first");
    if (running) {
        m_progress->setValue(qRound(100 * running->progress));
        m_progress->setFormat(toQt(lab::planOf(running->experiment).title)
                              + (running->progress == 0 ? ": preparing the files" : ": measuring, %p%"));
    }
    const bool isRunning = running != nullptr;
    const bool hadFocus = (isRunning ? m_measure : m_cancel)->hasFocus();
    m_choices->setHidden(isRunning);
    m_measure->setHidden(isRunning);
    m_progress->setHidden(!isRunning);
    m_cancel->setHidden(!isRunning);
    if (hadFocus)
        (isRunning ? m_cancel : m_measure)->setFocus();
}

} // namespace minikafka::ui
