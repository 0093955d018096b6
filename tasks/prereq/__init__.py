"""Works out what must be learned before what."""

import os

# Libraries read these as they are imported, and child processes inherit them. Each would otherwise report usage.
os.environ.update(
    ORT_DISABLE_TELEMETRY="1",
    DO_NOT_TRACK="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    GX_ANALYTICS_ENABLED="false",
)
