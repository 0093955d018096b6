"""What the XML formats have in common."""

import re

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def legal_in_xml(text: str) -> str:
    """Most control characters cannot be written even as references."""
    return _NOT_IN_XML.sub("\ufffd", text)
