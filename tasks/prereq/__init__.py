"""Works out what must be learned before what."""
