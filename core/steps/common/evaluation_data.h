#pragma once

#include "core/io/benchmarks/read_norms.h"
#include "core/io/benchmarks/read_pairs.h"
#include "core/io/benchmarks/read_rdms.h"
#include "core/schema/parameter_list.h"

namespace sparselens {

/// Files of human or brain data, with the options for reading them. Evaluations, sweeps, `label` and `rdms` share it.
struct EvaluationData {
    std::vector<std::filesystem::path> files; ///< Word pairs, one file of norms, or RDMs.
    std::string member = {};
    std::string ratingColumn = {};
    std::filesystem::path classes = {};
    std::optional<double> threshold = {};
    std::string columns = {};
    std::filesystem::path rdmLabels = {};
    RdmKind rdmKind = RdmKind::Detect;

    // Columns of tables, by heading or number from 1.
    std::string firstColumn = {};
    std::string secondColumn = {};
    std::string conceptColumn = {};
    std::string propertyColumn = {};
    std::string valueColumn = {};
    std::string classColumn = {};
    std::string rdmFirstColumn = {};
    std::string rdmSecondColumn = {};
    std::string rdmValueColumn = {};
    std::string participantColumn = {};

    [[nodiscard]] PairsOptions getPairsOptions() const { return {ratingColumn, member, firstColumn, secondColumn}; }
    [[nodiscard]] NormsOptions getNormsOptions() const {
        return {classes, threshold, columns, member, conceptColumn, propertyColumn, valueColumn, classColumn};
    }
    [[nodiscard]] RdmOptions getRdmOptions() const {
        return {rdmLabels, rdmKind, member, rdmFirstColumn, rdmSecondColumn, rdmValueColumn, participantColumn};
    }
};

/// A line that says how a file was read, or nothing if `detected` is empty.
std::string formatDetected(const std::string& file, std::span<const std::string> detected);

void describeDataMember(ParameterList& list, EvaluationData& data);
void describePairsReading(ParameterList& list, EvaluationData& data);
void describeNormsReading(ParameterList& list, EvaluationData& data);
void describeRdmReading(ParameterList& list, EvaluationData& data);

} // namespace sparselens
