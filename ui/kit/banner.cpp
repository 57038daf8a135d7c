#include "ui/kit/banner.h"

namespace minikafka::ui {

Banner::Banner()
{
    setObjectName("banner");
    setAccessibleName("Notice");
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    layOut(this, makeRow({{m_text, 1}, m_buttons}), {12, 5, 6, 5});
    hide();
}

void Banner::post(Notice notice)
{
    std::erase_if(m_notices, [&](const Notice& earlier) { return earlier.kind == notice.kind; });
    const auto place = notice.kind == Notice::Kind::Http ? m_notices.begin() : m_notices.end();
    m_notices.insert(place, std::move(notice));
    showNewest();
}

void Banner::withdraw(Notice::Kind kind)
{
    if (std::erase_if(m_notices, [&](const Notice& notice) { return notice.kind == kind; }) > 0)
        showNewest();
}

void Banner::showNewest()
{
    while (const std::unique_ptr<QLayoutItem> item{m_buttons->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater(); // Later, because this button's click may still be running.
    }
    setVisible(!m_notices.empty());
    if (m_notices.empty())
        return;

    constexpr int longest = 300;
    const Notice& notice = m_notices.back();
    m_text->setText(notice.text.size() > longest ? notice.text.left(longest) + "…" : notice.text);
    m_text->setToolTip(notice.text.size() > longest ? plainToolTip(notice.text) : QString());
    setAccessibleDescription(notice.text);
    setRole(this, notice.isGood ? "good" : "");

    auto remedies = notice.remedies;
    remedies.push_back({"Dismiss", [this, kind = notice.kind] { withdraw(kind); }});
    for (const auto& [text, apply] : remedies) {
        QPushButton* button = makeButton(text);
        connect(button, &QPushButton::clicked, this, apply);
        m_buttons->addWidget(button);
    }
}

} // namespace minikafka::ui
