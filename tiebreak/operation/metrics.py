"""Prometheus metrics. They come from the database, so every web process gives the same ones."""

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from tiebreak.operation.status import Status


def exposition(status: Status) -> bytes:
    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(f"tiebreak_{name}", meaning, labels, registry=registry)

    uploads = gauge("uploads", "Uploads that are not finished, by state.", "state")
    for state, count in status.uploads.items():
        uploads.labels(state).set(count)
    gauge("queue_depth", "Uploads without a score yet.").set(status.depth)
    age = gauge("oldest_job_age_seconds", "Time since the oldest of them was received.")
    age.set(status.oldest_age.total_seconds())
    workers = gauge("workers", "Live workers, by whether their sandbox runs.", "sandbox")
    failing = sum(bool(worker.sandbox_fault) for worker in status.workers)
    workers.labels("runs").set(len(status.workers) - failing)
    workers.labels("fails").set(failing)
    gauge("sweepers", "Live sweepers.").set(status.sweepers)
    gauge("broker_up", "1 if the broker answers.").set(not status.broker_fault)
    return generate_latest(registry)
