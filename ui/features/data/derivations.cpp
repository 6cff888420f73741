#include "core/steps/attach/attach_step.h"
#include "core/steps/common/view_settings.h"
#include "core/steps/concat/concat_step.h"
#include "core/steps/intersect/intersect_step.h"
#include "core/steps/normalize/normalize_step.h"
#include "core/steps/pool/pool_step.h"
#include "core/steps/restrict/restrict_step.h"
#include "core/steps/svd/svd_step.h"
#include "ui/features/data/derive_dialogs.h"
#include "ui/widgets/normalization_box.h"
#include "ui/widgets/number_box.h"
#include "ui/widgets/path_edit.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QSpinBox>

namespace sparselens {
namespace {

using ItemIds = std::vector<ItemId>;

NormalizationBox* makeScalingChoice(std::optional<Normalization> selected) {
    return new NormalizationBox(selected, QObject::tr("Default: word or columns if dense, none if sparse"));
}

QString addNameSuffix(const DeriveDialog& dialog, const QString& suffix) {
    return dialog.inputNames().front() + ", " + suffix;
}

void fillNormalize(DeriveDialog& dialog, const ItemIds& inputs, const Json& settings) {
    dialog.addInput(QObject::tr("Vectors"), inputs.front());
    NormalizationBox* scaling =
        dialog.add(QObject::tr("Normalisation"), new NormalizationBox(findStoredNormalization(settings)));
    scaling->removeItem(scaling->findData(int(Normalization::None)));
    dialog.result = [&dialog, scaling] {
        return std::pair(addNameSuffix(dialog, QObject::tr("normalised")),
                         makeNormalizeStep(scaling->getValue().value()));
    };
}

void fillRestrict(DeriveDialog& dialog, const ItemIds& inputs, const Json& settings) {
    dialog.addInput(QObject::tr("Vectors"), inputs.front());
    const RestrictSettings earlier = parseRestrictSettings(settings);
    const PathEdit* words = dialog.add(QObject::tr("Word list"), new PathEdit(earlier.words));
    QSpinBox* top = dialog.add(QObject::tr("First rows"), new QSpinBox);
    top->setRange(0, 100'000'000);
    top->setSpecialValueText(QObject::tr("All"));
    top->setValue(int(earlier.top.value_or(0)));
    auto* where = dialog.add(QObject::tr("Only rows where"), new QLineEdit(toQString(earlier.where)));
    where->setPlaceholderText(QObject::tr("column=value, or with !=, <, <=, > or >="));
    dialog.result = [&dialog, words, top, where] {
        const RestrictSettings restriction{words->getPath(),
                                           top->value() == 0 ? std::nullopt : std::optional<std::size_t>(top->value()),
                                           where->text().trimmed().toStdString()};
        if (restriction.words.empty() && !restriction.top && restriction.where.empty())
            throw Error(QObject::tr("choose a word list, a number of rows or a condition").toStdString());
        const QString suffix = !restriction.where.empty()  ? toQString(restriction.where)
                               : restriction.words.empty() ? QObject::tr("first %1").arg(top->value())
                                                           : toDisplayPath(restriction.words.stem());
        return std::pair(addNameSuffix(dialog, suffix), makeRestrictStep(restriction));
    };
}

void fillAttach(DeriveDialog& dialog, const ItemIds& inputs, const Json& settings) {
    dialog.addInput(QObject::tr("Vectors"), inputs.front());
    const AttachOptions earlier = parseAttachSettings(settings);
    const PathEdit* table = dialog.add(QObject::tr("Metadata"), new PathEdit(earlier.file));
    auto* key = dialog.add(QObject::tr("Matched by column"), new QLineEdit(toQString(earlier.keyColumn)));
    key->setPlaceholderText(QObject::tr("One with the labels, or by position"));
    dialog.result = [&dialog, table, key, earlier] {
        if (table->getPath().empty())
            throw Error(QObject::tr("choose a table of metadata").toStdString());
        return std::pair(dialog.inputNames().front() + " + " + toDisplayPath(table->getPath().stem()),
                         makeAttachStep({table->getPath(), key->text().toStdString(), {}, earlier.pictureColumn}));
    };
}

void fillIntersect(DeriveDialog& dialog, const ItemIds& inputs, const Json& settings) {
    for (std::size_t i = 0; i < inputs.size(); ++i)
        dialog.addInput(QObject::tr("Vectors %1").arg(i + 1), inputs[i]);
    QComboBox* kept = dialog.add(QObject::tr("Cut down"), new QComboBox);
    for (std::size_t i = 0; i < inputs.size(); ++i)
        kept->addItem(QObject::tr("Vectors %1").arg(i + 1));
    kept->setCurrentIndex(int(parseIntersectSettings(settings).keep) - 1);
    dialog.showLosses();
    dialog.result = [&dialog, kept] {
        QStringList names = dialog.inputNames();
        names.move(kept->currentIndex(), 0);
        return std::pair(names.join(" ∩ "), makeIntersectStep(kept->currentIndex()));
    };
}

void fillPool(DeriveDialog& dialog, const ItemIds& inputs, const Json& settings) {
    dialog.addInput(QObject::tr("Vectors"), inputs.front());
    QComboBox* pooling = dialog.add(QObject::tr("Pooling"), new QComboBox);
    pooling->addItems({QObject::tr("Mean (CNN-Mean)"), QObject::tr("Maximum (CNN-Max)")});
    const PoolSettings earlier = parsePoolSettings(settings);
    pooling->setCurrentIndex(int(earlier.pooling));
    const QComboBox* groups =
        dialog.addColumnChoice(QObject::tr("One vector for each"), QObject::tr("Label"), earlier.column);
    dialog.result = [&dialog, pooling, groups] {
        const QString name = toQString(poolingNames.at(pooling->currentIndex()));
        const QString column = groups->currentData().toString();
        return std::pair(addNameSuffix(dialog, column.isEmpty() ? name : QObject::tr("%1 by %2").arg(name, column)),
                         makePoolStep({Pooling(pooling->currentIndex()), column.toStdString()}));
    };
}

void fillConcat(DeriveDialog& dialog, const ItemIds& inputs, const Json& settings) {
    const auto earlier = settings.empty()
                             ? std::vector(inputs.size(), ViewSettings{.weight = 1 / double(inputs.size())})
                             : parseConcatParts(settings);
    // Two weights that sum to one are shown as alpha.
    const bool byAlpha = inputs.size() == 2 && earlier[1].weight == 1 - earlier[0].weight;
    std::vector<const NormalizationBox*> scalings;
    std::vector<const NumberBox*> weights;
    const auto addWeight = [&](const QString& name, double value) {
        weights.push_back(dialog.add(name, new NumberBox(name, value)));
    };
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        dialog.addInput(QObject::tr("Vectors %1").arg(i + 1), inputs[i]);
        scalings.push_back(
            dialog.add(QObject::tr("Normalisation %1").arg(i + 1), makeScalingChoice(earlier[i].normalization)));
        if (!byAlpha)
            addWeight(QObject::tr("Weight %1").arg(i + 1), earlier[i].weight);
    }
    if (byAlpha)
        addWeight(QObject::tr("Alpha"), earlier[0].weight);
    dialog.showLosses();
    dialog.result = [&dialog, scalings, weights, byAlpha] {
        std::vector<ViewSettings> parts;
        for (std::size_t i = 0; i < scalings.size(); ++i) {
            parts.push_back(
                {scalings[i]->getValue(), byAlpha && i == 1 ? 1 - parts[0].weight : weights[i]->getValue()});
            if (parts.back().weight < 0)
                throw Error(
                    (byAlpha ? QObject::tr("alpha must be from 0 to 1") : QObject::tr("a weight must not be negative"))
                        .toStdString());
        }
        const QString alpha = byAlpha ? QString(", α %1").arg(parts[0].weight) : QString();
        return std::pair(dialog.inputNames().join(" ‖ ") + alpha, makeConcatStep(parts));
    };
}

void fillSvd(DeriveDialog& dialog, const ItemIds& inputs, const Json& settings) {
    const QComboBox* input = dialog.addInput(QObject::tr("Vectors"), inputs.front());
    QSpinBox* dimensions = dialog.add(QObject::tr("Dimensions"), new QSpinBox);
    const auto limit = [&dialog, dimensions] {
        if (const Item* item = dialog.workspace().getItem(dialog.inputs().front()))
            dimensions->setRange(1, int(std::min(item->metadata->words, item->metadata->dimensions)));
    };
    limit();
    QObject::connect(input, &QComboBox::currentIndexChanged, &dialog, limit);
    dimensions->setValue(settings.empty() ? std::min(200, dimensions->maximum() / 2)
                                          : int(parseSvdSettings(settings).dimensions));
    const NormalizationBox* scaling =
        dialog.add(QObject::tr("Normalisation"), makeScalingChoice(findStoredNormalization(settings)));
    dialog.result = [&dialog, dimensions, scaling] {
        return std::pair(addNameSuffix(dialog, QString("SVD %1").arg(dimensions->value())),
                         makeSvdStep(dimensions->value(), scaling->getValue()));
    };
}

} // namespace

