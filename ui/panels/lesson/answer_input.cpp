#include "ui/panels/lesson/answer_input.h"

#include "ui/panels/lesson/prose.h"

namespace minikafka::ui {

AnswerInput::AnswerInput(const Prompt& prompt, const std::vector<std::string>& given, const Colours& colours,
                         int pixels, Look look)
{
    constexpr std::size_t longestInRow = 106;
    const bool isRow = look == Look::Row;
    const bool takesOne = prompt.kind == Prompt::Kind::OneChoice;
    QBoxLayout* box = isRow ? makeRow() : makeColumn({}, pixels / 2);
    layOut(this, box);
    if (prompt.kind == Prompt::Kind::Number)
        addNumberField(given, pixels);
    for (const std::string& choice : prompt.choices) {
        const std::string letter = choiceLetter(m_choices.size());
        auto* tile = new Tile(colours, colours.card,
                              toQt(isRow ? concat("**", letter, "** \u00A0", shortened(choice, longestInRow)) : choice),
                              pixels);
        if (isRow)
            tile->setAccessibleName(toQt("Choice " + letter));
        tile->setCheckable(true);
        tile->setAutoExclusive(takesOne);
        tile->setChecked(std::ranges::count(given, choice) > 0);
        connect(tile, &QAbstractButton::toggled, this, &AnswerInput::changed);
        if (isRow && takesOne)
            connect(tile, &QAbstractButton::clicked, this, &AnswerInput::submitted);
        box->addWidget(tile, isRow ? 1 : 0);
        m_choices.emplace_back(tile, choice);
    }
    if (isRow && !takesOne) {
        QPushButton* submit = makeButton("Try it", "primary");
        submit->setStyleSheet(QString("font-size: %1px; padding: 4px %1px").arg(pixels * 5 / 6));
        connect(submit, &QPushButton::clicked, this, &AnswerInput::submitted);
        extend(box, {submit, stretcher(m_number ? 1 : 0)});
    }
}

void AnswerInput::addNumberField(const std::vector<std::string>& given, int pixels)
{
    constexpr int longest = 24;
    m_number = makeField("Your number", "Type a number");
    m_number->setMaxLength(longest);
    m_number->setText(given.empty() ? QString() : toQt(given.front()));
    m_number->setStyleSheet(QString("font-size: %1px; min-height: %2px").arg(pixels).arg(pixels * 3 / 2 + 8));
    m_number->setMaximumWidth(pixels * 12);
    connect(m_number, &QLineEdit::textEdited, this, &AnswerInput::changed);
    connect(m_number, &QLineEdit::returnPressed, this, &AnswerInput::submitted);

    layout()->addWidget(m_number);
}

std::vector<std::string> AnswerInput::answer() const
{
    std::vector<std::string> given;
    if (m_number && !m_number->text().trimmed().isEmpty())
        given.push_back(m_number->text().toStdString());
    for (const auto& [tile, text] : m_choices) {
        if (tile->isChecked())
            given.push_back(text);
    }
    return given;
}

} // namespace minikafka::ui
