#include "ui/panels/producer/stream_menu.h"

namespace minikafka::ui {

StreamMenu::StreamMenu(QWidget* parent) : ChoiceMenu("Sample st&ream", parent)
{
    addHeading("Make up");
    for (const auto& choice :
         {std::pair("Orders", SampleStream::Orders), std::pair("Page clicks", SampleStream::Clicks),
          std::pair("Sensor readings", SampleStream::Sensors)}) {
        const auto choose = [this, choice] {
            m_stream = choice.second;
            Q_EMIT chosen();
        };
        addChoice(choice.first, choose, [this, choice] { return m_stream == choice.second; });
    }
}

QString StreamMenu::noun() const
{
    return m_stream == SampleStream::Clicks ? "clicks" : m_stream == SampleStream::Sensors ? "readings" : "orders";
}

} // namespace minikafka::ui
