"""The statistics of `sources` as a great-expectations metric, and the expectation on it."""

from dataclasses import asdict
from typing import Any, ClassVar

from great_expectations.core.metric_domain_types import MetricDomainTypes
from great_expectations.execution_engine import PandasExecutionEngine
from great_expectations.expectations.expectation import BatchExpectation
from great_expectations.expectations.metrics.metric_provider import metric_value
from great_expectations.expectations.metrics.table_metric_provider import TableMetricProvider

from curation.quality.sources import SOURCE_CHECKS, Standout


class TableStandouts(TableMetricProvider):
    """The sources that stand out the most, by the statistic `check` of the column `field`."""

    metric_name = "table.standouts"
    value_keys = ("check", "field")

    @metric_value(engine=PandasExecutionEngine)
    def _pandas(
        cls,
        execution_engine: PandasExecutionEngine,
        metric_domain_kwargs: dict[str, Any],
        metric_value_kwargs: dict[str, Any],
        **_: Any,
    ) -> list[Standout]:
        records, _, _ = execution_engine.get_compute_domain(metric_domain_kwargs, MetricDomainTypes.TABLE)
        return SOURCE_CHECKS[metric_value_kwargs["check"]].statistic(records, metric_value_kwargs["field"])


class ExpectNoSourceToStandOut(BatchExpectation):
    """Expect no paper or lab to be past the limit of one of `SOURCE_CHECKS`, for the column `field`."""

    check: str
    field: str

    metric_dependencies: ClassVar[tuple[str, ...]] = (TableStandouts.metric_name,)
    success_keys: ClassVar[tuple[str, ...]] = TableStandouts.value_keys

    def _validate(self, metrics: dict[str, Any], **_: Any) -> dict[str, Any]:
        standouts: list[Standout] = metrics[TableStandouts.metric_name]
        return {
            "success": not any(standout.is_past_limit for standout in standouts),
            "result": {"observed_value": [asdict(standout) for standout in standouts]},
        }
