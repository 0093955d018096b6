"""The whisper engine."""
