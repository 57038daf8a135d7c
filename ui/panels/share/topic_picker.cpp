#include "ui/panels/share/topic_picker.h"

#include "core/base/text/text.h"
#include "ui/kit/text.h"

namespace minikafka::ui {

TopicPicker::TopicPicker()

{
    setObjectName("topicPicker");
    m_filter->setPlaceholderText("Find a topic");
    m_filter->setFixedWidth(130);
    m_list->setObjectName("rows");
    m_list->setToolTip("Guests use a ticked topic with your credentials. They do not see the others.");
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setUniformItemSizes(true);

    layOut(this, makeColumn({makeRow({{m_title, 1}, m_filter}), m_list}));

    connect(m_filter, &QLineEdit::textChanged, this, &TopicPicker::applyFilter);
    connect(m_list, &QListWidget::itemChanged, this,
            [this](const QListWidgetItem* item) { Q_EMIT toggled(item->text(), item->checkState() == Qt::Checked); });
}

void TopicPicker::setTopics(const std::map<std::string, bool>& topics)
{
    const QSignalBlocker quiet(m_list);
    while (m_list->count() > std::ssize(topics))
        delete m_list->takeItem(m_list->count() - 1);
    int shared = 0;
    // Rows are reused, so the list keeps its scroll position.
    for (int row = 0; const auto& [name, isShared] : topics) {
        if (row == m_list->count())
            m_list->addItem(QString());
        QListWidgetItem* item = m_list->item(row++);
        item->setText(toQt(name));
        item->setCheckState(isShared ? Qt::Checked : Qt::Unchecked);
        shared += isShared ? 1 : 0;
    }
    m_title->setText(shared == 0 ? "Real cluster: guests get no topic until you tick one"
                                 : toQt(concat("Real cluster: guests can use ", counted(shared, "topic"))));
    applyFilter();
}

void TopicPicker::applyFilter()
{
    for (int row = 0; row < m_list->count(); ++row)
        m_list->setRowHidden(row, !m_list->item(row)->text().contains(m_filter->text().trimmed(), Qt::CaseInsensitive));
}

} // namespace minikafka::ui
