"""Creates or upgrades Airflow's database, and adds the pools. Runs in a process with Airflow's settings."""

from airflow.models.pool import Pool
from airflow.utils.db import upgradedb

from prereq.orchestration import wiring

POOLS = {
    "gpu": (1, "Speech recognition and training. One slot for each GPU."),
    "dumps": (1, "Loading a dump, which uses every core. One slot for each CPU worker."),
    "language_model": (1, "Asking the language model. One slot for each task that its server can bear at once."),
    "downloads": (2, "Wikimedia allows two connections."),
}

if __name__ == "__main__":
    wiring.check_notifiers()  # a fault in one would otherwise only hide the DAGs
    upgradedb()
    for name, (slots, description) in POOLS.items():
        if not Pool.get_pool(name):  # an existing one may have been resized in the UI
            Pool.create_or_update_pool(name, slots, description, include_deferred=False)
