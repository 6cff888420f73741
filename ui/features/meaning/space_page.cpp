#include "ui/features/meaning/space_page.h"

#include "ui/widgets/labels.h"

#include <QBoxLayout>

namespace sparselens {

SpacePage::SpacePage(Workbench& workbench)
    : workbench_(workbench), workspace_(workbench.getWorkspace()), query_(workspace_.getJobs()) {
    connect(&workbench.getComparison(), &Comparison::changed, this, &SpacePage::invalidate);
}

void SpacePage::invalidate() {
    query_.cancel();
    isOutdated_ = !isVisible() || !getSpace() || !workbench_.getComparison().getSelectedLoader().getItem();
    if (!isOutdated_)
        refresh();
}

void SpacePage::showEvent(QShowEvent*) {
    if (isOutdated_)
        invalidate();
}

void SpacePage::follow(const Link& link) {
    workspace_.getSelection().follow(link, getItem().id);
}

void SpacePage::addField(QBoxLayout& row, const QString& name, QWidget* field, int stretch) {
    QLabel* caption = makePlainLabel(name);
    caption->setWordWrap(false);
    field->setAccessibleName(name);
    row.addWidget(caption);
    row.addWidget(field, stretch);
}

} // namespace sparselens
