#include "ui/panels/lab/guess_row.h"

#include "ui/kit/text.h"
#include "ui/kit/widgets.h"

#include <QApplication>
#include <QButtonGroup>
#include <QProgressBar>

namespace minikafka::ui {

GuessRow::GuessRow(QWidget* parent)
    : QWidget(parent)
    , m_choices(new QWidget)
    , m_guesses(new QButtonGroup(this))
    , m_progress(new QProgressBar)
    , m_measure(new QPushButton("Measure"))
    , m_cancel(new QPushButton("Cancel"))
{
    auto* choices = new QHBoxLayout(m_choices);
    choices->setContentsMargins({});
    choices->setSpacing(6);
    m_choices->setAccessibleName("Guess");
    m_choices->setFocusPolicy(Qt::ClickFocus); // A lesson points only at what can take the focus.
    for (const int times : {1, 10, 100, 1'000, 10'000}) {
        auto* button = new QPushButton(times == 1 ? "The same" : number(times) + "×");
        button->setProperty("role", "choice");
        button->setAccessibleName("Guess " + button->text().toLower());
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        m_guesses->addButton(button, times);
        choices->addWidget(button, 1);
    }
    m_guesses->setExclusive(false); // show() decides which is checked, and it may be none.
    m_progress->setAccessibleName("Progress");
    m_progress->setRange(0, 100);
    m_progress->setAlignment(Qt::AlignCenter);
    m_measure->setProperty("role", "primary");

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(18);
    row->addWidget(m_choices, 4);
    row->addWidget(m_progress, 4);
    for (QPushButton* button : {m_measure, m_cancel}) {
        button->setAccessibleName(button->text());
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button, 1);
    }
    connect(m_guesses, &QButtonGroup::idClicked, this, &GuessRow::guessed);
    connect(m_measure, &QPushButton::clicked, this, [this] {
        m_sinceMeasure.start();
        Q_EMIT measureWanted();
    });
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        // It appears under the pointer, where the second half of a double click would hit it.
        if (!m_sinceMeasure.isValid() || m_sinceMeasure.hasExpired(QApplication::doubleClickInterval()))
            Q_EMIT cancelWanted();
    });
}

void GuessRow::show(const Look& look)
{
    for (QAbstractButton* button : m_guesses->buttons())
        button->setChecked(m_guesses->id(button) == look.guess);
    const bool mayMeasure = look.guess || look.hasResult;
    m_measure->setEnabled(mayMeasure);
    m_measure->setText(look.hasResult ? "Measure again" : mayMeasure ? "Measure" : "Guess first");
    m_progress->setValue(qRound(100 * look.progress.value_or(0)));
    m_progress->setFormat(look.status);
    const bool isRunning = look.progress.has_value();
    const bool hadFocus = (isRunning ? m_measure : m_cancel)->hasFocus();
    m_choices->setHidden(isRunning);
    m_measure->setHidden(isRunning);
    m_progress->setHidden(!isRunning);
    m_cancel->setHidden(!isRunning);
    if (hadFocus)
        (isRunning ? m_cancel : m_measure)->setFocus();
}

} // namespace minikafka::ui
