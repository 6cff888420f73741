#include "ui/shell/workspace/item_text.h"

#include "core/base/text.h"
#include "core/steps/common/vector_results.h"
#include "ui/widgets/text.h"

#include <QLocale>

namespace sparselens {
namespace {

/// Reports can hold long lists, which belong in a view.
constexpr std::size_t maxListed = 12;

QString formatValueText(const Json& value) {
    if (value.is_boolean())
        return value.get<bool>() ? QObject::tr("yes") : QObject::tr("no");
    if (value.is_number_float())
        return QString::number(value.get<double>(), 'g', 5);
    if (value.is_number())
        return toQString(value.dump());
    if (value.is_string())
        return toQString(value.get<std::string>());
    QStringList parts;
    for (std::size_t i = 0; value.is_array() && i < std::min(value.size(), maxListed); ++i)
        parts.append(formatValueText(value[i]));
    return parts.join(", ") + (value.size() > maxListed ? ", …" : "");
}

/// Report keys are lower case, regardless of the term's conventional capitalisation.
QString getKeyCaption(QString key) {
    static const std::array<std::pair<QRegularExpression, const char*>, 7> spellings{
        {{QRegularExpression(R"(\bmap\b)"), "MAP"},
         {QRegularExpression(R"(\bmrr\b)"), "MRR"},
         {QRegularExpression(R"(\bp at )"), "P@"},
         {QRegularExpression(R"(\brsa\b)"), "RSA"},
         {QRegularExpression("two vs two"), "2 vs. 2"},
         {QRegularExpression("dist ratio"), "DistRatio"},
         {QRegularExpression(R"(\brdm\b)"), "RDM"}}};
    for (const auto& [words, spelling] : spellings)
        key.replace(words, spelling);
    return key == "p" ? key : capitalise(key);
}

void appendValues(NamedValues& values, const QString& name, const Json& value) {
    const bool listsObjects = value.is_array() && !value.empty() && value.front().is_structured();
    if (value.is_structured() && value.size() > 4 * maxListed && (listsObjects || value.is_object()))
        return;
    if (value.is_object()) {
        for (const auto& entry : value.items())
            appendValues(values, (name + ' ' + toQString(entry.key()).replace('_', ' ')).trimmed(), entry.value());
    } else if (listsObjects) {
        // The entries of "views" are "view 1" and "view 2", and a single one needs no number.
        const QString singular = name.endsWith('s') ? name.chopped(1) : name;
        for (std::size_t i = 0; i < value.size(); ++i)
            appendValues(values, value.size() == 1 ? QString() : singular + ' ' + QString::number(i + 1), value[i]);
    } else if (const QString text = formatValueText(value); !text.isEmpty()) {
        values.append({getKeyCaption(name), text});
    }
}

} // namespace

QString getShape(const Item& item) {
    if (!item.hasVectors())
        return {};
    const ResultMetadata& metadata = *item.metadata;
    QString shape =
        toQString(formatCount(metadata.words, "word") + " × " + formatCount(metadata.dimensions, "dimension"));
    if (const std::optional<double> fraction = findSparsity(metadata.report))
        shape += QObject::tr(", %1%\u00a0zeros").arg(100 * *fraction, 0, 'f', 1);
    return shape;
}

QString getIconName(const Item& item) {
    return item.isSparse() ? "model" : item.hasVectors() ? "vectors" : "result";
}

NamedValues makeNamedValues(const Json& object) {
    NamedValues values;
    appendValues(values, {}, object);
    return values;
}

QString formatDuration(double seconds) {
    const qint64 whole = qRound64(seconds);
    if (whole >= 3600)
        return QObject::tr("%1 h %2 min").arg(whole / 3600).arg(whole / 60 % 60);
    if (whole >= 60)
        return QObject::tr("%1 min %2 s").arg(whole / 60).arg(whole % 60);
    return QObject::tr("%1 s").arg(seconds, 0, 'f', seconds < 0.1 ? 2 : seconds < 10 ? 1 : 0);
}

} // namespace sparselens
