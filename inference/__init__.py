"""Chat and embedding models. Free of Django."""

import os

# Both libraries report usage to their makers unless this is set before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
