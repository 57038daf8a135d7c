#include "tests/kafka/support/suite.h"

#include <QApplication>

int main(int argc, char** argv)
{
    // Real widgets, painted in memory, so that no window pops up. Set QT_QPA_PLATFORM=xcb to watch.
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    return runSuites(QCoreApplication::arguments());
}
