"""What a question gets back: `Advice`, its rows and its verdicts."""
