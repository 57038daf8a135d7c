#include "ui/panels/data/import_dialog.h"

#include "ui/kit/tables.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QStringDecoder>

namespace minikafka::ui {
namespace {

using transfer::Format;

QString topicNameFor(const QString& file)
{
    static const QRegularExpression unfit("[^A-Za-z0-9_-]+");
    return QFileInfo(file).completeBaseName().replace(unfit, "-").left(60);
}

/// The importer's messages name options of the command line. This names the dialog's controls instead.
std::string withControlNames(std::string problem)
{
    for (const auto& [option, control] : {std::pair(" (--header yes)", ""),
                                          {" (--header no)", ". First row, above, does that"},
                                          {"--header-line", "Header line, below"},
                                          {" (--format csv)", " (CSV)"},
                                          {" (--format key-value)", ""},
                                          {" (--format lines)", " (Plain lines). Format, above, does that"},
                                          {"Say --separator comma", "Choose the separator Comma"},
                                          {"--separator semicolon", "Semicolon"},
                                          {"Say --key key", "Choose the key"},
                                          {"whole=yes, or ", ""},
                                          {"--whole", "\"Store each row whole\""}})
        problem = replaced(problem, option, control);
    return problem;
}

} // namespace

ImportDialog::ImportDialog(WindowModel& model, const QString& file, const std::string& topic, QWidget* window)
    : Dialog("Import", window)
    , m_model(model)
    , m_options{file.toStdString()}
    , m_topic(new QLineEdit(topic.empty() ? topicNameFor(file) : toQt(topic)))
{
    auto* title = new ElidedLabel("Import " + oneLine(QFileInfo(file).fileName().toStdString()), "",
                                  Theme::font(16, QFont::DemiBold));
    m_rows->setHorizontalHeaderLabels({"Line", "Key", "Value"});
    QTableView* table = makeTable("Preview", m_rows);
    table->setFont(Theme::monoFont(12));
    table->setColumnWidth(0, 48);
    table->setColumnWidth(1, 130);
    table->horizontalHeader()->setStretchLastSection(true);
    m_verdict->setMinimumHeight(38);
    QPushButton* cancel = makeDialogButton("Cancel");
    cancel->setMinimumWidth(84);
    m_start->setMinimumWidth(84);
    m_start->setDefault(true);
    QLayout* bottom = makeRow({makeFurtherChoices(), stretcher(), cancel, m_start});
    layOut(this, makeColumn({title, makeChoices(), {table, 1}, m_verdict, bottom}, 10), margins);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_start, &QPushButton::clicked, this, [this] {
        m_model.run(Command{command::Import{m_options}, this->topic()});
        accept();
    });
    connect(m_topic, &QLineEdit::textChanged, this, &ImportDialog::showVerdict);
    connect(&model, &WindowModel::updated, this, &ImportDialog::showSnapshot);
    askForPreview();
    resize(QSize(860, 540).boundedTo(window->size() - QSize(40, 40)));
}

QLayout* ImportDialog::makeChoices()
{
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(3);
    int column = 0;
    const auto place = [&](const QString& name, QWidget* field) {
        field->setAccessibleName(name);
        grid->addWidget(new ElidedLabel(name, "muted"), 0, column);
        grid->addWidget(field, 1, column);
        grid->setColumnStretch(column++, 1);
    };
    const auto add
        = [&](const QString& name, QComboBox* box, const QStringList& items, const std::function<void(int)>& choose) {
              place(name, box);
              box->addItems(items);
              connect(box, &QComboBox::activated, this, [this, choose](int index) {
                  choose(index);
                  askForPreview();
              });
          };
    place("Into topic", m_topic);
    add("Format", m_format, {"JSON", "CSV", "Plain lines", "Key, tab, value"}, [this](int index) {
        m_options = {.file = m_options.file, .format = static_cast<Format>(index), .encoding = m_options.encoding};
    });
    add("Key", m_key, {}, [this](int) { m_options.key = m_key->currentData().toString().toStdString(); });
    add("Separator", m_separator, {"As found", "Comma", "Semicolon", "Tab", "Bar"}, [this](int) {
        m_options.separator = transfer::findSeparator(m_separator->currentText().toStdString());
        m_options.key.reset();
    });
    add("First row", m_header, {"As found", "Names", "Data"}, [this](int index) {
        m_options.headerLine.reset();
        m_options.hasHeader = index == 0 ? std::nullopt : std::optional(index == 1);
        m_options.key.reset();
    });
    QStringList encodings{"Unicode",    "Windows-1252", "Windows-1250", "Windows-1251",
                          "ISO-8859-1", "Macintosh",    "GB18030",      "Shift_JIS"};
    encodings.removeIf([](const QString& it) { return it != "Unicode" && !QStringDecoder(qPrintable(it)).isValid(); });
    add("Encoding", m_encoding, encodings,
        [this](int index) { m_options.encoding = index == 0 ? "" : m_encoding->currentText().toStdString(); });
    return grid;
}

