#include "ui/panels/producer/acks_menu.h"

#include "ui/kit/text.h"
#include "ui/kit/widgets.h"

namespace minikafka::ui {

AcksMenu::AcksMenu(WindowModel& model, QWidget* parent) : ChoiceMenu("&Acknowledgements", parent), m_model(model)
{
    const auto settings = [&model] { return model.snapshot().producer.settings; };
    const auto addAcks = [&](const QString& text, Acks acks) {
        const auto choose = [&model, settings, acks] {
            const bool mustGiveUp = acks != Acks::All && settings().isIdempotent; // Idempotence needs acks=all.
            model.run(command::ConfigureProducer{.acks = acks,
                                                 .isIdempotent = mustGiveUp ? std::optional(false) : std::nullopt});
        };
        addChoice(text, choose, [settings, acks] { return settings().acks == acks; });
    };
    addHeading("WAIT FOR (acks)");
    addAcks("0: nothing", Acks::None);
    addAcks("1: the leader", Acks::Leader);
    addAcks("all: every copy in sync", Acks::All);

    addHeading("A RETRY IS (enable.idempotence)");
    addChoice(
        "Written again", [&model] { model.run(command::ConfigureProducer{.isIdempotent = false}); },
        [settings] { return !settings().isIdempotent; });
    addChoice(
        "Recognised: idempotent",
        [&model] { model.run(command::ConfigureProducer{.acks = Acks::All, .isIdempotent = true}); },
        [settings] { return settings().isIdempotent; });

    addSeparator();
    QAction* lose = addAction("Lose the next acknowledgement", this, [&model] { model.run(command::LoseAck{}); });
    connect(this, &QMenu::aboutToShow, lose, [&model, settings, lose] {
        lose->setEnabled(!model.snapshot().producer.losesNextAck && settings().acks != Acks::None);
    });
}

QPushButton* AcksMenu::makeButton(const char* role)
{
    QPushButton* button = menuButton(this, "Acks", role);
    button->setToolTip("What the producer waits for, and whether it is idempotent");
    connect(&m_model, &WindowModel::updated, button,
            [this, button] { button->setText("acks=" + toQt(nameOf(m_model.snapshot().producer.settings.acks))); });
    return button;
}

} // namespace minikafka::ui
