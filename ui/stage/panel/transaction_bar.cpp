#include "ui/stage/panel/transaction_bar.h"

#include "core/teaching/actors/window_transaction.h"
#include "ui/kit/dialogs.h"

#include <QRegularExpression>

namespace minikafka::ui {
namespace {

QString ageOf(const TransactionInfo& it)
{
    const auto text = [](Milliseconds time) {
        const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(time).count();
        return seconds < 120 ? QString("%1 s").arg(seconds) : QString("%1 min").arg(seconds / 60);
    };
    return "open for " + text(it.openFor) + ", of at most " + text(it.timeout);
}

} // namespace

TransactionBar::TransactionBar(WindowModel& model) : m_model(model)
{
    setObjectName("note");
    setProperty("role", "warning");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    layOut(this, makeColumn({m_own, m_other}, 3), {10, 3, 4, 3});
    m_abortOther->setToolTip("The coordinator aborts it and raises the epoch, as it would at the timeout");
    connect(m_abortOther, &QPushButton::clicked, this,
            [this] { m_model.run(Command{command::AbortTransaction{m_otherId}, {}}); });
    connect(&model, &WindowModel::updated, this, &TransactionBar::showSnapshot);
    hide();
}

void TransactionBar::setScale(double scale)
{
    setStyleSheet(scale > 1 ? QString("QLabel, QPushButton { font-size: %1px; } QPushButton { min-height: %2px; }")
                                  .arg(qRound(12 * scale))
                                  .arg(qRound(22 * scale))
                            : "");
}

void TransactionBar::askToBegin()
{
    const Question question{"Begin a transaction",
                            "Name its topics. What the producer writes to them counts only when you commit.", "Begin"};
    askText(parentWidget(), question, toQt(m_model.topicName()), [this](const std::string& typed) -> Result<void> {
        std::vector<std::string> names;
        for (const QString& word : toQt(typed).split(QRegularExpression(R"([\s,;]+)"), Qt::SkipEmptyParts)) {
            const auto& topics = m_model.snapshot().topics;
            const auto topic = std::ranges::find(topics, names.emplace_back(word.toStdString()), &TopicInfo::name);
            if (topic == topics.end())
                return noSuchTopic(names.back());
            if (!topic->isSegmented())
                return cannotHoldMarkers(topic->name);
        }
        if (names.empty())
            return refuse("Name at least one topic.");
        m_model.run(Command{command::BeginTransaction{{names.begin() + 1, names.end()}}, names.front()});
        return {};
    });
}

void TransactionBar::showSnapshot()
{
    const bool isOpen = !m_model.snapshot().transactionTopics.empty();
    for (QAction* action : actions())
        action->setVisible(m_model.features().hasServices);
    m_begin->setEnabled(!isOpen && m_model.isUsersTopic());
    m_commit->setEnabled(isOpen);
    m_abort->setEnabled(isOpen);
    showOwn();
    showOther();
    setVisible(!m_own->isHidden() || !m_other->isHidden());
}

void TransactionBar::showOwn()
{
    const Snapshot& snapshot = m_model.snapshot();
    const auto known = std::ranges::find(snapshot.transactions, WindowTransaction::id, &TransactionInfo::id);
    const QString topics = oneLine(joined(snapshot.transactionTopics, ", ", std::identity()));
    m_ownText->setText(known == snapshot.transactions.end() ? "The producer is in a transaction on " + topics + "."
                                                            : "Transaction on " + topics + ": " + ageOf(*known) + ".");
    m_own->setHidden(snapshot.transactionTopics.empty());
}

/// A transaction that ends soon is no news. And in the pipeline, each instance shows its own.
void TransactionBar::showOther()
{
    constexpr Milliseconds longEnough{2'000};
    const Snapshot& snapshot = m_model.snapshot();
    std::vector<const TransactionInfo*> others;
    for (const TransactionInfo& it : snapshot.transactions) {
        const bool isShown = it.id == WindowTransaction::id ? !snapshot.transactionTopics.empty()
                                                            : !it.isOutside && m_model.showsPipeline();
        if (!isShown && it.state == TransactionState::Ongoing && it.openFor >= longEnough)
            others.push_back(&it);
    }
    m_other->setHidden(others.empty());
    if (others.empty())
        return;

    // The oldest one on the topic in view is the one that holds back its consumers.
    const auto onStage = std::ranges::find_if(others, [this](const TransactionInfo* it) {
        return std::ranges::count(it->partitions, m_model.topicName(), &TopicPartition::topic) > 0;
    });
    const TransactionInfo& it = onStage == others.end() ? *others.front() : **onStage;
    m_otherId = it.id;
    m_otherText->setText(oneLine(concat(ownerText(it.id, it), " has a transaction on ", topicsText(it), ": "))
                         + ageOf(it)
                         + (others.size() > 1 ? QString(". Others that are open: %1.").arg(others.size() - 1) : "."));
}

} // namespace minikafka::ui
