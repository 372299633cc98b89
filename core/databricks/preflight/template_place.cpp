#include "core/databricks/preflight/template_place.h"

#include "core/model/scenario/matcher.h"

namespace flowbench::review {

QList<Place> Place::views(bool isMap) const
{
    if (value.isUndefined() || isForLaterVersion(value))
        return {};
    QList<Place> all = QList{*this} + below(u"$value"_s).views(isMap);
    const Place part = below(u"$contains"_s);
    if (isMap && part.value.isObject())
        all += part.views();
    else if (isMap && !part.value.isUndefined())
        all.append({QJsonObject{{plainText(part.value), QJsonObject()}}, part.path});
    return all;
}

QList<Place> Place::entries() const
{
    QList<Place> all;
    for (const Place &view : views()) {
        for (const QString &key : view.value.toObject().keys()) {
            if (!isOperator(key) && !isForLaterVersion(view.value[key]))
                all.append(view.below(key));
        }
    }
    return all;
}

QList<Place> Place::items() const
{
    QList<Place> all;
    for (const Place &view : views(false)) {
        for (const Place &list : {view, view.below(u"$unordered"_s), view.below(u"$includes"_s)}) {
            for (qsizetype index = 0; index < list.value.toArray().size(); ++index)
                all.append({list.value[index], list.path + JsonPath{QString::number(index)}});
        }
        all.append(view.below(u"$contains"_s));
    }
    return all;
}

} // namespace flowbench::review
