#include "ui/panels/protocol/connect_dialog.h"

#include "core/base/io/address.h"
#include "ui/kit/tables.h"

#include <QFile>
#include <QTabBar>

namespace minikafka::ui {
namespace {

constexpr auto snippets = std::to_array<std::pair<const char*, const char*>>(
    {{"kcat", "kcat.sh"}, {"Python", "hello.py"}, {"Java", "Hello.java"}, {"Node", "hello.mjs"}, {"Go", "hello.go"}});

qsizetype markComment(const QString& line, const Colours& colours, QTextCharFormat& format)
{
    format.setForeground(colours.muted);
    return line.startsWith('#') || line.startsWith("//") ? line.size() : 0;
}

} // namespace

QString snippetFor(const QString& file, int port, const std::string& topic)
{
    QFile source(":/snippets/" + file);
    QString text = source.open(QIODevice::ReadOnly) ? QString::fromUtf8(source.readAll()) : QString();
    text.replace(QString(":%1").arg(usualKafkaPort), QString(":%1").arg(port));
    // Any other name could be taken for code or an option, and no Kafka client would accept it.
    return checkTopicName(topic) && !topic.starts_with('-') ? text.replace("orders", toQt(topic)) : text;
}

void showConnectDialog(QWidget* parent, WindowModel& model, QAction* portSwitch)
{
    auto* dialog = new Dialog("Connect", parent);
    auto* title = new QLabel("Connect a real Kafka client");
    title->setFont(Theme::font(16, QFont::Bold));
    QLabel* state = paragraph({}, "muted");
    QPushButton* turnOn = buttonFor(portSwitch, "Turn it on", "primary");
    turnOn->setCheckable(false);
    auto* languages = withName(new QTabBar, "Client");
    languages->setExpanding(false);
    for (const auto& [name, file] : snippets)
        languages->addTab(name);
    QPlainTextEdit* code = makeTextPane("Snippet", model.theme(), markComment);
    code->setLineWrapMode(QPlainTextEdit::NoWrap);
    QPushButton* copy = Dialog::makeDialogButton("Copy");
    QPushButton* close = Dialog::makeDialogButton("Close");
    layOut(
        dialog,
        makeColumn({title, makeRow({{state, 1}, turnOn}), languages, {code, 1}, makeRow({stretcher(), copy, close})}),
        Dialog::margins);

    const auto show = [=, &model, topic = model.snapshot().sandbox ? model.workspaceTopic() : model.topicName()] {
        PortState port = model.snapshot().kafka;
        const auto& brokers = model.snapshot().brokers.brokers;
        if (const auto running = std::ranges::find(brokers, false, &BrokerInfo::isStopped);
            port.isOn && running != brokers.end() && !model.snapshot().sandbox)
            port.port += running->id - 1;
        const int number = port.port > 0 ? port.port : usualKafkaPort;
        const QString address = toQt(withPort("127.0.0.1", number));
        state->setText(port.isOn ? QString("Each writes one record to %1, and then reads in a group. Watch "
                                           "it appear on the stage.%2")
                                       .arg(address, port.networkAddress.empty()
                                                         ? ""
                                                         : " Guests find their own settings on the student page.")
                                 : toQt(port.problem) + (port.problem.empty() ? "" : " ")
                                       + "The Kafka port is off, so nothing can connect yet.");
        turnOn->setHidden(port.isOn);
        const QString text
            = snippetFor(snippets.at(static_cast<std::size_t>(languages->currentIndex())).second, number, topic);
        if (text == code->toPlainText())
            return;
        code->setPlainText(text);
        copy->setText("Copy");
    };
    QObject::connect(&model, &WindowModel::updated, dialog, show);
    QObject::connect(languages, &QTabBar::currentChanged, dialog, show);
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(copy, &QPushButton::clicked, dialog, [copy, code] {
        copyToClipboard(code->toPlainText());
        copy->setText("Copied");
    });
    show();
    dialog->resize(QSize(860, 600).boundedTo(parent->window()->size() - QSize(40, 40)));
    dialog->open();
}

} // namespace minikafka::ui
