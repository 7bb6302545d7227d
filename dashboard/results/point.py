"""One measured point. Its fields are the columns of the table."""

from typing import Literal, NamedTuple, get_args

Status = Literal["verified", "provisional", "unverified"]
Availability = Literal["Available", "Preview", "RDI"]
Workload = Literal["single-turn", "agentic"]
Percentile = Literal[50, 90, 95, 99]

STATUSES: tuple[Status, ...] = get_args(Status)
AVAILABILITIES: tuple[Availability, ...] = get_args(Availability)
DIVISIONS = ("Standardized", "Serviced", "RDI")
PERCENTILES: tuple[Percentile, ...] = get_args(Percentile)
OWN_PREFIX = "own-"
CLIENT_RUN = "Endpoints client run"  # the source format of runs that are no submission
FICTIONAL_BASIS = "invented for a demonstration"  # the status basis that marks generated curves


class Point(NamedTuple):
    """A run at one concurrency. Whatever the source does not state is None, never 0."""

    curve_id: str
    model: str
    concurrency: int
    system_tps: float
    organization: str | None = None
    system: str | None = None

    interactivity: float | None = None
    interactivity_basis: str | None = None
    ttft_p50_ms: float | None = None
    ttft_p90_ms: float | None = None
    ttft_p95_ms: float | None = None
    ttft_p99_ms: float | None = None
    tpot_p50_ms: float | None = None
    tpot_p90_ms: float | None = None
    tpot_p95_ms: float | None = None
    tpot_p99_ms: float | None = None
    response_p50_ms: float | None = None
    response_p90_ms: float | None = None
    response_p95_ms: float | None = None
    response_p99_ms: float | None = None
    qps: float | None = None
    duration_s: float | None = None
    requests_completed: int | None = None
    requests_failed: int | None = None
    input_tokens_mean: float | None = None
    output_tokens_mean: float | None = None
    accuracy: str | None = None
    offline: str | None = None
    configuration: str | None = None
    caveat: str | None = None

    accelerator: str | None = None
    accelerator_memory: str | None = None
    accelerators: int | None = None
    accelerators_used: int | None = None
    nodes: int | None = None
    nodes_used: int | None = None
    cpu: str | None = None
    cpus: int | None = None
    cooling: str | None = None
    power_kw: float | None = None
    system_power_kw: float | None = None
    power_estimated: bool | None = None

    framework: str | None = None
    software: str | None = None
    driver: str | None = None
    operating_system: str | None = None
    precision: str | None = None
    speculative_decoding: str | None = None

    round: str | None = None
    workload: str = "single-turn"
    dataset: str | None = None
    division: str | None = None
    availability: str | None = None
    available_by: str | None = None

    result_id: str | None = None
    status: str = "unverified"
    status_basis: str | None = None
    source_kind: str = "mlperf"
    source_format: str | None = None
    source_url: str | None = None
    source_path: str | None = None
    retrieved: str | None = None
    obtained: str | None = None

    # No limit is tested on a mean. These come last, so that the earlier columns keep their places in a CSV.
    ttft_mean_ms: float | None = None
    tpot_mean_ms: float | None = None
    response_mean_ms: float | None = None

    @property
    def partly_used(self) -> bool:
        """Whether the run left some of the system's accelerators idle."""
        return bool(self.accelerators_used and self.accelerators_used < (self.accelerators or 0))

    def ttft(self, percentile: int) -> float | None:
        value: float | None = getattr(self, f"ttft_p{percentile}_ms")
        return value

    def tpot(self, percentile: int) -> float | None:
        value: float | None = getattr(self, f"tpot_p{percentile}_ms")
        return value


class Problem(NamedTuple):
    """Something that could not be read, or was read with a doubt: the file or field, and the cause."""

    path: str
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}"


class Aside(Problem):
    """Worth saying, though everything that was asked for was read. It is no failure under --strict."""
