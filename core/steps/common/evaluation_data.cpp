#include "core/steps/common/evaluation_data.h"

#include <fmt/format.h>

namespace sparselens {

std::string formatDetected(const std::string& file, std::span<const std::string> detected) {
    return detected.empty() ? "" : fmt::format("{}: {}\n", file, fmt::join(detected, ", "));
}

void describeDataMember(ParameterList& list, EvaluationData& data) {
    list.add("data_member", data.member, "The entry, sheet or array of the data to read").setUnit("NAME");
}

void describePairsReading(ParameterList& list, EvaluationData& data) {
    list.add("rating_column", data.ratingColumn, "The column of ratings, by heading or by number from 1")
        .setUnit("NAME");
    list.add("first_column", data.firstColumn, "The column of each pair's first word").setUnit("NAME");
    list.add("second_column", data.secondColumn, "The column of each pair's second word").setUnit("NAME");
}

void describeNormsReading(ParameterList& list, EvaluationData& data) {
    list.add("classes", data.classes, "A table or JSON object with each property's class");
    list.add("threshold", data.threshold, "The value from which a property is true").setDefaultText("any above 0");
    list.add("columns", data.columns, "The properties of a wide table").setUnit("FIRST:LAST");
    list.add("concept_column", data.conceptColumn, "The column of concepts").setUnit("NAME");
    list.add("property_column", data.propertyColumn, "The column of properties in a long table").setUnit("NAME");
    list.add("value_column", data.valueColumn, "Its column of frequencies or marks").setUnit("NAME");
    list.add("class_column", data.classColumn, "Its column of the properties' classes").setUnit("NAME");
}

void describeRdmReading(ParameterList& list, EvaluationData& data) {
    list.add("rdm_labels", data.rdmLabels, "The RDMs' words, in order");
    list.add("rdm_kind", data.rdmKind, "What the values are, where the file does not tell", rdmKindNames);
    list.add("rdm_first_column", data.rdmFirstColumn,
             "In a table with a row for each pair, the column of the first item")
        .setUnit("NAME");
    list.add("rdm_second_column", data.rdmSecondColumn, "Its column of the second item").setUnit("NAME");
    list.add("rdm_value_column", data.rdmValueColumn, "Its column of distances or similarities").setUnit("NAME");
    list.add("participant_column", data.participantColumn, "Its column of participants").setUnit("NAME");
}

} // namespace sparselens
