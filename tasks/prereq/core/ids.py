"""The identifier that something gets when it is first seen. Ingestion then carries an item's id through renames."""

import json
import uuid

_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_URL, "urn:prereq-platform")


def new_id(collection: str, *names: str) -> str:
    """A UUIDv5 of the arguments alone. For an item, `names` are its level and its name."""
    return str(uuid.uuid5(_NAMESPACE, json.dumps([collection, *names])))