const std::vector<DerivationEntry>& derivations() {
    static const std::vector<DerivationEntry> all{
        {normalizeKind, QObject::tr("&Normalise…"),
         QObject::tr("Rescales each word's vector. A vector of zeros stays zero."), fillNormalize},
        {attachKind, QObject::tr("&Attach Metadata…"),
         QObject::tr(
             "Adds the columns of a table, such as categories or ratings, to the rows of vectors or of a model."),
         fillAttach},
        {restrictKind, QObject::tr("&Restrict Rows…"),
         QObject::tr("Keeps the words that a file lists, one a line, the first rows, or the rows with a value in a "
                     "column. A word is looked up exactly, then in lower case."),
         fillRestrict},
        {intersectKind, QObject::tr("In&tersect Lexicons…"),
         QObject::tr("Cuts one set of vectors down to the words that all have, in the order of the first."),
         fillIntersect},
        {poolKind, QObject::tr("&Pool Rows…"),
         QObject::tr("Makes one vector of all rows with the same label, such as a word's images, or with the same "
                     "value in a column."),
         fillPool},
        {concatKind, QObject::tr("&Concatenate…"),
         QObject::tr(
             "Joins the normalised, weighted vectors of each shared word. For two, the weights are α and 1 − α."),
         fillConcat},
        {svdKind, QObject::tr("Reduce by &SVD…"),
         QObject::tr("Keeps the leading columns of U S, where U S Vᵀ is the normalised vectors."), fillSvd},
    };
    return all;
}

} // namespace sparselens