QLayout* ImportDialog::makeFurtherChoices()
{
    constexpr int lastLine = 60;
    m_headerLine->setToolTip("The line that names the columns. The lines above it are not imported.");
    m_headerLine->addItem("Header line: as found");
    for (int line = 1; line <= lastLine; ++line)
        m_headerLine->addItem(QString("Header line: %1").arg(line));
    connect(m_headerLine, &QComboBox::activated, this, [this](int line) {
        m_options.headerLine = line > 0 ? std::optional(line) : std::nullopt;
        m_options.hasHeader.reset();
        m_options.key.reset();
        askForPreview();
    });

    m_times->addItems(
        {"Keep the times, if that is safe", "Keep the times, even if they expire", "Use the time of the import"});
    connect(m_times, &QComboBox::activated, this, [this](int index) {
        m_options.keepsTimes = index == 0 ? std::nullopt : std::optional(index == 1);
        askForPreview();
    });

    m_whole->setToolTip("Even a row that has just a key and a value is then stored as one value");
    connect(m_whole, &QCheckBox::clicked, this, [this](bool isWhole) {
        m_options.isWhole = isWhole;
        askForPreview();
    });

    for (QWidget* choice : std::initializer_list<QWidget*>{m_headerLine, m_times, m_whole})
        choice->hide();
    return makeRow({m_headerLine, m_times, m_whole}, 14);
}

void ImportDialog::askForPreview()
{
    m_preview.reset();
    m_model.inClassroom([options = m_options](Classroom& room) { room.transfers().preview(options); });
    showVerdict();
}

void ImportDialog::showSnapshot()
{
    const auto& latest = m_model.snapshot().transfers.preview;
    if (latest && latest->options == m_options && std::exchange(m_preview, latest) != latest)
        showPreview();
    showVerdict();
}

void ImportDialog::showPreview()
{
    const Format format = m_preview->format.value_or(Format::Lines);
    m_format->setCurrentIndex(m_preview->format ? static_cast<int>(format) : -1);
    m_separator->setEnabled(format == Format::Csv);
    m_header->setEnabled(format == Format::Csv);
    if (!m_options.separator)
        m_separator->setCurrentIndex(0);
    if (!m_options.hasHeader)
        m_header->setCurrentIndex(0);
    m_headerLine->setCurrentIndex(static_cast<int>(m_options.headerLine.value_or(0)));
    m_headerLine->setVisible(format == Format::Csv);
    if (!m_options.keepsTimes)
        m_times->setCurrentIndex(0);
    m_times->setVisible(m_preview->hasTimes);
    m_whole->setChecked(m_options.isWhole);
    m_whole->setVisible(m_options.isWhole || std::ranges::any_of(m_preview->columns, [](const auto& it) {
                            return equalsIgnoringCase(it, "value") || it == "payload";
                        }));
    m_key->clear();
    m_key->addItem("No key", "");
    for (const std::string& column : m_preview->columns) {
        m_key->addItem(oneLine(column), toQt(column));
        if (equalsIgnoringCase(column, m_preview->keyColumn))
            m_key->setCurrentIndex(m_key->count() - 1);
    }
    m_key->setEnabled(m_key->count() > 1);
    m_rows->setRowCount(0);
    for (const auto& line : m_preview->lines)
        m_rows->appendRow({new QStandardItem(number(line.number)), new QStandardItem(oneLine(line.key)),
                           new QStandardItem(oneLine(line.value))});
}

void ImportDialog::showVerdict()
{
    const bool exists = hasTopic(m_model.snapshot(), topic());
    const auto named = exists ? Result<void>{} : checkTopicName(topic());
    const std::string problem = !named ? named.error().message : m_preview ? m_preview->problem : "";
    m_verdict->setText(
        !problem.empty() ? oneLine(withControlNames(problem))
        : !m_preview
            ? "Reading…"
            : oneLine(concat("Read as ", m_preview->description, ". Every row is checked before the first goes to ",
                             exists ? "the end of " : "the new topic ", shortened(topic(), 60), ".")));
    setRole(m_verdict, problem.empty() ? "muted" : "error");
    m_start->setEnabled(m_preview && problem.empty());
}

} // namespace minikafka::ui
