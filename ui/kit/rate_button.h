// Chooses how many records a second a client handles while it keeps going by itself.
#pragma once

#include <QActionGroup>
#include <QPushButton>

namespace minikafka::ui {

class RateButton final : public QPushButton {
    Q_OBJECT

public:
    explicit RateButton(const QString& accessibleName, QWidget* parent = nullptr);

    [[nodiscard]] int perSecond() const { return m_perSecond; }
    void setPerSecond(int perSecond);

Q_SIGNALS:
    void chosen();

private:
    QActionGroup* m_rates;
    int m_perSecond = 0;
};

} // namespace minikafka::ui
