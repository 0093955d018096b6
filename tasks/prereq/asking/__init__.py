"""What a language model is asked and what it has replied, for a server, a batch file or a chat window alike."""
