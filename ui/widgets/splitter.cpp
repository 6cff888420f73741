#include "ui/widgets/splitter.h"

namespace sparselens {

QSplitter* makeSplitter(Qt::Orientation orientation, std::initializer_list<std::pair<QWidget*, int>> parts) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    if (orientation == Qt::Horizontal)
        splitter->setHandleWidth(10);
    QList<int> sizes;
    for (const auto& [part, fraction] : parts) {
        splitter->addWidget(part);
        // Sizes below a part's minimum would not be treated as proportions.
        sizes.append(1000 * fraction);
    }
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace sparselens
