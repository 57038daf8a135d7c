#include "ui/panels/services/service_dialog.h"

#include "ui/kit/dialogs.h"

#include <QFormLayout>
#include <QSpinBox>

namespace minikafka::ui {
namespace {

/// It shows only the fields that the chosen operation uses.
class ServiceForm final : public QWidget {
public:
    explicit ServiceForm(const WindowModel& model)
    {
        for (const TopicInfo& topic : model.snapshot().topics) {
            for (QComboBox* box : topic.isInternal ? QList<QComboBox*>() : QList{m_from, m_table})
                box->addItem(toQt(topic.name));
        }
        m_from->setCurrentText(toQt(model.topicName()));
        m_operation->addItems({"Copy", "Filter", "Change the key", "Count", "Sum", "Join with a table"});
        m_test->addItems({"is above", "equals"});
        m_guarantee->addItems({"At most once", "At least once", "Exactly once"});
        m_guarantee->setCurrentIndex(static_cast<int>(ServiceSettings{}.guarantee));
        m_instances->setRange(1, ServiceSettings::maxInstances);
        for (QSpinBox* box : {m_window, m_grace}) {
            box->setRange(0, static_cast<int>(ServiceSettings::longestWindow / std::chrono::seconds(1)));
            box->setSuffix(" s");
        }
        m_window->setSpecialValueText("no windows");
        for (QSpinBox* box : {m_window, m_grace, m_instances})
            box->setButtonSymbols(QAbstractSpinBox::NoButtons);

        m_rows->setContentsMargins({});
        for (QWidget* field :
             std::initializer_list<QWidget*>{m_name, m_from, m_to, m_operation, m_field, m_condition, m_by, m_window,
                                             m_grace, m_time, m_table, m_guarantee, m_instances})
            m_rows->addRow(field->accessibleName(), field);
        connect(m_operation, &QComboBox::currentIndexChanged, this, &ServiceForm::showFields);
        connect(m_window, &QSpinBox::valueChanged, this, &ServiceForm::showFields);
        setFocusProxy(m_name);
        showFields();
    }

    [[nodiscard]] Result<ServiceSettings> settings() const
    {
        const auto typed = [this](QLineEdit* field) {
            return field->isVisibleTo(this) ? field->text().trimmed().toStdString() : std::string();
        };
        const auto seconds
            = [this](QSpinBox* box) { return std::chrono::seconds(box->isVisibleTo(this) ? box->value() : 0); };
        ServiceSettings it{m_from->currentText().toStdString(), typed(m_name), typed(m_to), operation()};
        it.field = typed(m_field).empty() ? it.field : typed(m_field);
        it.by = typed(m_by);
        it.window = seconds(m_window);
        it.grace = seconds(m_grace);
        it.timeField = typed(m_time);
        it.table = it.operation == Operation::Join ? m_table->currentText().toStdString() : "";
        it.guarantee = static_cast<Guarantee>(m_guarantee->currentIndex());
        it.instances = m_instances->value();

        if (it.name.empty() || it.to.empty())
            return refuse(it.name.empty() ? "Give the service a name." : "Name the topic that it writes.");
        if (it.operation == Operation::Rekey && it.by.empty())
            return refuse("Name the field that becomes the key.");
        if (it.operation == Operation::Filter && m_test->currentIndex() == 1)
            it.equals = typed(m_limit);
        else if (it.operation == Operation::Filter)
            it.above = toReal(typed(m_limit));
        if (it.operation == Operation::Filter && !it.above && !it.equals)
            return refuse("Type the number that the field must be above, such as 20 or 19.9.");
        return it;
    }

private:
    [[nodiscard]] Operation operation() const { return static_cast<Operation>(m_operation->currentIndex()); }

    void showFields()
    {
        const bool aggregates = operation() == Operation::Count || operation() == Operation::Sum;
        m_rows->setRowVisible(m_field, operation() == Operation::Filter || operation() == Operation::Sum);
        m_rows->setRowVisible(m_condition, operation() == Operation::Filter);
        m_rows->setRowVisible(m_by, aggregates || operation() == Operation::Rekey);
        m_by->setPlaceholderText(aggregates ? "the record's key" : "a field of the value, such as city");
        m_rows->setRowVisible(m_window, aggregates);
        m_rows->setRowVisible(m_grace, aggregates && m_window->value() > 0);
        m_rows->setRowVisible(m_time, aggregates && m_window->value() > 0);
        m_rows->setRowVisible(m_table, operation() == Operation::Join);
    }

    QFormLayout* m_rows = new QFormLayout(this);
    QLineEdit* m_name = makeField("Name", "such as charge");
    QComboBox* m_from = withName(new ElidedComboBox, "Reads");
    QLineEdit* m_to = makeField("Writes", "a topic; it is made if it does not exist");
    QComboBox* m_operation = withName(new ElidedComboBox, "Does");
    QLineEdit* m_field = makeField("Field", "amount");
    QComboBox* m_test = withName(new QComboBox, "Test");
    QLineEdit* m_limit = makeField("Compared with", "20");
    QWidget* m_condition = withName(layOut(new QWidget, makeRow({m_test, {m_limit, 1}})), "Keep if it");
    QLineEdit* m_by = makeField("By", {});
    QSpinBox* m_window = withName(new QSpinBox, "Window");
    QSpinBox* m_grace = withName(new QSpinBox, "Grace period");
    QLineEdit* m_time = makeField("Time field", "the record's timestamp");
    QComboBox* m_table = withName(new ElidedComboBox, "Table");
    QComboBox* m_guarantee = withName(new ElidedComboBox, "Guarantee");
    QSpinBox* m_instances = withName(new QSpinBox, "Instances");
};

} // namespace

void askForNewService(QWidget* parent, WindowModel& model)
{
    auto* form = new ServiceForm(model);
    const Question question{"Add a service", "It reads one topic and writes another. Its name is also its group.",
                            "Add"};
    askWith(parent, question, form, [form, &model]() -> Result<void> {
        const auto settings = form->settings();
        if (!settings)
            return fail(settings.error());
        if (std::ranges::count(model.snapshot().services, settings->name) > 0)
            return refuse("There is already a service of that name.");
        if (auto valid = checkService(*settings); !valid)
            return valid;
        model.run(Command{command::AddService{*settings}, {}});
        model.showService(settings->name);
        return {};
    });
}

} // namespace minikafka::ui
